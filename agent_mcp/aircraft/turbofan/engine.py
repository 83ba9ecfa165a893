"""One turbofan, and all that the other disciplines ask of it."""

from dataclasses import dataclass
from functools import lru_cache

from agent_mcp.aircraft.atmosphere import TSFC_PER_HOUR_PER_SI
from agent_mcp.aircraft.tables import EngineDeck, ThrottleLine
from agent_mcp.aircraft.turbofan import dimensions, envelope
from agent_mcp.aircraft.turbofan.cycle import Cycle
from agent_mcp.aircraft.turbofan.rating import Specification, rate

_rated = lru_cache(maxsize=256)(rate)


@dataclass(frozen=True)
class EnginePoint:
    thrust_n: float
    max_thrust_n: float
    fuel_flow_kg_s: float
    air_flow_kg_s: float
    """At the maximum thrust."""

    @property
    def tsfc_per_h(self) -> float:
        return self.fuel_flow_kg_s / self.thrust_n * TSFC_PER_HOUR_PER_SI


@dataclass(frozen=True)
class Turbofan(Specification):
    """A two-spool turbofan, given by its take-off rating and its year of entry into service.

        engine = Turbofan(static_thrust_n=120_000, bpr=11, opr=33, technology_year=2016)
        engine.point(mach=0.78, altitude_m=10_668, throttle=0.85).tsfc_per_h

    Mass and size need no solve. The rest raises `SolverError` if no such engine can run.
    """

    @property
    def mass_kg(self) -> float:
        """Dry, with no nacelle, reverser or pylon."""
        return dimensions.dry_mass_kg(self.static_thrust_n, self.bpr, self.technology_year)

    @property
    def fan_diameter_m(self) -> float:
        return dimensions.fan_diameter_m(self.static_thrust_n, self.bpr, self.technology_year)

    @property
    def nacelle_diameter_m(self) -> float:
        return dimensions.nacelle_diameter_m(self.fan_diameter_m)

    @property
    def nacelle_length_m(self) -> float:
        return dimensions.nacelle_length_m(self.nacelle_diameter_m, self.bpr)

    @property
    def cycle(self) -> Cycle:
        """The design point: the maximum climb rating at Mach 0.8 and 35,000 ft."""
        return _rated(self).engine.cycle

    def throttle_lines(self) -> list[ThrottleLine]:
        """Return the deck's lines, up to take-off thrust near the runway and climb thrust above."""
        return envelope.throttle_lines(_rated(self))

    def point(self, mach: float, altitude_m: float, throttle: float = 1.0) -> EnginePoint:
        """Return thrust and fuel flow at one flight point, at a share of the maximum thrust."""
        deck = _deck_around(self, mach, altitude_m)
        max_thrust_n = deck.max_thrust_n(mach, altitude_m)
        return EnginePoint(
            thrust_n=throttle * max_thrust_n,
            max_thrust_n=max_thrust_n,
            fuel_flow_kg_s=deck.fuel_flow_kg_s(throttle * max_thrust_n, mach, altitude_m),
            air_flow_kg_s=float(envelope.run(_rated(self), mach, altitude_m).air_flow_kg_s),
        )

    def max_thrust_n(self, mach: float, altitude_m: float) -> float:
        return _deck_around(self, mach, altitude_m).max_thrust_n(mach, altitude_m)


@lru_cache(maxsize=256)
def _deck_around(engine: Turbofan, mach: float, altitude_m: float) -> EngineDeck:
    lines = envelope.lines_around(_rated(engine), mach, altitude_m)
    return EngineDeck(source="the turbofan model", engine_count=1, lines=lines)
