"""Filling in the templates."""

import base64
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Literal

from markupsafe import Markup

from agent_mcp.disk import paths
from agent_mcp.disk.yaml_files import as_yaml
from agent_mcp.runs import fields, values
from agent_mcp.runs.listing import State, state_of
from agent_mcp.runs.live import Progress
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.report import embedding, markdown, portable, tables
from agent_mcp.runs.report.charts import charts_of
from agent_mcp.runs.report.citations import Citations
from agent_mcp.runs.report.studies import StudyTable, studies_in
from agent_mcp.runs.verdicts import verdicts_of

if TYPE_CHECKING:
    from jinja2 import BytecodeCache, Environment, Template

STATE_WORDS: dict[State, str] = {
    "running": "running",
    "done": "done",
    "gate_failed": "gate failed",
    "failed": "failed",
    "interrupted": "interrupted",
    "needs_input": "needs input",
    "needs_approval": "needs approval",
    "cancelled": "cancelled",
}


@dataclass(frozen=True)
class Pictures:
    """The pictures that review tools draw, after the answer has been given."""

    paths: Mapping[str, str] = field(default_factory=dict)
    """By step id."""
    state: Literal["drawing", "owed", "complete"] = "complete"


def render(template: str, *, is_served: bool = True, **context: Any) -> bytes:
    return _template(template).render(is_served=is_served, **context).encode(errors="replace")


def render_report(
    run: Run,
    pictures: Pictures,
    *,
    studies: list[StudyTable] | None = None,
    is_served: bool = False,
    version: str = "",
    progress: Progress | None = None,
    inputs: Mapping[str, bytes] | None = None,
) -> bytes:
    """The run's report as HTML. As a file, it has no script and no link."""
    return render(
        "report.html",
        is_served=is_served,
        version=version,
        run=run,
        state=state_of(run),
        progress=progress,
        cite=Citations(run, is_served),
        verdicts=verdicts_of(run),
        assumptions=fields.all_assumptions(run),
        studies=studies_in(run) if studies is None else studies,
        pictures=pictures,
        to_picture={step.id for step in embedding.reviewed_steps(run)},
        timeline=_timeline(run.steps),
        solvers=_solvers(run.steps),
        inputs=inputs or {},
        record=portable.packed_record(run) if run.workflows and run.intact else None,
    )


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


@cache
def _template(name: str) -> "Template":
    template = _templates().get_template(name)
    # Jinja would flatten its chain of them for each page, and again for each import.
    template.globals = dict(template.globals)
    return template


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_compiled_templates(),
    )
    environment.filters |= {
        "markdown": markdown.as_html,
        "written": values.written,
        "with_unit": values.with_unit,
        "under": values.written_under,
        "heading": values.heading,
        "duration": duration,
        "exact": lambda value: json.dumps(value, ensure_ascii=False),
        "file_name": lambda path: PurePath(path).name,
        "utc": _in_utc,
        "yaml": as_yaml,
        "data_uri": embedding.data_uri,
    }
    environment.tests |= {"numeric": lambda value: fields.is_number(value.value)}
    script = (files(__package__) / "templates" / "live.js").read_text(encoding="utf-8")
    environment.globals |= {
        "fields": fields,
        "values": values,
        "tables": tables,
        "embedding": embedding,
        "charts_of": charts_of,
        "state_words": STATE_WORDS,
        "max_points_in_full": portable.MAX_POINTS_IN_FULL,
        "style": Markup(environment.get_template("style.css").render()),
        "script": Markup(script),
        "script_digest": base64.b64encode(sha256(script.encode()).digest()).decode(),
    }
    return environment


def _compiled_templates() -> "BytecodeCache | None":
    """Compiling them takes longer than a repeated request's own work."""
    from jinja2 import FileSystemBytecodeCache

    folder = paths.downloads() / "templates"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    # Jinja notices a changed template, but not a change to the options and filters above.
    options = sha256(Path(__file__).read_bytes()).hexdigest()[:12]
    is_writable = os.access(folder, os.W_OK)
    return FileSystemBytecodeCache(str(folder), f"{options}-%s") if is_writable else None


def _in_utc(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _timeline(steps: Sequence[StepRecord]) -> list[tuple[str, float, float, float]]:
    """Each step or study: its name, start and length in per cent of the whole, and seconds."""
    spans = {}
    for name, group in values.by_study(steps).items():
        timed = [(step.started_at.timestamp(), step.seconds) for step in group if step.started_at]
        if timed:
            spans[name] = min(start for start, _ in timed), max(map(sum, timed))
    first = min((start for start, _ in spans.values()), default=0)
    whole = max((end for _, end in spans.values()), default=0) - first or 1
    return [
        (name, 100 * (start - first) / whole, 100 * (end - start) / whole, end - start)
        for name, (start, end) in spans.items()
    ]


def _solvers(steps: Sequence[StepRecord]) -> dict[str, str]:
    """The program behind each tool that names one, a skill's own calls included."""
    named: dict[str, str] = {}
    for step in steps:
        named |= _solvers(step.steps)
        if isinstance(solver := (step.result or {}).get("solver"), dict):
            named[step.tool] = " ".join(map(str, solver.values()))
    return named
