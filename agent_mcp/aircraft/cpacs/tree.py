"""A parsed CPACS file, and the parts of it that results are computed from."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.elements import Element

OUR_PREFIX = "agent_mcp_"
"""Begins the uID of every element that a tool adds."""
MASS_BREAKDOWN = "analyses/massBreakdown"
_AERO_MAPS = (
    "analyses/aeroPerformance/aeroMap",
    "analyses/aeroPerformanceMaps/aeroPerformanceMap",
    "analyses/aeroPerformanceMap",
)


@dataclass(eq=False)
class Tree:
    root: Element
    model: Element

    @property
    def version(self) -> tuple[int, int]:
        """The CPACS version that the file claims; the newest if it claims none."""
        claim = elements.text(self.root, "header/cpacsVersion")
        numbers = re.match(r"[vV]?(\d{1,3})(?:\.(\d{1,3}))?", claim)
        return (int(numbers[1]), int(numbers[2] or 0)) if numbers else (3, 5)

    @property
    def aero_maps(self) -> list[Element]:
        """The model's aero maps, wherever its version of CPACS keeps them."""
        return [found for path in _AERO_MAPS for found in elements.find_all(self.model, path)]


def is_ours(element: Element) -> bool:
    """Return whether one of these tools added the element to the file."""
    return elements.attribute(element, "uID").startswith(OUR_PREFIX)


def _geometry(tree: Tree) -> list[Element | None]:
    tags = ("wings", "fuselages", "engines", "enginePylons")
    return [
        elements.find(tree.root, "vehicles/profiles"),
        *(elements.find(tree.model, tag) for tag in tags),
        *elements.find_all(tree.root, "vehicles/engines/engine/nacelle"),
    ]


def _of_own_engines(tree: Tree, *paths: str) -> list[Element | None]:
    engines = elements.find_all(tree.root, "vehicles/engines/engine")
    return [elements.find(each, path) for each in engines if not is_ours(each) for path in paths]


INPUTS: dict[str, Callable[[Tree], Iterable[Element | None]]] = {
    "geometry": _geometry,
    "reference area": lambda tree: [elements.find(tree.model, "reference/area")],
    "requirements": lambda tree: [elements.find(tree.model, "global")],
    "mass breakdown": lambda tree: [elements.find(tree.model, MASS_BREAKDOWN)],
    "engine rating": lambda tree: _of_own_engines(
        tree, "analysis/thrust00", "analysis/bpr00", "analysis/opr00"
    ),
    "engine size": lambda tree: _of_own_engines(tree, "thrust00Scaling", "analysis/mass"),
    "engine map": lambda tree: _of_own_engines(tree, "analysis/performanceMaps"),
    "aero map": lambda tree: [found for found in tree.aero_maps if not is_ours(found)],
}
"""Each part that an edit can change, by its name in a message."""
