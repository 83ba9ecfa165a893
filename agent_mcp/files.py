"""Files known by their content: hashing them, and keeping them as artifacts."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from agent_mcp import paths


def digest_of(path: Path) -> str:
    """The SHA-256 of a file, read again whenever the file has been touched."""
    status = path.stat()
    return _digest(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4096)
def _digest(path: Path, *_identity: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def artifact_path(digest: str, name: str) -> Path:
    """Where the artifact with this content and file name is, or would be."""
    return paths.artifacts() / digest[:16] / (Path(name).name.lstrip(".") or "file")


def keep_bytes(content: bytes, name: str) -> Path:
    """Store `content` as an artifact. The same content and name give the same path."""
    target = artifact_path(hashlib.sha256(content).hexdigest(), name)
    return _publish(target, lambda draft: draft.write_bytes(content))


def keep_file(source: Path, name: str | None = None) -> Path:
    """Store a copy of `source` as an artifact."""
    target = artifact_path(digest_of(source), name or source.name)
    return _publish(target, lambda draft: shutil.copyfile(source, draft))


def _publish(target: Path, write: Callable[[Path], object]) -> Path:
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        # A rename, so that no reader and no crash ever sees half a file.
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".")
        os.close(descriptor)
        write(Path(draft))
        Path(draft).replace(target)
    return target
