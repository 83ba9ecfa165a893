"""What a CPACS file says about its aircraft, read once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self, TypeVar

from agent_mcp.aircraft import drag, geometry
from agent_mcp.aircraft.atmosphere import standard_air
from agent_mcp.aircraft.cpacs import Document, elements, requirements
from agent_mcp.aircraft.cpacs.file_engines import StatedEngines, file_deck, stated_engines
from agent_mcp.aircraft.cpacs.file_polars import file_polar
from agent_mcp.aircraft.cpacs.masses import stated_masses
from agent_mcp.aircraft.design import Gap
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.geometry import Layout
from agent_mcp.aircraft.resolving import defaults
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses, interpolate
from agent_mcp.errors import InputError

Value = TypeVar("Value")

_LIGHTEST_TRANSPORT_KG = 1000
# The usual definitions of a wing's area differ by up to about 15%.
_MOST_WING_OVER_REFERENCE_AREA = 1.2


def or_gap(read: Callable[[], Value]) -> Value | Gap:
    """Return what `read` returns, or a `Gap`, so that only a tool that needs it fails."""
    try:
        return read()
    except InputError as error:
        return Gap(type(error), str(error))


@dataclass(frozen=True)
class FileContents:
    """What a CPACS file itself states. A part that cannot be read is a `Gap`."""

    layout: Layout | Gap
    """A gap also if it has no wing."""
    shape: drag.DragShape | Gap
    engines: StatedEngines
    seats: int | Gap | None
    mach: float | Gap | None
    altitude_m: float | Gap | None
    range_m: float | None
    masses: Masses | Gap | None
    deck: EngineDeck | Gap

    @classmethod
    def read(cls, document: Document) -> Self:
        layout = or_gap(lambda: _winged_layout(document))
        engines = stated_engines(document)
        wing = None if isinstance(layout, Gap) else layout.main_wing
        count = engines.count or defaults.engine_count(wing.planform_area_m2 if wing else 0)
        return cls(
            layout=layout,
            shape=or_gap(lambda: _shape_of(known(layout))),
            engines=engines,
            seats=or_gap(lambda: requirements.stated_seats(document)),
            mach=or_gap(lambda: requirements.stated_cruise_mach(document)),
            altitude_m=or_gap(lambda: requirements.stated_cruise_altitude_m(document)),
            range_m=requirements.stated_design_range_m(document),
            masses=or_gap(lambda: _own_masses(document, if_known(layout))),
            deck=or_gap(lambda: _own_deck(document, count)),
        )


_shape_of = lru_cache(maxsize=4)(drag.shape_of)


def _winged_layout(document: Document) -> Layout:
    layout = geometry.measure(document)
    assert layout.main_wing
    return layout


def _own_deck(document: Document, count: int) -> EngineDeck:
    stored = document.peek(EngineDeck)
    if stored and not stored.is_derived:
        return stored
    return file_deck(document, count)


def _own_masses(document: Document, layout: Layout | None) -> Masses | None:
    stored = document.peek(Masses)
    if stored and not stored.is_derived:
        return stored
    stated = stated_masses(document)
    mass = stated.oew_kg or stated.mtow_kg
    if mass and mass < _LIGHTEST_TRANSPORT_KG and layout and not defaults.lacking_a_cabin(layout):
        raise InputError(
            f"The file's mass of {mass:g} is too small for an aircraft with a span of "
            f"{layout.main_wing.span_m:.0f} m. Write its massBreakdown in kilograms."
        )
    if not (mass or stated.payload_kg or stated.max_zero_fuel_kg or stated.max_landing_kg):
        return None
    return Masses(
        source="the file's mass breakdown",
        mtow_kg=stated.mtow_kg or 0,
        oew_kg=stated.oew_kg or 0,
        design_payload_kg=stated.payload_kg,
        max_zero_fuel_kg=stated.max_zero_fuel_kg,
        max_landing_kg=stated.max_landing_kg,
    )


def reference_area_m2(document: Document) -> float:
    """Return the reference area, also for a file that states one and has no geometry."""
    if elements.find(document.model, "wings/wing") is None and (
        area_m2 := elements.positive(document.model, "reference/area")
    ):
        return area_m2
    return geometry.measure(document).reference_area_m2


def altitude_finder(document: Document) -> Callable[[float, float], float]:
    """Return a function that gives the altitude for a Mach and a Reynolds number."""

    @cache
    def altitude_at(map_mach: float, reynolds_number: float) -> float:
        length_m = geometry.measure(document).reference_length_m
        altitudes = range(20_000, -1, -2000)
        rising = [standard_air(h).reynolds_number_per_metre(map_mach) * length_m for h in altitudes]
        return interpolate(rising, altitudes, reynolds_number) if map_mach > 0 else 0

    return altitude_at


def own_polar(document: Document, wing_area_m2: float | None, mach: float) -> DragPolar:
    """Read the file's aero map for this Mach number. Raise `InputError` if none is usable."""
    altitude_at = altitude_finder(document)
    polar = file_polar(document, lambda: reference_area_m2(document), mach, altitude_at)
    if wing_area_m2:
        areas_m2 = wing_area_m2, polar.reference_area_m2
        if max(areas_m2) > _MOST_WING_OVER_REFERENCE_AREA * min(areas_m2):
            reason = (
                f"The file's aero map is not used: it refers to {areas_m2[1]:.4g} m², so it cannot "
                f"belong to this wing of {areas_m2[0]:.4g} m²."
            )
            document.warn(reason)
            raise InputError(reason)
    if not polar.covers(mach):
        raise InputError(polar.shortfall(mach))
    return polar
