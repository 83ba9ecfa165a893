"""NASA's FLOPS mass equations for a jet transport.

The method is that of Wells, Horvath and McCullers, NASA/TM-2017-219627, with the equations as
Aviary 1.0 implements them; a test compares each item with Aviary's. They are written in pounds and
feet, as published. The wing alone is weighed otherwise: see `wing.py`.
"""

import math
from dataclasses import dataclass

from agent_mcp.aircraft.atmosphere import (
    KILOGRAMS_PER_POUND,
    METRES_PER_FOOT,
    NEWTONS_PER_POUND_FORCE,
)
from agent_mcp.aircraft.masses import wing
from agent_mcp.aircraft.masses.airframe import Airframe, Powerplant
from agent_mcp.aircraft.tables import interpolate

Groups = dict[str, dict[str, float]]
"""Items in kg, by group."""

# The composite share of a new airframe's structure, by year, and what a part saves by being made
# of it. These are textbook figures: a tenth or so in the 1980s, and half in the 787 and A350.
_COMPOSITE_SHARES = ((1970, 1988, 2005, 2014, 2035), (0.01, 0.12, 0.2, 0.5, 0.6))
_COMPOSITE_SAVING = 0.2
_COMPOSITE_ITEMS = ("wing", "horizontal_tail", "vertical_tail", "canard", "fuselage", "nacelles")
# A dry engine's mass leaves out its mounts, ducts, generators and nozzle, and the pylon.
_INSTALLATION_SHARE, _PYLON_SHARE = 0.1, 0.15

LANDING_OVER_ZERO_FUEL = 1.06
"""Reserves are about 6% of the zero-fuel mass."""
_MOVABLE_SHARE_OF_WING = 0.333
_MAXIMUM_OVER_CRUISE_MACH = 0.04
_FLIGHT_CREW = 2
_TANKS = 7
_BAGGAGE_LB = 40


@dataclass(frozen=True)
class MassCase:
    """The inputs of the mass equations."""

    airframe: Airframe
    powerplant: Powerplant
    mtow_kg: float
    seats: int
    mach: float
    technology_year: float

    @property
    def nominal_range_nmi(self) -> float:
        """The range of airliners with such tanks, on which a few small items depend."""
        return float(2900 * (self.airframe.fuel_capacity_kg / 19_000) ** 0.58)

    @property
    def max_landing_kg(self) -> float:
        return self.mtow_kg * max(1 - 4e-5 * self.nominal_range_nmi, 0.65)


def total_kg(groups: Groups) -> float:
    return sum(sum(items.values()) for items in groups.values())


def weigh(case: MassCase, wing_factor: float = wing.WING_FACTOR) -> Groups:
    """Estimate each item of the operating empty mass, with the materials of the aircraft's year."""
    groups = published_items(case)
    zero_fuel_kg = case.max_landing_kg / LANDING_OVER_ZERO_FUEL
    wing_kg = wing.mass_kg(case.airframe, case.mtow_kg, zero_fuel_kg, case.powerplant.on_wing)
    groups["structure"]["wing"] = wing_factor * wing_kg
    engines_kg = case.powerplant.count * case.powerplant.dry_mass_kg
    groups["structure"]["pylons"] = _PYLON_SHARE * engines_kg
    groups["propulsion"] |= {
        "engines": engines_kg,
        "installation": _INSTALLATION_SHARE * engines_kg,
    }
    materials = 1 - _COMPOSITE_SAVING * interpolate(*_COMPOSITE_SHARES, case.technology_year)
    return {
        group: {
            item: mass_kg * (materials if item in _COMPOSITE_ITEMS else 1)
            for item, mass_kg in items.items()
        }
        for group, items in groups.items()
    }


def published_items(case: MassCase) -> Groups:
    """Return FLOPS's items as published: in metal, uncalibrated, and without the wing."""
    given = _Imperial.of(case)
    pounds = {
        "structure": _structure(case, given),
        "propulsion": _propulsion(case, given),
        "systems": _systems(case, given),
        "furnishings": {"furnishings": _furnishings(case, given)},
        "operator_items": _operator_items(case, given),
    }
    return {
        group: {item: pound * KILOGRAMS_PER_POUND for item, pound in items.items()}
        for group, items in pounds.items()
    }


@dataclass(frozen=True)
class _Imperial:
    """The values that several equations take, in pounds, feet and nautical miles."""

    gross: float
    wing_area: float
    span: float
    length: float
    width: float
    height: float
    thrust: float
    nacelle_diameter: float
    fuel_capacity: float
    range: float
    max_mach: float
    engines: float
    wing_engines: float
    fuselage_engines: float

    @classmethod
    def of(cls, case: MassCase) -> "_Imperial":
        frame, plant = case.airframe, case.powerplant
        return cls(
            gross=case.mtow_kg / KILOGRAMS_PER_POUND,
            wing_area=frame.wing_area_m2 / METRES_PER_FOOT**2,
            span=frame.span_m / METRES_PER_FOOT,
            length=frame.fuselage_length_m / METRES_PER_FOOT,
            width=frame.fuselage_width_m / METRES_PER_FOOT,
            height=frame.fuselage_height_m / METRES_PER_FOOT,
            thrust=plant.static_thrust_n / NEWTONS_PER_POUND_FORCE,
            nacelle_diameter=plant.nacelle_diameter_m / METRES_PER_FOOT,
            fuel_capacity=frame.fuel_capacity_kg / KILOGRAMS_PER_POUND,
            range=case.nominal_range_nmi,
            max_mach=case.mach + _MAXIMUM_OVER_CRUISE_MACH,
            engines=_effective_count(plant.count),
            wing_engines=_effective_count(plant.on_wing),
            fuselage_engines=_effective_count(plant.on_fuselage),
        )

    @property
    def planform(self) -> float:
        return self.length * self.width


def _effective_count(engines: int) -> float:
    """Past four, engines share their systems."""
    return engines if engines <= 4 else 4 + 2 * math.atan((engines - 4) / 3)


def _nacelle_count(engines: int) -> float:
    """A centre engine's duct counts as half a nacelle more."""
    return engines + engines % 2 / 2


def _structure(case: MassCase, given: _Imperial) -> dict[str, float]:
    frame, plant = case.airframe, case.powerplant
    items: dict[str, float] = {}
    for tail in frame.surfaces:
        area, taper = tail.area_m2 / METRES_PER_FOOT**2, tail.taper_ratio + 0.5
        if tail.role == "vertical_tail":
            each = (area / tail.count) ** 0.85
            items[tail.role] = 0.32 * given.gross**0.3 * taper * each * tail.count**0.7
        else:
            items[tail.role] = 0.53 * area * given.gross**0.2 * taper
    shell = 1.35 * (given.length * (given.width + given.height) / 2) ** 1.28
    landing, main_oleo_in = case.max_landing_kg / KILOGRAMS_PER_POUND, 0.75 * given.length
    nacelle = given.nacelle_diameter * plant.nacelle_length_m / METRES_PER_FOOT
    return items | {
        "fuselage": shell * (1 + 0.05 * given.fuselage_engines) * frame.fuselage_count,
        "landing_gear": 0.0117 * landing**0.95 * main_oleo_in**0.43
        + 0.048 * landing**0.67 * (0.7 * main_oleo_in) ** 0.43,
        "nacelles": 0.25 * _nacelle_count(plant.count) * nacelle * given.thrust**0.36,
        "paint": 0.037 * frame.wetted_area_m2 / METRES_PER_FOOT**2,
    }


def _propulsion(case: MassCase, given: _Imperial) -> dict[str, float]:
    controls = 0.26 * given.engines * math.sqrt(given.thrust)
    starters = 11 * given.engines * given.max_mach**0.32 * given.nacelle_diameter**1.6
    fuel_system = 1.07 * given.fuel_capacity**0.58 * given.engines**0.43 * given.max_mach**0.34
    return {
        "thrust_reversers": 0.034 * given.thrust * _nacelle_count(case.powerplant.count),
        "controls_and_starters": controls + starters,
        "fuel_system": fuel_system,
    }


def _systems(case: MassCase, given: _Imperial) -> dict[str, float]:
    seats, mach, planform = case.seats, given.max_mach, given.planform
    movables = _MOVABLE_SHARE_OF_WING * given.wing_area
    avionics = 15.8 * given.range**0.1 * _FLIGHT_CREW**0.7 * planform**0.43
    dials = 10 + 2.5 * _FLIGHT_CREW + given.wing_engines + 1.5 * given.fuselage_engines
    pumps = 1 + 0.03 * given.wing_engines + 0.05 * given.fuselage_engines
    wiring = given.length**0.4 * given.width**0.14 * case.airframe.fuselage_count**0.27
    cooling = 3.2 * (planform * given.height) ** 0.6 + 9 * seats**0.83
    leading_edges = given.span / math.cos(math.radians(case.airframe.sweep_deg))
    return {
        "flight_controls": 1.1 * mach**0.52 * movables**0.6 * given.gross**0.32,
        "auxiliary_power_unit": 54 * planform**0.3 + 5.4 * seats**0.9,
        "instruments": 0.48 * planform**0.57 * math.sqrt(mach) * dials,
        "hydraulics": 0.57 * (planform + 0.27 * given.wing_area) * pumps * mach**0.33,
        "electrical": 92
        * wiring
        * given.engines**0.69
        * (1 + 0.044 * _FLIGHT_CREW + 0.0015 * seats),
        "avionics": avionics,
        "air_conditioning": cooling * mach + 0.075 * avionics,
        "anti_icing": leading_edges
        + 3.8 * given.nacelle_diameter * given.engines
        + 1.5 * given.width,
    }


def _furnishings(case: MassCase, given: _Imperial) -> float:
    cabin_length = 0.6085 * given.length * math.atan(given.length / 59) ** 1.1
    lining = 2.6 * cabin_length * (given.width + given.height) * case.airframe.fuselage_count
    return float(127 * _FLIGHT_CREW + 44 * case.seats + lining)


def _operator_items(case: MassCase, given: _Imperial) -> dict[str, float]:
    seats = case.seats
    attendants = 1 + seats // 40 if seats > 50 else min(seats, 1)
    galley_crew = 1 + seats // 250 if seats > 150 else 0
    in_tanks = 0.07 * given.wing_area + 1.6 * _TANKS * given.fuel_capacity**0.28
    return {
        "flight_crew": 225 * _FLIGHT_CREW,
        "cabin_crew": 155 * attendants + 200 * galley_crew,
        "passenger_service": 2.529 * seats * (given.range / given.max_mach) ** 0.225,
        "cargo_containers": 175 * math.ceil(_BAGGAGE_LB * seats / 950),
        "unusable_fuel": 11.5 * given.engines * given.thrust**0.2 + in_tanks,
        "engine_oil": 0.082 * given.engines * given.thrust**0.65,
    }
