"""What is given about one aircraft. It is immutable, so results can be cached by it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from agent_mcp.aircraft import drag
from agent_mcp.aircraft.design.dimensions import Dimensions
from agent_mcp.aircraft.masses import Airframe
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses, Result
from agent_mcp.errors import InputError

Table = TypeVar("Table", bound=Result)
Value = TypeVar("Value")


@dataclass(frozen=True)
class Gap:
    """A value that is missing and has no suitable default. It raises only when it is used."""

    error: type[InputError]
    message: str


def known(value: Value | Gap) -> Value:
    """Return the value, or raise the error that explains why it is missing."""
    if isinstance(value, Gap):
        raise value.error(value.message)
    return value


def if_known(value: Value | Gap) -> Value | None:
    """Return the value, or None if it is missing."""
    return None if isinstance(value, Gap) else value


class Origin(NamedTuple):
    """Where a value came from."""

    kind: Literal["call", "earlier tool", "file", "default"]
    value: float
    unit: str | None = None
    reason: str = ""


@dataclass(frozen=True)
class Engines:
    """An aircraft's engines. Ratios, thrust and mass are those of one, at take-off."""

    count: int
    bpr: float | Gap
    """A gap where the engines are not turbofans that we can model."""
    opr: float | None = None
    """None: the usual one for the year and the size."""
    static_thrust_n: float | None = None
    """None: sized for the take-off and the top of climb."""
    on_fuselage: int = 0
    turbine_inlet_temperature_k: float | None = None
    fan_pressure_ratio: float | None = None
    filed_mass_kg: float | None = None
    """Of the engine that the file describes."""


@dataclass(frozen=True)
class Technology:
    year: float
    """Of entry into service."""
    year_sets_aerofoils: bool = True
    """If false, the wing's sections set the Korn factor. An airliner's are often placeholders."""
    drag_factor: float = 1
    tsfc_factor: float = 1


@dataclass(frozen=True)
class Requirements:
    seats: int | Gap
    payload_kg: float | Gap
    mach: float | Gap
    altitude_m: float | Gap
    range_m: float | None = None
    """None: as far as the take-off mass allows, or with none given, the wing's tanks."""


@dataclass(frozen=True)
class FileTable(Generic[Table]):
    """The file's own polar, deck or masses."""

    table: Table = field(compare=False)
    describes: "Aircraft | None" = None
    """The aircraft that it holds for, if that is not this one."""
    _content: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_content", self.table.model_dump_json())


@dataclass(frozen=True)
class Aircraft:
    """Everything that is given about one aircraft. `design_of` works out the rest."""

    dimensions: Dimensions | Gap
    """These, the shape, the wing's area and the airframe change together, through `reshaped`."""
    shape: drag.DragShape | Gap
    wing_area_m2: float | Gap
    """Of the wing itself, whatever area the coefficients refer to."""
    airframe: Airframe | Gap
    """A gap where the mass equations do not hold."""
    engines: Engines
    technology: Technology
    requirements: Requirements
    mtow_kg: float | Gap | None = None
    """None: closed on the design mission."""
    oew_kg: float | None = None
    """None: the file's own, else estimated."""
    further_tanks_kg: float | None = None
    """The capacity of tanks outside the wing. None: as much as the design fuel needs."""
    own_polar: FileTable[DragPolar] | Gap | None = None
    own_deck: FileTable[EngineDeck] | Gap | None = None
    own_masses: FileTable[Masses] | None = None
    """With a mass of zero for a take-off or empty mass that the file lacks."""
    as_filed: "Aircraft | None" = None
    """The aircraft before any argument changed it, if one did."""
    origins: Mapping[str, Origin] = field(default_factory=dict, hash=False)
    """Where each value came from, keyed by its name in a list of assumptions."""

    def changed(self, **parts: Any) -> "Aircraft":
        """Return a variant with other parts, such as `engines` or `shape`.

        The file's own polar, deck and masses follow it by the differences that the models give.
        A plain `replace` would leave them as they are.
        """
        owned = {name: getattr(self, name) for name in ("own_polar", "own_deck", "own_masses")}
        following = {
            name: FileTable(own.table, describes=self)
            for name, own in owned.items()
            if isinstance(own, FileTable) and own.describes is None
        }
        return replace(self, **{"as_filed": self.as_filed or self, **following, **parts})
