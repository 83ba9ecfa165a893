import json
import sqlite3
import subprocess
import sys

import pytest
import yaml

from tests.support.lab import write_config
from tests.support.processes import COMMAND, agent_mcp, eventually

STUDY = """\
name: étude
steps:
  - {id: beam, tool: compute_wavelength, for_each: {voltage_kv: [80, 2e2]}}
gates:
  - {name: short, value: beam.wavelength_pm, max: 3}
"""


@pytest.fixture
def config(fresh_home, microscope, tmp_path):
    return ["--yaml", write_config(tmp_path, mcp_urls=[microscope.url])]


def test_help_loads_nothing_heavy():
    program = "import sys, agent_mcp.cli.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not loaded & {"pydantic", "rich", "mcp", "numpy", "langchain_core", "asyncio"}


def test_a_query_is_recorded_exported_replayed_and_read(config, tmp_path, fresh_home):
    asked = agent_mcp("query", "Compute the wavelength at 200 kV", "--json", *config)
    run = json.loads(asked.stdout)
    assert (asked.returncode, run["status"], run["model_calls"]) == (0, "done", 0)
    assert "compute_wavelength(voltage_kv=200)" in asked.stderr
    assert json.loads(agent_mcp("runs", "show", run["run_id"], "--json").stdout) == run
    assert agent_mcp("runs", "report", run["run_id"]).stdout.strip() == run["report_path"]

    assert agent_mcp("runs", "report", "-o", config[1]).returncode == 2
    assert config[1].read_text().startswith("agent:")

    exported = yaml.safe_load(agent_mcp("runs", "export", run["run_id"]).stdout)
    assert exported["steps"][0]["with"] == {"voltage_kv": 200}
    assert "the same figures" in agent_mcp("runs", "replay", run["run_id"], *config).stdout
    assert "2.50" in agent_mcp("ask", "What is the current wavelength?").stdout

    with sqlite3.connect(fresh_home / "runs.db") as records:
        records.execute("UPDATE runs SET record = replace(record, '2.50', '1.50')")
    tampered = agent_mcp("runs", "show", run["run_id"])
    assert (tampered.returncode, "has been changed" in tampered.stderr) == (1, True)


def test_a_failed_gate_exits_3_with_no_model_to_be_had(fresh_home, microscope, tmp_path):
    config = write_config(tmp_path, mcp_urls=[microscope.url], model="absent")
    (study := tmp_path / "mon étude.yaml").write_bytes(STUDY.replace("\n", "\r\n").encode("utf-16"))

    finished = agent_mcp("run", study, "--yaml", config)

    assert finished.returncode == 3, finished.stderr
    assert "done, but 1 of 1 gate(s) failed" in finished.stdout
    assert "\x1b" not in finished.stdout + finished.stderr


def test_a_target_cannot_be_loosened_by_the_workflow(config, tmp_path):
    (study := tmp_path / "study.yaml").write_text(STUDY.replace("max: 3", "max: 9"))
    (targets := tmp_path / "targets.yaml").write_text(
        "gates: [{name: short, value: wavelength_pm, max: 3}]"
    )

    finished = agent_mcp("run", study, "--targets", targets, "--json", *config)

    verdicts = [(gate["max"], gate["passed"]) for gate in json.loads(finished.stdout)["gates"]]
    assert (finished.returncode, verdicts) == (3, [(9, True), (3, False)])
    assert agent_mcp("runs", "replay").returncode == 3


def test_call_keeps_text_as_text(config, microscope):
    assert agent_mcp("call", "move_stage", "x_um=1e1", "tag=007 #b", *config).returncode == 0
    assert microscope.effects() == [{"tool": "move_stage", "x_um": 10, "tag": "007 #b"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["query", "Run the engine", "--cpacs", "absent.xml"], "There is no file absent.xml"),
        (["query", "Run the engine", "--model", "absent"], "absent"),
        (["query", "Run the engine", "--yaml", "absent.yaml"], "absent.yaml cannot be read"),
        (["query", "Run the engine", "--cpacs", "~old.xml"], "There is no file ~old.xml"),
        (["call", "su2_run_areo"], "Did you mean 'su2_run_aero'?"),
        (["query", "Run", "the", "engine"], "in quotes"),
        (["skills", "aoa-swep"], "Did you mean 'aoa-sweep'?"),
        (["serve-tools", "aerro"], "They are: "),
        (["runs", "show", "absent"], "There is no run 'absent'"),
    ],
)
def test_bad_input_is_one_message_and_status_2(ollama, arguments, message):
    refused = agent_mcp(*arguments)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert message in refused.stderr


@pytest.mark.parametrize("arguments", ["runs show absent", "query --no-such-option", "qeury"])
def test_with_json_a_refusal_is_a_document_too(arguments):
    refused = agent_mcp(*arguments.split(), "--json")
    assert (refused.returncode, json.loads(refused.stdout)["status"]) == (2, "failed")


async def test_an_interrupted_run_is_printed_with_what_may_have_happened(config, microscope):
    command = [*COMMAND, "call", "expose", "seconds=600", "--json", "--seeker", "none", *config]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL) as running:
        try:
            await eventually(lambda: microscope.effects("expose"))
        finally:
            running.terminate()
        run = json.load(running.stdout)

    assert (running.returncode, run["status"]) == (130, "cancelled")
    assert "may have taken effect" in run["answer"]


def test_bytecode_is_kept_where_the_installation_has_none(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "nothing compiled"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    assert agent_mcp("--version").returncode == 0
    assert list(tmp_path.glob("**/bytecode/**/agent_mcp/cli/app.*.pyc"))


def test_shell_completion_offers_commands(monkeypatch):
    for name, value in {
        "_AGENT_MCP_COMPLETE": "complete_bash",
        "COMP_WORDS": "agent-mcp ser",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(name, value)
    assert agent_mcp().stdout.split() == ["serve", "serve-tools"]
