"""Searching the design parameters for the aircraft that burns or weighs least.

Each trial is a whole sizing, so the engines, the tails and the masses follow every variable.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from agent_mcp.aircraft import flight
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design_parameters import SEARCH_BOUNDS, Objective
from agent_mcp.aircraft.sizing import checks
from agent_mcp.aircraft.sizing.brief import SPAN_MARGIN
from agent_mcp.aircraft.sizing.loop import SizedAircraft, size
from agent_mcp.aircraft.sizing.start import SizingStart
from agent_mcp.errors import InputError, SolverError

# As shares of each variable's range. Fuel is flat at its least, and has ripples of about 0.05%
# from the flight levels, so a finer search would find only those.
_FIRST_STEP, _LAST_STEP, _LINE_TOLERANCE = 0.15, 0.004, 0.015
_MOST_TRIALS_A_VARIABLE = 60
# For a trial that does not close: its objective over the baseline's, and its shortfall.
_PENALTY = 1.5
_MET = 5e-4


@dataclass(frozen=True)
class Trial:
    """One sizing within a search, at these values of the variables."""

    values: dict[str, float]
    sized: SizedAircraft | None
    """None if it does not close."""
    objective_kg: float = 0

    @property
    def excesses(self) -> dict[str, float]:
        """The share by which each requirement is missed, margin included; negative if it is met."""
        found = self.sized.checks if self.sized else {}
        return {name: check.ratio_with_margin - 1 for name, check in found.items()}

    @property
    def shortfall(self) -> float:
        """The largest of `excesses`, or zero if every requirement is met."""
        worst = max(self.excesses.values(), default=_PENALTY)
        return worst if worst > _MET else 0

    @property
    def rank(self) -> tuple[float, float]:
        """A sort key that puts the better trial first: by shortfall, then by objective."""
        return self.shortfall, self.objective_kg


class _StoppedError(Exception):
    pass


class DesignSearch:
    """Minimises fuel or mass over design parameters, with a whole sizing for each trial.

    It uses SciPy's Brent for one variable, and COBYQA for several or under constraints.
    Neither takes gradients, which the ripples in fuel would spoil.
    """

    def __init__(
        self,
        start: SizingStart,
        variables: Sequence[str],
        objective: Objective,
        range_m: float | None = None,
    ) -> None:
        """`range_m` is that of the flight whose fuel counts, if it is not the design mission."""
        self._start, self.objective, self._range_m = start, objective, range_m
        self.held = start.given
        self.variables = _independent(variables, self.held)
        self._trials: dict[tuple[float, ...], Trial] = {}
        self._should_stop: Callable[[], bool] = lambda: False
        self.bounds = {name: self._bounds_of(name) for name in self.variables}
        self.is_finished = False

    @property
    def trials(self) -> list[Trial]:
        return list(self._trials.values())

    @property
    def best(self) -> Trial:
        return min(self.trials, key=lambda trial: trial.rank)

    def run(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        first = [self._share_of(name, self._present(name)) for name in self.variables]
        if self._trial(first).sized is None:
            raise SolverError("The aircraft does not close at the start of the search.")
        self._should_stop = should_stop
        with suppress(_StoppedError):
            is_a_line = len(first) == 1 and not self._constraints
            self.is_finished = self._along_a_line() if is_a_line else self._in_a_region(first)

    def _along_a_line(self) -> bool:
        # SciPy takes longer to import than an aircraft takes to size.
        from scipy.optimize import minimize_scalar

        found = minimize_scalar(
            lambda share: self._cost([share]), bounds=(0, 1), options={"xatol": _LINE_TOLERANCE}
        )
        # Brent's method never tries a bound itself.
        if abs(found.x - round(found.x)) < 3 * _LINE_TOLERANCE:
            self._trial([round(found.x)])
        return bool(found.success)

    def _in_a_region(self, first: list[float]) -> bool:
        from scipy.optimize import NonlinearConstraint, minimize

        def excesses(shares: Iterable[float]) -> list[float]:
            found = self._trial(shares).excesses
            return [found.get(name, _PENALTY) for name in self._constraints]

        options: Any = {
            "initial_tr_radius": _FIRST_STEP,
            "final_tr_radius": _LAST_STEP,
            "feasibility_tol": _MET,
            "maxfev": _MOST_TRIALS_A_VARIABLE * len(first),
        }
        limits = [NonlinearConstraint(excesses, -np.inf, 0)] if self._constraints else []
        bounds = [(0.0, 1.0)] * len(first)
        found = minimize(
            self._cost, first, method="COBYQA", bounds=bounds, constraints=limits, options=options
        )
        return bool(found.success)

    def _cost(self, shares: Iterable[float]) -> float:
        trial = self._trial(shares)
        return trial.objective_kg / self.trials[0].objective_kg if trial.sized else _PENALTY

    @property
    def _constraints(self) -> list[str]:
        """The requirements that a trial's own sizing cannot meet, since their size is not its."""
        held = {*self.held, *self.variables}
        is_wing_held = "wing_area_m2" in held or {"span_m", "aspect_ratio"} <= held
        is_thrust_held = "static_thrust_n" in held
        wanted = {
            checks.APPROACH: is_wing_held,
            checks.FUEL_VOLUME: is_wing_held,
            checks.BUFFET: is_wing_held,
            checks.FIELD_LENGTH: is_wing_held and is_thrust_held,
            checks.ENGINE_OUT: is_thrust_held,
            checks.TOP_OF_CLIMB: is_thrust_held,
            checks.SPAN_LIMIT: {"max_span_m", "aspect_ratio"} <= held,
        }
        return [name for name, is_wanted in wanted.items() if is_wanted]

    def _bounds_of(self, name: str) -> tuple[float, float]:
        """Wide enough to hold the present value. A span limit is a bound, and so is met exactly."""
        present, area_m2 = self._present(name), self._present("wing_area_m2")
        if name == "span_m":
            low, high = ((ratio * area_m2) ** 0.5 for ratio in SEARCH_BOUNDS["aspect_ratio"])
            most_m = self.held.get("max_span_m", np.inf) * (1 - SPAN_MARGIN)
            high = min(max(high, present), most_m)
            return min(low, present, 0.9 * high), high
        low, high = SEARCH_BOUNDS[name]
        if name == "wing_area_m2":
            return low * area_m2, high * area_m2
        return min(low, present), max(high, present)

    def _present(self, name: str) -> float:
        return self._start.present[name] or 0

    def _share_of(self, name: str, value: float) -> float:
        low, high = self.bounds[name]
        return min((value - low) / (high - low), 1)

    def _trial(self, shares: Iterable[float]) -> Trial:
        key = tuple(map(float, shares))
        if key not in self._trials:
            if self._should_stop():
                raise _StoppedError
            pairs = zip(self.bounds.items(), key, strict=True)
            values = {name: low + share * (high - low) for (name, (low, high)), share in pairs}
            try:
                sized = self._sized(values, key)
                self._trials[key] = Trial(values, sized, self._objective_kg(sized))
            except SolverError:
                self._trials[key] = Trial(values, None)
        return self._trials[key]

    def _sized(self, values: Mapping[str, float], key: tuple[float, ...]) -> SizedAircraft:
        """From the estimate of the nearest trial so far."""
        brief = self._start.brief({**self.held, **values})
        closed = {at: trial.sized for at, trial in self._trials.items() if trial.sized}
        if closed:
            nearest = min(closed, key=lambda at: float(np.linalg.norm(np.subtract(at, key))))
            brief = replace(brief, first=closed[nearest].estimate)
        return size(brief)

    def _objective_kg(self, sized: SizedAircraft) -> float:
        if self.objective == "mtow_kg":
            return sized.estimate.mtow_kg
        if self._range_m is None:
            return sized.mission.block_fuel_kg
        design, masses = sized.design, sized.design.masses
        plan = flight.FlightPlan(self._range_m, known(design.aircraft.requirements.mach))
        aircraft = design.point_mass(design.polar, design.deck)
        zero_fuel_kg = masses.mtow_kg - masses.design_fuel_kg
        return flight.fly_closed(aircraft, plan, zero_fuel_kg).block_fuel_kg


def _independent(variables: Sequence[str], held: Mapping[str, float]) -> list[str]:
    """Two of the span, the area and the aspect ratio settle the third, so at most two are kept.

    Under a span limit the span stands for the aspect ratio.
    """
    slenderness = {"span_m", "aspect_ratio"}
    varied, settled = slenderness.intersection(variables), slenderness.intersection(held)
    names = [name for name in dict.fromkeys(variables) if name not in slenderness]
    if varied and not settled:
        names.insert(0, "span_m" if "span_m" in varied or "max_span_m" in held else "aspect_ratio")
    if len(varied | settled) == 2 and varied and "wing_area_m2" not in names:
        names.append("wing_area_m2")
    if "wing_area_m2" in names and ("wing_area_m2" in held or len(settled) == 2):
        raise InputError(
            "Any two of the span, the wing area and the aspect ratio settle the third. Hold or "
            "vary fewer of them."
        )
    return names
