"""`agent-mcp runs …`: the records."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent_mcp.cli import output
from agent_mcp.cli.finding import RunOrReport, compare, is_report, list_runs
from agent_mcp.cli.options import Json, Output, Yaml
from agent_mcp.cli.session import NO_MODEL, exit_as, see_run, with_swarm
from agent_mcp.errors import AgentMcpError, InputError

if TYPE_CHECKING:
    from agent_mcp.runs.record import Run
    from agent_mcp.runs.store import RunStore
    from agent_mcp.swarm.core import Swarm

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Work with recorded runs.",
)

RunId = Annotated[str, typer.Argument(help="A run's id, or `last`.", metavar="RUN")]

app.command("list")(list_runs)
app.command()(compare)


@app.command()
def show(
    run_id: RunId = "last",
    assumptions: Annotated[
        bool, typer.Option("--assumptions", help="Also list everything that the run assumed.")
    ] = False,
    as_json: Json = False,
) -> None:
    """One run's answer, or with --json its whole record. Fails if the record was changed."""
    run = _recorded(run_id)
    if assumptions and not as_json:
        from agent_mcp.swarm.answers import written_assumptions

        run.answer += f"\n\n{written_assumptions(run)}"
    output.print_run(run, as_json)
    if run.intact is False:
        raise typer.Exit(AgentMcpError.exit_status)


@app.command()
def report(
    run_id: RunId = "last",
    destination: Output = None,
    with_inputs: Annotated[
        bool, typer.Option("--with-inputs", help="Put the run's input files inside the copy.")
    ] = False,
    as_json: Json = False,
) -> None:
    """The path of a run's HTML report, or a copy of it."""
    from agent_mcp.runs.report import current_report
    from agent_mcp.runs.report.portable import inputs_of
    from agent_mcp.runs.report.rendering import render_report
    from agent_mcp.runs.report.saved import pictures_of

    if with_inputs and not destination:
        raise InputError("--with-inputs writes a copy. Name it with -o FILE.")
    run = _recorded(run_id)
    path = current_report(run)
    if pictures_of(run).state == "owed":
        try:
            config = Path(run.config_path) if run.config_path else None
            with_swarm(config, lambda swarm: swarm.finished_report(run), **NO_MODEL)
        except AgentMcpError as error:
            output.note(f"The report's pictures cannot be drawn: {error}")
    if destination:
        page = path.read_bytes()
        if with_inputs:
            page = render_report(run, pictures_of(run), inputs=inputs_of(run))
        output.write_file(destination, page, sparing=_inputs_of(run))
    if as_json:
        output.print_json({"status": "done", "report_path": str((destination or path).resolve())})
    elif not destination:
        print(path)


@app.command()
def unpack(
    run_id: RunId,
    steps: Annotated[
        list[str] | None, typer.Argument(help="Such as `fuel[7]`. By default, all of them.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write out the files that a large study keeps packed, and print their paths."""
    from agent_mcp.disk import packing
    from agent_mcp.runs.returned_files import as_returned, returned_by

    run = _recorded(run_id)
    by_id = {step.id: step for step in run.steps}
    if unknown := [name for name in steps or () if name not in by_id]:
        raise InputError(f"Run {run.run_id} has no step {unknown[0]!r}.")
    named = dict.fromkeys(returned_by(by_id[name] for name in steps or by_id))
    written = [str(as_returned(path)) for path in named if packing.has_pack(path)]
    if as_json:
        output.print_json({"status": "done", "paths": written})
    else:
        print("\n".join(written) or "None of these files is packed.")


@app.command()
def export(run_id: RunOrReport = "last", destination: Output = None, as_json: Json = False) -> None:
    """A finished run as a workflow file."""
    from agent_mcp.workflow.documents import workflow_of

    run = _to_repeat(run_id)
    workflow = workflow_of(run).as_document()
    if destination or not as_json:
        output.give_workflow(workflow, destination, sparing=[*_inputs_of(run), Path(run_id)])
    if as_json:
        output.print_json({"status": "done", "workflow": workflow})


@app.command()
def replay(run_id: RunOrReport = "last", yaml: Yaml = None, as_json: Json = False) -> None:
    """Make a run's calls again with no model, and show what differs. Asks before any effect."""
    from agent_mcp.cli.live import watch
    from agent_mcp.runs.comparison import differences
    from agent_mcp.runs.report.portable import portable

    before = _to_repeat(run_id)

    async def again(swarm: "Swarm") -> "Run":
        return await watch(swarm, lambda listener: swarm.replay(before, listener))

    config = yaml or (Path(before.config_path) if before.config_path else None)
    after = with_swarm(config, again, **NO_MODEL)
    compared = portable(after) if is_report(run_id) else after
    changes = [change.model_dump(mode="json") for change in differences(before, compared)]
    if as_json:
        output.print_json(
            {**after.model_dump(mode="json"), "replay_of": before.run_id, "differences": changes}
        )
    elif not after.is_final or not after.steps:
        output.print_run(after, as_json=False)
    elif changes:
        output.print_table(
            ("What", before.run_id, after.run_id), [list(change.values()) for change in changes]
        )
    else:
        # Nothing vouches for the page around the record, so the reader gets figures to check it by.
        if is_report(run_id):
            output.print_markdown(f"{after.answer}\n")
        print(f"Run {after.run_id} gives the same figures as run {before.run_id}.")
    exit_as(after)


@app.command()
def resume(run_id: RunId, as_json: Json = False) -> None:
    """Go on with a run that was interrupted, cancelled or out of steps. No call is repeated."""
    run_id, config, overrides = _swarm_of(run_id)
    see_run(config, lambda swarm, listener: swarm.resume(run_id, listener), as_json, **overrides)


@app.command()
def approve(run_id: RunId, as_json: Json = False) -> None:
    """Allow the calls that a run waits for, and go on."""
    _decide(run_id, True, as_json)


@app.command()
def reject(run_id: RunId, as_json: Json = False) -> None:
    """Refuse the calls that a run waits for."""
    _decide(run_id, False, as_json)


@app.command()
def cancel(run_id: RunId, as_json: Json = False) -> None:
    """Stop a run and its solvers, whichever process is running it."""
    run = _recorded(run_id)
    if run.is_final:
        output.note(f"Run {run.run_id} had already ended.")
    else:
        run = with_swarm(None, lambda swarm: swarm.runs.cancel(run.run_id), mcp_urls=[], **NO_MODEL)
    output.print_run(run, as_json)


@app.command()
def prune(
    older_than_days: Annotated[
        float, typer.Option(min=0, max=36_500, help="Runs older than this are removed.")
    ],
    as_json: Json = False,
) -> None:
    """Remove old runs. Their reports go too, and artifacts that no other run uses."""
    from agent_mcp.runs import pruning

    with _open_store() as store:
        removed = pruning.prune(store, datetime.now(UTC) - timedelta(days=older_than_days))
    if as_json:
        output.print_json({"removed": removed})
    else:
        print(f"Removed {removed} run(s).")


@app.command()
def repair(as_json: Json = False) -> None:
    """Rebuild a damaged run store from all that can still be read."""
    from agent_mcp.runs.repair import repair_store

    done = repair_store()
    if as_json:
        output.print_json({"status": "done", "repair": done and done.model_dump(mode="json")})
    elif done:
        print(f"Kept {done.kept} run(s). The damaged file is now {done.damaged_copy}.")
        for run_id in done.lost:
            print(f"Lost run {run_id}.")
    else:
        print("The run store is sound.")


def _decide(run_id: str, approved: bool, as_json: bool) -> None:
    shown = _recorded(run_id)
    for call in shown.approvals:
        output.note(f"{'Approving' if approved else 'Rejecting'} {output.call_in_words(call)}")
    _, config, overrides = _swarm_of(shown.run_id)
    see_run(
        config,
        lambda swarm, listener: swarm.decide(shown, approved, listener),
        as_json,
        **overrides,
    )


def _swarm_of(run_id: str) -> tuple[str, Path | None, dict[str, Any]]:
    """The run's id, and the configuration and overrides of a swarm that can see it through."""
    with _open_store() as store:
        run = store.get(run_id)
        # A live server goes on with its own run, on its own connections; we only pass the word.
        if run.is_final or store.owners.is_held_elsewhere(run.run_id):
            return run.run_id, None, {**NO_MODEL, "mcp_urls": []}
        chosen = json.loads(store.order_of(run.run_id))["models"]
    config = Path(run.config_path) if run.config_path else None
    return run.run_id, config, chosen if run.kind == "query" else NO_MODEL


def _to_repeat(run_id: str) -> "Run":
    """A report's run is given this machine's copies of its input files."""
    from agent_mcp.disk.paths import expanded
    from agent_mcp.workflow.from_report import run_to_repeat

    return run_to_repeat(expanded(run_id)) if is_report(run_id) else _recorded(run_id)


def _inputs_of(run: "Run") -> list[Path]:
    return [Path(name) for name in (*run.input_files.values(), run.config_path) if name]


def _open_store() -> "closing[RunStore]":
    from agent_mcp.runs.store import RunStore

    return closing(RunStore())


def _recorded(run_id: str) -> "Run":
    with _open_store() as store:
        return store.get(run_id)
