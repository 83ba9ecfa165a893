import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from skills_ref import validate

from agent_mcp.declarations import Subject, ToolHints
from agent_mcp.errors import InputError
from agent_mcp.skills import load_skills, usable_skills
from agent_mcp.skills.harness import BUNDLED, import_harness
from agent_mcp.toolbox.saved_listings import listing_file
from agent_mcp.toolbox.spec import ToolSpec

FOCUS = "---\nname: focus\ndescription: Focus the café's microscope.\n---\n\n# Focus\n\nTurn it.\n"


def own_skills(*folders):
    return [skill for skill in load_skills(folders) if BUNDLED not in skill.path.parents]


def write(path: Path, content: str | bytes):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def test_bundled_skills_are_valid_and_have_harnesses():
    skills = {skill.name: skill for skill in load_skills()}
    assert {"adaptive-mesh", "open-ended-mesh", "aoa-sweep"} <= skills.keys()
    for skill in skills.values():
        assert validate(skill.path.parent) == []
        assert skill.spec.is_skill and len(skill.spec.hints.examples) >= 6
        assert {"status", "history", "trail_path"} <= skill.spec.results.keys()
        assert "cpacs_path" in skill.spec.file_parameters


def test_the_saved_list_of_bundled_skills_says_what_their_harnesses_do():
    load_skills()
    for skill in load_skills():
        harness = import_harness(skill.harness_path)
        assert (skill.spec.hints, skill.calls) == (harness.hints, harness.calls)
        assert skill.spec.hints.model_fields_set == harness.hints.model_fields_set
        assert skill.spec.input_schema == harness.arguments.model_json_schema()


def test_a_saved_list_is_left_behind_when_a_source_changes(tmp_path):
    write(tmp_path / "focus" / "SKILL.md", FOCUS)
    before = listing_file("skills", [tmp_path])
    assert listing_file("skills", [tmp_path]) == before
    write(tmp_path / "focus" / "focus.py", "")
    with_harness = listing_file("skills", [tmp_path])
    os.utime(tmp_path / "focus" / "SKILL.md", (0, 0))
    assert len({before, with_harness, listing_file("skills", [tmp_path])}) == 3


@pytest.mark.parametrize(
    "content",
    [
        FOCUS,
        "\ufeff" + FOCUS,
        FOCUS.replace("\n", "\r\n"),
        "\n" + FOCUS.replace("---\n", "--- \n"),
        FOCUS.encode("utf-16"),
        FOCUS.encode("cp1252"),
    ],
)
@pytest.mark.parametrize("file", ["focus/SKILL.md", "focus/skill.md", "SKILL_x.md", "SKILL.md"])
def test_a_skill_reads_the_same_however_it_was_saved(tmp_path, file, content):
    write(tmp_path / file, content)
    (skill,) = own_skills(tmp_path, tmp_path)
    assert (skill.name, skill.description) == ("focus", "Focus the café's microscope.")
    assert skill.instructions == "# Focus\n\nTurn it."
    assert skill.spec is None


def test_a_flat_file_needs_no_front_matter(tmp_path):
    write(tmp_path / "SKILL_BEAM_ALIGN.md", "# Skill\n\nAlign the\nbeam.\n\n---\n\n1. Look.")
    (skill,) = own_skills(tmp_path)
    assert (skill.name, skill.description) == ("beam-align", "Align the beam.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FOCUS + "\0", "line 9: this is not plain text"),
        ("", "no instructions"),
        ("---\nname: focus\nTurn it.", "no closing"),
        ("---\nname: focus\ndescription: a: b\n---\nTurn it.", "line 3"),
        ("---\n- focus\n---\nTurn it.", "must be `name:`"),
        ("---\nname: ../up\n---\nTurn it.", "letters, digits"),
        ("---\nmetadata: {harness: absent.py}\n---\nTurn it.", "absent.py is not a Python file"),
        pytest.param("x" * 1_000_001, "over 1,000,000 bytes", id="huge"),
    ],
)
def test_a_broken_skill_is_named_with_its_cause(tmp_path, content, message):
    write(tmp_path / "focus" / "SKILL.md", content)
    with pytest.raises(InputError, match=message) as raised:
        load_skills([tmp_path])
    assert str(tmp_path / "focus") in str(raised.value)


@given(text=st.text(st.sampled_from("-\n: #a[]{}\"'&*!é"), max_size=40))
def test_any_front_matter_loads_or_is_refused_clearly(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("skills")
    write(folder / "SKILL_any.md", f"---\n{text}\n---\nDo it.")
    try:
        (skill,) = own_skills(folder)
    except InputError as error:
        assert "SKILL_any.md" in str(error)
    else:
        assert skill.instructions.endswith("Do it.")


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        load_skills([tmp_path / "absent"])


def test_a_users_skill_replaces_a_bundled_one_but_not_another_of_theirs(tmp_path):
    write(tmp_path / "SKILL_aoa_sweep.md", "Our own way.")
    (sweep,) = [skill for skill in load_skills([tmp_path]) if skill.name == "aoa-sweep"]
    assert sweep.instructions == "Our own way."
    write(tmp_path / "aoa-sweep" / "SKILL.md", "Another way.")
    with pytest.raises(InputError, match="both 'aoa-sweep'"):
        load_skills([tmp_path])


def test_a_skill_is_usable_only_where_its_tools_are_and_inherits_from_them():
    subject = Subject(parameter="cpacs_path", noun="aircraft")
    hints = ToolHints(pure=True, carries=["cpacs_path"], subject=subject)
    tools = {"su2_run_aero": ToolSpec("su2_run_aero", "", {}, hints=hints)}
    assert usable_skills(load_skills(), {}) == []
    (sweep,) = usable_skills(load_skills(), tools)
    inherited = sweep.spec.hints
    assert (inherited.pure, inherited.carries, inherited.subject) == (True, ["cpacs_path"], subject)

    tools["su2_estimate_size"] = ToolSpec("su2_estimate_size", "", {})
    usable = {skill.name: skill.spec.hints.pure for skill in usable_skills(load_skills(), tools)}
    assert usable == {"adaptive-mesh": False, "aoa-sweep": True, "open-ended-mesh": False}
