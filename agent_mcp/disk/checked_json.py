"""JSON with a checksum, for what is kept only to save working it out again."""

import hashlib
import json
from pathlib import Path
from typing import Any

from agent_mcp.disk.files import write_whole


def write(path: Path, value: Any) -> None:
    write_whole(path, encoded(path, value))


def read(path: Path) -> Any:
    """The value that was written there. None if the file is missing, damaged or another's."""
    try:
        return decoded(path, path.read_bytes())
    except OSError:
        return None


def encoded(path: Path, value: Any) -> bytes:
    """The text to keep in this file. It has no ">", so it can stand in an HTML comment."""
    return _with_checksum(path, json.dumps(value).replace(">", "\\u003e").encode())


def decoded(path: Path, text: bytes) -> Any:
    """The value in a text from this file. None if the text is damaged or another file's."""
    value = text.partition(b'"value": ')[2][:-1]
    return json.loads(value) if text == _with_checksum(path, value) else None


def _with_checksum(path: Path, value: bytes) -> bytes:
    checksum = hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + value).hexdigest()
    return b'{"sha256": "%s", "value": %s}' % (checksum.encode(), value)
