"""An aircraft's engines at any size: their cycle, their mass and their deck."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from agent_mcp.aircraft.atmosphere import GRAVITY
from agent_mcp.aircraft.design import adjusting
from agent_mcp.aircraft.design.aircraft import Aircraft, FileTable, if_known, known
from agent_mcp.aircraft.tables import EngineDeck
from agent_mcp.aircraft.turbofan import Turbofan, typical_opr
from agent_mcp.errors import InputError

MODEL_ENGINE = "the turbofan model of pycycle_run_engine"


def takeoff_thrust_n(mtow_kg: float, engine_count: int) -> float:
    """Return the usual static thrust of one engine, for a take-off mass.

    A 77 t twin has a thrust of 0.31 of its weight. Four engines need less, since more is left when
    one fails, and so do large aircraft, which use longer runways.
    """
    ratio = (0.21 + 0.2 / max(engine_count, 2)) * (mtow_kg / 77_000) ** -0.1
    return float(ratio * mtow_kg * GRAVITY / engine_count)


@dataclass(frozen=True)
class Propulsion:
    """Works out an aircraft's engine, its mass and its deck, at any thrust."""

    aircraft: Aircraft
    turbofan_in: Callable[[Aircraft], Turbofan]
    """The sized engine of an aircraft, such as the one that the file's own data describe."""

    def turbofan_if_any(self, aircraft: Aircraft) -> Turbofan | None:
        """Return an aircraft's sized engine, or None if it is no turbofan that we can model."""
        try:
            return self.turbofan_in(aircraft)
        except InputError:
            return None

    def turbofan_of(self, static_thrust_n: float) -> Turbofan:
        """Return this aircraft's kind of engine at a given static thrust."""
        engines, year = self.aircraft.engines, self.aircraft.technology.year
        return Turbofan(
            static_thrust_n=static_thrust_n,
            bpr=known(engines.bpr),
            opr=engines.opr or typical_opr(year, static_thrust_n),
            technology_year=year,
            turbine_inlet_temperature_k=engines.turbine_inlet_temperature_k,
            fan_pressure_ratio=engines.fan_pressure_ratio,
        )

    def mass_kg(self, turbofan: Turbofan) -> float:
        """Return one engine's mass: the file's, scaled for any change, or else the model's."""
        if (filed_kg := self.aircraft.engines.filed_mass_kg) is None:
            return turbofan.mass_kg
        if self.aircraft.as_filed is None:
            return filed_kg
        return filed_kg * turbofan.mass_kg / self.turbofan_in(self.aircraft.as_filed).mass_kg

    def model_deck(self, turbofan: Turbofan) -> EngineDeck:
        return _model_deck(turbofan, *_deck_scale(self.aircraft))

    def own_deck(self) -> EngineDeck | None:
        """Return the file's own deck, if it has one, adjusted for any change to the engines."""
        own = if_known(self.aircraft.own_deck)
        return self._adjusted(own) if own else None

    def _adjusted(self, own: FileTable[EngineDeck]) -> EngineDeck:
        if own.describes is None:
            return own.table
        lines, (count, factor) = own.table.lines, _deck_scale(self.aircraft)
        old, new = self.turbofan_if_any(own.describes), self.turbofan_if_any(self.aircraft)
        if old and new and old != new:
            lines = adjusting.adjusted_lines(
                own.table, _model_deck(old, 1, 1), _model_deck(new, 1, 1)
            )
        elif _deck_scale(own.describes) == (count, factor):
            return own.table
        return EngineDeck(
            source=f"{own.table.source}, moved by the turbofan model for the changes made",
            engine_count=count,
            lines=adjusting.with_fuel_scaled(lines, factor / own.describes.technology.tsfc_factor),
        )


def _deck_scale(aircraft: Aircraft) -> tuple[int, float]:
    return aircraft.engines.count, aircraft.technology.tsfc_factor


@lru_cache(maxsize=16)
def _model_deck(turbofan: Turbofan, count: int, tsfc_factor: float) -> EngineDeck:
    return EngineDeck(
        source=MODEL_ENGINE,
        is_derived=True,
        engine_count=count,
        lines=adjusting.with_fuel_scaled(turbofan.throttle_lines(), tsfc_factor),
        bpr=turbofan.bpr,
        opr=turbofan.opr,
        bleed_kg_s=turbofan.bleed_kg_s,
        power_offtake_w=turbofan.power_offtake_w,
    )
