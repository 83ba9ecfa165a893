"""What a job is, and the key under which its outcome is cached."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from agent_mcp import __version__
from agent_mcp.disk.files import digest_of


@dataclass(frozen=True)
class Job:
    """One call of `function(workspace, **inputs)`, which returns a JSON value.

    The function may run on another machine, so it reads no file but the `Path` values of
    `inputs`, and writes only inside `workspace.folder`.
    """

    function: str
    """As "package.module:name", so that the caller need not import the solver."""
    inputs: Mapping[str, Any]
    """JSON values, and at the top level `Path`s of files, which count by their content."""
    solver: str = ""
    """Names and versions of whatever else decides the outcome."""
    max_cores: int = 1
    memory_bytes: int = 0
    """The predicted peak. A job that the machine cannot hold is refused before it starts."""
    timeout_s: float = 7200

    @property
    def package(self) -> str:
        return self.function.partition(":")[0].rpartition(".")[0]

    def key(self) -> str:
        inputs = {
            name: {"file": digest_of(value), "suffix": value.suffix.lower()}
            if isinstance(value, Path)
            else value
            for name, value in self.inputs.items()
        }
        identity = [__version__, _source_digest(self.package), self.function, self.solver, inputs]
        return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Workspace:
    """What a running job has been given."""

    folder: Path
    cores: int


@dataclass(frozen=True)
class Outcome:
    value: Any
    folder: Path
    """The files that the job wrote. Read them; never change them."""
    cached: bool


@cache
def with_version(package: str) -> str:
    """An installed package's name and version, for a job's `solver`."""
    return f"{package} {version(package)}"


@cache
def _source_digest(package: str) -> str:
    """Tells apart two checkouts that carry the same version number."""
    spec = find_spec(package)
    assert spec is not None and spec.submodule_search_locations, package
    sources = sorted(Path(next(iter(spec.submodule_search_locations))).rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
