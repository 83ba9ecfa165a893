"""Format 1 kept a run's state in LangGraph's checkpoint: as text in 0.1.0, and later encrypted."""

import json
import sqlite3
from contextlib import closing

import pytest

from agent_mcp.errors import StorageError
from agent_mcp.runs import database
from agent_mcp.runs.cipher import Cipher, seal_key
from agent_mcp.runs.repair import repair_store
from agent_mcp.runs.store import RunStore
from agent_mcp.swarm.session import saved_state
from tests.support.released import unpack_released

PAGE_BYTES = 4096


@pytest.fixture
def old_store(tmp_path, fresh_home):
    unpack_released(tmp_path)
    with closing(sqlite3.connect(fresh_home / "runs.db", isolation_level=None)) as connection:
        yield connection


def checkpoint_in(old_store):
    query = "SELECT run_id, value FROM journal WHERE kind = 'checkpoint'"
    [(run_id, text)] = old_store.execute(query)
    return run_id, text


def replace_checkpoint(old_store, value):
    old_store.execute("UPDATE journal SET value = ? WHERE kind = 'checkpoint'", (value,))


@pytest.mark.parametrize("encrypted", [False, True])
def test_the_state_moves_to_its_own_row(old_store, encrypted):
    run_id, text = checkpoint_in(old_store)
    then = json.loads(text)["checkpoint"]["channel_values"]
    if encrypted:
        replace_checkpoint(old_store, Cipher(seal_key()).encrypt(text))

    with closing(RunStore()) as store:
        now = saved_state(store.journal(run_id))

    assert now.next_node == then["next_node"] == "planner"
    assert now.ledger.transcript == json.loads(then["ledger"])["transcript"] != []
    query = "SELECT kind, typeof(value) FROM journal WHERE kind IN ('checkpoint', 'state')"
    assert old_store.execute(query).fetchall() == [("state", "blob")]


def test_a_damaged_checkpoint_costs_only_its_own_run(old_store):
    run_id, text = checkpoint_in(old_store)
    replace_checkpoint(old_store, Cipher(seal_key()).encrypt(text)[:-1])
    query = "SELECT run_id FROM runs WHERE status = 'needs_approval' AND run_id != ?"
    others = [other for (other,) in old_store.execute(query, (run_id,))]

    with closing(RunStore()) as store:
        assert others and all(map(store.order_of, others))
        with pytest.raises(StorageError, match="damaged"):
            store.order_of(run_id)


def test_a_damaged_file_of_format_1_is_read_repaired_and_then_migrated(old_store, fresh_home):
    run_id, _ = checkpoint_in(old_store)
    query = "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_journal_1'"
    [(page,)] = old_store.execute(query)
    old_store.close()
    with (fresh_home / "runs.db").open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))

    with closing(RunStore()) as store:
        assert store.get(run_id).intact
    assert repair_store().kept == 7

    with closing(RunStore()) as store:
        assert saved_state(store.journal(run_id)).next_node == "planner"
        [(version,)] = store.connection.execute("PRAGMA user_version")
    assert version == len(database.MIGRATIONS)
