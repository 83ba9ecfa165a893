"""Which flight levels an aircraft may cruise at, and when a higher one becomes the better."""

from collections.abc import Callable, Sequence

from agent_mcp.aircraft.atmosphere import NEWTONS_PER_POUND_FORCE
from agent_mcp.aircraft.flight.performance import (
    BUFFET_MARGIN_G,
    RESIDUAL_CLIMB_FT_MIN,
    Condition,
    Day,
    FlightPoint,
)
from agent_mcp.errors import SolverError

_MASS_TOLERANCE_KG = 0.05
_MAX_ITERATIONS = 60
_HEAVIER_TRIAL = 1.35


def margin(level: FlightPoint, mass_kg: float) -> float:
    """Return the margin to buffet or to the thrust limit, whichever is less, as a share."""
    to_buffet = 1 - mass_kg / level.buffet_mass_kg
    return min(to_buffet, level.max_thrust / level.required_thrust(mass_kg) - 1)


class Ladder:
    """The cruise levels of one flight, a step climb apart, from low to high."""

    def __init__(self, day: Day, levels: Sequence[Condition]) -> None:
        self.levels = [day.point(level) for level in levels]
        self._step_masses_kg: dict[int, float] = {}
        self._passed_up_to_kg: dict[int, float] = {}

    def step_mass_kg(self, index: int, mass_kg: float, distance_m: float) -> float | None:
        """Return the mass at which to climb from a level that is reached at `mass_kg`.

        That is as soon as a higher one is within the limits and burns less. None if this does not
        come about within the distance.
        """
        if index == len(self.levels) - 1:
            return None
        if index not in self._passed_up_to_kg:
            # The low levels are passed at any likely mass, which one look shows for all trials.
            heavy_kg = _HEAVIER_TRIAL * mass_kg
            self._passed_up_to_kg[index] = heavy_kg if self._gain(index, heavy_kg) >= 0 else 0
        if mass_kg <= self._passed_up_to_kg[index]:
            return mass_kg
        if index not in self._step_masses_kg:
            if (heavy_gain := self._gain(index, mass_kg)) >= 0:
                return mass_kg
            burnt_kg = distance_m * self.levels[index].fuel_per_metre(mass_kg)
            light_kg = max(mass_kg - burnt_kg, 0.3 * mass_kg)
            if (light_gain := self._gain(index, light_kg)) <= 0:
                return None
            self._step_masses_kg[index] = _root(
                lambda kg: self._gain(index, kg), (light_kg, light_gain), (mass_kg, heavy_gain)
            )
        return min(self._step_masses_kg[index], mass_kg)

    def _gain(self, index: int, mass_kg: float) -> float:
        """Positive if some higher level is both within the limits and better."""
        here, gain = self.levels[index].fuel_per_metre(mass_kg), -1.0
        # A coarse deck can make the next level worse, and the one above it better.
        for level in self.levels[index + 1 :]:
            saving = 1 - level.fuel_per_metre(mass_kg) / here
            gain = max(gain, min(saving, margin(level, mass_kg)))
            if gain > 0 or mass_kg > level.buffet_mass_kg:
                break
        return gain


def _root(
    function: Callable[[float], float], first: tuple[float, float], second: tuple[float, float]
) -> float:
    """Between two (mass, value) pairs of opposite sign, by the Illinois method.

    SciPy's root finders take longer to import than a hundred missions take to fly.
    """
    (old, old_value), (new, new_value) = first, second
    for _ in range(_MAX_ITERATIONS):
        trial = new - new_value * (new - old) / (new_value - old_value)
        if abs(trial - new) < _MASS_TOLERANCE_KG:
            break
        value = function(trial)
        old, old_value = (new, new_value) if value * new_value < 0 else (old, old_value / 2)
        new, new_value = trial, value
    return trial


def no_level_error(levels: Sequence[FlightPoint], mass_kg: float) -> SolverError:
    """Build the error that says why none of the levels can be flown."""
    if clear := [level for level in levels if mass_kg <= level.buffet_mass_kg]:
        nearest = max(clear, key=lambda level: level.max_thrust / level.required_thrust(mass_kg))
        return thrust_error(nearest, mass_kg, " No other level is within reach either.")
    lowest = min(levels, key=lambda level: level.at.altitude_m)
    return SolverError(
        f"The wing is too small for {mass_kg:,.0f} kg: even at {lowest.at} it carries only "
        f"{lowest.buffet_mass_kg:,.0f} kg with {BUFFET_MARGIN_G:g} g in hand to buffet. Cruise "
        "faster, or carry less."
    )


def thrust_error(level: FlightPoint, mass_kg: float, remark: str = "") -> SolverError:
    required = level.required_thrust(mass_kg)
    each_lbf = required / level.engine_count / NEWTONS_PER_POUND_FORCE
    return SolverError(
        f"The engines are too small to reach {level.at} at {mass_kg:,.0f} kg.{remark} Drag and a "
        f"residual climb of {RESIDUAL_CLIMB_FT_MIN} ft/min need {required / 1000:,.1f} kN there "
        f"({each_lbf:,.0f} lbf from each of {level.engine_count}), and they give "
        f"{level.max_thrust / 1000:,.1f} kN. Cruise lower or slower, carry less, or size the "
        "engines with engine-resize."
    )
