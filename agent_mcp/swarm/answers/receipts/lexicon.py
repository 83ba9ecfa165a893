"""The ordinary English that surrounds figures. No word here belongs to one field of work."""

from agent_mcp.swarm.answers.naming import key_of


def _words(listed: str) -> frozenset[str]:
    """Each word as it is written and by its key, to match both links and words."""
    return frozenset(form for word in listed.split() for form in (word, key_of(word)))


COPULAS = _words("is are was were be been equals : = → -> - – —")
HEDGES = _words("about approximately approx roughly around nearly almost near some circa ~ ≈")
FILLERS = HEDGES | _words("a an the just only now then also still exactly currently its their our")
CONDITIONAL = _words("at for over with on using across assuming carrying given") - {"use"}
"""Before a figure, these make it a circumstance of the statement rather than its subject."""
PREPOSITIONS = CONDITIONAL | _words("in excluding including without during after before per plus")
VERBS_OF_BEING = frozenset(
    """amounts came comes calculated computed estimated found measured peaks predicted rated reached
    accounts reaches remains reported settles sits stands totals works""".split()  # noqa: SIM905
)
LIST_JOINTS = _words(", and / or")
CLAUSE_BREAKS = _words(
    ", ; and but while whereas although against versus vs than compared above below to → -> ("
)

GENERIC = _words(
    """coefficient ratio number mass value total amount burn burnt consumption usage count
    figure result estimate level rate quantity reading"""
)
"""Too common in names to tell two quantities apart, unless a name has nothing else."""
HARMLESS = GENERIC | _words(
    """overall final net current latest previous new old mean average required needed used load
    answer outcome output alone itself case run actual observed metric parameter setting factor
    available prediction solution region order vicinity"""
)
"""Words next to a name that do not make it the name of something else."""
ROUTINE = GENERIC | _words("run get read set call tool compute calculate step list arguments")
"""Words in the names of tools that tell nothing about which tool is meant."""

LIMIT_NOUNS = _words(
    "limit budget target requirement threshold gate cap ceiling bound allowed allowance"
)
BELOW = _words("under below less lower fewer beneath < ≤")
ABOVE = _words("over above more higher greater exceeds beyond > ≥")
LIMIT_CUES = (
    LIMIT_NOUNS
    | BELOW
    | ABOVE
    | _words("within most least maximum minimum against versus vs asked")
) | _words("requested required must")
OBLIGATIONS = _words("must should required needs need asked check whether if want requested")
MODALS = _words("would could might may will must should if whether unless try check")
NEGATIONS = _words("not never no isn't wasn't doesn't didn't aren't cannot fails")

RISES = _words("up rose rise risen raise increase grew grow grown gain jump add boost")
FALLS = _words(
    """down fell fall fallen decrease drop reduce reduction lowered cut save decline dip shrink
    shrank diminish"""
)
UP = ABOVE | RISES | _words("heavier longer larger bigger extra additional overshoot high")
DOWN = BELOW | FALLS | _words("lighter shorter smaller short low")
MARGIN_NOUNS = _words("margin spare headroom excess shortfall overshoot overrun slack hand")
CHANGE_NOUNS = MARGIN_NOUNS | _words("change difference differs delta Δ gap apart penalty saving")
CONTRASTS = _words("than against versus vs compared relative instead above below under over")
AGREEMENTS = _words("agree agreement match consistent close")
UNCERTAINTIES = _words("uncertainty error sigma std deviation tolerance")
COMPARATIVES = _words(
    "more less fewer higher lower greater heavier lighter longer shorter larger bigger smaller"
)

GREATEST = _words("highest maximum largest greatest peak")
LEAST = _words("lowest minimum smallest")

PARTS = _words("phase segment leg portion")
"""After a row's name, these say that the row is meant."""

AT_LARGE = _words("typical typically usual usually generally commonly normally often modern")
PRESENT = _words("current currently now latest newest")
PAST = _words("previous previously earlier prior older oldest former originally")
PAST_HINTS = PAST | _words("was were had from before first than versus vs against compared gave")
