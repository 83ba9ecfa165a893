"""A loaded skill, and running its harness."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agent_mcp.errors import AgentMcpError, ArgumentError, InputError, SolverError
from agent_mcp.skills.harness import Harness, SkillArguments, SkillResult, import_harness
from agent_mcp.skills.study import Study
from agent_mcp.toolbox.catalogue import OWN_CHARTS, Call
from agent_mcp.toolbox.labels import labels_of
from agent_mcp.toolbox.spec import ToolSpec


@dataclass(frozen=True, eq=False)
class Skill:
    name: str
    description: str
    instructions: str
    """The Markdown body."""
    path: Path
    harness_path: Path | None = None
    calls: tuple[str, ...] = ()
    """The tools and skills that the harness cannot do without."""
    spec: ToolSpec | None = None
    """None for a prose-only skill, which a model follows."""

    async def run(self, arguments: dict[str, Any], call: Call) -> dict[str, Any]:
        """Run the harness, which reaches tools and other skills only through `call`."""
        if self.harness_path is None:
            raise InputError(f"{self.name} has no harness; ask for it in a query to a chat model.")
        harness = import_harness(self.harness_path)
        checked = self._check(harness, arguments)
        given = checked.model_dump(mode="json", exclude_none=True)
        study = Study(self.name, call)
        study.trail.labels = labels_of(self.spec) if self.spec else {}
        study.trail.prepare()
        try:
            result = await harness.function(checked, study)
        except SolverError as error:
            if not study.history:
                raise
            trail_path, _ = await study.trail.keep({"Failed": str(error), "Arguments": given})
            raise SolverError(f"{error} The steps until then are in {trail_path}.") from error
        except AgentMcpError:
            raise
        except Exception as error:
            raise AgentMcpError(
                f"The harness of {self.path} failed: {type(error).__name__}: {error}"
            ) from error

        result.history = study.history
        result.assumptions = list(study.assumptions.values())
        result.warnings = study.warnings
        result.unusable = list(dict.fromkeys([*result.unusable, *study.unusable]))
        own = result.model_dump(mode="json", exclude=set(SkillResult.model_fields))
        result.trail_path, result.plot_path = await study.trail.keep(
            {
                "Outcome": f"{result.status}: {result.summary}",
                "Unusable": result.unusable,
                "Warnings": result.warnings,
                "Result": {name: value for name, value in own.items() if value is not None},
                "Arguments": given,
                "Assumptions": result.assumptions,
            }
        )
        charts = [plot.as_chart() for plot in study.trail.plots]
        return result.model_dump(mode="json") | ({OWN_CHARTS: charts} if charts else {})

    def _check(self, harness: Harness, arguments: dict[str, Any]) -> SkillArguments:
        try:
            return harness.arguments.model_validate(arguments)
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f"{name}: " for name in first["loc"][:1])
            problem = first["msg"].removeprefix("Value error, ").rstrip(".")
            raise ArgumentError(f"{self.name}: {where}{problem}.") from None
