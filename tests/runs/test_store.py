import os
import sqlite3
from datetime import UTC, datetime, timedelta
from threading import get_ident

import pytest

from agent_mcp.disk import files, packing
from agent_mcp.errors import InputError, SetupError
from agent_mcp.runs import database
from agent_mcp.runs.comparison import differences
from agent_mcp.runs.pruning import prune
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.search import RunSearch, find_runs
from agent_mcp.runs.store import RunStore

NOW = datetime.now(UTC)


@pytest.fixture
def store(fresh_home):
    store = RunStore()
    yield store
    store.close()


def finished(run_id, created_at=NOW, **result):
    step = StepRecord(id="a", agent="planner", tool="t", arguments={}, result=result)
    return Run(run_id=run_id, status="done", created_at=created_at, steps=[step])


def record(store, run):
    store.create(run, "{}")
    return store.save(run)


def test_a_changed_record_is_evident(store):
    record(store, finished("one", fuel=9999))
    assert store.get("one").intact

    store.connection.execute("UPDATE runs SET record = replace(record, '9999', '8888')")

    assert store.get("one").intact is False


def test_records_and_key_are_private(store, fresh_home):
    assert {(fresh_home / name).stat().st_mode & 0o777 for name in ("runs.db", "seal.key")} == {
        0o600
    }


def test_a_migration_keeps_the_runs_and_a_newer_format_is_refused(store, fresh_home):
    record(store, finished("one"))
    newer = [*database.MIGRATIONS, "ALTER TABLE runs ADD COLUMN note TEXT"]

    migrated = database.connect(fresh_home / "runs.db", newer)

    assert migrated.execute("SELECT run_id, note FROM runs").fetchall() == [("one", None)]
    with pytest.raises(SetupError, match="Upgrade agent-mcp"):
        RunStore()


def test_a_failed_migration_changes_nothing(store, fresh_home):
    broken = [*database.MIGRATIONS, "DROP TABLE runs; DROP TABLE absent"]
    with pytest.raises(SetupError):
        database.connect(fresh_home / "runs.db", broken)
    assert sqlite3.connect(fresh_home / "runs.db").execute(
        "SELECT count(*) FROM runs"
    ).fetchone() == (0,)


def test_pruning_spares_what_newer_runs_use(store):
    long_ago = NOW - timedelta(days=90)
    shared, lone = files.keep_bytes(b"shared", "a.xml"), files.keep_bytes(b"lone", "b.xml")
    for artifact in (shared, lone):
        os.utime(artifact.parent, (long_ago.timestamp(),) * 2)
    record(store, finished("old", long_ago, a=str(shared), b=str(lone)))
    record(store, finished("new", a=files.handle_of(shared)))

    assert prune(store, NOW - timedelta(days=30)) == 1
    assert [run.run_id for run in find_runs(RunSearch(), 20).runs] == ["new"]
    assert (shared.exists(), lone.exists()) == (True, False)


def test_pruning_spares_a_file_that_was_sent_again_or_edited(store):
    long_ago = NOW - timedelta(days=90)
    sent, edited, unused = (files.keep_bytes(text, "a.xml") for text in (b"1", b"2", b"3"))
    for artifact in (sent, edited, unused):
        os.utime(artifact.parent, (long_ago.timestamp(),) * 2)
    files.keep_bytes(b"1", "a.xml")
    edited.write_text("my work")

    prune(store, NOW - timedelta(days=30))

    assert (sent.read_text(), edited.read_text(), unused.parent.exists()) == ("1", "my work", False)


def test_pruning_spares_the_base_of_a_pack_that_is_in_use(store, fresh_home):
    with packing.in_study(10**6):
        first, second, other = (
            packing.keep_version(text * 50, name)
            for text, name in ((b"one", "a.xml"), (b"two", "a.xml"), (b"six", "b.xml"))
        )
    record(store, finished("new", NOW + timedelta(days=2), a=str(second)))

    prune(store, NOW + timedelta(days=1))

    assert packing.unpack(second).read_bytes() == b"two" * 50
    assert not any(map(packing.has_pack, (first, other)))
    assert len(list((fresh_home / "packed").iterdir())) == 2


def test_a_replay_shows_figures_that_differ_and_not_paths():
    before = finished("one", cl=0.5, cd=0.03, mesh_path="/a")
    after = finished("two", cl=0.5, cd=0.031, mesh_path="/b")
    assert [(change.what, change.after) for change in differences(before, after)] == [
        ("a.cd", 0.031)
    ]


def test_a_finished_run_cannot_be_claimed(store):
    record(store, finished("one"))
    assert (store.owners.claim("one"), store.get("one").status) == (False, "done")


def test_the_end_of_an_id_names_a_run_unless_two_share_it(store):
    for run_id in ("a-0123abcd", "a-ffffffff", "b-ffffffff"):
        record(store, finished(run_id))

    assert store.get("0123abcd").run_id == "a-0123abcd"
    with pytest.raises(InputError, match="no run"):
        store.get("ffffffff")


async def test_a_large_record_is_plain_json_and_reads_back_off_the_loop(store, monkeypatch):
    run = finished("large", text="a line,\n" * 300)
    run.steps = [run.steps[0].model_copy(update={"id": f"s[{n}]"}) for n in range(2000)]
    saved, threads, read = record(store, run), set(), Run.from_json
    monkeypatch.setattr(Run, "from_json", lambda text: threads.add(get_ident()) or read(text))

    assert await store.get_without_blocking("last") == saved
    assert threads and get_ident() not in threads
    [(stored,)] = store.connection.execute("SELECT record FROM runs")
    assert Run.model_validate_json(stored).steps == run.steps
