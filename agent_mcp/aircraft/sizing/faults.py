"""Explaining a sizing that fails or misses a requirement."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design_parameters import DESIGN_PARAMETERS
from agent_mcp.aircraft.resolving.empty_mass import check_empty_mass
from agent_mcp.aircraft.sizing import checks
from agent_mcp.aircraft.sizing.loop import SizedAircraft, size
from agent_mcp.aircraft.sizing.start import SizingStart
from agent_mcp.errors import InputError, SolverError

_ESSENTIAL = ("num_passengers", "design_range_nmi")
# The likeliest first. Any other parameter is tried after them.
_SUSPECTS = (
    *("max_span_m", "takeoff_field_length_m", "approach_speed_kt", "design_altitude_ft"),
    *("static_thrust_n", "wing_area_m2", "span_m", "design_mach"),
)
_SHORTER_RANGES = (0.8, 0.6, 0.4)
# The drag of this climb is a handbook's, and no better than about a tenth.
_ENGINE_OUT_TOLERANCE = 0.1
_ROUNDING = 0.005


@contextmanager
def explain_failure(start: SizingStart) -> Iterator[None]:
    """Reword a failed sizing's error to name what cannot be met, and what would close."""
    try:
        yield
    except SolverError as error:
        range_m = start.brief(start.given).aircraft.requirements.range_m or 0
        range_nmi = range_m / METRES_PER_NAUTICAL_MILE
        # A flight's error goes on to give advice that is for a mission.
        symptom = str(error).partition(". ")[0].rstrip(".") + "."
        raise SolverError(_explanation(start, range_nmi, symptom)) from None


def check_given_empty_mass(start: SizingStart) -> None:
    """Raise if the call's empty mass is far below that of the aircraft that it asks for."""
    if (oew_kg := start.given.get("oew_kg")) is None:
        return
    # A change is to the aircraft as it is. A number is for the sized one, which may be far smaller.
    aircraft = start.aircraft
    if not start.adjusts_chosen_oew:
        rest = {name: value for name, value in start.given.items() if name != "oew_kg"}
        try:
            aircraft = size(start.brief(rest)).design.aircraft
        except (InputError, SolverError):
            aircraft = size(start.brief(start.given)).design.aircraft
    remedy = 'Correct oew_kg or leave it out. For a change, give its sign: "-500 kg".'
    check_empty_mass(oew_kg, aircraft, remedy)


def unmet(sized: SizedAircraft) -> tuple[list[str], list[str]]:
    """Return the unmet requirements as two lists of messages: faults, and warnings.

    Missing a requirement that the call named is a fault. So is missing the engine-out climb by
    more than the method's error.
    """
    faults, remarks = [], []
    for name, check in sized.checks.items():
        is_named = checks.PARAMETER_OF.get(name) in sized.brief.given
        is_illegal = name == checks.ENGINE_OUT and check.ratio > 1 + _ENGINE_OUT_TOLERANCE
        if is_illegal or (is_named and check.ratio > 1):
            faults.append(f"{check} {_advice(sized)}")
        elif check.ratio > 1 + _ROUNDING and name != checks.FUEL_VOLUME:
            remarks.append(str(check))
    return faults, remarks


def _advice(sized: SizedAircraft) -> str:
    sizes = ("static_thrust_n", "wing_area_m2", "span_m", "aspect_ratio")
    held = " or ".join(name for name in sizes if name in sized.brief.given)
    return f"Leave out {held} to have it sized." if held else "Ask for less."


def _explanation(start: SizingStart, range_nmi: float, symptom: str) -> str:
    given = start.given
    essential = {name: value for name, value in given.items() if name in _ESSENTIAL}
    others = [name for name in dict.fromkeys([*_SUSPECTS, *given]) if name in given]
    others = [name for name in others if name not in _ESSENTIAL]
    if others and (free := _closed(start, essential)):
        for name in others if len(others) > 1 else ():
            if without := _closed(start, {n: v for n, v in given.items() if n != name}):
                others, free = [name], without
                break
        named = " together with the ".join(_named(name, given[name]) for name in others)
        it = "them" if len(others) > 1 else "it"
        return f"No aircraft closes with the {named}. {symptom} Without {it}, {free}."
    failure = f"No aircraft closes with the {_named('design_range_nmi', range_nmi)}. {symptom}"
    for share in _SHORTER_RANGES:
        shorter_nmi = round(share * range_nmi, -1)
        if shorter := _closed(start, {**given, "design_range_nmi": shorter_nmi}):
            return f"{failure} For {shorter_nmi:,.0f} nmi, {shorter}."
    return f"{failure} Ask for less range, or hold fewer parameters."


def _closed(start: SizingStart, given: Mapping[str, float]) -> str | None:
    """The aircraft in a few words, if there is one."""
    try:
        return _outline(size(start.brief(given)))
    except (InputError, SolverError):
        return None


def _named(name: str, value: float) -> str:
    parameter = DESIGN_PARAMETERS[name]
    return f"{parameter.label} of {parameter.written(value)}"


def _outline(sized: SizedAircraft) -> str:
    wing, found = known(sized.design.aircraft.dimensions), sized.checks
    return (
        f"the aircraft closes at {sized.estimate.mtow_kg:,.0f} kg, with a wing of "
        f"{wing.wing_area_m2:,.0f} m² and {wing.span_m:.1f} m, engines of "
        f"{sized.estimate.static_thrust_n / 1000:,.0f} kN, a field length of "
        f"{found[checks.FIELD_LENGTH].needed:,.0f} m and an approach at "
        f"{found[checks.APPROACH].needed:.0f} kt"
    )
