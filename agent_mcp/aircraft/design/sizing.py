"""Design masses: a tool's, else the file's, else estimated by FLOPS."""

from functools import cache
from importlib.metadata import version

from agent_mcp import jobs
from agent_mcp.aircraft import geometry
from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document, Masses, requirements
from agent_mcp.aircraft.cpacs.file_engines import stated_engines
from agent_mcp.aircraft.cpacs.masses import stated_masses
from agent_mcp.aircraft.design import cabin, propulsion, suitability
from agent_mcp.aircraft.design.airframe import airframe
from agent_mcp.aircraft.design.cruise import cruise_point
from agent_mcp.aircraft.weights.case import Sizing, SizingCase
from agent_mcp.aircraft.weights.design_fuel import fuel_fraction
from agent_mcp.errors import InputError

DEFAULT_DESIGN_RANGE_NMI = 2500
_LIGHTEST_TRANSPORT_KG = 1000
_QUESTION = (
    "What does the aircraft weigh? Give its weight, or add mTOM and mOEM to its massBreakdown."
)


async def masses(document: Document) -> Masses:
    """Depends on no aerodynamic or engine result, and on nothing in the call."""
    if stored := document.stored(Masses):
        return stored
    stated = stated_masses(document)
    _check_are_kilograms(document, stated.oew_kg or stated.mtow_kg)
    known = Masses(
        source="the file's mass breakdown",
        mtow_kg=stated.mtow_kg or 0,
        oew_kg=stated.oew_kg or 0,
        design_payload_kg=stated.payload_kg,
        max_zero_fuel_kg=stated.max_zero_fuel_kg,
        max_landing_kg=stated.max_landing_kg,
    )
    if stated.mtow_kg and stated.oew_kg:
        return known
    if requirements.stated_cruise_mach(document) is None:
        suitability.require_swept_wing(document, _QUESTION)
    case = sizing_case(document, _QUESTION, mtow_kg=stated.mtow_kg, oew_kg=stated.oew_kg)
    sizing = await weigh(case)
    if stated.oew_kg is None:
        document.assume("operating empty mass", round(sizing.oew_kg), "FLOPS mass build-up", "kg")
    if stated.mtow_kg is None:
        source = "empty mass, payload and fuel for the design range"
        document.assume("design take-off mass", round(sizing.mtow_kg), source, "kg")
    return known.model_copy(
        update={
            "source": "a FLOPS estimate of what the file lacks",
            "mtow_kg": sizing.mtow_kg,
            "mtow_is_estimate": stated.mtow_kg is None,
            "oew_kg": stated.oew_kg or sizing.oew_kg,
            "design_payload_kg": case.payload_kg,
            "fuel_capacity_kg": sizing.fuel_capacity_kg,
        }
    )


def _check_are_kilograms(document: Document, mass: float | None) -> None:
    if mass is None or mass >= _LIGHTEST_TRANSPORT_KG:
        return
    try:
        body = suitability.require_cabin(document, _QUESTION)
    except InputError:
        return  # a small aircraft, or a file with no shape
    raise InputError(
        f"The file's mass of {mass:g} is too small for an aircraft {body.length_m:.0f} m long. "
        "Write its massBreakdown in kilograms."
    )


def sizing_case(
    document: Document,
    question: str,
    *,
    mtow_kg: float | None = None,
    oew_kg: float | None = None,
    passengers: int | None = None,
    payload_kg: float | None = None,
    range_nmi: float | None = None,
    mach: float | None = None,
    altitude_ft: float | None = None,
) -> SizingCase:
    frame = airframe(document, question)
    cruise = cruise_point(document, mach, altitude_ft, purpose="design")
    stated = stated_engines(document)
    fuselage_uids = {body.uid for body in geometry.measure(document).fuselages}
    on_fuselage = sum(uid in fuselage_uids for uid in stated.parent_uids)
    return SizingCase(
        airframe=frame,
        wing_engine_count=propulsion.engine_count(document) - on_fuselage,
        fuselage_engine_count=on_fuselage,
        bpr=propulsion.bypass_ratio(document),
        static_thrust_n=stated.static_thrust_n,
        engine_mass_kg=stated.mass_kg,
        passengers=cabin.seats(document) if passengers is None else passengers,
        payload_kg=cabin.payload(document, payload_kg, passengers),
        range_m=_design_range_m(document, range_nmi),
        mach=cruise.mach,
        altitude_m=cruise.altitude_m,
        mtow_kg=mtow_kg,
        oew_kg=oew_kg,
    )


@cache
def aviary_version() -> str:
    return version("aviary")


async def weigh(case: SizingCase) -> Sizing:
    job = jobs.Job(
        "agent_mcp.aircraft.weights.flops:size",
        {"case": case.model_dump(), "fuel_fraction": fuel_fraction(case)},
        solver=f"Aviary {aviary_version()}",
        timeout_s=300,
    )
    sizing = Sizing.model_validate((await jobs.run(job)).value)
    if not case.oew_kg and sizing.oew_kg >= sizing.mtow_kg:
        raise InputError(
            f"A take-off mass of {sizing.mtow_kg:,.0f} kg is too low: this airframe weighs about "
            f"{sizing.oew_kg:,.0f} kg empty."
        )
    return sizing


def _design_range_m(document: Document, range_nmi: float | None) -> float:
    if range_nmi is None:
        if stated_m := requirements.stated_design_range_m(document):
            return stated_m
        range_nmi = DEFAULT_DESIGN_RANGE_NMI
        document.assume("design range", range_nmi, suitability.JET_TRANSPORT, "nmi")
    return range_nmi * METRES_PER_NAUTICAL_MILE
