"""The answer to a run."""

from collections.abc import Iterable, Iterator, Sequence

from agent_mcp.errors import AgentMcpError
from agent_mcp.models import ChatModel
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import prose
from agent_mcp.swarm.answers.fields import declares_results, qualified, succeeded
from agent_mcp.swarm.answers.notes import written_notes
from agent_mcp.swarm.answers.receipts.checking import Checker
from agent_mcp.swarm.answers.results import written_results
from agent_mcp.swarm.answers.text import Answer, join
from agent_mcp.toolbox.spec import ToolSpec

NOT_COMPUTED = "Not computed: no tool result stands behind this reply."

PARTLY_COMPUTED = "Not computed: only the figures from earlier runs have receipts."

_MAX_EARLIER_RUNS = 3
_FROM_RESULTS = f"""\
You answer an engineer's request from the record of the tools that were run for it. {prose.RULES} \
Gates, warnings and assumptions are listed after your answer by the program: do not list them."""
_FROM_KNOWLEDGE = "Answer briefly from general knowledge. No tool was run: claim none."


async def write_answer(
    run: Run,
    model: ChatModel | None,
    draft: str | None = None,
    *,
    tools: Iterable[ToolSpec] = (),
    earlier: Sequence[Run] = (),
) -> Answer:
    """The model's checked prose, or else the results; then failures, gates and assumptions.

    `draft` stands in for the model's first try. `tools` is the catalogue, by which a claim of a
    tool that did not run is known. `earlier` holds the conversation's other runs, newest first.
    """
    draft = (draft or "").strip()
    # Where every step failed, the reasons are the whole answer.
    if not draft and (model is None or (run.steps and not any(map(succeeded, run.current_steps)))):
        return _by_code(run)
    runs = [run, *map(qualified, earlier[:_MAX_EARLIER_RUNS])]
    checker = Checker(runs, tools, allow_general_knowledge=not run.steps)
    system = _FROM_RESULTS if any(each.steps for each in runs) else _FROM_KNOWLEDGE
    try:
        if model and not draft:
            draft = (await model.chat(prose.fitting_prompt(model, system, _records(runs)))).text
    except AgentMcpError as error:
        if not run.steps:
            raise
        return join([_by_code(run), f"Written by code, because the model failed: {error}"], "\n\n")
    checked = checker.check(draft)
    if model and checked.faults:
        prompt = prose.fitting_prompt(model, system, _records(runs))
        checked = await prose.corrected(checked, model, prompt, checker)
    worded, notes = checked.cleaned(), written_notes(run)
    gives_results = any(_is_result(receipt.step, receipt.field) for receipt in worded.receipts)
    if not run.steps and (checked.has_general_knowledge or not gives_results):
        return join([worded, *notes, PARTLY_COMPUTED if gives_results else NOT_COMPUTED], "\n\n")
    declared = any(map(declares_results, run.steps))
    lacking = checked.faults or not worded or (declared and not gives_results)
    return join([worded, *(written_results(run) if lacking else ()), *notes], "\n\n")


def strip_unsupported(text: str, run: Run, tools: Iterable[ToolSpec] = ()) -> str:
    """The text without the figures and claims that the run, so far, does not support."""
    return Checker([run], tools).check(text).cleaned().text


def _by_code(run: Run) -> Answer:
    return join([*written_results(run), *written_notes(run)], "\n\n") or Answer("No tool was run.")


def _is_result(step: str | None, field: str | None) -> bool:
    return step is not None and not (field or "").startswith(("arguments.", "assumptions."))


def _records(runs: Sequence[Run]) -> Iterator[str]:
    run, *earlier = runs
    if not any(each.steps for each in runs):
        yield run.request
        return
    for everything, others in ((True, earlier), (False, earlier[:1]), (False, [])):
        parts: list[Answer | str] = [*written_results(run, everything), *written_notes(run)]
        for other in others:
            parts += [f"Earlier, in run {other.run_id}:", *written_results(other)]
        yield f"Record:\n\n{join(parts, chr(10) * 2).text}\n\nRequest: {run.request}"
