"""What the aircraft carries on one mission, and whether it may."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, Design
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.design.cabin import PASSENGER_KG
from agent_mcp.aircraft.flight import Finding
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.resolving import notes
from agent_mcp.aircraft.resolving.empty_mass import check_empty_mass
from agent_mcp.aircraft.resolving.seats import check_cabin_holds
from agent_mcp.aircraft.tables import Masses
from agent_mcp.errors import ArgumentError, InputError, MissingInputError, SolverError

# Past a limit by less than the method's error, a mission is in doubt and not impossible: 8% of
# the fuel is 2% of the take-off mass, and an estimated limit has the estimate's error too.
_STATED_LIMIT_TOLERANCE = 0.02
_ESTIMATED_LIMIT_TOLERANCE = 0.1
ROUNDING = 1.005
# Passengers are counted at a standard mass, which is a tenth or so from an operator's own.
_PASSENGER_MASS_TOLERANCE = 0.1
# No jet transport lifts more than about two and a half times its empty mass.
_MOST_MASS_OVER_EMPTY = 3.0
_LIGHTEST_PASSENGER_KG = 70


def payload_of(document: Document, aircraft: Aircraft, request: MissionRequest) -> float:
    """Return the mission's whole payload in kg. A given `payload_kg` includes any passengers."""
    passengers, share = request.num_passengers, request.load_factor
    if passengers is not None:
        check_cabin_holds(aircraft, passengers, "give the load as payload_kg")
        seats = if_known(aircraft.requirements.seats)
        if seats and passengers > seats and aircraft.origins["passengers"].kind != "default":
            document.warn(f"The aircraft has {seats} seats, so {passengers} take a denser cabin.")
    if request.payload_kg is not None:
        if share is not None:
            raise ArgumentError("payload_kg and load_factor exclude each other. Give only one.")
        if passengers and request.payload_kg < passengers * _LIGHTEST_PASSENGER_KG:
            raise MissingInputError(
                f"What is the whole payload? {request.payload_kg:,.0f} kg cannot include "
                f"{passengers} passengers. If it is cargo beside them, give a payload of "
                f"{request.payload_kg + passengers * PASSENGER_KG:,.0f} kg."
            )
        return request.payload_kg
    if passengers is None and share is not None:
        passengers = if_known(aircraft.requirements.seats)
        notes.note_defaults(document, aircraft, "passengers")
    share = 1 if share is None else share
    if passengers is not None:
        notes.note_passenger_mass(document)
        return share * passengers * PASSENGER_KG
    payload_kg = known(aircraft.requirements.payload_kg)
    notes.note_defaults(document, aircraft, "payload")
    if aircraft.origins["payload"].kind == "earlier tool":
        (tool,) = (each.source for each in document.choices if each.name == "design_payload_kg")
        document.assume("payload", payload_kg, f"as in {tool}", "kg")
    return share * payload_kg


@dataclass(frozen=True)
class LoadLimits:
    """The empty mass of a mission's aircraft, and the limits on what it may carry."""

    oew_kg: float
    masses: Masses | None
    """None where the call gives its own empty mass, to which the file's limits do not apply."""
    fuel_capacity_kg: float | None
    is_estimate: bool = False
    """The empty mass comes from the mass equations alone."""
    is_landing_limit_stated: bool = False

    @classmethod
    def of(cls, document: Document, design: Design, oew_kg: float | None) -> Self:
        aircraft = design.aircraft
        if oew_kg is not None:
            remedy = "Correct oew_kg or leave it out. A smaller aircraft needs its own CPACS file."
            check_empty_mass(oew_kg, aircraft, remedy)
            airframe = if_known(aircraft.airframe)
            return cls(oew_kg, None, design.masses.fuel_capacity_kg if airframe else None)
        masses, own = design.masses, aircraft.own_masses
        notes.note_masses(document, design)
        if masses.is_derived and (stored := document.peek(Masses)) and stored.is_derived:
            masses = masses.model_copy(update={"source": stored.source})
        is_estimate = not (aircraft.oew_kg or (own and own.table.oew_kg))
        is_stated = own is not None and own.table.max_landing_kg == masses.max_landing_kg
        return cls(masses.oew_kg, masses, masses.fuel_capacity_kg, is_estimate, is_stated)

    @property
    def source(self) -> str:
        return self.masses.source if self.masses else "the empty mass given"

    def check_takeoff_mass(self, mass_kg: float, is_given: bool = False) -> None:
        """Raise if a mass is clearly too high. A given one overrules an estimated limit."""
        remedy = "Shorten the range or carry less."
        if self.masses is None or (is_given and self.masses.mtow_is_estimate):
            limit_kg = _MOST_MASS_OVER_EMPTY * self.oew_kg
            limit = f"{_MOST_MASS_OVER_EMPTY:g} times the empty mass, which no transport lifts"
        else:
            is_estimate = self.masses.mtow_is_estimate
            tolerance = _ESTIMATED_LIMIT_TOLERANCE if is_estimate else _STATED_LIMIT_TOLERANCE
            limit_kg = self.masses.mtow_kg * (1 + tolerance)
            limit = f"the {self._mtow_name} of {self.masses.mtow_kg:,.0f} kg"
            if is_estimate:
                remedy += (
                    " If the aircraft is built for more, give its masses, or run weights_estimate "
                    "with its design range and payload."
                )
        if mass_kg > limit_kg:
            raise SolverError(
                f"The mission cannot be flown: it takes off at {mass_kg:,.0f} kg or more, above "
                f"{limit}. {remedy}"
            )

    def check_liftable(self, phase: str, mass_kg: float) -> None:
        """Raise if a given take-off or landing mass is beyond any overload of this aircraft."""
        mtow_kg = self.masses.mtow_kg if self.masses else 0
        limit_kg = max(_MOST_MASS_OVER_EMPTY * self.oew_kg, ROUNDING * mtow_kg)
        if mass_kg > limit_kg:
            raise InputError(
                f"A {phase} mass of {mass_kg:,.0f} kg is over {_MOST_MASS_OVER_EMPTY:g} times the "
                f"empty mass of {self.oew_kg:,.0f} kg ({self.source}), which no transport lifts. "
                "Give a lower mass, or the CPACS file of a larger aircraft."
            )

    def spare_mass(self, takeoff_mass_kg: float, payload_kg: float, fuel_kg: float) -> float:
        """Return the mass left after empty mass, payload and fuel. Raise if it falls short."""
        spare_kg = takeoff_mass_kg - self.oew_kg - payload_kg - fuel_kg
        if spare_kg < -0.5:
            payload = f", {payload_kg:,.0f} kg of payload" if payload_kg else ""
            raise SolverError(
                f"The mission cannot be flown from {takeoff_mass_kg:,.0f} kg: that is "
                f"{-spare_kg:,.0f} kg short of the empty mass of {self.oew_kg:,.0f} kg{payload} "
                f"and {fuel_kg:,.0f} kg of fuel with reserves. Raise weight_kg, or leave it out."
            )
        return max(spare_kg, 0)

    def check_above_empty(self, takeoff_mass_kg: float) -> None:
        if takeoff_mass_kg <= self.oew_kg:
            raise InputError(
                f"weight_kg is the take-off mass, and {takeoff_mass_kg:,.0f} kg is not above the "
                f"empty mass of {self.oew_kg:,.0f} kg ({self.source})."
            )

    def findings(self, flown: "FlownMasses") -> Iterator[Finding]:
        """Yield a finding for each mass or fuel limit that the flight exceeds.

        Extra fuel is only ballast for a given weight, so it never makes a result unusable.
        """
        zero_fuel_kg, extra_kg = self.oew_kg + flown.payload_kg, flown.extra_fuel_kg
        if tanks_kg := self.fuel_capacity_kg:
            tanks = _Limit(
                "tanks' estimated capacity",
                tanks_kg,
                _ESTIMATED_LIMIT_TOLERANCE * tanks_kg + extra_kg,
                "Shorten the range.",
            )
            yield from tanks.passed_by("fuel", flown.takeoff_kg - zero_fuel_kg)
        if (masses := self.masses) is None:
            return
        # The estimate closes on the vortex lattice, from which SU2's polar differs a little.
        if not masses.mtow_is_estimate or flown.takeoff_kg > ROUNDING * masses.mtow_kg:
            # `check_takeoff_mass` has stopped a computed mass that is beyond doubt.
            is_exact = flown.request.weight_kg is not None and not masses.mtow_is_estimate
            tolerance_kg = (ROUNDING - 1) * masses.mtow_kg if is_exact else math.inf
            mtow = _Limit(self._mtow_name, masses.mtow_kg, tolerance_kg)
            yield from mtow.passed_by("take-off mass", flown.takeoff_kg)
        is_counted_in_seats = flown.request.payload_kg is None
        passenger_error_kg = _PASSENGER_MASS_TOLERANCE * flown.payload_kg * is_counted_in_seats
        if limit_kg := masses.max_landing_kg:
            is_estimate = self.is_estimate or not self.is_landing_limit_stated
            tolerance = _ESTIMATED_LIMIT_TOLERANCE if is_estimate else _STATED_LIMIT_TOLERANCE
            name = f"{'' if self.is_landing_limit_stated else 'estimated '}maximum landing mass"
            landing = _Limit(name, limit_kg, tolerance * limit_kg + extra_kg + passenger_error_kg)
            yield from landing.passed_by("landing mass", flown.landing_kg)
        if limit_kg := masses.max_zero_fuel_kg:
            tolerance = _ESTIMATED_LIMIT_TOLERANCE if self.is_estimate else ROUNDING - 1
            zero_fuel = _Limit("maximum", limit_kg, tolerance * limit_kg + passenger_error_kg)
            yield from zero_fuel.passed_by("zero-fuel mass", zero_fuel_kg)

    @property
    def _mtow_name(self) -> str:
        is_estimate = self.masses and self.masses.mtow_is_estimate
        return "estimated design take-off mass" if is_estimate else "maximum take-off mass"


@dataclass(frozen=True)
class FlownMasses:
    """The masses of a flown mission, to be checked against its `LoadLimits`."""

    request: MissionRequest
    takeoff_kg: float
    landing_kg: float
    payload_kg: float
    extra_fuel_kg: float


@dataclass(frozen=True)
class _Limit:
    name: str
    limit_kg: float
    tolerance_kg: float
    """The method's error. A mass further above the limit makes the result unusable."""
    remedy: str = "Carry less."

    def passed_by(self, what: str, mass_kg: float) -> Iterator[Finding]:
        if round(mass_kg) > round(self.limit_kg):
            limit = f"{self.name} of {self.limit_kg:,.0f} kg"
            passed = f"The {what}, {mass_kg:,.0f} kg, is above the {limit}."
            is_unusable = mass_kg > self.limit_kg + self.tolerance_kg
            yield Finding(f"{passed} {self.remedy}" if is_unusable else passed, is_unusable)
