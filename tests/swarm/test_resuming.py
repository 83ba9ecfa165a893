"""A run that is resumed ends as one that was never interrupted."""

import pytest

from agent_mcp import Swarm
from agent_mcp.runs.journal import Journal
from agent_mcp.runs.store import new_run_id
from tests.support.lab import MODEL, OPERATOR
from tests.support.processes import eventually
from tests.support.scripted_ollama import call

PASSWORD = "correct-horse"


async def test_a_crash_after_any_write_changes_nothing(open_swarm, monkeypatch):
    swarm = await open_swarm()
    database, write, crashes = swarm.store.connection, Journal._write, []

    def write_and_copy(journal, *entry):
        write(journal, *entry)
        crashes.append(database.execute("SELECT kind, key, value FROM journal").fetchall())

    order = swarm.orders.for_request("Simulate the lens")
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "_write", write_and_copy)
        accepted = swarm.store.get(swarm.runs.submit(order))
        whole = await swarm.follow(accepted.run_id)

    def outcome(run):
        steps = [(step.id, step.result, step.review, step.superseded) for step in run.steps]
        return run.status, run.transcript, run.answer, run.workflows, steps

    assert sum(line.startswith("[seeker]") for line in whole.transcript) == 2
    for rows in crashes:
        run_id = new_run_id()
        swarm.store.create(accepted.model_copy(update={"run_id": run_id}), order.model_dump_json())
        database.executemany(f"INSERT INTO journal VALUES ('{run_id}', ?, ?, ?)", rows)
        assert outcome(await swarm.resume(run_id)) == outcome(whole)


@pytest.mark.parametrize("how", ["resumed", "refused", "cancelled"])
async def test_an_earlier_turn_keeps_its_lines_and_its_secrets(
    open_swarm, ollama, microscope, tmp_path, how
):
    (sample := tmp_path / "sample.txt").write_text("one")
    ollama.script = [
        {"next": "clerk", "task": "Log in"},
        *(call("list_devices", password=PASSWORD), call("list_devices"), "Logged in."),
        *({"next": "operator", "task": "Expose"}, call("expose", seconds=600)),
        *(call("list_devices"), f"I used {PASSWORD}.", {"next": "FINISH", "task": ""}),
    ]
    settings = {"model": MODEL, "startup_agents": [{**OPERATOR, "name": "clerk"}, OPERATOR]}
    async with Swarm(mcp_urls=[microscope.url], **settings) as first:
        order = first.orders.for_request(f"Log in with {PASSWORD}, then expose", files=[sample])
        run_id = first.runs.submit(order)
        await eventually(lambda: microscope.effects("expose"))
    second = await open_swarm(**settings)

    if how == "cancelled":
        run = await second.runs.cancel(run_id)
    elif how == "refused":
        sample.write_text("two")
        run = await second.resume(run_id)
    else:
        run = await second.decide(await second.resume(run_id), approved=False)

    assert run.request == "Log in with [secret], then expose"
    assert "[clerk] COMMENTARY: Logged in." in run.transcript
    assert PASSWORD not in run.model_dump_json()
