"""An aircraft's drag, with the nacelles of any engine."""

from dataclasses import dataclass, replace
from functools import lru_cache

from agent_mcp.aircraft import drag, flight
from agent_mcp.aircraft.atmosphere import GRAVITY
from agent_mcp.aircraft.design import adjusting
from agent_mcp.aircraft.design.aircraft import Aircraft, if_known, known
from agent_mcp.aircraft.design.propulsion import Propulsion
from agent_mcp.aircraft.tables import DragBasis, DragPolar
from agent_mcp.aircraft.turbofan import Turbofan

MODEL_POLAR = "the drag build-up on a vortex lattice"


@dataclass(frozen=True)
class Aerodynamics:
    """Works out an aircraft's polar and drag for any engine that it might be given."""

    propulsion: Propulsion

    @property
    def aircraft(self) -> Aircraft:
        return self.propulsion.aircraft

    def basis(self, turbofan: Turbofan | None) -> DragBasis:
        technology = self.aircraft.technology
        return DragBasis(
            nacelles=self._nacelles(turbofan) if turbofan else None,
            technology_year=technology.year if technology.year_sets_aerofoils else None,
            drag_factor=technology.drag_factor,
        )

    def case(self, turbofan: Turbofan | None) -> adjusting.DragCase:
        return adjusting.DragCase(if_known(self.aircraft.shape), self.basis(turbofan))

    def case_of(self, other: Aircraft) -> adjusting.DragCase:
        """Return the drag case of another aircraft, with its own engines."""
        theirs = Aerodynamics(replace(self.propulsion, aircraft=other))
        return theirs.case(self.propulsion.turbofan_if_any(other))

    def polar(self, turbofan: Turbofan | None) -> DragPolar:
        """Return the file's polar, adjusted for any change, or else the build-up's."""
        own = if_known(self.aircraft.own_polar)
        if own is None:
            return _model_polar(self._build_up(turbofan))
        if own.describes is None:
            return own.table
        return adjusting.adjusted_polar(own.table, self.case_of(own.describes), self.case(turbofan))

    def drag_n(self, turbofan: Turbofan, at: flight.Condition, mass_kg: float) -> float:
        """Return the drag in level flight, without tabulating a whole polar."""
        if if_known(self.aircraft.own_polar):
            return flight.drag(self.polar(turbofan), at, mass_kg)
        model = self._build_up(turbofan)
        cl = at.lift_coefficient(mass_kg, model.shape.reference_area_m2)
        return mass_kg * GRAVITY * model.total(cl, at.mach, at.altitude_m) / cl

    def _build_up(self, turbofan: Turbofan | None) -> drag.BuildUp:
        return adjusting.build_up_of(known(self.aircraft.shape), self.basis(turbofan))

    def _nacelles(self, turbofan: Turbofan) -> tuple[int, float, float] | None:
        """Those that the geometry has are kept, and scaled if the engine is changed."""
        count, shape = self.aircraft.engines.count, if_known(self.aircraft.shape)
        length_m, diameter_m = turbofan.nacelle_length_m, turbofan.nacelle_diameter_m
        if not (shape and shape.nacelles):
            return count, length_m, diameter_m
        before = self.aircraft.as_filed
        filed = self.propulsion.turbofan_if_any(before) if before else None
        if not (before and filed) or (filed, before.engines.count) == (turbofan, count):
            return None
        drawn = shape.nacelles[0]
        return (
            count,
            drawn.length_m * length_m / filed.nacelle_length_m,
            drawn.diameter_m * diameter_m / filed.nacelle_diameter_m,
        )


@lru_cache(maxsize=4)
def _model_polar(model: drag.BuildUp) -> DragPolar:
    area_m2 = model.shape.reference_area_m2
    return DragPolar(source=MODEL_POLAR, reference_area_m2=area_m2, curves=model.curves())
