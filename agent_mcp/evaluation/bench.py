"""Running the items of an agentic-bench suite."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_mcp.evaluation import bench_scores
from agent_mcp.evaluation.report import ItemResult, measured
from agent_mcp.evaluation.suites import BenchItem
from agent_mcp.models import ChatModel
from agent_mcp.swarm.planning import PlanRequest
from agent_mcp.swarm.planning.assembly import WrittenCall, calls_in
from agent_mcp.swarm.readers import make_plan
from agent_mcp.toolbox.spec import ToolSpec

_INSTRUCTIONS = {
    "numerical": "You assist an engineer. Reply with one decimal number and its unit, no more.",
    "routing": "You assist an engineer. Reply by calling exactly one tool, with no text.",
    "args": "You assist an engineer. Call the right tool, with the request's values as arguments.",
    "planning": 'Reply only with JSON, {"plan": [...]}: the names of the tools to call, in order.',
}


@dataclass(frozen=True)
class BenchRunner:
    model: ChatModel | None
    bare: bool
    tools: list[ToolSpec]
    folder: Path
    inputs: dict[str, Any]

    async def run(self, item: BenchItem) -> ItemResult:
        result = ItemResult(id=item.id, kind=item.kind, expected=item.answer)
        if item.kind in ("numerical", "multimodal") and not self.model:
            result.note = "needs a chat model"
        elif item.kind == "multimodal" and not (self.model and self.model.capabilities.vision):
            result.note = "needs a vision model"
        else:
            result.outcome = "scored"
            return await measured(result, self._score(item, result))
        return result

    async def _score(self, item: BenchItem, result: ItemResult) -> None:
        if item.kind in ("numerical", "multimodal"):
            return await self._score_knowledge(item, result)
        calls = (
            await self._bare_calls(item) if self.bare else await self._planned_calls(item, result)
        )
        names = [name for name, _ in calls]
        result.got = calls[0][1] if calls and item.kind == "args" else names
        if item.kind == "args":
            result.score = bench_scores.arguments(
                item.answer, result.got or {}, item.arg_tolerance_pct
            )
        else:
            scorer = bench_scores.routing if item.kind == "routing" else bench_scores.planning
            result.score = scorer(item.answer, names)
        return None

    async def _score_knowledge(self, item: BenchItem, result: ItemResult) -> None:
        """No planner has a part in these, so the model answers alone."""
        from agent_mcp.evaluation import bare

        assert self.model
        if item.image and item.kind == "multimodal":
            result.got = await bare.reply_to_image(
                self.model, item.prompt, self.folder / item.image
            )
            result.score = bench_scores.multimodal(item.answer, result.got)
        else:
            result.got = await bare.text_reply(self.model, _INSTRUCTIONS[item.kind], item.prompt)
            result.score = bench_scores.numerical(item.answer, result.got, item.tolerance_pct)

    async def _bare_calls(self, item: BenchItem) -> list[WrittenCall]:
        from agent_mcp.evaluation import bare

        assert self.model
        instruction, names = _INSTRUCTIONS[item.kind], [tool.name for tool in self.tools]
        if item.kind != "planning":
            return await bare.tool_calls(self.model, instruction, [item.prompt], self.tools)
        reply = await bare.text_reply(
            self.model, instruction, f"Tools: {names}\nRequest: {item.prompt}"
        )
        # A name of the model's own making counts against a JSON plan; in prose it cannot be told.
        if listed := re.search(r'"plan"\s*:\s*\[((?:\s*"[^"]*"\s*,?)*)\]', reply):
            return [(name, {}) for name in re.findall(r'"([^"]*)"', listed[1])]
        return [(word, {}) for word in re.findall(r"[\w-]+", reply) if word in names]

    async def _planned_calls(self, item: BenchItem, result: ItemResult) -> list[WrittenCall]:
        plan = await make_plan(PlanRequest(item.prompt, self.tools, self.inputs), self.model)
        if not plan.workflow:
            result.outcome, result.note = "asked", plan.question or "declined as off topic"
            return []
        return [(name, plan.workflow.inputs | given) for name, given in calls_in(plan.workflow)]
