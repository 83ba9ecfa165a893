"""The English of requests: the words that join, deny, compare and change nothing."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from agent_mcp.declarations import A_PLACE, A_ROUTE
from agent_mcp.swarm.words import FUNCTION_WORDS, stem


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


DEFINITE = _words("the this that my our your its their these those")
ARTICLES = DEFINITE | _words("a an some any")
WITHIN_A_PHRASE = ARTICLES | _words("of to for up out it - _ /")
SENTENCE_ENDS = frozenset(".?!;\n")
LATER = _words("then afterwards next finally followed")
STAGE_STARTS = LATER | _words("also before after")
SEGMENT_STARTS = STAGE_STARTS | _words(", and but plus vs versus against + & → >> ( )")
BEFORE_A_VERB = SEGMENT_STARTS | _words("please now just first so ok can could would you")
AFTER_A_VERB = ARTICLES | _words("it them me to another")
ORDERS = _words(
    """run rerun redo repeat compute calculate estimate evaluate analyse analyze determine find work
    give get report show tell list print plot use take do check verify confirm make try compare set
    go return load slow turn come put bring grab read measure export simulate solve see"""
)
"""Verbs that open a clause whatever follows them."""
MAKING = _words("design size")
"""Verbs that ask for a new thing, which only a tool with that verb makes."""
QUESTION_WORDS = _words("what what's what’s whats which where how")
SUPPOSING = QUESTION_WORDS | _words("evaluate assess analyse study explore consider suppose try")
ASKING = QUESTION_WORDS | _words("read check show tell report get")
REPORTING = ASKING | {"give"}
CHECKING = _words("is are was were has have does did check verify confirm")
FITTING = re.compile(r"(?i)(?:^|[.,:;?] )(?:can|could|will|would|does) |\b(?:enough|suffic)")
SETTING = _words(
    "set move tilt rotate turn change adjust select switch ramp drive position heat cool apply"
)
"""The verbs of tools that put an instrument in some state, for other tools to work in."""

LABEL_TO_VALUE = ARTICLES | _words(
    """= : ( - ~ ≈ of is are be being was were to set equal equals about around approx approximately
    held kept frozen locked as become becomes go goes going went gone came moved moves
    roughly say exactly only just should will must value values number target fixed from between
    now it please back make sweep requirement required setting level goal raised increased reduced
    lowered decreased changed dropped pushed bumped rises grows falls drops"""
)
"""What may stand between a label and its value: "a range of about 1500 nmi"."""
LOOSE_LABEL_TO_VALUE = _words("at @ for over with across , up down ends")
VALUE_TO_LABEL = _words("of - ) as the total target design")

NEGATION = _words(
    "no not without skip skipping never omit omitting exclude excluding avoid avoiding except "
    "ignore ignoring minus nor neither dont forget"
)
AFTER_NEGATION = ARTICLES | _words(
    """run running rerun re - use using do doing need needed want to for with bother about care
    call calling launch include including compute computing on at in via by interested please you
    new further another touch touching mind"""
)
RUNNING = _stems("run execute compute start launch")
EXCEPTING = _words("without except excluding minus but less")
"""What is denied after these is a part of the thing asked about: "its mass without the lid"."""
EVERY = _words("all every everything any anything")
NEGATING_PAIRS = _words("rather-than instead-of leave-out leaving-out other-than less-the")

OPERATORS = frozenset("+-–−*×")
WHICH_PART = _words("first last final remaining")
EACH = _words("each every both")
FOR_EACH = re.compile(r"\b(?:(?:to|on|at|off|from) (?:each|either|both)|per side|each side)\b")
IN_ALL = re.compile(r"\b(?:together(?! with)|combined(?! with)|total|between them|in all)\b")
WANTING = _words("need care interested want mind forget")

BEFORE_A_CHANGE = _words(
    """by extra additional another ± plus add adds adding every steps increments save saves saving
    rises falls drops gains loses changed"""
)
GOING = _words("go goes going went gone is are comes came")
BEFORE_A_NEW_VALUE = _words("to for on at over with using from")
"""After a verb of change, these still lead to a value: "stretch it for 180 seats"."""
MORE = _words(
    """up more extra additional further farther higher longer heavier larger bigger wider thicker
    faster greater overweight thirstier"""
)
LESS = _words("down less fewer lower shorter lighter smaller narrower thinner slower")
COMPARATIVES = (MORE | LESS) - {"up", "down"}
OF_SIZE = COMPARATIVES - _words("more less fewer extra additional further higher lower")
HOLDING = _words(
    """same constant fixed held kept unchanged untouched keep keeping holding frozen locked leave
    leaving"""
)
KEEPING = HOLDING | _words("hold fix freeze lock retain")
STAYING = HOLDING | _words("stay stays remain remains as given")
PUTTING = KEEPING | SETTING | _words("with put place if assuming given for")
"""After these, the name of a result is that of a parameter: "with the gap at 2 mm"."""
AFTER_A_CHANGE = MORE | LESS | _words("left right times back")
"""Beside a figure, these make it a change to a value and not the value."""
RAISING = _stems(
    "increase raise grow grew extend bump stretch lengthen widen thicken enlarge boost uprate"
)
LOWERING = _stems("decrease reduce cut shrink shorten remove shave shed lighten derate thin")
CHANGING = RAISING | LOWERING | _stems("shift offset")
MOVING = CHANGING | _stems("go goes went drop fall rise move change switch take scale push bring")
TAKING = _stems("take took knock get strip pull trim carve lop chop")
"""These lower a value with "out" or "off": "take 5 kg off it"."""
A_GAIN = _words("increase extension stretch plug growth gain penalty rise overrun")
A_LOSS = _words("decrease reduction saving cut drop")
"""After a value and its label, these make it a change: "a 2 m span extension"."""
_WORSE = _stems("worse worsen deteriorate degrade degradation miss")
MERIT = dict.fromkeys(_stems("better improve"), 1) | dict.fromkeys(_WORSE, -1)
_NOUN = r"\b(?!(?:i|we|you|it|with|on|in|at|for|if|when|and|what|how|which|do|does) )[a-z'’-]+ "
ASIDE = re.compile(
    rf"(?i)(?:^|(?<=[.?!;:,] ))(?:{_NOUN}){{1,3}}"
    r"(?=(?:wants?|asks|asked|says|said|wonders|proposes|suggests|reckons?|thinks?|claims?)\b)"
    r"|\w+ (?=(?:team|folks|guys|department|office|colleagues|supplier|manufacturer)\b)"
)
"""Who it is that asks bears on nothing that is computed."""
OCCASIONS = _stems("report review meeting presentation slide paper memo proposal audit")
CAUSE = re.compile(
    r"(?i)%(?: [a-z/-]+){0,4} thanks to ([a-z-]+(?: [a-z-]+)?)"
    rf"|(?:{_NOUN}){{1,4}}(?=(?:adds?|saves?) \d"
    r"|(?:cut|reduc|lower|improv|increas|rais|worsen)\w* (?:[a-z/]+ ){1,4}by \d)"
)
"""The coating of "a coating cuts friction by 5%" does no more than the figure says."""
OUTCOMES = _words("gain penalty saving reduction save saves saved plus")
UPWARD = MORE | RAISING | A_GAIN | {"plus", "add", "gain"}
DOWNWARD = LESS | LOWERING | A_LOSS | {"fall", "save", "lose"}
ALTERING = CHANGING | {"lower", "drop", "slow"}
"""Verbs that ask for a new value."""
BEFORE_AN_OBJECT = _words("on of around in from")
STATING = _words("is are was were looks look seems seem has have had used got")
VARYING = _words("sweep sweeping scan")
MEASURES = _words("far long big large heavy fast high wide tall")
"""After "how", these ask for a quantity."""
VARIATION = re.compile(
    r"(?i)\b(?:vs\.?|versus|against|function of|depend\w* on|(?:effect|impact|influence) of"
    r"|sensitiv\w+(?: \S+){0,3} to|(?:vary|varies|changes?) with|vary(?:ing)?"
    r"|sweep(?:ing)?(?: over)?"
    r"|(?:trade|study)(?: on| of| over)|across|over)(?: the)? $"
)
"""Before a parameter, these ask for several values of it."""
USUAL = _words(
    """default defaults standard usual normal same baseline typical nominal ordinary current
    existing original given present today's today’s"""
)
CIRCUMSTANCES = _stems("condition case day scenario situation configuration")
POINTING = _words("that this those resulting computed calculated found estimated")
ACCOMPANYING = _words("with without assuming assume")
WRITING = _stems("save write export output store dump")
DEGREE_WORDS = _words(
    """max maximum min minimum full half double twice best worst optimum optimal highest lowest
    least most higher lower high low larger smaller bigger large small big heavy heavier light
    lighter long longer longest short shorter more less different various several other another new
    fine finer finest coarse coarser single twin old older newer better similar
    start end beginning middle"""
)
"""Before a parameter, these ask for a value that the request does not give."""
RANKING = _words(
    """max maximum min minimum best worst optimum optimal highest lowest least most longest higher
    lower larger smaller bigger heavier lighter longer shorter better"""
)
"""The degree words that compare, and so need several runs or a tool that searches."""
LEAST = _stems("least lowest minimum minimal minimise smallest lightest")
BEST = LEAST | _stems("best optimum optimal")
SEEKING = _words("which what least over") | _stems(
    "find vary change tune adjust trade choose opt ideal redesign optimise minimise maximise"
)
"""Before a parameter or a result, these say that its best value is wanted."""
STATES = _words("out off down")
"""After a thing, these put it in a state: "with an engine out"."""
SWITCHED_OFF = _words("off false disabled disable deactivate deactivated")
SWITCH_TO_STATE = LABEL_TO_VALUE | _words("turned switched shut left stays remains")
MEETING = _stems("meet met satisfy comply compliant")
"""Words that only a limit can answer."""
NEEDING_CASES = _stems("sensitive sensitivity depend dependence vary variation trend")
"""Words that only several runs can answer."""

CONDITION_STARTS = _words(
    "with without in on at under using assuming assume including include suppose consider via if "
    "during given plus add account"
)

_AT_MOST = (
    rf"under|below|beneath|(?:{'|'.join(LESS)}) than(?: or equal to)?|at or (?:below|under)"
    r"|at most|up to|within|inside|<=?|≤|(?:an? )?(?:max(?:imum)?|limit|cap|ceiling|budget)"
    r"(?: of| is|:|\.)?|(?:capped at|(?:limited|restricted|constrained) to)"
)
_AT_LEAST = (
    rf"above|over|(?:{'|'.join(MORE)}) than(?: or equal to)?|at or above|meets?|clears?"
    r"|at least|exceed(?:s|ing)?|beyond|reach(?:es)?|>=?|≥|(?:an? )?min(?:imum)?(?: of| is|:|\.)?"
)
COMPARISON_BEFORE = re.compile(
    rf"(?i)(?<![a-z])(?:(?P<most>{_AT_MOST})|(?P<least>{_AT_LEAST}))(?: about| an?| the)? *$"
)
COMPARISON_AFTER = re.compile(
    r"(?i) *(?:(?P<most>or (?:less|lower|below|under|fewer)|at (?:the )?most"
    r"|(?:be )?(?:enough|sufficient)|suffices?|covers?"
    r"|(?:limit|budget|cap)\b|max(?:imum)?(?= *(?:[,.?]|$)))"
    r"|(?P<least>or (?:more|higher|above|greater)|at least(?! [0-9])"
    r"|min(?:imum)?(?= *(?:[,.?]|$))))"
)
BEFORE_A_COMPARISON = _words(
    """is it's that's be are stay stays remain remains lies falls fit fits go goes comes out not
    never must should still be get gets come was were"""
)
WEAK_COMPARISONS = _words("a an max maximum min minimum limit cap ceiling budget up")
"""These open a comparison only before a figure."""
REVERSAL = re.compile(
    r"(?i)(?:\bno|\bwithout(?: ever)?(?: \w+ing(?: up| any)?)?"
    r"|\b(?:not|never|cannot|\w+n['’]t|(?:do|does|is|ca|wo|must|should)nt)"
    r"(?: (?!(?:it|we|i|you|the|is|and|but)\b)[a-z]+){0,4}) *$"
)
"""A denial of the verb before a comparison, whichever verb that is: "must not need over 9 t"."""
REJECTING = (
    r"(?:(?:fail|flag|warn|alert|reject|discard)\w*|no (?:use|good)|useless|worthless|a problem"
    r"|unacceptable|unusable|(?:not|n['’]t|cannot) (?:accept\w*|use|work|do\b))"
)
VERDICT = re.compile(rf"(?i)[\w,. ]{{0,20}}?[0-9][^,.;]{{0,12}} (?:is|be|means) {REJECTING}")
""""Anything above 9 is no use" requires that it be below 9."""
ALARM = re.compile(rf"(?i)\b{REJECTING}[\w ]{{0,20}}\b(?:if|when)\b")
""""Fail if x is above 9" requires that x be below 9."""
REQUIRING = re.compile(
    r"(?i)\b(?:must|should|ensure|make sure|check|verify|requir\w+|confirm|has to|enough|suffic\w+"
    r"|better than|worse than|beats?)\b"
)

QUESTIONS = {
    re.compile(rf"(?i)\b(?:{wording})\b"): question
    for wording, question in {
        r"and[ -]back|(?:each|both)[ -]ways?|(?:up|down|left|right) a (?:bit|little)|twice"
        r"|(?<!as )(?:leg|stage|sector|part|portion|section) of (?:an?|the|our|my|this)"
        r"(?: [a-z-]+){0,4} [0-9][0-9,.]* ?[a-z]*|totall?ing"
        r"|(?:short|shy|sum) of(?= [0-9])|(?:put|added) together": 'What value does "{}" come to?',
        r"with (?:and|or|vs\.?|versus) without|on (?:and|vs\.?|versus) off|before and after": (
            '"{}" is two cases. Can you give each in full?'
        ),
        r"(?:run|do|compute) everything(?! (?:needed|necessary|required|you need))"
        r"|(?:both|all|every) (?:(?:of )?the )?(?:\w+ )?"
        r"(?:tool|solver|code|method)s?": 'Which tools do you mean by "{}"?',
    }.items()
}
"""Wordings that no plan can honour as they stand, each with what to ask."""
OF_A_CHANGE = _words("saving savings penalty effect impact benefit")
NEEDING_TWO = OF_A_CHANGE | _words("compare compared comparison difference")
COMPARING = re.compile(r"(?i)\b(?:compar\w+|versus|vs|against|both)\b")
AN_EARLIER_RUN = re.compile(
    r"(?i)\b(?:(?:compar\w+|relative)\b(?P<subject>[\w /-]*?) (?:to|with|against)|than|versus|vs\.?"
    r"|(?<=difference )(?:to|from)) the (?:(?P<first>first|original)|previous|last|earlier)"
    r"(?: (?:one|run|case|result|answer))?\W*$"
)
ABOUT_THE_ASKING = r"(?! (?:one|question|thing|favou?r|follow|note)\b)"
"""After "quick", these make it no wish for a quick method."""
SEARCHING = re.compile(r"(?i)\b(?:until|till|(?:at|for) which|so that|such that)\b")
DIFFERENCE = re.compile(
    r"(?i)\b(?:penalty|savings?|difference|gain|effect|impact|compar\w+|much (?:more|less|extra))\b"
    r"|\b(?:we|i|you|it|that) (?:save|lose)\b"
)
NARRATION = re.compile(
    r"(?i)\b(?:i|we)(?:(?:['’]ve| have)? already (?:ran|run|did|done|\w+ed)| ran| tried| flew)\b"
)
"""What was done before, which is not what to do now."""
AFTER_NARRATION = SEGMENT_STARTS | ORDERS | _words("so now please need want can could what how")
CORRECTION = re.compile(r"(?i)\b(?:i meant?|make that|scratch that|or rather|correction)\b")
SECOND_THOUGHT = re.compile(r"(?i)\b(?:but|actually|sorry|oops|make it)\b")
ADDITION = re.compile(r"(?i)\b(?:also|too|as well)\b")
RUN_ONCE = re.compile(
    r"(?i)(?<!at )\bonce\b(?! (?:more|again|the|it|that|you|we|i|done|finished|if)\b)"
    r"|\b(?:single|one)[ -](?=(?:\w+ )?(?:run|solve|pass|shot)\b)(?:pass|shot)?"
    r"|\b(?:don['’]?t|do not|never|no|without) (?:any |further |automatic )?(?:mesh |grid )?"
    r"(?:refin|retr[iy]|re-?run)\w*(?: it| the (?:mesh|grid))?(?= *(?:[,.;!)\n]|and\b|$))"
)
REVIEW = re.compile(
    r"(?i)\b(?:(?:have|let|ask) )?the seeker (?:to )?(?:check|review|verify|inspect|judge)\w*"
    r"(?: it| the \w+)?|\brefin\w+(?: it| the (?:mesh|grid))?(?: once)? (?:only )?(?:if|as|when) "
    r"(?:needed|necessary|required|the seeker (?:asks|says so))"
)
"""What the swarm does unasked after any step that can be reviewed."""
_NAME = r"\b[A-Z](?:[^\W\dA-Z]+(?: [A-Z][^\W\dA-Z]+)?|[A-Z]{2})\b"
PLACES = {
    A_PLACE: re.compile(rf"\b(?:at|from|to|of|into) {_NAME}|{_NAME} (?:sits|lies|is at)\b"),
    A_ROUTE: re.compile(rf"{_NAME}(?: to |[-–]){_NAME}|between {_NAME} and {_NAME}"),
}
ANEW = re.compile("re(?:siz|design|scal)")
A_DAY = re.compile(r"(?i) day\b")
"""After a signed figure, it says when, and is no unit."""
ABOUT_TARGETS = re.compile(r"(?i)\b(?:target|gate|requir|check|verif|run|meet|workflow)")
FOLLOW_UP = re.compile(
    r"(?i)^\W*(?:and|but|ok|okay|then|try|what if|with|at|for|use)\b"
    r"|\b(?:now|same|again|instead|also|too|as well|(?:what|how) about|re-?run|redo|repeat"
    r"|this time|do (?:that|it)|compare (?:it |that )?(?:with|to)|what was"
    r"|(?:at|for) th(?:at|ose))\b|(?<!hi )(?<!is )(?<!are )\bthere\W*$"
)
REPETITION = re.compile(
    r"(?i)\b(?:again|re-?run|redo|repeat|once more|same (?:but|with|thing|at|for))\b"
)
GO_AHEAD = re.compile(
    r"(?i)^\W*(?:yes|yep|ok|okay|fine|sure)\b|(?<!n't )(?<!n’t )(?<!not )"
    r"\b(?:go ahead|go on|proceed|anyway"
    r"|(?:ignore|without) (?:it|that|them|those)|leave (?:it|that|them) out)\b"
)
CAPABILITIES = re.compile(
    r"(?i)\W*(?:(?:hi|hello|so|ok|please|and)\W+)?(?:help(?: me)?"
    r"|(?:(?:tell|show) me )?what (?:else )?(?:can you|you can|do you)"
    r" (?:do|compute|help(?: me)? with)"
    r"|what can i (?:ask|do)(?: you)?|what are you (?:able to do|capable of)"
    r"|(?:what|which|list|show)(?: me| are)?(?: your| the| all)? (?:tools|skills|capabilities)"
    r"(?: do you have| are (?:there|available|attached))?)(?: here| for me)?\W*"
)
KNOWLEDGE = re.compile(
    r"(?i)^\W*(?:please |(?:can|could) you )?(?:explain|define|describe how|teach|who|why"
    r"|when (?:was|did)|how (?:does|do) .* work|how (?:do|can|should) (?:i|you)\b"
    r"|what(?: is| are|['’]s) (?:an? |meant|the (?:meaning|definition|history|purpose))"
    r"|what does .* (?:mean|stand for)\b|tell me about (?!the|this|my|our))"
)


_PLAINER = {
    # A value is read as a figure and then its unit: "a tonne of", "three more metres".
    r"(?<!half )\ban? (?=(?:tonne|metre|meter|degree) (?:of|off|more|less|to)\b)": "1 ",
    r"\b(more|extra|fewer|less) (metres?|meters?|feet|degrees?|kg|tonnes?)\b": r"\2 \1",
    # The verb of "adds 5 kg and 2 m" holds for both.
    r"\b(adds?|saves?) \d[\d.,]*[^,.;]{1,30}? and (?=\d)": r"\g<0>\1 ",
    # The "at" of "a look at the drag" leads to no condition.
    r"\b((?:a|quick) look) at(?= the )": r"\1 of",
    # Neither this hyphen nor an abbreviation's full stop parts anything.
    r"(?<=\bre)-(?=siz|design|scal)": "",
    r"\b(vs|approx|max|min)\.(?= (?-i:[a-z0-9]))": r"\1",
}


def plainer(text: str) -> str:
    """The text, with each idiom replaced by a wording that the planner reads."""
    for idiom, plain in _PLAINER.items():
        text = re.sub(idiom, plain, text, flags=re.IGNORECASE)
    return text


@cache
def everyday_words() -> tuple[str, ...]:
    lines = files(__package__).joinpath("everyday.txt").read_text(encoding="utf-8").splitlines()
    words = (word for line in lines if not line.startswith("#") for word in line.split())
    return tuple(dict.fromkeys(words))


@cache
def _everyday_stems() -> frozenset[str]:
    return frozenset(map(stem, everyday_words()))


@lru_cache(maxsize=16384)
def is_everyday(word: str) -> bool:
    """Whether the word leaves what is to be computed as it is."""
    plain = re.sub(r"n['’]t$|['’][a-z]+$", "", word.lower())
    return plain in FUNCTION_WORDS or plain in ("ca", "wo") or stem(plain) in _everyday_stems()


def is_negation(word: str) -> bool:
    return word in NEGATION or word.endswith(("n't", "n’t"))
