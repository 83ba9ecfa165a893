"""Which files a network client's arguments name on this machine."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agent_mcp.disk.files import found_in_roots
from agent_mcp.toolbox.spec import ToolSpec

_BARE_NAME = re.compile(r"[^.~/\\:][^/\\:]*")
_HANDLE_OR_REFERENCE = re.compile(r"^artifact:|\$\{")


def is_our_file(tool: ToolSpec, parameter: str, text: str) -> bool:
    """To someone else's server, a bare name is a file of its own: "scan1.tif"."""
    return parameter in tool.file_parameters or not _BARE_NAME.fullmatch(text)


def with_shared_paths(
    tool: ToolSpec, arguments: dict[str, Any], file_roots: Sequence[Path], *, is_sent: bool = False
) -> dict[str, Any]:
    """The arguments with the whole path for each relative one.

    Handles and references stay, but for arguments that are sent: those hold none any more.
    """

    def whole(parameter: str, value: Any) -> Any:
        if isinstance(value, list):
            return [whole(parameter, each) for each in value]
        if not isinstance(value, str) or (not is_sent and _HANDLE_OR_REFERENCE.search(value)):
            return value
        is_ours = is_our_file(tool, parameter, value)
        return found_in_roots(value, file_roots) if is_ours else value

    named = arguments.keys() & tool.path_parameters
    return arguments | {name: whole(name, arguments[name]) for name in named}
