"""Keeping a large study's files as differences from one another.

Each point of a study may return its own version of one large file. A packed version has an
artifact's path like any other, but the file appears there only once `unpack` asks for it.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from agent_mcp.disk import files, paths
from agent_mcp.errors import StorageError

BASE_SUFFIX = ".base"
LOAN_PREFIX = ".lent-"
_WHOLE_STUDY_BYTES = 50_000_000
_BASES_HELD = 4
_LOAN = re.compile(rf"{re.escape(LOAN_PREFIX)}\w+[/\\]")

_study_points: ContextVar[int] = ContextVar("study_points", default=1)
_bases: dict[tuple[Path, str], "_Base"] = {}


@contextmanager
def in_study(points: int) -> Iterator[None]:
    """The call inside the block is one of this many alike."""
    token = _study_points.set(points)
    try:
        yield
    finally:
        _study_points.reset(token)


def study_points() -> int:
    return _study_points.get()


def keep_version(content: bytes, name: str) -> Path:
    """Store a new version of a file as an artifact: packed, if its study's would pass 50 MB."""
    if study_points() == 1 or study_points() * len(content) <= _WHOLE_STUDY_BYTES:
        return files.keep_bytes(content, name)
    digest = hashlib.sha256(content).hexdigest()[:16]
    pack = paths.packed() / digest
    if _content_of(pack) == content:
        os.utime(pack)  # `runs prune` goes by the last use
    else:
        difference = _base_for(name, content, digest).difference_of(content)
        files.write_whole(pack, difference)
    return files.artifact_path(digest, name)


def has_pack(path: Path) -> bool:
    digest = files.promised_digest(path)
    return digest is not None and (paths.packed() / digest).exists()


def is_packed(path: Path) -> bool:
    """Whether it is an artifact's path, and the file is held only as a pack."""
    return has_pack(path) and not os.path.lexists(path)


def unpack(path: Path) -> Path:
    """The path, which now has its file if that was packed."""
    if is_packed(path):
        _write_out(path, path)
    return path


@contextmanager
def lent(path: Path) -> Iterator[Path]:
    """The file; or if it is packed, a copy that lasts for the block, so that it stays packed."""
    if not is_packed(path):
        yield path
        return
    paths.artifacts().mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=LOAN_PREFIX, dir=paths.artifacts()) as folder:
        copy = Path(folder, path.parent.name, path.name)
        _write_out(path, copy)
        yield copy


def without_loans(result: dict[str, Any]) -> dict[str, Any]:
    """A tool's result, naming the artifact wherever it named a lent copy."""
    return {
        name: _LOAN.sub("", value) if isinstance(value, str) else value
        for name, value in result.items()
    }


def base_of(pack: Path) -> Path:
    """The whole file from which a pack holds the differences. A pack begins with its digest."""
    with pack.open("rb") as stream:
        return pack.with_name(stream.read(8).hex() + BASE_SUFFIX)


class _Base:
    def __init__(self, content: bytes, digest: str) -> None:
        import zstandard

        self._content, self._digest = content, digest
        self._path = paths.packed() / f"{digest}{BASE_SUFFIX}"
        self.spare_bytes = len(content)
        # The defaults look back 512 kB, and a match lies a whole file back.
        bits = max(len(content).bit_length(), 10)
        settings = zstandard.ZstdCompressionParameters.from_level(
            1, window_log=bits + 1, hash_log=min(bits - 2, 24)
        )
        dictionary = zstandard.ZstdCompressionDict(content, zstandard.DICT_TYPE_RAWCONTENT)
        dictionary.precompute_compress(compression_params=settings)
        self._compressor = zstandard.ZstdCompressor(
            dict_data=dictionary, compression_params=settings
        )

    def difference_of(self, content: bytes) -> bytes:
        if not any(
            digest.startswith(self._digest)
            for digest in files.digests_of_existing([str(self._path)])
        ):
            files.write_whole(self._path, self._content)
        difference = bytes.fromhex(self._digest) + self._compressor.compress(content)
        self.spare_bytes -= len(difference)
        return difference


def _base_for(name: str, content: bytes, digest: str) -> _Base:
    """A base serves until its differences have cost as much as a new and nearer one would."""
    key = paths.packed(), name
    base = _bases.pop(key, None)
    _bases[key] = base if base and base.spare_bytes > 0 else _Base(content, digest)
    if len(_bases) > _BASES_HELD:
        del _bases[next(iter(_bases))]
    return _bases[key]


def _write_out(artifact: Path, target: Path) -> None:
    content = _content_of(paths.packed() / str(files.promised_digest(artifact)))
    if content is None:
        raise StorageError(
            f"{artifact} is stored packed, and is damaged. Run its step again to get it back."
        )
    files.write_whole(target, content)


def _content_of(pack: Path) -> bytes | None:
    import zstandard

    try:
        base = zstandard.ZstdCompressionDict(
            base_of(pack).read_bytes(), zstandard.DICT_TYPE_RAWCONTENT
        )
        # As a stream, so that a damaged header cannot ask for any amount of memory.
        reader = zstandard.ZstdDecompressor(base, max_window_size=2**31).decompressobj()
        content = reader.decompress(pack.read_bytes()[8:])
    except (OSError, zstandard.ZstdError):
        return None
    return content if hashlib.sha256(content).hexdigest().startswith(pack.name) else None
