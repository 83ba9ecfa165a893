"""What a tool may declare about itself, so that the swarm can plan with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

META_KEY = "agent-mcp"
A_PLACE, A_ROUTE = "<place>", "<route>"
"""Among a parameter's `covers`, these stand for any such names: "at Denver", "Oslo to Rome"."""
WITH_NO_FILE = "with no file"
"""A key of `requires`: what any value needs beside it where the subject has no file."""
# Built on first use: a command that only lists runs needs none of these.
_FIXED = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Subject(BaseModel):
    """The thing that a file parameter describes, such as the aircraft in a CPACS file."""

    model_config = _FIXED

    parameter: str
    noun: str
    aliases: list[str] = []
    """Other words for it: "plane", "airliner"."""
    suffixes: list[str] = []
    """By which an attached file is known to be one: ".xml"."""
    default: str | None = None
    """What the tool uses when the parameter is left out, in words."""
    name_patterns: list[str] = []
    """Regular expressions for a request that names a particular one, which then needs its file."""


class Chart(BaseModel):
    """A plot of a tool's result, for the report."""

    model_config = _FIXED

    title: str
    y: list[str] = []
    """The columns to draw as lines; with no `x`, the fields (by default, all) or the one column to
    draw as bars."""
    x: str | None = None
    data: str | None = None
    """The result field that holds the rows, the columns or the bars; left out, the result."""
    y_title: str = ""
    """What several `y` have in common: "lift per span". Their unit is added."""
    labels: dict[str, str] = {}
    """Names for the columns that the result's schema gives none, and for rows drawn as bars."""
    by: str | None = None
    """A column whose values split the rows into one line each."""
    levels: dict[str, float | str] = {}
    x_levels: dict[str, float | str] = {}
    """Labelled horizontal and vertical lines. Text is the path of a result or an argument, which
    may be a list."""
    marks: dict[str, tuple[float | str, float | str]] = {}
    """Labelled points, each an x and a y that are given as levels are."""
    total: str | None = None
    """The result that the bars add up to. Any gap is drawn as a bar of its own."""
    sort_by_x: bool = False
    """Lines join the points in the order of `x`, and not in that of the rows."""
    log_x: bool = False
    to_scale: bool = False
    """Both axes have one scale, as in a drawing."""


class Replacement(BaseModel):
    """A tool's result takes the place of an input file's own data only if the request names it."""

    model_config = _FIXED

    unless: list[str]
    """The names, such as a solver's, by which a request asks for that."""
    kept_by: str
    """The parameter that a planner sets true where the request has none of them."""


class Implied(BaseModel):
    """When a request asks for a tool without naming it."""

    model_config = _FIXED

    by: list[str] = []
    """Parameters, or single aliases of them. A value for one asks for the tool, if no other planned
    tool takes it."""
    after: list[str] = []
    """Phrases, such as "what if", with which such a value asks for it in any case."""
    together: list[list[str]] = []
    """Lists of phrases. A request with one from each list asks for it, with no such value."""
    describing: list[str] = []
    """First aliases of parameters. A value for one asks for it where that describes some other
    subject: "a 50 mm lens"."""


class Reason(BaseModel):
    """How one quantity bears on others. Each is given by its field's name or by its label."""

    model_config = _FIXED

    of: list[str] = Field(min_length=1)
    """The cause, under each name that it has."""
    raises: list[str] = []
    lowers: list[str] = []
    """What more of it does. With neither, `text` says what the value means."""
    text: str = Field(pattern=r"^\D+$", max_length=400)
    """A sentence or two that are true on their own. Figures come only from the record."""


class ToolHints(BaseModel):
    """The `agent-mcp` entry of a tool's `_meta`, or of `tool_hints` in the configuration."""

    model_config = _FIXED

    needs: list[str] = Field(default_factory=list)
    uses: list[str] = Field(default_factory=list)
    """Facts that it takes from an earlier step where there is one, and otherwise does without."""
    provides: list[str] = Field(default_factory=list)
    carries: list[str] = Field(default_factory=list)
    """Parameters whose returned value replaces the input for later steps."""
    pure: bool = False
    examples: list[str] = Field(default_factory=list)
    review: str | None = None
    """The tool that checks a result of this one; see `agent_mcp.toolbox.review`."""
    unusable: str | list[str] | dict[str, Any] = Field(default_factory=list)
    """Another server's equivalent of a result's `unusable`: the fields that hold such reasons, or
    for each field the values that are one, as in `{"quality": ["poor", "saturated"]}`."""
    aliases: list[str] = Field(default_factory=list)
    """Names by which people ask for this very tool, or rule it out: "SU2", "CFD"."""
    implied: Implied | None = None
    preferred_for: list[str] = Field(default_factory=list)
    """Words that make it the usual way to do its job, and alone ask for no tool: "quick"."""
    covers: list[str] = Field(default_factory=list)
    """Words for what every call of it does or assumes, which alone do not name it: "cruise"."""
    supplied_by: dict[str, list[str]] = Field(default_factory=dict)
    """For a needed fact, the parameters that together stand in for it."""
    exclusive: list[list[str]] = Field(default_factory=list)
    """Groups of parameters of which a call takes at most one."""
    alters: list[str] = Field(default_factory=list)
    """Parameters that change the subject itself. Other providers wait for a call that sets one."""
    supposes: bool = False
    """Its change to the subject is only supposed, and does not last into later requests."""
    one_of: list[str] = Field(default_factory=list)
    """Parameters of which a call needs at least one."""
    inspect: str | None = None
    """The tool that takes the carried parameters and returns the `facts` that they already hold."""
    replaces: Replacement | None = None
    """For a tool that `provides` a fact which an input file may hold, as `inspect` says."""
    subject: Subject | None = None
    charts: list[Chart] = Field(default_factory=list)
    title: str = ""
    """Its plain name in an answer: "engine cycle"."""
    key_assumptions: list[str] = Field(default_factory=list)
    """The names of the `assumptions` that move its results most. An answer shows these."""
    reasons: list[Reason] = Field(default_factory=list)
    """What an explanation may say, where the record bears it out. No planner sees them."""
    internal: bool = False
    """Called by the swarm's own code, and offered to no model or planner."""


def field(
    description: str,
    *,
    default: Any = ...,
    label: str | None = None,
    unit: str | None = None,
    aliases: Sequence[str] = (),
    headline: bool = False,
    relative: bool = False,
    change_aliases: Sequence[str] = (),
    cues: Sequence[str] = (),
    covers: Sequence[str] = (),
    includes: Sequence[str] = (),
    less_is_better: bool = False,
    doubtful_below: float | None = None,
    assumes: str | None = None,
    opposites: Sequence[str] = (),
    choice_aliases: Mapping[str, Sequence[str]] | None = None,
    named_only: bool = False,
    defers: bool = False,
    from_results: Sequence[str] = (),
    stands_for: str | None = None,
    caps: str | None = None,
    requires: Mapping[str, Sequence[str]] | None = None,
    **constraints: Any,
) -> Any:
    """A parameter or result field whose JSON schema tells planners and answers what it is.

    `label` is its name in an answer ("block fuel"). `unit` is as pint spells it ("ft",
    "nautical_mile", "kg", "lbf", "degree", "1/hour"), and is left out for a pure number. `aliases`
    are the words that name it in a request ("Mach", "M"); parameters of different tools that share
    their first alias and dimension are one quantity. `headline` marks the results that an answer
    shows unasked. A `relative` parameter also takes a change as text, such as "+10%", so its type
    must include `str`. Its `change_aliases` name it only beside a change, with their words in any
    order: "drag" in "5% more drag", "thicker wing". A `named_only` parameter takes no value that
    fits it only by its unit. `requires` names, for a choice, the parameters that have to be given
    with it. `from_results` are the result fields that a request may name as its value: "at MTOW".

    `stands_for` is the first alias of other tools' parameter, whose values this one takes in a
    clause that asks for none of those tools: "range", for a design range. `caps` names the result
    that this parameter is an upper limit on, so that "span under 36 m" sets it.
    One that `defers` leaves a value to another tool, if that tool is asked for last ahead of it,
    and never shares a value with another tool's parameter of the same quantity.
    `opposites` name the negative of a `named_only` parameter: "tailwind", for a headwind.
    `choice_aliases` are other names for each of its choices, or for whole numbers: "twin", for 2.
    `cues` name it only near a value that fits it and has no label: "land", in "it lands at 50 t".
    It `covers` the words for what its value stands for, where it has one: "summer", beside ISA+20.
    Beside a parameter that it `includes`, a value with only a cue is a part, and is asked about.
    A value that is `doubtful_below` this may have been meant as a change, and is asked about.
    Where `less_is_better`, "3% better" is 3% less. A result `assumes` the result that it is for
    unless the request says otherwise, so that "at MTOW" adds nothing.
    """
    extra = {
        "label": label,
        "unit": unit,
        "aliases": list(aliases),
        "headline": headline,
        "relative": relative,
        "change_aliases": list(change_aliases),
        "cues": list(cues),
        "covers": list(covers),
        "includes": list(includes),
        "less_is_better": less_is_better,
        "doubtful_below": doubtful_below,
        "assumes": assumes,
        "opposites": list(opposites),
        "choice_aliases": choice_aliases,
        "named_only": named_only,
        "defers": defers,
        "from_results": list(from_results),
        "stands_for": stands_for,
        "caps": caps,
        "requires": requires,
    }
    return Field(
        default,
        description=description,
        json_schema_extra={key: value for key, value in extra.items() if value},  # type: ignore[misc]
        **constraints,
    )
