"""CPACS files that release 0.1.0 returned open whole."""

import json
import re

import pytest

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses
from tests.aircraft.test_cases import stretched
from tests.cpacs.samples import design_in, flown_polar
from tests.runs.test_released import holds
from tests.support.released import unpack_released


def entries_in(path):
    found = re.search(r"<\?agent-mcp (.*)\?>", path.read_text(encoding="utf-8"))
    return json.loads(found[1])["entries"] if found else {}


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    unpack_released(folder)
    return [path for path in sorted(folder.rglob("*.xml")) if entries_in(path)]


@pytest.fixture(scope="module")
def fullest(returned):
    return max(returned, key=lambda path: len(entries_in(path)))


def test_every_result_is_read_and_saved_again_with_its_assumptions(returned):
    kinds = set()
    for path in returned:
        document, then = cpacs.load(path), entries_in(path)
        assert document.warnings == []
        assert holds(entries_in(document.save()), then)
        for result_type in (DragPolar, EngineDeck, Masses):
            if entry := then.get(result_type.noun):
                read = document.peek(result_type).model_dump(mode="json")
                assert holds(read, json.loads(entry["result_json"]))
                kinds.add(result_type)
    assert len(kinds) == 3


async def test_a_mission_flies_the_stored_results_as_they_are(fullest):
    document, mission = cpacs.load(fullest), await nseg_run_mission(1000, fullest)
    assert flown_polar(fullest).curves == document.peek(DragPolar).curves
    assert design_in(fullest).deck.lines == document.peek(EngineDeck).lines
    assert mission.oew_kg == document.peek(Masses).oew_kg
    assert mission.warnings == mission.unusable == []


def test_an_edit_of_the_shape_still_outdates_them(fullest, tmp_path):
    document = cpacs.load(stretched(fullest, tmp_path, 1.05))
    assert not any(map(document.has_stored, (DragPolar, EngineDeck, Masses)))
