"""The arguments that describe an aircraft, whichever tool takes them."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from agent_mcp.aircraft.cpacs import Document

_OF_THE_ENGINE = (
    *("engine_count", "bpr", "opr", "static_thrust_n", "turbine_inlet_temperature_k"),
    *("fan_pressure_ratio", "technology_year", "model_engine"),
)


@dataclass(frozen=True)
class Choices:
    """The arguments of a call that describe the aircraft. None means not given."""

    num_passengers: int | None = None
    design_payload_kg: float | None = None
    design_range_nmi: float | None = None
    design_mach: float | None = None
    design_altitude_ft: float | None = None
    mtow_kg: float | None = None
    oew_kg: float | None = None
    further_tanks_kg: float | None = None
    """The capacity of tanks outside the wing, pinned so that a change adds none."""
    engine_count: int | None = None
    bpr: float | None = None
    opr: float | None = None
    static_thrust_n: float | None = None
    turbine_inlet_temperature_k: float | None = None
    fan_pressure_ratio: float | None = None
    technology_year: float | None = None
    drag_factor: float | None = None
    tsfc_factor: float | None = None
    estimate_masses: bool | None = None
    """The estimate takes the place of the file's own masses."""
    model_engine: bool | None = None
    """The turbofan model takes the place of the file's own engine map."""

    @classmethod
    def of(cls, values: dict[str, Any]) -> Self:
        """Pick the choices out of a call's arguments, and ignore the rest."""
        return cls(**{each.name: values.get(each.name) for each in fields(cls)})

    @classmethod
    def stored_in(cls, document: Document) -> Self:
        return cls.of({choice.name: choice.value for choice in document.choices})

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @property
    def changes(self) -> Self:
        """The choices that change the aircraft, without those that only pick a data source."""
        return replace(self, estimate_masses=None, model_engine=None, further_tanks_kg=None)

    @property
    def of_the_airframe(self) -> Self:
        return self.of(
            {name: value for name, value in self.given.items() if name not in _OF_THE_ENGINE}
        )

    def after(self, earlier: Self) -> Self:
        """Return the earlier choices, overridden by these.

        New seats withdraw the earlier payload, and a new range the earlier take-off mass. A new
        range or take-off mass also withdraws the extra tanks.
        """
        if self.num_passengers is not None:
            earlier = replace(earlier, design_payload_kg=None)
        if self.design_range_nmi is not None:
            earlier = replace(earlier, mtow_kg=None)
        if self.design_range_nmi or self.mtow_kg not in (None, earlier.mtow_kg):
            earlier = replace(earlier, further_tanks_kg=None)
        return replace(earlier, **self.given)

    def store_in(self, document: Document, tool: str) -> None:
        """Record these in the file, so that they hold for later tools."""
        earlier = self.stored_in(document)
        for name, value in asdict(self.after(earlier)).items():
            if value != getattr(earlier, name):
                document.choose(name, value, tool)
