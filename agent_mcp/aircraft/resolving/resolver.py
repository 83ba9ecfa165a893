"""Settling each of an aircraft's values, and noting where it came from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import (
    Aircraft,
    Engines,
    FileTable,
    Gap,
    Origin,
    Requirements,
    Technology,
)
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.design.cabin import PASSENGER_KG, seats_in
from agent_mcp.aircraft.geometry import Layout
from agent_mcp.aircraft.masses import Airframe
from agent_mcp.aircraft.parameters import BYPASS_RATIOS, PRESSURE_RATIOS
from agent_mcp.aircraft.resolving import defaults
from agent_mcp.aircraft.resolving.airframe import airframe_of, cabin_count, dimensions_of
from agent_mcp.aircraft.resolving.choices import Choices
from agent_mcp.aircraft.resolving.filed import FileContents, or_gap, own_polar
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses, Result
from agent_mcp.aircraft.turbofan import typical_bpr
from agent_mcp.errors import InputError, MissingInputError

Table = TypeVar("Table", bound=Result)

_WHAT_MASSES = "What does the aircraft weigh? Add mTOM and mOEM to its massBreakdown."


def aircraft_of(
    document: Document, call: Choices | None = None, *, with_filed_engines: bool = False
) -> Aircraft:
    """Return the aircraft in the file, with the choices of earlier tools and of this call.

    `with_filed_engines` ignores the choices about the engines.
    """
    call = call or Choices()
    filed, choices = FileContents.read(document), call.after(Choices.stored_in(document))
    if with_filed_engines:
        choices = choices.of_the_airframe
    unchanged = _Resolver(document, filed, Choices(), Choices()).aircraft()
    aircraft = _Resolver(document, filed, choices, call, unchanged).aircraft()

    def placed(own: FileTable[Table] | Gap | None, kind: type[Table]) -> Any:
        """Link a file's table to the aircraft that it describes, if that is not this one."""
        then = Choices.of(document.choices_when_edited(kind)).changes
        if not isinstance(own, FileTable) or then == choices.changes:
            return own
        before = _Resolver(document, filed, then, Choices(), unchanged).aircraft()
        return FileTable(own.table, describes=before)

    return replace(
        aircraft,
        own_polar=placed(aircraft.own_polar, DragPolar),
        own_deck=placed(aircraft.own_deck, EngineDeck),
        own_masses=placed(aircraft.own_masses, Masses),
    )


def _unsuited(question: str, aircraft: str) -> MissingInputError:
    return MissingInputError(
        f"{question} The file does not say, and the defaults for a jet transport do not suit "
        f"{aircraft}."
    )


class _Resolver:
    def __init__(
        self,
        document: Document,
        filed: FileContents,
        choices: Choices,
        call: Choices,
        unchanged: Aircraft | None = None,
    ) -> None:
        self.document, self.filed, self.choices, self.call = document, filed, choices, call
        self.unchanged = unchanged
        self.layout = if_known(filed.layout)
        self.origins: dict[str, Origin] = {}
        deck = if_known(filed.deck)
        # A deck stored by release 0.1.0 counts as the file's own, until the model is asked for.
        self.deck = None if choices.model_engine and deck is document.peek(EngineDeck) else deck

    def aircraft(self) -> Aircraft:
        if self.unchanged and self.choices == Choices():
            return self.unchanged
        filed, choices = self.filed, self.choices
        requirements = self._requirements()
        technology = self._technology()
        engines = self._engines(requirements, technology)
        masses = None if choices.estimate_masses else filed.masses
        own = if_known(masses)
        own_mtow_kg = None if choices.design_range_nmi else own and own.mtow_kg
        deck = filed.deck if isinstance(filed.deck, Gap) else FileTable(filed.deck)
        return Aircraft(
            shape=filed.shape,
            dimensions=or_gap(lambda: dimensions_of(known(filed.layout))),
            wing_area_m2=or_gap(lambda: known(filed.layout).main_wing.planform_area_m2),
            airframe=or_gap(lambda: self._airframe(engines)),
            engines=engines,
            technology=technology,
            requirements=requirements,
            mtow_kg=choices.mtow_kg or (masses if isinstance(masses, Gap) else own_mtow_kg or None),
            oew_kg=choices.oew_kg,
            further_tanks_kg=self._settle("further tanks", "further_tanks_kg", None, unit="kg"),
            own_polar=self.unchanged.own_polar if self.unchanged else self._polar(requirements),
            own_deck=None if choices.model_engine else deck,
            own_masses=FileTable(own) if own and _gives_a_total(own) else None,
            as_filed=self.unchanged if choices.changes != Choices() else None,
            origins=self.origins,
        )

    def _settle(
        self,
        name: str,
        choice: str,
        stated: Any,
        default: Callable[[], tuple[float | None, str]] = lambda: (None, ""),
        unit: str | None = None,
    ) -> Any:
        """The first of the choice, the file's value and the default, or a gap for it."""
        if (value := getattr(self.choices, choice)) is not None:
            is_own = getattr(self.call, choice) is not None
            self.origins[name] = Origin("call" if is_own else "earlier tool", value, unit)
        elif (value := stated) is not None:
            if not isinstance(value, Gap):
                self.origins[name] = Origin("file", value, unit)
        elif kept := self.document.kept_defaults.get(name):
            value = kept[0]
            self.origins[name] = Origin("default", value, unit, kept[1])
        elif isinstance(found := or_gap(default), Gap):
            return found
        elif (value := found[0]) is not None:
            self.origins[name] = Origin("default", value, unit, found[1])
        return value

    def _suited(self, question: str, objection: Callable[[Layout], str | None]) -> Layout:
        layout = known(self.filed.layout)
        if aircraft := objection(layout):
            raise _unsuited(question, aircraft)
        return layout

    def _requirements(self) -> Requirements:
        filed = self.filed
        mach = self._settle("design Mach", "design_mach", filed.mach, self._usual_mach)
        stated_ft = filed.altitude_m
        if isinstance(stated_ft, float):
            stated_ft = round(stated_ft / METRES_PER_FOOT, 1)

        def usual_altitude() -> tuple[float, str]:
            is_fast = (if_known(mach) or 0) >= defaults.SLOWEST_JET_MACH
            objection = defaults.unlike_a_transport if is_fast else defaults.unlike_a_jet
            self._suited("At what altitude?", objection)
            return defaults.ALTITUDE_FT, defaults.JET_TRANSPORT

        feet = self._settle(
            "design altitude", "design_altitude_ft", stated_ft, usual_altitude, "ft"
        )
        stated_nmi = filed.range_m and filed.range_m / METRES_PER_NAUTICAL_MILE
        nmi = self._settle("design range", "design_range_nmi", stated_nmi, unit="nmi")
        own = if_known(filed.masses)
        stated_seats = (own and own.passengers) or filed.seats
        seats = self._settle("passengers", "num_passengers", stated_seats, self._usual_seats)

        def usual_payload() -> tuple[float, str]:
            if isinstance(seats, Gap):
                raise seats.error(seats.message.replace("How many passengers?", "What payload?"))
            each_kg = PASSENGER_KG
            return float(seats * each_kg), f"{seats} passengers at {each_kg} kg, with baggage"

        stated_kg = own.design_payload_kg if own and self.choices.num_passengers is None else None
        return Requirements(
            seats=seats,
            payload_kg=self._settle("payload", "design_payload_kg", stated_kg, usual_payload, "kg"),
            mach=mach,
            altitude_m=feet if isinstance(feet, Gap) else feet * METRES_PER_FOOT,
            range_m=nmi and nmi * METRES_PER_NAUTICAL_MILE,
        )

    def _usual_mach(self) -> tuple[float, str]:
        unknown = "Mach number" if self.filed.altitude_m else "Mach number and altitude"
        sweep_deg = self._suited(f"At what {unknown}?", defaults.unlike_a_jet).main_wing.sweep_deg
        return defaults.cruise_mach(sweep_deg), f"usual for a wing with {sweep_deg:.0f}° of sweep"

    def _usual_seats(self) -> tuple[float, str]:
        layout = self._suited("How many passengers?", defaults.lacking_a_cabin)
        body = layout.main_fuselage
        assert body is not None
        seats = seats_in(body.length_m, body.width_m) * cabin_count(layout)
        return (
            seats,
            f"two-class seats in a fuselage of {body.length_m:.1f} m by {body.width_m:.2f} m",
        )

    def _technology(self) -> Technology:
        is_jet = self.layout and not defaults.unlike_a_jet(self.layout)
        aspect_ratio = self.layout.main_wing.aspect_ratio if self.layout and is_jet else None
        inferred = defaults.technology_year(self.filed.engines.bpr, aspect_ratio)
        year = self._settle("technology year", "technology_year", None, lambda: inferred)
        was_a_jet = "technology year" in self.document.kept_defaults
        return Technology(
            year=year,
            year_sets_aerofoils=bool(is_jet or was_a_jet or self.choices.technology_year),
            drag_factor=self._settle("drag factor", "drag_factor", None) or 1,
            tsfc_factor=self._settle("TSFC factor", "tsfc_factor", None) or 1,
        )

    def _engines(self, requirements: Requirements, technology: Technology) -> Engines:
        stated, deck = self.filed.engines, self.deck
        area_m2 = self.layout.main_wing.planform_area_m2 if self.layout else 0
        usual = defaults.engine_count(area_m2), "usual for a jet transport of this size"
        is_stored = deck is not None and deck is self.document.peek(EngineDeck)
        stated_count = deck.engine_count if deck and is_stored else stated.count
        count = self._settle("engines", "engine_count", stated_count, lambda: usual)
        stated_n = stated.static_thrust_n
        if deck and (is_stored or not stated_n):
            stated_n = deck.max_thrust_n(0, 0)
        # Another number of engines shares the same thrust.
        shared_n = stated_n and stated_n * (stated_count or usual[0]) / count

        def usual_bpr() -> tuple[float, str]:
            self._check_has_turbofans(requirements)
            return typical_bpr(technology.year), f"usual in {technology.year:.0f}"

        stated_bpr = _within("bpr", deck.bpr if deck else stated.bpr, BYPASS_RATIOS)
        stated_opr = _within("opr", deck.opr if deck else stated.opr, PRESSURE_RATIOS)
        bpr = self._settle("bypass ratio", "bpr", stated_bpr, usual_bpr)
        opr = self._settle("overall pressure ratio", "opr", stated_opr)
        bodies = {body.uid for body in self.layout.fuselages} if self.layout else set()
        on_fuselage = sum(uid in bodies for uid in stated.parent_uids)
        return Engines(
            count=count,
            bpr=opr if isinstance(opr, Gap) else bpr,
            opr=if_known(opr),
            static_thrust_n=self._settle("static thrust", "static_thrust_n", shared_n, unit="N"),
            on_fuselage=min(on_fuselage, count),
            turbine_inlet_temperature_k=self.choices.turbine_inlet_temperature_k,
            fan_pressure_ratio=self.choices.fan_pressure_ratio,
            filed_mass_kg=stated.mass_kg,
        )

    def _check_has_turbofans(self, requirements: Requirements) -> None:
        """A slow or straight-winged aircraft has propellers, unless a thrust is chosen for it."""
        mach = if_known(requirements.mach)
        if self.choices.static_thrust_n or (mach or 0) >= defaults.SLOWEST_JET_MACH:
            return
        if mach or self.layout:
            sign = self.layout and defaults.unlike_a_jet(self.layout)
            sign = f"a cruise at Mach {mach:g}" if mach else sign
            raise MissingInputError(
                f"What engines has it? With {sign}, it is unlikely to have turbofans, and there is "
                "no propeller model. Add its own engine map and masses to the file. If it has "
                "turbofans, give bpr, static_thrust_n or thrust_lbf."
            )

    def _airframe(self, engines: Engines) -> Airframe:
        layout = self._suited(_WHAT_MASSES, defaults.unlike_tube_and_wing)
        known(engines.bpr)
        return airframe_of(layout)

    def _polar(self, requirements: Requirements) -> FileTable[DragPolar] | Gap:
        mach = if_known(requirements.mach) or 0
        area_m2 = self.layout.main_wing.planform_area_m2 if self.layout else None
        return or_gap(lambda: FileTable(own_polar(self.document, area_m2, mach)))


def _gives_a_total(masses: Masses) -> bool:
    """A mass of the whole aircraft, and not only a payload."""
    return any((masses.mtow_kg, masses.oew_kg, masses.max_zero_fuel_kg, masses.max_landing_kg))


def _within(name: str, value: float | None, bounds: tuple[float, float]) -> float | Gap | None:
    if value is None or bounds[0] <= value <= bounds[1]:
        return value
    return Gap(
        InputError,
        f"The file's engine has {name}00 = {value:g}, and this turbofan takes {bounds[0]} to "
        f"{bounds[1]}. Correct the file, or give {name}.",
    )
