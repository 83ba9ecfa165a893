"""The present value of each design parameter, and an aircraft's dimensions after a change."""

from collections.abc import Callable, Iterator, Mapping

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.design import Aircraft, cabin, design_of
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.design_parameters import (
    DESIGN_PARAMETERS,
    SHAPE_PARAMETERS,
    checked,
    wing_size,
)
from agent_mcp.aircraft.resolving.seats import usual_seats
from agent_mcp.errors import InputError, SolverError


class PresentValues(Mapping[str, float | None]):
    """An aircraft's design parameters by name, worked out on demand. None if it has none."""

    def __init__(self, aircraft: Aircraft) -> None:
        design, wanted, technology = design_of(aircraft), aircraft.requirements, aircraft.technology
        self._aircraft = aircraft
        self._readers: dict[str, Callable[[], float]] = {
            "num_passengers": lambda: known(wanted.seats),
            "engine_count": lambda: aircraft.engines.count,
            "bpr": lambda: known(aircraft.engines.bpr),
            "opr": lambda: design.turbofan.opr,
            "static_thrust_n": lambda: design.turbofan.static_thrust_n,
            "technology_year": lambda: technology.year,
            "drag_factor": lambda: technology.drag_factor,
            "tsfc_factor": lambda: technology.tsfc_factor,
            "oew_kg": lambda: aircraft.oew_kg or design.masses.oew_kg,
            "design_mach": lambda: known(wanted.mach),
            "design_altitude_ft": lambda: known(wanted.altitude_m) / METRES_PER_FOOT,
            "design_range_nmi": lambda: design.range_m / METRES_PER_NAUTICAL_MILE,
        }

    def __getitem__(self, name: str) -> float | None:
        try:
            if name in SHAPE_PARAMETERS:
                value: float = getattr(known(self._aircraft.dimensions), name)
                return None if name.startswith("fuselage") and not value else value
            return self._readers[name]() if name in self._readers else None
        except (InputError, SolverError):
            return None

    def __iter__(self) -> Iterator[str]:
        return iter(DESIGN_PARAMETERS)

    def __len__(self) -> int:
        return len(DESIGN_PARAMETERS)


def dimensions_for(aircraft: Aircraft, values: Mapping[str, float]) -> dict[str, float]:
    """Turn design parameters into the arguments of `reshaped`. Seats add or remove rows."""
    changed = {name: value for name, value in values.items() if name in SHAPE_PARAMETERS}
    now = known(aircraft.dimensions) if changed else if_known(aircraft.dimensions)
    if now is None:
        return {}
    if not now.fuselage_length_m and changed.keys() & {"fuselage_length_m", "fuselage_width_m"}:
        raise InputError("This aircraft has no fuselage to change.")
    if changed.keys() & {"span_m", "wing_area_m2", "aspect_ratio"}:
        span_m, area_m2 = wing_size(changed, now.span_m, now.wing_area_m2)
        checked("aspect_ratio", span_m**2 / area_m2)
        changed.pop("aspect_ratio", None)
        changed |= {"span_m": checked("span_m", span_m)}
        changed |= {"wing_area_m2": checked("wing_area_m2", area_m2)}
    frame = if_known(aircraft.airframe)
    if "num_passengers" in values and "fuselage_length_m" not in values and frame:
        # A freighter has no seats to count rows from, and its cabin still has a length.
        seats = if_known(aircraft.requirements.seats) or usual_seats(frame)
        width_m = changed.get("fuselage_width_m", now.fuselage_width_m)
        old_m = cabin.length_for(seats / frame.fuselage_count, now.fuselage_width_m)
        new_m = cabin.length_for(values["num_passengers"] / frame.fuselage_count, width_m)
        length_m = now.fuselage_length_m + (new_m - old_m)
        changed["fuselage_length_m"] = checked("fuselage_length_m", length_m)
    return changed
