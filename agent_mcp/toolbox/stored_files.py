"""Handing a tool the files that are stored packed."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from agent_mcp.disk import packing
from agent_mcp.toolbox.spec import ToolSpec


def at_hand(tool: ToolSpec, arguments: dict[str, Any], loans: ExitStack) -> dict[str, Any]:
    """The arguments, with a file at each path that was packed.

    A point of a study gets a copy until `loans` closes, unless its tool may hold on to the path.
    """
    may_lend = packing.study_points() > 1 and tool.hints.pure and not tool.is_skill
    declared = tool.file_parameters
    return {
        name: _unpacked(value, loans if may_lend and name in declared else None)
        for name, value in arguments.items()
    }


def _unpacked(value: Any, loans: ExitStack | None) -> Any:
    if isinstance(value, list):
        return [_unpacked(item, loans) for item in value]
    if not isinstance(value, str) or not packing.is_packed(Path(value)):
        return value
    path = Path(value)
    return str(loans.enter_context(packing.lent(path)) if loans else packing.unpack(path))
