"""What release 0.1.0 stored opens whole. `released/make.sh` wrote the files with that release."""

import hmac
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from agent_mcp import Swarm
from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.runs.report import current_report
from agent_mcp.runs.search import RunSearch, find_runs
from agent_mcp.runs.side_by_side import compare_runs
from agent_mcp.runs.store import RunStore
from agent_mcp.toolbox.results import artifact_of
from agent_mcp.workflow.documents import workflow_of
from tests.support.instrument import LONG_LOG, PICTURE
from tests.support.released import unpack_released

WRITTEN_IN = "/tmp/agent-mcp-0.1.0"
RUNS = (
    "query",
    "study",
    "waiting-study",
    "session",
    "waiting-workflow",
    "question",
    "waiting-query",
)


@pytest.fixture
def unpacked(tmp_path, fresh_home):
    unpack_released(tmp_path)
    return tmp_path


@pytest.fixture
def released(unpacked, fresh_home):
    """`released(name)`: a run as the release printed it. Paths now lead to the test's folder."""
    key = (fresh_home / "seal.key").read_bytes()
    with closing(sqlite3.connect(fresh_home / "runs.db")) as database, database:
        database.create_function("moved", 1, lambda text: text.replace(WRITTEN_IN, str(unpacked)))
        database.create_function(
            "sealed", 1, lambda text: hmac.digest(key, text.encode(), "sha256").hex()
        )
        database.execute(
            'UPDATE runs SET subject = moved(subject), "order" = moved("order"), '
            "record = moved(record), seal = sealed(moved(record))"
        )
        database.execute("UPDATE journal SET value = moved(value)")
    return lambda name: json.loads(
        (unpacked / f"{name}.json").read_text().replace(WRITTEN_IN, str(unpacked))
    )


def holds(now, then):
    """Whether every value of `then` is in `now`, which may have more fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def flights(steps):
    return {step["id"]: step["result"] for step in steps if step["tool"] == "nseg_run_mission"}


def test_every_record_reads_as_it_was_printed(unpacked):
    printed = [json.loads((unpacked / f"{name}.json").read_text()) for name in RUNS]
    with closing(RunStore()) as store:
        runs = [store.get(run["run_id"]) for run in printed]
        listed = [
            (run.run_id, run.failed_gates) for run in reversed(find_runs(RunSearch(), 20).runs)
        ]

    for run, then in zip(runs, printed, strict=True):
        assert holds(run.model_dump(mode="json"), then)
    assert [(run.intact, run.exit_status) for run in runs] == [
        (True, status) for status in (0, 3, 2, 0, 2, 2, 2)
    ]
    assert listed == [(run.run_id, int(run is runs[1])) for run in runs]


def test_reports_and_workflows_come_from_the_records(released):
    with closing(RunStore()) as store:
        runs = {name: store.get(released(name)["run_id"]) for name in RUNS}
    pages = {name: current_report(run).read_text() for name, run in runs.items()}

    assert all(run.run_id in pages[name] for name, run in runs.items())
    assert "1 of 2 gate(s) passed" in pages["study"]
    assert "data:image/png" in pages["session"]
    assert [gate.max for gate in workflow_of(runs["study"]).gates] == [8000, 90000]


def test_runs_are_found_and_compared_and_the_store_stays_as_it_was(released, fresh_home):
    def found(**asked):
        return [run.run_id for run in find_runs(RunSearch(**asked), 20).runs]

    query, study = released("query"), released("study")
    with closing(RunStore()) as store:
        before = list(store.connection.iterdump())
        rows = compare_runs(store.get(query["run_id"]), store.get(study["run_id"]))

        assert found(text="block fuel 1500") == found(subject="plane.xml") == [query["run_id"]]
        assert found(state="gate_failed") == found(text='"fuel budget" margin') == [study["run_id"]]
        assert len(found(state="needs_approval")) == 3
        assert list(store.connection.iterdump()) == before
    [ranges] = [row for row in rows if (row.section, row.what) == ("inputs", "range")]
    assert (ranges.a, ranges.b) == (1500, [500, 1000, 2000])
    [listed] = find_runs(RunSearch(subject="plane.xml"), 1).runs
    assert listed.outcome.startswith(
        f"block fuel {flights(query['steps'])['mission']['block_fuel_kg']:,.0f} kg"
    )


def test_handles_lead_to_their_artifacts(released):
    image, log = (step["result"] for step in released("session")["steps"])
    assert artifact_of(image["attachments"][0]).read_bytes() == PICTURE
    assert artifact_of(log["text"]).read_text() == LONG_LOG


@pytest.mark.parametrize(
    ("name", "effects"), [("waiting-workflow", ["erase_data"]), ("waiting-query", [])]
)
async def test_a_waiting_run_goes_on(released, open_swarm, microscope, name, effects):
    swarm = await open_swarm(mcp_urls=[{"name": "microscope", "url": microscope.url}])

    run = await swarm.decide(swarm.store.get(released(name)["run_id"]), approved=True)

    assert (run.exit_status, run.intact) == (0, True), run.answer
    assert [effect["tool"] for effect in microscope.effects()] == effects
    assert run.steps and all(step.result for step in run.steps)


@pytest.mark.solver
async def test_aircraft_files_workflows_and_targets_still_work(released, unpacked):
    project, study, query = unpacked / "project", released("study"), released("query")
    async with Swarm(targets_file=project / "targets.yaml") as swarm:
        answer = await swarm.ask("What is the block fuel?", project / "plane.xml")
        waiting = swarm.store.get(released("waiting-study")["run_id"])
        resumed = (await swarm.decide(waiting, approved=True)).model_dump()
        again = (await swarm.run_workflow(project / "study.yaml")).model_dump()

    assert f"{flights(query['steps'])['mission']['block_fuel_kg']:,.0f}" in answer.text
    assert [gate["passed"] for gate in again["gates"]] == [False, True], again["answer"]
    # The waiting run has its masses from the release, and a new run estimates them afresh.
    earlier = released("waiting-study")["steps"][0]["result"]["cpacs_path"]
    afresh = (await weights_estimate(project / "returned.xml")).cpacs_path
    for run, path in ((resumed, Path(earlier)), (again, afresh)):
        assert flights(run["steps"]).keys() == flights(study["steps"]).keys()
        for now in flights(run["steps"]).values():
            direct = await nseg_run_mission(now["range_nmi"], path)
            assert now["block_fuel_kg"] == pytest.approx(direct.block_fuel_kg, rel=1e-9)
            assert "su2_run_aero" in now["polar_source"]
            assert "pycycle_run_engine" in now["engine_source"]


async def test_a_stored_polar_and_deck_give_their_fuel_but_for_the_new_take_off(released, unpacked):
    """With the release's masses and level, the fuel rises by what the changelog says."""
    rises = {}
    for then in flights(released("study")["steps"]).values():
        as_then = {name: then[name] for name in ("oew_kg", "payload_kg", "cruise_altitude_ft")}
        path = unpacked / "project/returned.xml"
        now = await nseg_run_mission(then["range_nmi"], path, **as_then)
        rises[then["range_nmi"]] = now.block_fuel_kg / then["block_fuel_kg"] - 1
    assert rises == pytest.approx({500: 0.033, 1000: 0.02, 2000: 0.01}, abs=0.002)
