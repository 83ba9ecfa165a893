"""The answer to a run."""

from collections.abc import Iterable, Sequence

from agent_mcp.models import ChatModel
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers.notes import written_notes
from agent_mcp.swarm.answers.results import written_results
from agent_mcp.swarm.answers.text import Answer, join
from agent_mcp.toolbox.spec import ToolSpec


async def write_answer(
    run: Run,
    model: ChatModel | None,
    draft: str | None = None,
    *,
    tools: Iterable[ToolSpec] = (),
    earlier: Sequence[Run] = (),
) -> Answer:
    return join([*written_results(run), *written_notes(run)], "\n\n") or Answer("No tool was run.")
