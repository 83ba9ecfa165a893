"""From a path to a CPACS tree, or to one message that says what is wrong with the file."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lxml import etree

from agent_mcp.disk import files
from agent_mcp.errors import AgentMcpError, InputError

MAX_FILE_MB = 100

Content = TypeVar("Content")


def read_bytes(path: Path) -> bytes:
    return _read(path, Path.read_bytes)


def digest_of(path: Path) -> str:
    return _read(path, files.digest_of)


def _read(path: Path, reader: Callable[[Path], Content]) -> Content:
    try:
        if not path.exists():
            raise InputError(f"There is no CPACS file at {path}. Check the path.")
        if not path.is_file():
            raise InputError(f"{path} is not a file. Give the path of a CPACS file.")
        if (size_mb := path.stat().st_size / 1e6) > MAX_FILE_MB:
            raise InputError(
                f"{path} is {size_mb:,.0f} MB; a CPACS file may be at most {MAX_FILE_MB} MB. "
                "Remove the analyses that are not needed."
            )
        return reader(path)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def parse(content: bytes, path: Path) -> etree._Element:
    if not content or content.isspace():
        raise InputError(f"{path} is empty. Give a CPACS file that describes an aircraft.")
    # huge_tree, because one vector of a large aero map can pass libxml2's 10 MB for a text.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise AgentMcpError(
                f"There is not enough memory to read {path} ({len(content) / 1e6:,.0f} MB). "
                "Allow more, or remove the analyses that are not needed."
            ) from None
        raise InputError(
            f"{path} is not well-formed XML, so it is not a CPACS file: {error.msg}."
        ) from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError(
            f"{path} declares XML entities, which are never expanded. "
            "Write their values in place and remove the DOCTYPE."
        )
    if str(root.tag).lower() != "cpacs":
        raise InputError(f"{path} is not a CPACS file: its root is <{root.tag!s}>, not <cpacs>.")
    return root
