"""Whatever is damaged in the home folder, a run gives the right figure or says what is wrong."""

import json
import random
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

import pytest
from fastmcp import Client

from agent_mcp import Swarm
from agent_mcp.disk import files, packing, paths
from agent_mcp.errors import AgentMcpError, StorageError
from agent_mcp.privacy.redaction import saved_secret
from agent_mcp.quantities import units
from agent_mcp.runs.record import Run
from agent_mcp.runs.repair import repair_store
from agent_mcp.runs.report import current_report
from agent_mcp.runs.search import RunSearch, find_runs
from agent_mcp.runs.store import RunStore
from agent_mcp.server.swarm_host import build_server
from agent_mcp.toolbox.launcher import bundled_tools
from tests.runs.test_store import finished, record
from tests.support.processes import agent_mcp
from tests.support.released import unpack_released


def with_other_digits(content, chance):
    """One digit in twenty, so that a figure which matters is hit."""
    return re.sub(rb"[1-8]", lambda digit: b"9" if chance.random() < 0.05 else digit[0], content)


DAMAGE = {
    "digits": with_other_digits,
    "cut short": lambda content, chance: content[: chance.randrange(len(content))],
    "zeroed": lambda content, _: bytes(len(content)),
    "emptied": lambda *_: b"{}",
}


def write_workflow(folder, /, *steps, **inputs):
    (path := folder / "workflow.yaml").write_text(
        json.dumps({"inputs": inputs, "steps": steps}, default=str)
    )
    return path


def figures(run):
    return {
        (step.id, name): value
        for step in run.steps
        for name, value in (step.result or {}).items()
        if isinstance(value, float)
    }


@pytest.fixture
def flyable(tmp_path):
    """A CPACS file that has a polar and an engine deck, so that a mission needs no solver."""
    unpack_released(tmp_path / "released")
    return tmp_path / "released" / "project" / "returned.xml"


READ_AT_EACH_USE = [
    "artifacts/*/*",
    "packed/*.base",
    "packed/" + "?" * 16,
    "cache/*/*",
    "reports/*/*",
]
READ_AT_THE_START = ["runs.db", "run-index.db", "seal.key"]
NEVER_READ = ["*.log", "*.lock", "locks/**/*"]


def damage_files(home, kind, name, chance):
    stored = sorted(home.glob(kind))
    assert stored, kind
    for path in stored:
        path.write_bytes(DAMAGE[name](path.read_bytes() or b" ", chance))


@pytest.mark.solver
async def test_no_damaged_file_changes_a_figure(fresh_home, flyable, tmp_path, monkeypatch):
    points = packing.study_points
    monkeypatch.setattr(packing, "study_points", lambda: points() ** 20)  # enough to be packed
    fly = {"tool": "nseg_run_mission"}
    workflow = write_workflow(
        tmp_path,
        {"id": "engine", "tool": "pycycle_run_engine"},
        {"id": "masses", "tool": "weights_estimate"},
        {"id": "out", **fly, "for_each": {"range_nmi": [600, 1500]}},
        {"id": "back", **fly, "with": {"range_nmi": "${out.range_nmi}", "payload_kg": 0}},
        cpacs_path=flyable,
    )
    chance = random.Random(15)
    async with Swarm() as swarm:
        first = await swarm.run_workflow(workflow)
        report = current_report(first).read_bytes()
        # A solver's residual is round-off, which differs from one solve to the next.
        expected = pytest.approx(figures(first), rel=0, abs=1e-12)
        for case in product(READ_AT_EACH_USE, DAMAGE):
            damage_files(fresh_home, *case, chance)

            again = await swarm.run_workflow(workflow)

            assert (again.exit_status, figures(again)) == (0, expected), case
            assert current_report(first).read_bytes() == report, case
    assert len(figures(first)) > 30
    assert find_runs(RunSearch(), 1).total == 1 + len(READ_AT_EACH_USE) * len(DAMAGE)
    kinds = [*READ_AT_EACH_USE, *READ_AT_THE_START, *NEVER_READ]
    covered = {path for kind in kinds for path in fresh_home.glob(kind)}
    assert [path for path in fresh_home.rglob("*") if path.is_file() and path not in covered] == []


@pytest.mark.parametrize("name", DAMAGE)
@pytest.mark.parametrize("kind", READ_AT_THE_START)
async def test_no_damaged_store_or_key_changes_a_figure(fresh_home, rig, kind, name):
    rig.replies["measure"] = {"mass_kg": 38843.25, "counts": list(range(2000))}
    async with Swarm(mcp_urls=[rig.url]) as swarm:
        first = await swarm.call("measure", {})
        answer = (await swarm.ask("What is the mass?")).text
    listed = find_runs(RunSearch(), 20).runs
    damage_files(fresh_home, kind, name, random.Random(15))

    if kind == "run-index.db":
        assert find_runs(RunSearch(), 20).runs == listed
    with suppress(AgentMcpError):  # anything else would be a traceback
        async with Swarm(mcp_urls=[rig.url]) as swarm:
            told = (await swarm.ask("What is the mass?")).text
            assert told == answer or " kg" not in told
            with suppress(AgentMcpError):
                stored = swarm.store.get(first.run_id)
                assert stored == first or not stored.intact
            again = await swarm.call("measure", {})
            assert again.exit_status or figures(again) == figures(first)


@pytest.mark.parametrize("content", [b"", b"{}", bytes(43), b"\xff" * 43])
def test_a_damaged_token_or_key_is_never_used(tmp_path, content):
    (path := tmp_path / "token").write_bytes(content)
    with pytest.raises(StorageError, match="token is damaged"):
        saved_secret(path)


def test_a_damaged_table_of_units_is_made_again(tmp_path, monkeypatch):
    def in_a_new_process():
        units._remembered.cache_clear()
        units._definition.cache_clear()
        return units.convert(1000, "nautical_mile", "km")

    monkeypatch.setattr(paths, "downloads", lambda: tmp_path)
    in_a_new_process()
    [memo] = tmp_path.iterdir()
    assert "1852" in memo.read_text()
    memo.write_text(memo.read_text().replace("1852", "1952"))

    assert in_a_new_process() == 1852


@pytest.mark.solver
async def test_an_edit_of_a_returned_file_counts_for_that_file_alone(fresh_home, flyable, tmp_path):
    fly = {"id": "fuel", "tool": "nseg_run_mission", "with": {"range_nmi": 1500}}
    workflow = write_workflow(
        tmp_path, {"id": "masses", "tool": "weights_estimate"}, fly, cpacs_path=flyable
    )
    async with Swarm() as swarm:
        first = await swarm.run_workflow(workflow)
        returned = paths.expanded(first.steps[0].result["cpacs_path"])
        mass = re.compile(r"(<mOEM>\s*<massDescription.*?<mass>)[^<]+", re.DOTALL)
        returned.write_text(edited := mass.sub(r"\g<1>33843", returned.read_text(), count=1))

        again = await swarm.run_workflow(workflow)
        lighter = await swarm.call(fly["tool"], {**fly["with"], "cpacs_path": returned})

    assert (again.exit_status, figures(again)) == (0, figures(first))
    assert returned.read_text() == edited
    assert lighter.steps[0].result["oew_kg"] == 33843


async def test_a_packed_study_is_small_and_its_files_serve(fresh_home, flyable, tmp_path):
    padding = f"<!--{random.Random(0).randbytes(3_000_000).hex()}--></cpacs>"
    flyable.write_text(flyable.read_text().replace("</cpacs>", padding))
    fly, ranges = {"tool": "nseg_run_mission"}, list(range(500, 1400, 100))
    workflow = write_workflow(
        tmp_path,
        {"id": "out", **fly, "for_each": {"range_nmi": ranges}},
        {"id": "back", **fly, "with": {"range_nmi": "${out.range_nmi}", "payload_kg": 0}},
        cpacs_path=flyable,
    )
    async with Swarm() as swarm:
        first = await swarm.run_workflow(workflow)
        stored = sum(path.stat().st_size for path in fresh_home.rglob("*") if path.is_file())
        for path in paths.packed().iterdir():
            path.write_bytes(path.read_bytes()[:-20])
        again = await swarm.run_workflow(workflow)

        steps = {step.id: step for step in again.steps}
        later = await swarm.call(
            fly["tool"], {"range_nmi": 500, "cpacs_path": steps["out[1]"].result["cpacs_path"]}
        )
        async with Client(await build_server(swarm)) as client:
            address = f"agent-mcp://runs/{again.run_id}/steps/out%5B2%5D/cpacs_path"
            [fetched] = await client.read_resource(address)
    unpacked = agent_mcp("runs", "unpack", again.run_id, "out[3]").stdout.strip()

    assert (first.exit_status, len(first.steps), figures(again)) == (0, 18, figures(first))
    assert stored < 2 * flyable.stat().st_size
    assert steps["back[4]"].arguments["cpacs_path"] == steps["out[4]"].result["cpacs_path"]
    assert steps["back[4]"].input_hashes["cpacs_path"][:16] in steps["out[4]"].result["cpacs_path"]
    assert figures(later)[fly["tool"], "block_fuel_kg"] == figures(first)["out[0]", "block_fuel_kg"]
    assert len(fetched.blob) > flyable.stat().st_size
    assert unpacked == steps["out[3]"].result["cpacs_path"]
    assert "800 nmi" in paths.expanded(unpacked).read_text()
    assert packing.is_packed(paths.expanded(steps["out[4]"].result["cpacs_path"]))


@pytest.mark.slow
async def test_2000_missions_of_a_large_aircraft_store_under_100_mb(
    fresh_home, public_data, tmp_path
):
    cruise = {"with": {"mach": 0.78, "altitude_ft": 35000}}
    points = {"range_nmi": [*range(500, 2000, 15)], "payload_kg": [*range(3000, 13000, 500)]}
    workflow = write_workflow(
        tmp_path,
        {"id": "aero", "tool": "su2_run_aero", **cruise},
        {"id": "engine", "tool": "pycycle_run_engine", **cruise},
        {"id": "fuel", "tool": "nseg_run_mission", "for_each": points},
        cpacs_path=public_data / "cpacs" / "D150_AGILE_Hangar_v3.xml",
    )
    async with Swarm() as swarm:
        run = await swarm.run_workflow(workflow)

    sizes_mb = Counter()
    for path in filter(Path.is_file, fresh_home.rglob("*")):
        sizes_mb[path.relative_to(fresh_home).parts[0]] += path.stat().st_size / 1e6
    print({name: round(size, 1) for name, size in sizes_mb.items()})
    assert (run.exit_status, len(run.steps)) == (0, 2002)
    assert sizes_mb.total() < 100


@pytest.mark.parametrize("named", ["for_each", "list", "folder"])
async def test_a_run_is_not_resumed_on_a_changed_file(open_swarm, flyable, tmp_path, named):
    shutil.copy(flyable, other := tmp_path / "other.xml")
    step, inputs = {"id": "fuel", "tool": "nseg_run_mission", "with": {"range_nmi": 900}}, {}
    if named == "for_each":
        step["for_each"] = {"cpacs_path": [flyable, other]}
    elif named == "list":
        step["with"]["cpacs_path"] = [flyable, other]
    else:
        step["with"]["cpacs_path"], inputs = "${inputs.folder}/other.xml", {"folder": tmp_path}
    step["with"] |= {"cd0": 0.02, "k": 0.04}
    swarm = await open_swarm(mcp_urls=["bundled"], require_approval=[step["tool"]])
    waiting = await swarm.run_workflow(write_workflow(tmp_path, step, **inputs))
    other.write_text(other.read_text() + "\n")

    run = await swarm.decide(waiting, approved=True)

    assert (run.exit_status, run.steps) == (2, [])
    assert f"{other} has changed" in run.answer


@pytest.mark.parametrize("damaged", ["artifact", "journal", "order", "record"])
async def test_a_damaged_waiting_run_does_not_go_on(open_swarm, microscope, tmp_path, damaged):
    swarm = await open_swarm()
    steps = ({"id": tool, "tool": tool} for tool in ("acquire_image", "erase_data"))
    waiting = await swarm.run_workflow(write_workflow(tmp_path, *steps))
    if damaged == "artifact":
        next(paths.artifacts().glob("*/*.png")).write_text("another picture")
    else:
        swarm.store.connection.execute(
            {
                "journal": "UPDATE journal SET value = substr(value, 2) WHERE kind = 'step'",
                "order": 'UPDATE runs SET "order" = substr("order", 2)',
                "record": "UPDATE runs SET record = replace(record, 'Workflow', 'Wirkflow')",
            }[damaged]
        )

    try:
        message = (await swarm.decide(waiting, approved=True)).answer
    except StorageError as error:
        message = str(error)

    assert re.search("damaged|changed", message)
    assert microscope.effects("erase_data") == []
    assert (await swarm.runs.cancel(waiting.run_id)).intact is (damaged != "record")


async def test_a_damaged_tool_list_is_made_again(tmp_path, monkeypatch):
    listed = await bundled_tools()
    shutil.copytree(paths.downloads() / "listings", tmp_path / "listings")
    monkeypatch.setattr(paths, "downloads", lambda: tmp_path)
    for path in (tmp_path / "listings").iterdir():
        path.write_text(path.read_text().replace("nautical_mile", "kilometer"))

    assert await bundled_tools() == listed


@pytest.mark.parametrize("text", ["substr(record, 1, 99)", "x'ff00fe'", "'{}'", "''"])
async def test_one_damaged_record_spoils_no_other(open_swarm, text):
    swarm = await open_swarm()
    older, newer = [await swarm.call("compute_wavelength", {"voltage_kv": kv}) for kv in (200, 300)]
    swarm.store.create(Run(run_id="orphan", created_at=datetime.now(UTC)), "{}")
    swarm.store.connection.execute(
        f"UPDATE runs SET record = {text}, owner = '' WHERE run_id != ?", (older.run_id,)
    )

    swarm.resume_interrupted()
    answer = await swarm.ask("What is the wavelength?")

    assert "2.5079 pm" in answer.text
    assert f"changed: run {newer.run_id}" in answer.text
    assert swarm.store.get(older.run_id) == older
    assert ["damaged" in run.request for run in find_runs(RunSearch(), 20).runs] == [
        True,
        True,
        False,
    ]
    with pytest.raises(StorageError, match=f"{newer.run_id} is damaged"):
        swarm.store.get(newer.run_id)


async def test_a_damaged_agent_does_not_keep_the_swarm_from_starting(open_swarm):
    first = await open_swarm()
    for name in ("clerk", "operator"):
        first.roster._saved.add(name, json.dumps({"name": name}))
    first.store.connection.execute("UPDATE agents SET config = '{\"na' WHERE name = 'clerk'")

    agents = (await open_swarm()).roster.agents

    assert ("clerk" in agents, "operator" in agents) == (False, True)


async def test_a_file_that_changes_under_a_study_fails_the_run(run_on_rig, rig, tmp_path):
    (table := tmp_path / "table.csv").write_text("one")
    rig.replies["measure"] = lambda x: {"y": table.write_text("two")}
    step = f"tool: measure, with: {{table: {table}}}"

    _, run = await run_on_rig(f"steps: [{{id: a, {step}}}, {{id: b, {step}, after: [a]}}]")

    assert run.exit_status == 2
    assert f"{table} changed while" in run.answer


async def test_after_a_crash_the_files_that_steps_read_are_checked(open_swarm, tmp_path):
    (table := tmp_path / "table.csv").write_text("one")
    [step] = finished("crashed").steps
    step.arguments, step.input_hashes = {"path": str(table)}, {"path": files.digest_of(table)}
    with closing(RunStore()) as store:
        store.create(Run(run_id="crashed", created_at=datetime.now(UTC)), '{"request": "Read"}')
        store.journal("crashed").record_step(step)
    table.write_text("two")

    run = await (await open_swarm()).resume("crashed")

    assert (run.exit_status, f"{table} has changed" in run.answer) == (2, True)


async def test_a_follow_up_does_not_pass_over_a_damaged_turn(open_swarm, tmp_path):
    (sample := tmp_path / "sample.txt").write_text("one")
    swarm = await open_swarm()
    await swarm.query("Compute the wavelength at 200 kV", files=[sample], thread_id="t")
    swarm.store.connection.execute("UPDATE runs SET record = substr(record, 1, 99)")

    follow_up = await swarm.query("And at 300 kV?", thread_id="t")
    in_full = await swarm.query("Compute the wavelength at 300 kV", thread_id="t")

    assert (follow_up.exit_status, "is damaged" in follow_up.answer) == (1, True)
    assert in_full.exit_status == 0


def readable(runs):
    """Those of the runs that the store gives back; what it gives back is right."""
    found = []
    with suppress(AgentMcpError), closing(RunStore()) as store:
        for run in runs:
            with suppress(AgentMcpError):
                if (stored := store.get(run.run_id)).intact:
                    assert stored == run
                    found.append(run)
        assert {run.run_id for run in found} <= {
            run.run_id for run in find_runs(RunSearch(), 20).runs
        }
    return found


def test_a_zeroed_page_costs_only_its_own_runs(fresh_home):
    with closing(RunStore()) as store:
        runs = [record(store, finished(f"r{n}", text="word " * 400 * (n % 3))) for n in range(9)]
        query = "SELECT rootpage FROM sqlite_schema WHERE name = 'runs'"
        vital = (1, *store.connection.execute(query).fetchone())
    whole, size = (path := fresh_home / "runs.db").read_bytes(), 4096

    for page in range(1, len(whole) // size + 1):
        path.write_bytes(whole[: (page - 1) * size] + bytes(size) + whole[page * size :])
        found = readable(runs)
        assert len(found) >= (0 if page in vital else 6), page

        repair_store()

        assert readable(runs) == found, page
        with closing(RunStore()) as store:
            assert record(store, finished("new")).intact
            assert store.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_a_damaged_store_gets_a_clear_error_and_a_repair(fresh_home):
    RunStore().close()
    (fresh_home / "runs.db").write_text("no database" * 100)

    listed, repaired = agent_mcp("runs", "list"), agent_mcp("runs", "repair")

    assert (listed.returncode, "Traceback" in listed.stderr) == (1, False)
    assert "`agent-mcp runs repair`" in listed.stderr
    assert "runs-damaged-" in repaired.stdout


def test_a_full_disk_gets_a_clear_error_and_loses_no_run(fresh_home):
    with closing(RunStore()) as store:
        kept = record(store, finished("kept"))
        store.connection.execute("PRAGMA max_page_count = 1")

        with pytest.raises(StorageError, match="Free some space") as raised:
            record(store, finished("large", text="word " * 9999))

        assert isinstance(raised.value, sqlite3.OperationalError)
        assert store.get("kept") == kept
