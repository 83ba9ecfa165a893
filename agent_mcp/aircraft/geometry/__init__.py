"""An aircraft's shape: its dimensions at once, and its solid from a cached job."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agent_mcp.aircraft.geometry.layout import Body, Layout, Wing, WingSection

if TYPE_CHECKING:
    from agent_mcp.aircraft.geometry.lofting import Solid, loft, loft_for_meshing
    from agent_mcp.aircraft.geometry.measuring import measure

__all__ = ["Body", "Layout", "Solid", "Wing", "WingSection", "loft", "loft_for_meshing", "measure"]

# These import the CPACS reader and lxml, which a gmsh worker should not have to load.
_LAZY = {
    "Solid": "lofting",
    "loft": "lofting",
    "loft_for_meshing": "lofting",
    "measure": "measuring",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
