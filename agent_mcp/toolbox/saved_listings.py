"""Where lists of the bundled tools are kept, so that a command need not import the tools."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from agent_mcp.disk import paths


def listing_file(subject: str, folders: Iterable[Path | str]) -> Path:
    """The file for a list that is made from these folders. Its name changes with their sources."""
    sources = sorted(
        f"{parent}/{name}"
        for folder in folders
        for parent, _, names in os.walk(folder)
        for name in names
        if name.endswith((".py", ".md"))
    )
    stamps = [(source, Path(source).stat().st_mtime_ns) for source in sources]
    digest = hashlib.sha256(repr([subject, stamps]).encode()).hexdigest()[:24]
    return paths.downloads() / "listings" / f"{digest}.json"
