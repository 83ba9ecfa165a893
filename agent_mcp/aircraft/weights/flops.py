"""The job that runs Aviary's FLOPS mass equations.

Source: Wells, Horvath and McCullers, "The Flight Optimization System Weights Estimation Method",
NASA/TM-2017-219627. FLOPS is meant to be calibrated, and runs about a tenth light when it is not.
The factors here, and the inputs that a CPACS file cannot give, are those of NASA's 737-800-class
reference, "large single aisle 1", as Aviary ships it. They give a jet transport's empty mass to
about 10%.
"""

import math
from typing import Any

import numpy as np
import openmdao.api as om
from aviary.subsystems.mass.flops_based.mass_premission import MassPremission
from aviary.utils.aviary_values import AviaryValues
from aviary.variable_info.functions import override_aviary_vars, setup_model_options

from agent_mcp import progress
from agent_mcp.aircraft.atmosphere import (
    KILOGRAMS_PER_POUND,
    METRES_PER_FOOT,
    NEWTONS_PER_POUND_FORCE,
)
from agent_mcp.aircraft.weights.case import Airframe, Sizing, SizingCase, typical_static_thrust_n
from agent_mcp.errors import SolverError
from agent_mcp.jobs import Workspace

Quantities = dict[str, tuple[Any, str]]

_ITEMS = {
    "structure": {
        "wing": "wing:mass",
        "horizontal_tail": "horizontal_tail:mass",
        "vertical_tail": "vertical_tail:mass",
        "canard": "canard:mass",
        "fuselage": "fuselage:mass",
        "landing_gear": "landing_gear:total_mass",
        "nacelles": "nacelle:mass",
        "paint": "paint:mass",
    },
    "propulsion": {
        "engines": "propulsion:total_engine_mass",
        "thrust_reversers": "propulsion:total_thrust_reversers_mass",
        "controls_and_starters": "propulsion:total_misc_mass",
        "fuel_system": "fuel:fuel_system_mass",
    },
    "systems": {
        "flight_controls": "wing:surface_control_mass",
        "auxiliary_power_unit": "apu:mass",
        "instruments": "instruments:mass",
        "hydraulics": "hydraulics:mass",
        "electrical": "electrical:mass",
        "avionics": "avionics:mass",
        "air_conditioning": "air_conditioning:mass",
        "anti_icing": "anti_icing:mass",
    },
    "furnishings": {"furnishings": "furnishings:mass"},
    "operator_items": {
        "flight_crew": "crew_and_payload:flight_crew_mass",
        "cabin_crew": "crew_and_payload:cabin_crew_mass",
        "passenger_service": "crew_and_payload:passenger_service_mass",
        "cargo_containers": "crew_and_payload:cargo_container_mass",
        "unusable_fuel": "fuel:unusable_fuel_mass",
        "engine_oil": "propulsion:total_engine_oil_mass",
    },
}
_TANKS_OUTSIDE_THE_WING = ("fuselage_fuel_mass_capacity", "auxiliary_fuel_mass_capacity")
_CALIBRATION = {
    "wing:mass_scaler": 1.23,
    "wing:composite_fraction": 0.2,
    "wing:control_surface_area_ratio": 0.1,
    "horizontal_tail:mass_scaler": 1.2,
    "fuselage:mass_scaler": 1.05,
    "landing_gear:main_gear_mass_scaler": 1.1,
    "apu:mass_scaler": 1.1,
    "avionics:mass_scaler": 1.2,
    "electrical:mass_scaler": 1.25,
    "instruments:mass_scaler": 1.25,
    "furnishings:mass_scaler": 1.1,
    "engine:mass_scaler": 1.15,
}
# The reference aircraft's engine. Its mass includes the thrust reverser.
_REFERENCE_THRUST_N = 28_928 * NEWTONS_PER_POUND_FORCE
_REFERENCE_ENGINE_KG = 7400 * KILOGRAMS_PER_POUND
_REFERENCE_NACELLE_FT = {"diameter": 7.94, "length": 12.3}
_QUIET: Quantities = {"settings:verbosity": (0, "unitless")}
_MAX_ITERATIONS = 100
_TOLERANCE_KG = 0.05
# A take-off mass that passes this wing loading has no consistent value to reach.
_MAX_WING_LOADING_KG_M2 = 1200


def size(workspace: Workspace, case: dict[str, Any], fuel_fraction: float) -> dict[str, Any]:
    given = SizingCase.model_validate(case)
    progress.report("weights: FLOPS mass build-up")
    problem = _build(given)
    mtow_kg = given.mtow_kg or 400 * given.airframe.wing_area_m2
    for iteration in range(1, _MAX_ITERATIONS + 1):
        sizing = _weigh(problem, given, mtow_kg, fuel_fraction * mtow_kg, iteration)
        closed_kg = (given.oew_kg or sizing.oew_kg) + given.payload_kg + sizing.required_fuel_kg
        if given.mtow_kg or abs(closed_kg - mtow_kg) < _TOLERANCE_KG:
            return sizing.model_dump()
        if closed_kg > _MAX_WING_LOADING_KG_M2 * given.airframe.wing_area_m2:
            break
        mtow_kg = closed_kg
    raise SolverError(
        f"No take-off mass closes: a wing of {given.airframe.wing_area_m2:.0f} m² cannot lift "
        f"{given.payload_kg:,.0f} kg of payload and the fuel for the design range. "
        "Lower the payload or the range."
    )


class _WingTanksOnly(om.Group):  # type: ignore[misc]
    """Aviary's tank capacities define one another until all but one are made inputs."""

    def setup(self) -> None:
        self.add_subsystem("mass", MassPremission(), promotes=["*"])

    def configure(self) -> None:
        tanks = {f"aircraft:fuel:{name}": (0.0, "lbm") for name in _TANKS_OUTSIDE_THE_WING}
        override_aviary_vars(self.mass, AviaryValues({**tanks, **_QUIET}))


def _build(case: SizingCase) -> om.Problem:
    problem = om.Problem(_WingTanksOnly(), reports=False)
    setup_model_options(problem, AviaryValues(_options(case)))
    problem.setup(derivatives=False)
    set_inputs(problem, _inputs(case))
    return problem


def set_inputs(problem: om.Problem, values: Quantities) -> None:
    for name, (value, unit) in values.items():
        problem.set_val(f"aircraft:{name}", value, unit)


def _options(case: SizingCase) -> Quantities:
    seats, frame = case.passengers, case.airframe
    counts = {
        "crew_and_payload:num_passengers": seats,
        "crew_and_payload:design:num_passengers": seats,
        "crew_and_payload:design:num_economy_class": seats,
        "crew_and_payload:num_flight_crew": 2,
        "crew_and_payload:num_flight_attendants": 1 + seats // 40 if seats > 50 else min(seats, 1),
        "crew_and_payload:num_galley_crew": 1 + seats // 250 if seats > 150 else 0,
        "engine:num_engines": np.array([case.engine_count]),
        "engine:scale_mass": np.array([case.engine_mass_kg is None]),
        "engine:additional_mass_fraction": np.array([0.0]),
        "propulsion:total_num_engines": case.engine_count,
        "propulsion:total_num_wing_engines": case.wing_engine_count,
        "propulsion:total_num_fuselage_engines": case.fuselage_engine_count,
        "fuselage:num_fuselages": frame.fuselage_count,
        "vertical_tail:num_tails": frame.fin_count,
    }
    mass_kg = case.engine_mass_kg or _REFERENCE_ENGINE_KG
    return {
        **{f"aircraft:{name}": (value, "unitless") for name, value in counts.items()},
        "aircraft:crew_and_payload:baggage_mass_per_passenger": (40.0, "lbm"),
        "aircraft:engine:reference_sls_thrust": (np.array([_REFERENCE_THRUST_N]), "N"),
        "aircraft:engine:reference_mass": (np.array([mass_kg]), "kg"),
        "mission:constraints:max_mach": (case.mach + 0.04, "unitless"),
        **_QUIET,
    }


def _inputs(case: SizingCase) -> Quantities:
    frame = case.airframe
    length_ft = frame.fuselage_length_m / METRES_PER_FOOT
    # The report's defaults for the cabin and the gear.
    cabin_ft = 0.6085 * length_ft * math.atan(length_ft / 59) ** 1.1
    return {
        "design:range": (case.range_m, "m"),
        "design:cruise_mach": (case.mach, "unitless"),
        **shape_inputs(frame),
        "wing:ultimate_load_factor": (3.75, "unitless"),
        "wing:load_fraction": (1.0, "unitless"),
        "fuselage:ref_diameter": ((frame.fuselage_width_m + frame.fuselage_height_m) / 2, "m"),
        "fuselage:planform_area": (frame.fuselage_length_m * frame.fuselage_width_m, "m**2"),
        "fuselage:passenger_compartment_length": (cabin_ft, "ft"),
        "landing_gear:main_gear_oleo_length": (0.75 * length_ft, "inch"),
        "landing_gear:nose_gear_oleo_length": (0.7 * 0.75 * length_ft, "inch"),
        "hydraulics:system_pressure": (3000.0, "psi"),
        "engine:thrust_reversers_mass_scaler": (1.0 if case.engine_mass_kg else 0.0, "unitless"),
        "paint:mass_per_unit_area": (0.037, "lbm/ft**2"),
        "design:total_wetted_area": (frame.wetted_area_m2, "m**2"),
        **{name: (factor, "unitless") for name, factor in _CALIBRATION.items()},
        "fuel:density": (6.7, "lbm/galUS"),
        # The report's 23 lb of fuel for each cubic foot of its wing volume parameter.
        "fuel:wing_fuel_fraction": (0.688, "unitless"),
        **{f"fuel:{name}": (0.0, "lbm") for name in _TANKS_OUTSIDE_THE_WING},
    }


def shape_inputs(frame: Airframe) -> Quantities:
    values: Quantities = {
        "wing:area": (frame.wing_area_m2, "m**2"),
        "wing:span": (frame.span_m, "m"),
        "wing:aspect_ratio": (frame.span_m**2 / frame.wing_area_m2, "unitless"),
        "wing:taper_ratio": (frame.taper_ratio, "unitless"),
        "wing:sweep": (frame.quarter_chord_sweep_deg, "deg"),
        "wing:thickness_to_chord": (frame.thickness_ratio, "unitless"),
        "fuselage:length": (frame.fuselage_length_m, "m"),
        "fuselage:max_width": (frame.fuselage_width_m, "m"),
        "fuselage:max_height": (frame.fuselage_height_m, "m"),
    }
    for role, surface in frame.surfaces.items():
        values[f"{role}:area"] = (surface.area_m2 / surface.count, "m**2")
        values[f"{role}:taper_ratio"] = (surface.taper_ratio, "unitless")
    return values


def nacelle_inputs(static_thrust_n: float) -> Quantities:
    scale = math.sqrt(static_thrust_n / _REFERENCE_THRUST_N)
    sizes = {
        f"nacelle:avg_{name}": (ft * scale, "ft") for name, ft in _REFERENCE_NACELLE_FT.items()
    }
    return {**sizes, "engine:scale_factor": (1.0, "unitless")}


def _weigh(
    problem: om.Problem, case: SizingCase, mtow_kg: float, fuel_kg: float, iteration: int
) -> Sizing:
    thrust_n = case.static_thrust_n or typical_static_thrust_n(mtow_kg, case.engine_count)
    varying = {
        "design:gross_mass": (mtow_kg, "kg"),
        "engine:scaled_sls_thrust": (thrust_n, "N"),
        "propulsion:total_scaled_sls_thrust": (thrust_n * case.engine_count, "N"),
        **nacelle_inputs(thrust_n),
    }
    set_inputs(problem, varying)
    problem.run_model()

    def kilograms(name: str) -> float:
        return float(problem.get_val(f"aircraft:{name}", "kg").sum())

    groups = {
        group: {item: mass_kg for item, name in items.items() if (mass_kg := kilograms(name))}
        for group, items in _ITEMS.items()
    }
    groups["structure"]["nacelles"] *= case.engine_count
    sizing = Sizing(
        mtow_kg=mtow_kg,
        groups=groups,
        max_landing_kg=kilograms("design:touchdown_mass_max"),
        fuel_capacity_kg=kilograms("fuel:total_capacity"),
        static_thrust_n=thrust_n,
        required_fuel_kg=fuel_kg,
        iterations=iteration,
    )
    total_kg = float(problem.get_val("mission:operating_mass", "kg").item())
    is_positive = all(mass_kg > 0 for items in groups.values() for mass_kg in items.values())
    if not (is_positive and math.isclose(sizing.oew_kg, total_kg, rel_tol=1e-6)):
        raise SolverError("The FLOPS equations give no valid masses for this aircraft's shape.")
    return sizing
