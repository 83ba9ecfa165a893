"""Files known by their content: hashing them, and keeping them as artifacts.

An artifact is `artifacts/DIGEST/NAME`. Users may edit one, so it is never overwritten: while it
holds other content, the original goes to `DIGEST-2/NAME`, and so on.
"""

import hashlib
import itertools
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from agent_mcp.disk import paths
from agent_mcp.errors import RefusedError, WriteError

ARTIFACT_FOLDER = r"([0-9a-f]{16})(?:-[0-9]+)?"
_HANDLE = re.compile(rf"artifact:({ARTIFACT_FOLDER}/[^./\\\0][^/\\\0]*)")
# File times are coarse, so a second write this soon after the first may leave them as they were.
_TICK_NS = 20_000_000


def digest_of(path: Path) -> str:
    """The SHA-256 of a file, read again whenever the file has been touched."""
    status = path.stat()
    is_settled = time.time_ns() - status.st_ctime_ns > _TICK_NS
    digest = _digest if is_settled else _digest.__wrapped__
    return digest(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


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


def numbered(folder: Path) -> Iterator[Path]:
    """The folder, then `folder-2`, `folder-3` and so on."""
    yield folder
    for number in itertools.count(2):
        yield folder.with_name(f"{folder.name}-{number}")


def artifact_path(digest: str, name: str) -> Path:
    """Where the artifact with this content and file name is, or would be."""
    last_part = re.split(r"[/\\\0]", name)[-1]
    # File systems count a name in bytes; its end is kept, for the suffix.
    fitting = last_part.encode(errors="replace")[-200:].decode(errors="ignore")
    places = (
        folder / (fitting.lstrip(".") or "file")
        for folder in numbered(paths.artifacts() / digest[:16])
    )
    return next(place for place in places if not is_edited(place))


def promised_digest(path: Path) -> str | None:
    """How an artifact's SHA-256 should begin. None for a path that is no artifact's."""
    match = re.fullmatch(ARTIFACT_FOLDER, path.parent.name)
    if match is None or "\0" in str(path):
        return None
    # The home may be reached through a link.
    is_ours = os.path.realpath(path.parent.parent) == os.path.realpath(paths.artifacts())
    return match[1] if is_ours else None


def is_edited(path: Path) -> bool:
    """Whether it is an artifact that no longer holds what was stored, by an edit or by damage."""
    if (promised := promised_digest(path)) is None or not os.path.lexists(path):
        return False
    return not any(digest.startswith(promised) for digest in digests_of_existing([str(path)]))


def handle_of(artifact: Path) -> str:
    """The short name by which a model or a remote client refers to an artifact."""
    return f"artifact:{artifact.relative_to(paths.artifacts()).as_posix()}"


def artifact_named(handle: str) -> Path | None:
    match = _HANDLE.fullmatch(handle)
    return paths.artifacts() / match[1] if match else None


def keep_bytes(content: bytes, name: str) -> Path:
    """Store `content` as an artifact. The same content and name give the same path."""
    return _publish(artifact_path(hashlib.sha256(content).hexdigest(), name), content)


def keep_file(source: Path, name: str | None = None) -> Path:
    """Store a copy of `source` as an artifact."""
    return _publish(artifact_path(digest_of(source), name or source.name), source)


def _publish(target: Path, content: bytes | Path) -> Path:
    if target.exists():
        os.utime(target.parent)  # `runs prune` goes by the last use
    else:
        write_whole(target, content)
    return target


def write_whole(target: Path, content: bytes | Path) -> None:
    """Write a draft and rename it, so that no reader and no crash ever sees half a file."""
    draft = target.with_name(f".{secrets.token_hex(8)}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as stream:
            if isinstance(content, Path):
                shutil.copyfile(content, draft)
            else:
                stream.write(content)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise WriteError(f"{target} cannot be written: {error.strerror}.") from None


def is_shared(path: Path, file_roots: Iterable[Path] = ()) -> bool:
    """Whether the path, links followed, is an artifact, a solver's output or under a root."""
    real = Path(os.path.realpath(path))
    roots = (paths.artifacts(), paths.solver_cache(), *file_roots)
    return any(real.is_relative_to(root.resolve()) for root in roots)


def found_in_roots(name: str, file_roots: Sequence[Path]) -> str:
    """The whole path that a client means by a relative name. One that is nowhere is left as it is.

    A tool server has a folder of its own, in which the name alone would be another file.
    """
    if not name or "\0" in name or paths.expanded(name).is_absolute():
        return name
    here, *others = (os.path.realpath(folder / name) for folder in (Path(), *file_roots))
    shared = [path for path in (here, *others) if is_shared(Path(path), file_roots)]
    # In a shared working folder, it may be a file that a tool is about to write.
    return next(filter(os.path.exists, shared), here if here in shared else name)


def require_shared(path: str, file_roots: Iterable[Path]) -> None:
    """Refuse a path from the network that `is_shared` does not allow."""
    if "\0" in path or not is_shared(paths.expanded(path), file_roots):
        or_absent = "" if path.startswith(("/", "~")) else ", or is in none of them"
        raise RefusedError(
            f"{path} is outside file_roots{or_absent}. Send the file with upload_file, or add its "
            "folder to file_roots in the server's configuration."
        )
