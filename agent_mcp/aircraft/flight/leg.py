"""Climb, cruise, descent and landing over a given distance, on the levels that burn least.

The aircraft climbs until no higher level is better, and steps up as it grows lighter. It could
stop rising at any level on the way, so the highest few are each flown to the end and the best is
kept. A climb that would leave no room for the descent is cut short between two levels. Where the
choice changes, both choices burn the same, so fuel is continuous in mass and distance.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.flight import levels, segments
from agent_mcp.aircraft.flight.levels import Ladder
from agent_mcp.aircraft.flight.performance import Condition, Day
from agent_mcp.aircraft.flight.route import Route
from agent_mcp.aircraft.flight.segments import FlightState, Segment
from agent_mcp.errors import SolverError

# No flight is planned to start down the moment that it levels off.
_LEAST_CRUISE_M, _LEAST_CRUISE_SHARE = 30 * METRES_PER_NAUTICAL_MILE, 0.1
_WORSE_LEVELS_TO_TRY = 2


@dataclass(frozen=True)
class Leg:
    """The flight from the start of a climb to a stop on the runway. Step climbs count as cruise."""

    climb: Segment
    cruise: Segment
    descent: Segment
    landing: Segment

    @property
    def segments(self) -> list[Segment]:
        return [self.climb, self.cruise, self.descent, self.landing]

    @property
    def distance_m(self) -> float:
        return sum(segment.end.distance_m for segment in self.segments)

    @property
    def fuel_kg(self) -> float:
        return self.climb.start.mass_kg - self.landing.end.mass_kg


class Pilot:
    """Flies one route on one day, from any mass."""

    def __init__(self, day: Day, route: Route) -> None:
        self.day, self.route = day, route
        self.ladders = [Ladder(day, ladder) for ladder in route.ladders]
        self.altitudes_m = [at.altitude_m for at in route.path]

    def fly(self, start: FlightState, distance_m: float, arrival_kg: float) -> Leg:
        """Fly the best leg over `distance_m`. It is longer if that leaves no room to land.

        The descent is worked backwards from `arrival_kg`, an estimate of the mass at its end.
        """
        landing = segments.land(self.day, self.route.path[0], arrival_kg)
        search = _Search(self, distance_m - landing.end.distance_m, arrival_kg)
        best = search.best(FlightState(start.at, start.mass_kg))
        descent = _joined("descent", search.descent_from(best.states[-1].at), best.states[-1])
        return Leg(
            Segment("climb", best.states[: best.top_of_climb + 1]),
            _joined("cruise", best.states[best.top_of_climb :], best.states[best.top_of_climb]),
            descent,
            _joined("landing", landing.states, descent.end),
        )


def _joined(name: str, states: Sequence[FlightState], after: FlightState) -> Segment:
    """The states as a segment that counts from zero, and starts with the mass of `after`."""
    _, first_kg, first_s, first_m = states[0]
    shift_kg = after.mass_kg - first_kg
    return Segment(
        name, [FlightState(at, kg + shift_kg, s - first_s, m - first_m) for at, kg, s, m in states]
    )


class _Profile(NamedTuple):
    states: list[FlightState]
    top_of_climb: int
    """Index of the state in which the aircraft first levels off."""


class _Ascent(NamedTuple):
    """A way up, as far as the point from which the aircraft rises no further."""

    states: list[FlightState]
    top_of_climb: int | None
    level: Condition | None
    """The level to hold, which may take an acceleration still. None for a climb cut short."""


class _Search:
    """The ways to fly from 1,500 ft back down to 1,500 ft, from one mass."""

    def __init__(self, pilot: Pilot, distance_m: float, arrival_kg: float) -> None:
        self._pilot, self._day, self._route = pilot, pilot.day, pilot.route
        self._distance_m = distance_m
        self._least_cruise_m = min(_LEAST_CRUISE_M, _LEAST_CRUISE_SHARE * max(distance_m, 0))
        # From each condition on the path; time and distance are negative, and zero at the end.
        self._descent = [FlightState(self._route.path[0], arrival_kg)]
        self._descent_starts = {self._route.path[0]: self._descent[0]}
        self._climb_steps: dict[tuple[FlightState, Condition], FlightState | None] = {}
        self._stuck: FlightState | None = None

    def best(self, start: FlightState) -> _Profile:
        profiles = [profile for each in self._pilot.ladders for profile in self._tops(each, start)]
        if not profiles:
            raise self._failure(start)
        return max(profiles, key=self._arrival_kg)

    def descent_from(self, top: Condition) -> list[FlightState]:
        return [self._descent_start(top), *reversed(self._descent[: self._count_below(top)])]

    def _tops(self, ladder: Ladder, start: FlightState) -> Iterator[_Profile]:
        """Whole profiles, from the highest last level down, while there is hope of a better."""
        best_kg, worse = -float("inf"), 0
        for ascent in reversed(list(self._ascents(ladder, start))):
            if profile := self._finished(ascent):
                yield profile
                arrival_kg = self._arrival_kg(profile)
                best_kg, worse = max(best_kg, arrival_kg), worse + 1 if arrival_kg < best_kg else 0
                if worse == _WORSE_LEVELS_TO_TRY:
                    return

    def _ascents(self, ladder: Ladder, start: FlightState) -> Iterator[_Ascent]:
        """The way up to each level of the ladder that there is room and thrust to reach."""
        states, top_of_climb = [start], None
        for index, level in enumerate(ladder.levels):
            targets = self._conditions_up_to(level.at, states[-1].at, top_of_climb is None)
            states, is_cut_short = self._climb(states, targets)
            if is_cut_short:
                yield _Ascent(states, top_of_climb, None)
            if is_cut_short or not states:
                return
            yield _Ascent(states, top_of_climb, level.at)
            if not self._route.has_steps:
                continue
            state = states[-1]
            step_kg = ladder.step_mass_kg(index, state.mass_kg, self._distance_m - state.distance_m)
            if step_kg is None:
                return
            if index == 0 and self._route.is_first_level_given:
                least_kg = self._least_cruise_m * level.fuel_per_metre(state.mass_kg)
                step_kg = min(step_kg, state.mass_kg - least_kg)
            if step_kg == state.mass_kg:
                continue
            if not (profile := self._levelled_off(_Ascent(states, top_of_climb, level.at))):
                return
            states, top_of_climb = profile
            step = segments.cruise_to_mass(level, states[-1], min(step_kg, states[-1].mass_kg))
            if step.at != states[-1].at or self._room_m(step) <= 0:
                return
            states = [*states, step]

    def _conditions_up_to(
        self, level: Condition, start: Condition, is_first_climb: bool
    ) -> Sequence[Condition]:
        """A step climb keeps the cruise Mach number, even where the first climb is slower."""
        first, last = (
            bisect_right(self._pilot.altitudes_m, at.altitude_m) for at in (start, level)
        )
        path = self._route.path[first:last]
        return path if is_first_climb else [Condition(level.mach, at.altitude_m) for at in path]

    def _climb(
        self, states: list[FlightState], targets: Sequence[Condition]
    ) -> tuple[list[FlightState], bool]:
        """The states so far and those of a climb, and whether it was cut short for lack of room.

        There are no states if the aircraft lacks the thrust.
        """
        states = list(states)
        for target in targets:
            state = states[-1]
            # The ladders share their first climb.
            if (state, target) not in self._climb_steps:
                self._climb_steps[state, target] = segments.climb_step(self._day, state, target)
            if (reached := self._climb_steps[state, target]) is None:
                self._stuck = state
                return [], False
            if (room_m := self._room_m(reached)) < 0:
                if (had_m := self._room_m(state)) > 0:
                    states.append(state.toward(reached, had_m / (had_m - room_m)))
                return states, True
            states.append(reached)
        return states, False

    def _levelled_off(self, ascent: _Ascent) -> _Profile | None:
        """Up to cruise speed. None if the aircraft cannot or may not cruise there."""
        states = ascent.states
        if ascent.level and ascent.level != states[-1].at:
            states, _ = self._climb(states, [ascent.level])
        if not states:
            return None
        is_first = ascent.top_of_climb is None
        # The limits of a level that was asked for are reported, and do not move the flight.
        is_free = not (is_first and self._route.is_first_level_given) and len(states) > 1
        if is_free and levels.margin(self._day.point(states[-1].at), states[-1].mass_kg) < 0:
            return None
        top_of_climb = len(states) - 1 if ascent.top_of_climb is None else ascent.top_of_climb
        return _Profile(states, top_of_climb)

    def _finished(self, ascent: _Ascent) -> _Profile | None:
        """With the cruise to the top of descent."""
        if not (profile := self._levelled_off(ascent)):
            return None
        state = profile.states[-1]
        left_m = max(self._room_m(state) + self._least_cruise_m, 0)
        cruise = segments.cruise(self._day.point(state.at), state, left_m)
        return _Profile(profile.states + cruise, profile.top_of_climb)

    def _arrival_kg(self, profile: _Profile) -> float:
        top = profile.states[-1]
        return top.mass_kg - self._descent_start(top.at).mass_kg + self._descent[0].mass_kg

    def _room_m(self, state: FlightState) -> float:
        """The distance left over after the least cruise and the descent."""
        descent_m = -self._descent_start(state.at).distance_m
        return self._distance_m - state.distance_m - self._least_cruise_m - descent_m

    def _descent_start(self, top: Condition) -> FlightState:
        if (start := self._descent_starts.get(top)) is None:
            count, path = self._count_below(top), self._route.path
            while len(self._descent) < count:
                self._descent.append(self._descent_start(path[len(self._descent)]))
            start = segments.before_descent_step(self._day, top, self._descent[count - 1])
            self._descent_starts[top] = start
        return start

    def _count_below(self, top: Condition) -> int:
        """How many conditions of the path are lower, or as high and slower."""
        path, count = self._route.path, bisect_left(self._pilot.altitudes_m, top.altitude_m)
        for at in path[count : count + 2]:
            count += at.altitude_m == top.altitude_m and at.mach < top.mach
        return count

    def _failure(self, start: FlightState) -> SolverError:
        points = [level for ladder in self._pilot.ladders for level in ladder.levels]
        stuck = self._stuck
        if stuck and (
            self._route.is_first_level_given or stuck.at.altitude_m < points[0].at.altitude_m
        ):
            return levels.thrust_error(points[0], stuck.mass_kg, f" The climb stops at {stuck.at}.")
        return levels.no_level_error(points, start.mass_kg)
