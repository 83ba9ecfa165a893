"""Sentences as models write them, true and false, against fixed records."""

from functools import cache

import pytest

from agent_mcp.swarm.answers.receipts.checking import Checker
from tests.answers import records
from tests.answers.replies import BATCHES, RECORDED, replies
from tests.answers.sentences import FALSE, TRUE

# CL 0.5176, CD 0.03079, L/D 16.81, 1.381°, TSFC 0.5973, 23,860 N; reserve 2,311, take-off 66,624.
RUNS = {
    "main": records.main_job(fuel=8412.3, limit=9000),
    "over": records.main_job(fuel=9412.3, limit=9000),
    "ungated": records.main_job(fuel=8412.3),
    # 3,196 3,464 3,723 / 5,497 5,979 6,447 / 7,843 8,496 9,175 kg.
    "study": records.study(limit=8500),
    "instrument": records.instrument(),
    "two tools": records.run_of(
        records.mission(), records.mission("other", 8105.9, "aviary_run_mission"), request="Compare"
    ),
    "failed": records.run_of(
        records.main_job().steps[1],
        records.step(
            "aero",
            "su2_run_aero",
            {"mach": 0.78},
            error="Diverged after 212 iterations",
            labels=records.AERO,
        ),
    ),
    "undeclared": records.run_of(
        records.step(
            "1", "solve", {}, {"cl": 0.5176, "cd": 0.03079, "fuel_kg": 8412.3, "temp_c": 21.5}
        )
    ),
    "stats": records.run_of(
        records.step(
            "1",
            "image_statistics",
            {},
            {"mean": 132.4, "max": 255, "min": 3, "std": 18.2, "width": 512, "height": 256},
        ),
        records.step(
            "2", "get_beam", {}, {"current_pa": 48.2, "voltage_kv": 200, "defocus_nm": -35.5}
        ),
        records.step("3", "add", {"a": 17, "b": 25}, {"result": 42}),
        request="Take an image at 200 kV and add 17 and 25",
    ),
    "sweep": records.sweep(),
    "lab": records.lab(),
}


@cache
def checker(run_name):
    return Checker(records.history() if run_name == "history" else [(RUNS | RECORDED)[run_name]])


def faults(run_name, text):
    return [fault.complaint for fault in checker(run_name).check(text).faults]


def cases(table):
    return [(name, text) for name, texts in table.items() for text in texts]


@pytest.mark.parametrize(("run_name", "text"), cases(TRUE))
def test_a_true_statement_stands(run_name, text):
    assert faults(run_name, text) == []


@pytest.mark.parametrize(("run_name", "text"), cases(FALSE))
def test_a_false_statement_is_caught(run_name, text):
    assert faults(run_name, text)


def is_caught(run_name, truth, lie):
    """The lie itself must be at fault, whatever is held against the true answer."""
    place = next(
        (i for i, (a, b) in enumerate(zip(truth, lie, strict=False)) if a != b), len(truth)
    )
    before, after = (checker(run_name).check(text).faults for text in (truth, lie))
    return len(after) > len(before) or any(each.start <= place <= each.end for each in after)


@pytest.mark.parametrize(
    ("batch", "most_rewritten", "most_missed"),
    [
        ("markdown", 9, 3),
        ("prose", 9, 3),
        ("reports", 9, 9),
        ("chat", 6, 6),
        ("summaries", 2, 3),
        ("replies", 4, 2),
    ],
)
def test_answers_in_a_chat_models_style(batch, most_rewritten, most_missed):
    written = list(replies(BATCHES / f"{batch}.txt"))
    rewritten = [truth for name, truth, _ in written if faults(name, truth)]
    missed = [
        lie for name, truth, lies in written for lie in lies if not is_caught(name, truth, lie)
    ]
    assert len(rewritten) <= most_rewritten, rewritten
    assert len(missed) <= most_missed, missed
