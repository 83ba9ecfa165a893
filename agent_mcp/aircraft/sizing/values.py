"""The design parameters of one sizing: those that are given, and the defaults beside them."""

from collections.abc import Mapping

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design_parameters import DESIGN_PARAMETERS, SHAPE_PARAMETERS, wing_size
from agent_mcp.quantities import symbol_of

WING_SIZE = ("span_m", "wing_area_m2", "aspect_ratio")


class SizingValues:
    """The design parameters of one sizing: those given, and the defaults added to them.

    With `is_listed`, each default becomes one of the document's assumptions.
    """

    def __init__(self, given: Mapping[str, float], document: Document, is_listed: bool) -> None:
        self.given, self.values = given, dict(given)
        self._document, self._is_listed = document, is_listed

    def settle(self, name: str, default: float, source: str) -> float:
        """Return a parameter's value, taking and noting the default if it has none yet."""
        if name not in self.values:
            self.values[name] = default
            parameter = DESIGN_PARAMETERS[name]
            self.note(parameter.label, default, source, symbol_of(parameter.unit) or None)
        return self.values[name]

    def note(self, name: str, value: float, source: str, unit: str | None = None) -> None:
        if self._is_listed:
            shown = round(value) if value >= 100 or value == round(value) else round(value, 3)
            self._document.assume(name, shown, source, unit)

    def aspect_ratio(self, default: float, source: str) -> float:
        is_needed = "span_m" not in self.given
        return self.settle("aspect_ratio", default, source) if is_needed else default

    @property
    def dimensions(self) -> dict[str, float]:
        """The dimensions to hold. Any two of span, area and aspect ratio fix the wing's size."""
        held = {name: self.values[name] for name in SHAPE_PARAMETERS if name in self.values}
        if sum(name in self.given for name in WING_SIZE) > 1:
            held["span_m"], held["wing_area_m2"] = wing_size(self.given, 0, 0)
        held.pop("aspect_ratio", None)
        return held
