from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from agent_mcp.aircraft import parameters
from agent_mcp.aircraft.design_parameters import (
    DESIGN_PARAMETERS,
    SIZING_PARAMETERS,
    Objective,
    Variable,
    model_fields,
    result_field,
)
from agent_mcp.aircraft.parameters import listed
from agent_mcp.declarations import field
from agent_mcp.errors import InputError
from agent_mcp.skills import Plot, SkillArguments, Study, harness
from aircraft_skills.flight import AircraftResult
from aircraft_skills.flow import AERO
from aircraft_skills.sizing import MISSION, Answer
from aircraft_skills.variants import FLY_VARIANTS

_SIZE, _SEARCH = "size_aircraft", "search_designs"
_PARTS = {
    "wing": ("aspect_ratio", "wing_area_m2", "sweep_deg", "taper_ratio", "thickness_ratio"),
    "engine": ("bpr", "opr"),
}
_SIZES = ("span_m", "wing_area_m2", "aspect_ratio", "static_thrust_n")
_LIMITS = {
    "take-off field length": "takeoff_field_length_m",
    "approach speed": "approach_speed_kt",
    "span limit": "max_span_m",
}
_OBJECTIVES = {"block_fuel_kg": "block fuel", "mtow_kg": "MTOW"}
_TIERS_AGREE_WITHIN = 0.03
_TAKEOFF_MASS = [
    *parameters.phrases("take-off|takeoff", "weight|mass|gross weight"),
    *("TOW", "gross weight", "lightest aircraft", "lightest design"),
]


class _Own(SkillArguments):
    cpacs_path: parameters.CpacsPath = None
    objective: Objective = field(
        "What to make least.",
        default="block_fuel_kg",
        label="objective",
        choice_aliases={"mtow_kg": _TAKEOFF_MASS},
    )
    variables: list[Literal["wing", "engine", Variable]] = field(
        "`wing` is its aspect ratio, area, sweep, taper and thickness; `engine` is BPR and OPR.",
        default=["wing"],
        label="variables",
        aliases=["variables", "design variables"],
        choice_aliases={"wing": ["wing planform", "wing geometry"], "engine": ["engine cycle"]},
        min_length=1,
    )
    range_nmi: parameters.OptionalRangeNmi = Field(
        None, description="Of the flight whose fuel counts. Left out: the design range."
    )
    confirm_with_cfd: bool = field(
        "Solve the baseline and the optimum in SU2 too.",
        default=False,
        label="confirm with CFD",
        aliases=["confirm with CFD", "confirm with SU2", "CFD confirmation"],
        cues=parameters.phrases("confirm|verify|check|validate", "CFD|SU2"),
    )
    max_wall_s: float = field(
        "The search's time budget.",
        aliases=["time budget", "time limit"],
        default=300,
        unit="s",
        gt=0,
    )


# A held empty mass would make span free. Its own `range_nmi` takes a plain range.
_PARAMETERS = {n: p for n, p in SIZING_PARAMETERS.items() if n != "oew_kg"} | {
    "design_range_nmi": DESIGN_PARAMETERS["design_range_nmi"],
    "num_passengers": DESIGN_PARAMETERS["num_passengers"],
}
Arguments = create_model("Arguments", __base__=_Own, **model_fields(_PARAMETERS))


class Case(BaseModel):
    block_fuel_kg: float = field("Over `range_nmi`.", label="block fuel", unit="kg")
    mtow_kg: float = field("Maximum take-off mass.", label="MTOW", unit="kg")
    oew_kg: float = field("Operating empty mass.", label="OEW", unit="kg")
    span_m: float = result_field("span_m")
    wing_area_m2: float = result_field("wing_area_m2")
    aspect_ratio: float = result_field("aspect_ratio", "Of the main wing.")
    sweep_deg: float = result_field("sweep_deg")
    taper_ratio: float = result_field("taper_ratio")
    thickness_ratio: float = result_field("thickness_ratio")
    bpr: float = result_field("bpr")
    opr: float = result_field("opr")
    static_thrust_n: float = result_field("static_thrust_n")


class Confirmation(BaseModel):
    baseline_kg: float = field("On SU2's polar.", label="baseline's block fuel on SU2", unit="kg")
    optimum_kg: float = field("On SU2's polar.", label="optimum's block fuel on SU2", unit="kg")
    change_frac: float = field("Of the baseline's.", label="block fuel change on SU2")


class Result(AircraftResult):
    status: Literal["converged", "budget_exhausted", "infeasible"] = field(
        "How the search ended.", label="status"
    )
    objective_change_frac: float = field(
        "Of the baseline's; negative for a saving.",
        label="change of the objective",
        headline=True,
    )
    baseline: Case = field("The aircraft before the search.", label="baseline")
    optimum: Case = field("The best one, as it is drawn.", label="optimum")
    active_constraints: list[str] = field(
        "The requirements that the optimum only just meets.",
        label="active constraints",
        headline=True,
    )
    at_bounds: list[str] = field("Variables that ended on a bound.", label="at a search bound")
    cfd: Confirmation | None = field("With `confirm_with_cfd`.", default=None, label="on SU2")
    block_fuel_kg: float = field("Of the optimum.", label="block fuel", unit="kg")
    mtow_kg: float = field("Of the optimum.", label="MTOW", unit="kg")
    oew_kg: float = field("Of the optimum.", label="OEW", unit="kg")
    span_m: float = result_field("span_m", "Of the optimum.")
    takeoff_field_length_m: float = result_field("takeoff_field_length_m", "Of the optimum.")
    approach_speed_kt: float = result_field("approach_speed_kt", "Of the optimum.")
    range_nmi: float = field("The range flown.", label="range", unit="nautical_mile")
    trials: int = field("How many aircraft were sized.", label="trials")
    three_view_path: Path = field("The optimum over its baseline.", label="three-view")


@harness(
    calls=[_SIZE, _SEARCH, FLY_VARIANTS, AERO, MISSION],
    title="optimisation",
    key_assumptions=[
        *("aircraft", "design range", "technology year"),
        *("take-off field length", "approach speed"),
    ],
    provides=[parameters.DESIGN],
    implied={
        "by": ["variables"],
        "after": [
            "optim",
            "opt ",
            "ideal",
            "sweet spot",
            "minim",
            "min ",
            *listed("best, lowest, least, lightest, smallest, as low as, most efficient"),
        ],
        "together": [
            parameters.phrases("minimise|minimize", "|the", "|".join(["MTO", *_TAKEOFF_MASS]))
        ],
    },
    covers=[
        *parameters.MISSION_WORDS,
        *listed(
            """minimum, minimise, lowest, least, best, block fuel, fuel burn, tune, most, bound,
            constrain, efficient, fit, lightest, smallest, hold, freeze, optimise, optimize,
            optimum, optimal, planform, cycle, design, mission, vary, keep, subject, constraint,
            new, regional, narrowbody, widebody, opt, trip fuel, trip burn, sweet spot, squeeze,
            drive down, redesign, reshape, float, optimisation, free, MDO, respect, geometry,
            shape"""
        ),
    ],
    aliases=[
        f"{verb} {what}"
        for verb in ("optimise", "optimize")
        for what in ("the wing", "the aircraft", "the design", "the planform")
    ]
    + [
        f"{least} {what}"
        for least in (
            "minimum-fuel",
            "lowest-fuel",
            "lower-fuel",
            "fuel-optimal",
            "most fuel-efficient",
            "most efficient",
            *("best", "better", "optimum", "optimal", "ideal"),
        )
        for what in ("design", "configuration", "wing", "planform", "wing planform")
    ]
    + ["MDO", "the optimiser", "the optimizer"],
    examples=[
        "Optimise the wing for minimum block fuel on 1,500 nmi with a span under 36 m",
        "Which BPR gives the lowest block fuel?",
        "What is the best aspect ratio?",
        "Optimise sweep and thickness for the least MTOW",
        "Optimise the aircraft, and confirm with CFD",
        "Find the wing that burns the least fuel",
    ],
)
async def run(arguments: Arguments, study: Study) -> Result:
    given = arguments.model_dump(include=set(_PARAMETERS), exclude_none=True)
    variables = _variables(arguments.variables, given)
    baseline = await _baseline(arguments, given, study)
    assumed = dict(study.assumptions)
    held = {name: baseline[name] for name in _SIZES if name in given and name not in variables}
    held |= {
        _LIMITS[each["requirement"]]: each["allowed"]
        for each in baseline["requirements"]
        if each["requirement"] in _LIMITS
        if each["margin_frac"] >= 0 or _LIMITS[each["requirement"]] in given
    }
    found = await study.call(
        _SEARCH,
        cpacs_path=baseline["cpacs_path"],
        held=held,
        variables=variables,
        **arguments.model_dump(include={"objective", "range_nmi", "max_wall_s"}),
    )
    _record(found, arguments.objective, study)
    optimum = await study.trial(_SIZE, cpacs_path=baseline["cpacs_path"], **found["parameters"])
    range_nmi = arguments.range_nmi or baseline["design_range_nmi"]
    before, after = await _cases(baseline, optimum, arguments.range_nmi, study)
    faults = _faults(found, optimum, arguments.max_wall_s)
    cfd = None
    if arguments.confirm_with_cfd:
        cfd = await _confirmed(baseline, optimum, range_nmi, study)
        faults += _contradictions(cfd, after.block_fuel_kg / before.block_fuel_kg - 1)
    study.assumptions = assumed
    change = getattr(after, arguments.objective) / getattr(before, arguments.objective) - 1
    return Result(
        status=found["ending"],
        summary=_summary(arguments.objective, change, variables, after, found),
        unusable=faults,
        objective_change_frac=change,
        baseline=before,
        optimum=after,
        cfd=cfd,
        range_nmi=range_nmi,
        **after.model_dump(include=set(Result.model_fields)),
        **{name: found[name] for name in ("active_constraints", "at_bounds", "trials")},
        **{
            name: optimum[name]
            for name in (
                "cpacs_path",
                "three_view_path",
                "takeoff_field_length_m",
                "approach_speed_kt",
            )
        },
    )


def _variables(named: Sequence[str], given: dict[str, Any]) -> list[str]:
    """A part stands for those of its parameters that are not given, unless some are named."""
    settled = {*given, *(["aspect_ratio"] if "span_m" in given else [])}
    if len(given.keys() & {"span_m", "aspect_ratio"}) == 2:
        settled.add("wing_area_m2")
    free = [name for name in dict.fromkeys(named) if name not in _PARTS]
    singled_out = {"aspect_ratio" if name == "span_m" else name for name in free}
    for part, names in _PARTS.items():
        if part in named and singled_out.isdisjoint(names):
            free += [name for name in names if name not in settled]
    if not free:
        raise InputError("All of that is given, so nothing is left to vary. Give fewer values.")
    return free


async def _baseline(arguments: _Own, given: dict[str, Any], study: Study) -> Answer:
    """Sized for the flight whose fuel counts, if no design range takes it that far."""
    range_nmi, is_named = arguments.range_nmi or 0, "design_range_nmi" in given

    async def sized(**more: float) -> Answer:
        return await study.trial(_SIZE, cpacs_path=arguments.cpacs_path, **given, **more)

    is_new = arguments.cpacs_path is None and isinstance(given.get("num_passengers"), int)
    if is_named or not (is_new and range_nmi):
        baseline = await sized()
        if range_nmi <= baseline["design_range_nmi"]:
            return baseline
        if is_named:
            raise InputError(
                f"A flight of {range_nmi:,.0f} nmi is longer than the design range of "
                f"{baseline['design_range_nmi']:,.0f} nmi. Change one of them."
            )
    baseline = await sized(design_range_nmi=range_nmi)
    study.assume("design range", range_nmi, "that of the flight, to be able to fly it", "nmi")
    return baseline


def _record(found: Answer, objective: Objective, study: Study) -> None:
    first, *later = found["improvements"]
    study.record("the baseline", **first)
    for trial in later:
        study.record(f"{trial[objective] / first[objective] - 1:+.2%} on the baseline", **trial)
    if (best := found["improvements"][-1])["trial"] < found["trials"]:
        study.record("no later trial was better", **best | {"trial": found["trials"]})
    best_so_far: dict[str, str] = {objective: f"least {_OBJECTIVES[objective]} so far"}
    study.plot(Plot("trial", [objective], {"baseline": first[objective]}, labels=best_so_far))
    for name, (low, high) in found["bounds"].items():
        parameter = DESIGN_PARAMETERS[name]
        between = f"{parameter.written(low)} and {parameter.written(high)}"
        study.note(f"The {parameter.label} was searched between {between}.")
    study.note(f"Of {found['trials']} trials, those that were the best so far are listed.")
    study.note("A trial is not drawn, so the drawn optimum's figures differ a little.")


async def _cases(
    baseline: Answer, optimum: Answer, range_nmi: float | None, study: Study
) -> list[Case]:
    """Both as they are drawn, and not as the search had them."""
    sized = baseline, optimum
    flights: list[Answer] = [{}, {}]
    if range_nmi:
        paths = {"cpacs_path": baseline["cpacs_path"], "other_path": optimum["cpacs_path"]}
        flown = await study.call(FLY_VARIANTS, **paths, range_nmi=range_nmi)
        flights = [flown["baseline"], *flown["variants"]]
    return [Case.model_validate(each | flight) for each, flight in zip(sized, flights, strict=True)]


async def _confirmed(
    baseline: Answer, optimum: Answer, range_nmi: float, study: Study
) -> Confirmation:
    fuels_kg = []
    for sized in baseline, optimum:
        solved = await study.call(AERO, cpacs_path=sized["cpacs_path"])
        flown = await study.call(MISSION, cpacs_path=solved["cpacs_path"], range_nmi=range_nmi)
        fuels_kg.append(flown["block_fuel_kg"])
    before_kg, after_kg = fuels_kg
    return Confirmation(
        baseline_kg=before_kg, optimum_kg=after_kg, change_frac=after_kg / before_kg - 1
    )


def _contradictions(cfd: Confirmation, fuel_change_frac: float) -> list[str]:
    """A saving that SU2 turns into a loss, or fuel that it puts clearly higher."""
    is_reversed = fuel_change_frac < 0 < cfd.change_frac
    if not is_reversed and cfd.change_frac < fuel_change_frac + _TIERS_AGREE_WITHIN:
        return []
    return [
        f"SU2 does not confirm it: there the block fuel changes by {cfd.change_frac:+.1%}, and in "
        f"the search by {fuel_change_frac:+.1%}."
    ]


def _faults(found: Answer, optimum: Answer, max_wall_s: float) -> list[str]:
    unmet = [each["requirement"] for each in optimum["requirements"] if each["margin_frac"] < 0]
    faults = [f"The best aircraft found does not meet the {name}." for name in unmet]
    if found["ending"] == "budget_exhausted":
        faults.append(
            f"The search had not settled after {found['trials']} trials. Vary less, or give it "
            f"more than {max_wall_s:g} s."
        )
    return faults


def _summary(
    objective: Objective, change: float, variables: list[str], optimum: Case, found: Answer
) -> str:
    named = {name: DESIGN_PARAMETERS[name] for name in variables}
    values = ", ".join(f"{p.label} {p.written(getattr(optimum, n))}" for n, p in named.items())
    bounded = " and ".join(DESIGN_PARAMETERS[name].label for name in found["at_bounds"])
    return f"The {_OBJECTIVES[objective]} changes by {change:+.1%}, with {values}." + (
        f" The search ended on its bound for the {bounded}." if bounded else ""
    )
