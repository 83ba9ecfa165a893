"""How far an aircraft flies with each payload."""

from dataclasses import dataclass, replace

from pydantic import BaseModel

from agent_mcp import __version__
from agent_mcp.aircraft import flight
from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Design, design_of
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.flight import FlightPlan, Mission, PointMass
from agent_mcp.aircraft.mission import sources
from agent_mcp.aircraft.mission.analysis import flight_plan, note_procedures
from agent_mcp.aircraft.mission.loading import LoadLimits, payload_of
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.parameters import listed, phrases
from agent_mcp.aircraft.resolving import aircraft_of, notes
from agent_mcp.aircraft.serving import DisciplineResult, Solver
from agent_mcp.declarations import field
from agent_mcp.errors import InputError, MissingInputError, SolverError

_SHORTEST_FLIGHT_NMI = 100
_FIRST_TRY_NMI = 2500
_ESTIMATED_PAYLOAD_TOLERANCE = 0.15
_METHOD = (
    "Each point is a whole mission with its reserves, from the MTOW or with full tanks. "
    "Drag polar: {polar}. Engine: {engine}. Masses: {masses}."
)


class Corner(BaseModel):
    range_nmi: float = field("With reserves.", label="range", unit="nautical_mile")
    payload_kg: float = field("Passengers, bags and freight.", label="payload", unit="kg")
    takeoff_kg: float = field("At brake release.", label="mass at take-off", unit="kg")
    fuel_on_board_kg: float = field("At brake release.", label="fuel on board", unit="kg")


class PayloadRangeResult(DisciplineResult):
    range_nmi: float = field(
        "With payload_kg and as much fuel as it may carry.",
        label="range with the payload flown",
        aliases=["range", "how far", "maximum range"],
        cues=["fly", "go", "carry", "reach", "make", "manage", "cover", "achieve"],
        unit="nautical_mile",
        headline=True,
    )
    payload_kg: float = field(
        "The one given, else the design payload.",
        label="payload flown",
        unit="kg",
        aliases=["design payload"],
        headline=True,
    )
    max_payload_range_nmi: float = field(
        "As far as the maximum payload goes.",
        label="range at maximum payload",
        unit="nautical_mile",
        aliases=[
            *listed(
                """range at maximum payload, range with maximum payload,
                far can it fly with maximum payload, far can it go with maximum payload,
                harmonic range"""
            ),
            *phrases("maximum|full", "payload range"),
            *phrases("range", "at|with", "full payload|maximum structural payload"),
        ],
        cues=["maximum payload", "full payload"],
        headline=True,
    )
    max_payload_kg: float = field(
        "What the zero-fuel mass limit, or else the cabin and the holds, allow.",
        label="maximum payload",
        unit="kg",
        aliases=listed(
            "maximum payload, maximum structural payload, full payload, payload capacity"
        ),
        headline=True,
    )
    ferry_range_nmi: float = field(
        "With no payload.",
        label="ferry range",
        unit="nautical_mile",
        aliases=[
            *listed("ferry range, ferry distance, zero-payload range, empty range"),
            *phrases("fly|flown|range when", "empty"),
        ],
        cues=["ferry"],
        headline=True,
    )
    full_tanks_range_nmi: float | None = field(
        "With full tanks and as much payload as is left. None if the MTOW allows no full tanks.",
        label="range with full tanks",
        unit="nautical_mile",
        aliases=[
            "range with full tanks",
            "range with maximum fuel",
            *phrases("full-tanks|full-fuel|maximum-fuel", "range"),
            *phrases("range", "on|at", "full tanks|maximum fuel"),
        ],
        cues=["full tanks", "maximum fuel"],
    )
    corners: list[Corner] = field("Of the diagram, from no range to the ferry range.")
    cruise_mach: float = field("Mach number flown in cruise.", label="cruise Mach")
    polar_source: str = field("Where the drag polar came from.", label="drag polar used")
    engine_source: str = field("Where the engine deck came from.", label="engine used")
    masses_source: str = field("Where the masses came from.", label="masses used")


@dataclass(frozen=True)
class _RangeFinder:
    """One aircraft, flown as far as its take-off mass or its tanks allow."""

    aircraft: PointMass
    plan: FlightPlan
    oew_kg: float
    mtow_kg: float
    tanks_kg: float

    @property
    def full_tanks_payload_kg(self) -> float:
        return self.mtow_kg - self.oew_kg - self.tanks_kg

    def most_payload_kg(self) -> float:
        """What leaves the fuel for a short flight and its reserves."""
        short = replace(self.plan, range_m=_SHORTEST_FLIGHT_NMI * METRES_PER_NAUTICAL_MILE)
        fuel_kg = flight.fly(self.aircraft, short, self.mtow_kg).takeoff_fuel_kg
        if fuel_kg > (room_kg := min(self.tanks_kg, self.mtow_kg - self.oew_kg)):
            raise SolverError(
                f"The aircraft can carry {room_kg:,.0f} kg of fuel, and a flight of "
                f"{_SHORTEST_FLIGHT_NMI} nmi takes {fuel_kg:,.0f} kg with its reserves."
            )
        return self.mtow_kg - self.oew_kg - fuel_kg

    def farthest(self, payload_kg: float) -> Mission:
        zero_fuel_kg = self.oew_kg + payload_kg
        fuel_kg = min(self.tanks_kg, self.mtow_kg - zero_fuel_kg)
        return flight.fly_as_far(self.aircraft, self.plan, zero_fuel_kg + fuel_kg, fuel_kg)

    def corner(self, payload_kg: float, mission: Mission) -> Corner:
        return Corner(
            range_nmi=mission.plan.range_m / METRES_PER_NAUTICAL_MILE,
            payload_kg=payload_kg,
            takeoff_kg=mission.takeoff_mass_kg,
            fuel_on_board_kg=mission.takeoff_mass_kg - self.oew_kg - payload_kg,
        )


def find_payload_range(
    document: Document,
    request: MissionRequest,
    given_max_payload_kg: float | None,
    fuel_capacity_kg: float | None,
) -> PayloadRangeResult:
    design = design_of(aircraft_of(document))
    mach = sources.cruise_mach(document, design, request)
    deck = sources.engine_deck(document, design)
    polar = sources.any_drag_polar(document, design, request, mach)
    plan = flight_plan(replace(request, range_nmi=_FIRST_TRY_NMI), mach)
    deck.check_covers(mach, plan.altitude_m or 0)
    limits = LoadLimits.of(document, design, None)
    tanks_kg = fuel_capacity_kg or _estimated_tanks_kg(document, design)
    finder = _RangeFinder(
        design.point_mass(polar, deck), plan, limits.oew_kg, design.masses.mtow_kg, tanks_kg
    )
    liftable_kg = finder.most_payload_kg()
    max_payload_kg = min(given_max_payload_kg or _max_payload_kg(document, design), liftable_kg)
    payload_kg = max_payload_kg
    if request.gives_payload:
        payload_kg = payload_of(document, design.aircraft, request)
    elif if_known(design.aircraft.requirements.payload_kg) is not None:
        payload_kg = min(payload_of(document, design.aircraft, request), max_payload_kg)
    if payload_kg > liftable_kg:
        raise InputError(
            f"A payload of {payload_kg:,.0f} kg leaves no fuel for a flight: the MTOW of "
            f"{finder.mtow_kg:,.0f} kg allows {liftable_kg:,.0f} kg at most."
        )
    is_stated = bool(given_max_payload_kg or design.masses.max_zero_fuel_kg)
    unusable = _judge_payload(document, payload_kg, max_payload_kg, is_stated)

    with_full_tanks_kg = min(max(finder.full_tanks_payload_kg, 0), max_payload_kg)
    at_corners = list(dict.fromkeys([max_payload_kg, with_full_tanks_kg, 0]))
    missions = {kg: finder.farthest(kg) for kg in dict.fromkeys([*at_corners, payload_kg])}
    points = {kg: finder.corner(kg, mission) for kg, mission in missions.items()}
    unusable += notes.note_findings(document, missions[payload_kg].findings)
    note_procedures(document, request, missions[payload_kg])
    at_rest = Corner(
        range_nmi=0,
        payload_kg=max_payload_kg,
        takeoff_kg=finder.oew_kg + max_payload_kg,
        fuel_on_board_kg=0,
    )
    return PayloadRangeResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=unusable,
        method=_METHOD.format(polar=polar.source, engine=deck.source, masses=limits.source),
        solver=Solver(name="agent-mcp segment mission", version=__version__),
        range_nmi=points[payload_kg].range_nmi,
        payload_kg=payload_kg,
        max_payload_range_nmi=points[max_payload_kg].range_nmi,
        max_payload_kg=max_payload_kg,
        ferry_range_nmi=points[0].range_nmi,
        full_tanks_range_nmi=points[with_full_tanks_kg].range_nmi
        if finder.full_tanks_payload_kg > -0.5
        else None,
        corners=[at_rest, *(points[kg] for kg in at_corners)],
        cruise_mach=mach,
        polar_source=polar.source,
        engine_source=deck.source,
        masses_source=limits.source,
    )


def _estimated_tanks_kg(document: Document, design: Design) -> float:
    if (tanks_kg := design.masses.fuel_capacity_kg) is None:
        raise MissingInputError(
            "How much fuel do the tanks hold? It cannot be estimated for this aircraft: give "
            "fuel_capacity_kg."
        )
    source = "what the wing holds, or up to 40% more if the design fuel takes that"
    if design.aircraft.further_tanks_kg is not None:
        source = "what the wing holds, with any further tanks that it had before the change"
    document.assume("fuel capacity", round(tanks_kg), source, "kg")
    return tanks_kg


def _max_payload_kg(document: Document, design: Design) -> float:
    aircraft, masses = design.aircraft, design.masses
    if masses.max_zero_fuel_kg:
        if masses.max_zero_fuel_kg < masses.oew_kg:
            raise InputError(
                f"The empty mass of {masses.oew_kg:,.0f} kg is above the file's zero-fuel limit "
                f"(mZFM, {masses.max_zero_fuel_kg:,.0f} kg). Correct one, or give max_payload_kg."
            )
        return masses.max_zero_fuel_kg - masses.oew_kg
    if if_known(aircraft.airframe) is None:
        raise MissingInputError(
            "What is the maximum payload? It cannot be estimated for this aircraft: give "
            "max_payload_kg, or add mZFM to the file's massBreakdown."
        )
    payload_kg = design.estimated_max_payload_kg
    notes.note_defaults(document, aircraft, "passengers")
    source = "every seat taken and the holds full; the file gives no mZFM"
    document.assume("maximum payload", round(payload_kg), source, "kg")
    return payload_kg


def _judge_payload(
    document: Document, payload_kg: float, max_payload_kg: float, is_stated: bool
) -> list[str]:
    """Warn of a payload above an estimated limit, and return one that is beyond doubt."""
    if round(payload_kg) <= round(max_payload_kg):
        return []
    passed = (
        f"The payload, {payload_kg:,.0f} kg, is above the {'' if is_stated else 'estimated '}"
        f"maximum of {max_payload_kg:,.0f} kg."
    )
    if is_stated or payload_kg > (1 + _ESTIMATED_PAYLOAD_TOLERANCE) * max_payload_kg:
        return [f"{passed} Carry less."]
    document.warn(passed)
    return []
