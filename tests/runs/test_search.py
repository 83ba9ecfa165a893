"""The index always tells what the store holds, whatever has happened to either."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.runs.index import words_in
from agent_mcp.runs.pruning import prune, remove_records
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.search import NO_FILE, RunSearch, find_runs
from agent_mcp.runs.store import RunStore
from tests.runs.test_damage import DAMAGE
from tests.support.processes import agent_mcp

START = datetime(2026, 5, 1, tzinfo=UTC)


@pytest.fixture
def store(fresh_home):
    with closing(RunStore()) as store:
        yield store


def record(store, number, request="", status="done", **fields):
    created_at = START + timedelta(days=number)
    run = Run(run_id=f"r{number}", request=request, created_at=created_at, **fields)
    store.create(run, "{}")
    return run if status == "running" else store.save(run.model_copy(update={"status": status}))


def found(text="", **asked):
    return [run.run_id for run in find_runs(RunSearch(text=text, **asked), 1000).runs]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("1,500nmi", ["r0"]),
        ("150", ["r1"]),
        ("range_nmi=1500", ["r0"]),
        ("0.78", ["r0"]),
        ("FUE  blo", ["r0"]),
        ('"block fuel"', ["r0"]),
        ('"fuel block"', []),
        ("d150_simple.xml", ["r1"]),
        ("flügel", ["r1"]),
        ("燃油", ["r2"]),
        ("%' OR 1=1 --", []),
    ],
)
def test_text_is_found_as_people_type_it(store, text, runs):
    step = StepRecord(id="a", agent="", tool="fly", arguments={"range_nmi": 1500.0})
    record(store, 0, "Block fuel at M0.78", steps=[step])
    given = {"input_files": {"f": "/a/D150_simple.xml"}, "input_hashes": {"f": "0"}}
    record(store, 1, "FLU\u0308GEL for 150 seats", **given)
    record(store, 2, "估算轮挡燃油量")
    assert found(text) == runs
    assert found(subject=NO_FILE) == ["r2", "r0"]


@given(st.text())
def test_a_text_is_found_by_itself(text):
    assert words_in(text) in words_in(f"before {text} after")


@pytest.mark.parametrize("seed", range(19, 23))
def test_the_list_follows_any_sequence_of_changes(store, fresh_home, seed):
    chance, runs = random.Random(seed), {}
    for number in range(150):
        unfinished = [run for run in runs.values() if not run.is_final]
        match chance.choice(["add"] * 5 + ["move on"] * 4 + ["prune"]):
            case "move on" if unfinished:
                run = chance.choice(unfinished)
                status = chance.choice(["done", "failed", "cancelled", "running"])
                runs[run.run_id] = run = run.model_copy(update={"status": status, "intact": None})
                store.owners.claim(run.run_id) if status == "running" else store.save(run)
            case "prune":
                for run_id in remove_records(
                    store, START + timedelta(number - chance.randrange(9))
                ):
                    del runs[run_id]
            case _:
                status = chance.choice(["done", "done", "cancelled", "needs_approval", "running"])
                runs[f"r{number}"] = record(store, number, status=status)
        if chance.random() < 0.5:
            state = chance.choice(["done", "cancelled", "running"])
            newest_first = list(reversed(runs.values()))
            few = chance.randint(1, 4)
            latest = find_runs(RunSearch(), few)
            assert [run.run_id for run in latest.runs] == [run.run_id for run in newest_first[:few]]
            assert latest.total == len(runs)
            if chance.random() < 0.5:
                (fresh_home / "run-index.db").unlink()
                find_runs(RunSearch(), few)
                continue
            assert found(state=state) == [run.run_id for run in newest_first if run.status == state]
            assert found() == [run.run_id for run in newest_first]


def test_a_new_run_in_the_place_of_a_pruned_one_is_listed_as_itself(store):
    record(store, 0, "first")
    assert found("first") == ["r0"]
    remove_records(store, START + timedelta(1))
    record(store, 1, "second")
    assert (found("first"), found("second")) == ([], ["r1"])


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_index_is_made_again(store, fresh_home, name):
    for number in range(30):
        record(store, number, f"batch {number}")
    listed, index = find_runs(RunSearch(text="batch"), 50), fresh_home / "run-index.db"

    index.write_bytes(DAMAGE[name](index.read_bytes(), random.Random(19)))

    assert (
        find_runs(RunSearch(text="batch"), 50) == find_runs(RunSearch(text="batch"), 50) == listed
    )


def test_the_index_is_private_and_keeps_no_running_or_pruned_run(store, fresh_home):
    record(store, 0, "unannounced")
    record(store, 1, "log in with hunter", status="running")
    assert found("unannounced") + found("hunter") == ["r0", "r1"]

    prune(store, START + timedelta(1))

    index = fresh_home / "run-index.db"
    assert b"unannounced" not in index.read_bytes() and b"hunter" not in index.read_bytes()
    assert index.stat().st_mode & 0o777 == 0o600


def test_a_page_reads_only_its_own_records_and_a_search_reads_each_once(store, monkeypatch):
    for number in range(300):
        record(store, number, f"batch {number}")
    read, get = [], RunStore.get
    monkeypatch.setattr(RunStore, "get", lambda *a, **k: read.append(a[1]) or get(*a, **k))

    page = find_runs(RunSearch(), 10)
    assert (page.total, len(read)) == (300, 10)
    assert find_runs(RunSearch(text="batch 3"), 10, patience_s=0).unread == 290
    assert found("batch 3") == ["r3"] and found("batch 4") == ["r4"]
    assert len(read) == 300


def test_the_command_searches_and_names_a_bad_option(store):
    record(store, 0, "bisque")
    record(store, 1, "glaze", status="needs_input", answer="Which cone?")

    listed = agent_mcp("runs", "list", "--search", "cone", "--since", "2026-05-02", "--json")
    refused = agent_mcp("runs", "list", "--status", "finished")

    [run] = json.loads(listed.stdout)
    assert (run["run_id"], run["status"], run["outcome"]) == ("r1", "needs_input", "Which cone?")
    assert refused.returncode == 2 and "--status: Input should be 'running'" in refused.stderr


def test_a_huge_argument_makes_a_short_row(store):
    arguments = {
        "gain_db": list(range(200_000)),
        "note": "word " * 10**5,
        "map": {"a": [[1]] * 999},
    }
    record(store, 0, steps=[StepRecord(id="a", agent="", tool="t", arguments=arguments)])
    [run] = find_runs(RunSearch(text="gain 11"), 1).runs
    assert "0; 1; 2" in run.arguments and len(run.arguments) <= 300


def test_many_may_search_at_once(store):
    for number in range(200):
        record(store, number, f"batch {number}")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(found, map(str, range(16)))) == [[f"r{n}"] for n in range(16)]
