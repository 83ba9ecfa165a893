import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent_mcp.cli.pipeline import app
from agent_mcp.errors import InputError

BOX = '{"height": 10, "least_volume": 200}'


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_run_reads_files_as_windows_saves_them(example, tmp_path, encoding):
    code, inputs = tmp_path / "boîte ouverte.py", tmp_path / "inputs.json"
    code.write_text(f"# Boîte\n{example('open_box')}", encoding=encoding, newline="\r\n")
    inputs.write_text(BOX, encoding="utf-8-sig")
    result = invoke("run", "--file", code, "--inputs", f"@{inputs}")
    assert result.exit_code == 0
    assert "width\t4.47214" in result.stdout
    assert "volume >= 200 holds, at its bound." in result.stdout


@pytest.mark.parametrize(
    ("code", "status", "exit_code"),
    [("import os", "validation_failed", 2), ("while True: pass", "timeout", 1)],
)
def test_exit_status(tmp_path, code, status, exit_code):
    (tmp_path / "p.py").write_text(code)
    result = invoke("run", "--file", tmp_path / "p.py", "--timeout", 0.1, "--json")
    assert (json.loads(result.stdout)["status"], result.exit_code) == (status, exit_code)


@pytest.mark.parametrize(
    ("encoding", "inputs", "words"),
    [
        ("utf-16-le", "{}", "line 1: this is not plain text"),
        ("utf-8", "{height: 10}", "line 1 column 2"),
        ("utf-8", '{"a": 1, "a": 2}', "twice"),
        ("utf-8", "@absent.json", "cannot be read"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, encoding, inputs, words):
    (tmp_path / "p.py").write_text("x = 1", encoding=encoding)
    with pytest.raises(InputError, match=words):
        invoke("run", "--file", tmp_path / "p.py", "--inputs", inputs)


def test_author_saves_the_code_that_worked(example, ollama, tmp_path):
    ollama.script = ["import os", f"```python\n{example('open_box')}```"]
    saved = tmp_path / "box.py"
    result = invoke(
        "author", "An open box", "--inputs", BOX, "--model", "auto", "-o", saved, "--json"
    )
    assert json.loads(result.stdout)["outputs"]["depth"] == pytest.approx(4.472, abs=1e-3)
    assert saved.read_text() == example("open_box")


def test_author_without_a_model_says_how_to_get_one():
    with pytest.raises(InputError, match="agent-mcp setup"):
        invoke("author", "An open box")


def test_the_manual_shows_what_really_happens(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "pipelines.md").read_text(encoding="utf-8")
    box, usage = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    command, shown = re.search(r"\$ agent-mcp pipeline (.*?)\n(.*?)```", page, re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    Path("box.py").write_text(box)
    assert invoke(*shlex.split(command)).stdout.split() == shown.split()
    exec(usage, {})
