"""No secret is in any byte that a run stores or shows, and each still reaches its tool."""

import hashlib
import sys

import pytest
import yaml
from fastmcp import Client

from agent_mcp import Swarm
from agent_mcp.errors import InputError
from agent_mcp.privacy.redaction import MASK
from agent_mcp.runs.live import progress_of
from agent_mcp.runs.pruning import stored_texts
from agent_mcp.runs.search import RunSearch, find_runs
from agent_mcp.runs.store import RunStore
from tests.support import archive
from tests.support.archive import LONG_TOKEN, TOKEN
from tests.support.lab import MODEL, OPERATOR, served_swarm
from tests.support.processes import eventually
from tests.support.right_model import planning
from tests.support.scripted_ollama import call, prompt_of
from tests.support.scripted_planner import asks, finishes, plans

SERVERS = [{"command": [sys.executable, archive.__file__]}]
KEY = "-----BEGIN KEY-----\n" + "\n".join(hashlib.sha256(bytes(n)).hexdigest() for n in range(9))
SECRETS = {
    "private_key": KEY,
    "secret_key": "sk-51f0aa93",
    "passphrase": 'blue "heron" früh',
    "refresh_token": "rt-0c4e77",
    "bearer_token": "bt-88d1b2",
    "session_token": "st-6e02fa",
    "aws_secret_access_key": "wJal/K7MD+bPx",
    "credentials": {"user": "ada", "pass": "q7#Lm"},
    "pin": 73915528,
    "password": "zq!7x",
}
TRACES = [
    *("BEGIN KEY", KEY[30:42], KEY[-12:], "51f0aa93", "heron", "rt-0c4e77", "bt-88d1b2"),
    *("st-6e02fa", "K7MD", "q7#Lm", "73915528", "zq!7x", TOKEN, LONG_TOKEN[:30]),
]


@pytest.fixture(scope="module")
async def shared_archive(tmp_path_factory):
    home = tmp_path_factory.mktemp("archive")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AGENT_MCP_HOME", str(home))
        async with Swarm(mcp_urls=SERVERS, require_approval=["count_scans"]) as swarm:
            yield swarm, home


class Watched:
    def __init__(self, swarm, home, folder):
        self.swarm, self.home, self.folder, self.events = swarm, home, folder, []

    async def run(self, *steps, **parts):
        (path := self.folder / "workflow.yaml").write_text(
            yaml.safe_dump({"steps": list(steps), **parts})
        )
        return await self.swarm.run_workflow(path, self.events.append)

    def leaks(self, run, *more):
        """Each trace of a secret, with where it is."""
        elsewhere = RunStore()
        places = {
            "run": run.model_dump_json(),
            "another process": elsewhere.get(run.run_id).model_dump_json(),
            "events": repr(self.events),
            "the list": find_runs(RunSearch(), 5).model_dump_json(),
            "the live view": progress_of(elsewhere.journal(run.run_id)).model_dump_json(),
        }
        places |= {
            path.name: path.read_text("latin-1") for path in self.home.rglob("*") if path.is_file()
        }
        elsewhere.close()
        traces = (*TRACES, *more)
        return [(trace, name) for name, text in places.items() for trace in traces if trace in text]


@pytest.fixture
def watched(shared_archive, tmp_path):
    return Watched(*shared_archive, tmp_path)


def step(tool, **arguments):
    return {"id": tool, "tool": tool, "with": arguments}


@pytest.mark.parametrize(("fail", "status"), [(False, "done"), (True, "failed")])
async def test_a_run_that_has_ended(watched, fail, status):
    run = await watched.run(step("echo", values=SECRETS, fail=fail))
    await eventually(lambda: "called with" in (watched.home / "servers.log").read_text())

    assert run.status == status
    assert run.steps[0].arguments["values"]["credentials"] == {"user": "ada", "pass": MASK}
    assert any(f"checking {MASK}" in event.text for event in watched.events)
    assert watched.leaks(run) == []


async def test_a_run_that_is_running_then_cancelled_then_resumed(watched, monkeypatch):
    monkeypatch.setattr("agent_mcp.runs.live._WRITE_AFTER_S", 0)
    swarm = watched.swarm
    order = swarm.orders.for_call("echo", {"values": SECRETS, "seconds": 0.5})
    run_id = swarm.runs.submit(order, "call", watched.events.append)
    await eventually(lambda: "checking" in str(progress_of(swarm.store.journal(run_id))))
    assert watched.leaks(swarm.store.get(run_id)) == []  # all that a crash would leave

    assert watched.leaks(await swarm.runs.cancel(run_id)) == []
    resumed = await swarm.resume(run_id, watched.events.append)
    assert (resumed.status, watched.leaks(resumed)) == ("done", [])


@pytest.mark.parametrize(
    ("first", "passed"),
    [
        (step("log_in"), {"session": "${log_in.access_token}"}),
        (step("log_in", long=True), {"session": "${log_in.access_token}"}),
        (step("get_token"), {"session": "${get_token.result}"}),
        (step("log_in"), {"password": "${log_in.handle}"}),
    ],
)
async def test_a_returned_token_reaches_the_next_step_across_a_pause(watched, first, passed):
    waiting = await watched.run(first, step("count_scans", **passed))
    assert (waiting.status, watched.leaks(waiting)) == ("needs_approval", [])

    run = await watched.swarm.decide(waiting, True, watched.events.append)
    assert run.steps[1].result == {"scans": 7}
    assert watched.leaks(run) == []
    assert ("password" in passed) == (run.steps[0].result.get("handle") == MASK)


async def test_a_later_plan_is_given_the_token(watched, script_planner):
    requests = script_planner(plans(step("log_in"), again=True), finishes())
    run = await watched.swarm.query("Log in, and see", listener=watched.events.append)

    assert requests[1].results[0].result["access_token"] == TOKEN
    assert "60" in run.answer
    assert watched.leaks(run) == []


async def test_a_password_in_a_request_is_masked_once_a_plan_passes_it(watched, script_planner):
    script_planner(plans(step("echo", values={"password": "otter"}, seconds=600)))
    swarm = watched.swarm
    run_id = swarm.runs.submit(swarm.orders.for_request("Get in as ada / otter"))
    await eventually(lambda: MASK in swarm.store.get(run_id).request)

    assert watched.leaks(swarm.store.get(run_id), "otter") == []
    run = await swarm.runs.cancel(run_id)
    assert (run.request, watched.leaks(run, "otter")) == (f"Get in as ada / {MASK}", [])


async def test_a_password_that_a_request_names_needs_no_plan(watched, script_planner):
    script_planner(asks("Which archive is zq!7x for?", for_user=True))
    run = await watched.swarm.query("Log in, password zq!7x.", listener=watched.events.append)
    assert (run.request, watched.leaks(run)) == (f"Log in, password {MASK}.", [])


async def test_an_input_is_a_secret_if_a_step_passes_it_as_one(watched):
    run = await watched.run(step("weigh", password="${inputs.word}"), inputs={"word": "zq!7x"})
    assert run.steps[0].result["of"] == hashlib.sha256(b"zq!7x").hexdigest()
    assert watched.leaks(run) == []


async def test_errors_that_echo_part_of_an_argument(watched):
    by_the_server = await watched.run(step("sign", private_key=KEY))
    by_the_schema = await watched.swarm.call("sign", {"private_key": [KEY]})
    with pytest.raises(InputError, match="is not of type 'string'") as before_any_run:
        await watched.run(step("weigh", password=73915528))

    assert "not a key" in by_the_server.answer
    assert "is not of type 'string'" in by_the_schema.answer
    assert watched.leaks(by_the_server) + watched.leaks(by_the_schema) == []
    assert "73915528" not in str(before_any_run.value)


@pytest.mark.parametrize("password", ["1234", "234", "scan", "weigh"])
async def test_a_short_password_spoils_no_figure_path_or_step(watched, password):
    gate = {"name": "light", "value": "weigh.mass_kg", "max": 2000}
    run = await watched.run(step("weigh", password=password), gates=[gate])

    result = run.steps[0].result
    assert (result["path"], result["text"]) == ("/data/1234/scan_1234.tif", "1,234.5")
    assert run.workflows[0]["steps"] == [step("weigh", password=MASK)]
    assert run.exit_status == 0
    assert 1234.5 in [receipt.value for receipt in run.receipts]
    assert all(run.answer[each.start : each.end] == each.text for each in run.receipts)


async def test_pruning_sees_the_files_that_an_unfinished_run_names(watched):
    waiting = await watched.swarm.call("count_scans", {"password": "named-only-in-the-order"})
    assert any("named-only-in-the-order" in text for text in stored_texts(watched.swarm.store))
    await watched.swarm.decide(waiting, False)


async def test_a_worker_passes_a_token_on_and_its_words_do_not_show_it(
    open_swarm, ollama, fresh_home, tmp_path
):
    ollama.script = [call("log_in"), call("count_scans", session=TOKEN), f"I used {TOKEN}."]
    swarm = await open_swarm(model=MODEL, startup_agents=[OPERATOR], mcp_urls=SERVERS)
    watched = Watched(swarm, fresh_home, tmp_path)
    run = await swarm.query("Count the scans", listener=watched.events.append)

    assert TOKEN in prompt_of(ollama.requests[1])
    assert run.steps[1].result == {"scans": 7}
    assert watched.leaks(run) == []


async def test_a_killed_server_leaves_no_secret_but_keeps_its_order(fresh_home, tmp_path):
    served = served_swarm(tmp_path, mcp_urls=SERVERS)
    workflow = {"steps": [step("echo", values=SECRETS, seconds=600)]}
    served.environment = {"PROJECT_KEY": "D150_simple"}
    with served:
        async with Client(served.url) as client:
            named = {"steps": [step("echo", values={"path": "/data/D150_simple.xml"})]}
            done = await client.call_tool("run_workflow", {"workflow": named})
            refused = await client.call_tool(
                "run_workflow", {"workflow": [SECRETS], "password": "zq!7x"}, raise_on_error=False
            )
            started = await client.call_tool("run_workflow", {"workflow": workflow, "wait_s": 0.3})
        served.kill()
        output = served.log + str(started.data)

    assert done.data["steps"][0]["result"]["heard"] == ["/data/D150_simple.xml"]
    assert refused.is_error
    assert [trace for trace in TRACES if trace in output] == [], output
    store = RunStore()
    run = store.get(started.data["run_id"])
    assert Watched(None, fresh_home, tmp_path).leaks(run) == []
    assert "zq!7x" in store.order_of(run.run_id)
    store.close()


@pytest.mark.parametrize("password", ["otter_7*b", "73915528"])
async def test_a_models_plan_and_reading_show_no_password(
    open_swarm, ollama, fresh_home, tmp_path, password
):
    request = f"Weigh the sample as ada / {password}"
    ollama.script = planning({request: [{"tool": "weigh", "with": {"password": password}}]})
    swarm = await open_swarm(model=MODEL, mcp_urls=SERVERS)
    watched = Watched(swarm, fresh_home, tmp_path)
    run = await swarm.query(request, listener=watched.events.append)
    del watched.events[0]  # `accepted` gives the request back before any plan has read it

    assert run.steps[0].result["of"] == hashlib.sha256(password.encode()).hexdigest()
    assert watched.leaks(run, "otter") == []
