"""Files known by their content: hashing them, and keeping them as artifacts."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from agent_mcp import paths
from agent_mcp.errors import RefusedError

_HANDLE = re.compile(r"artifact:([0-9a-f]{16}/[^./\\\0][^/\\\0]*)")


def digest_of(path: Path) -> str:
    """The SHA-256 of a file, read again whenever the file has been touched."""
    status = path.stat()
    return _digest(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4096)
def _digest(path: Path, *_identity: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def digests_of_existing(names: Iterable[str]) -> list[str]:
    """The digest of each name that is a readable file; whoever opens the others reports them."""
    digests = []
    for path in map(Path, names):
        with suppress(OSError):
            if path.is_file():
                digests.append(digest_of(path))
    return digests


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def artifact_path(digest: str, name: str) -> Path:
    """Where the artifact with this content and file name is, or would be."""
    last_part = re.split(r"[/\\\0]", name)[-1]
    # File systems count a name in bytes; its end is kept, for the suffix.
    fitting = last_part.encode(errors="replace")[-200:].decode(errors="ignore")
    return paths.artifacts() / digest[:16] / (fitting.lstrip(".") or "file")


def handle_of(artifact: Path) -> str:
    """The short name by which a model or a remote client refers to an artifact."""
    return f"artifact:{artifact.relative_to(paths.artifacts()).as_posix()}"


def artifact_named(handle: str) -> Path | None:
    match = _HANDLE.fullmatch(handle)
    return paths.artifacts() / match[1] if match else None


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
        try:
            write(Path(draft))
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    return target


def is_shared(path: Path, file_roots: Iterable[Path] = ()) -> bool:
    """Whether the path, links followed, is an artifact, a solver's output or under a root."""
    real = Path(os.path.realpath(path))
    roots = (paths.artifacts(), paths.solver_cache(), *file_roots)
    return any(real.is_relative_to(root.resolve()) for root in roots)


def require_shared(path: str, file_roots: Iterable[Path]) -> None:
    """Refuse a path from the network that `is_shared` does not allow."""
    if "\0" in path or not is_shared(paths.expanded(path), file_roots):
        raise RefusedError(
            f"{path} is outside file_roots. Send the file with upload_file, or add its folder to "
            "file_roots in the server's configuration."
        )
