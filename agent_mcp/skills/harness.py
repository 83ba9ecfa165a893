"""How a harness declares what it takes, returns and calls, and how it is imported."""

import hashlib
import importlib.util
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict

from agent_mcp.declarations import ToolHints, field
from agent_mcp.errors import InputError
from agent_mcp.skills.study import Study

_IN_WHEEL = Path(__file__).parent / "bundled"
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "skills"

HarnessFunction = Callable[[Any, Study], Awaitable["SkillResult"]]


class SkillArguments(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")


class SkillResult(BaseModel):
    """A harness gives `status`, `summary` and its own fields, and may give `unusable`.

    The rest come from its study.
    """

    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")

    status: str = field("How the skill ended.", label="status", headline=True)
    summary: str = field("Why it ended so, in a sentence or two.")
    history: list[dict[str, Any]] = field("Each step's numbers and its decision.", default=[])
    assumptions: list[dict[str, Any]] = field("Values that nobody gave.", default=[])
    warnings: list[str] = field("What a signing engineer should know.", default=[])
    unusable: list[str] = field("Why these figures must not be relied on.", default=[])
    trail_path: Path | None = field("Every decision with its numbers, in Markdown.", default=None)
    plot_path: Path | None = field("The history, plotted.", default=None)


@dataclass(frozen=True)
class Harness:
    function: HarnessFunction
    arguments: type[SkillArguments]
    result: type[SkillResult]
    calls: tuple[str, ...]
    hints: ToolHints


def harness(*, calls: Sequence[str], **hints: Any) -> Callable[[HarnessFunction], Harness]:
    """Declare `async def run(arguments: Arguments, study: Study) -> Result` as a skill's harness.

    `calls` names the tools and skills that it cannot do without. `hints` are the fields of
    `ToolHints`; `pure`, `carries` and `subject` follow from the tools that it calls.
    """

    def declare(function: HarnessFunction) -> Harness:
        types = get_type_hints(function)
        return Harness(
            function, types["arguments"], types["return"], tuple(calls), ToolHints(**hints)
        )

    return declare


@cache
def import_harness(path: Path) -> Harness:
    """Import a skill's Python file, and return its `run`."""
    # A package of its own, so that `from . import helpers` never finds another skill's helpers.
    module_name = f"agent_mcp_skill_{hashlib.sha256(bytes(path)).hexdigest()[:16]}"
    spec = importlib.util.spec_from_file_location(
        module_name, path, submodule_search_locations=[str(path.parent)]
    )
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"The harness {path} is not a Python file. Check `metadata.harness`.")
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    # The bundled harnesses share the package `aircraft_skills`, which lies beside them.
    if str(BUNDLED) not in sys.path:
        sys.path.append(str(BUNDLED))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise InputError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from error
    if not isinstance(harness := getattr(module, "run", None), Harness):
        raise InputError(f"{path} must define `run`, decorated with `@harness(calls=[...])`.")
    return harness
