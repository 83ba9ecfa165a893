import pytest

from tests.support.lab import MODEL, served_swarm
from tests.support.scripted_ollama import ScriptedOllama


@pytest.fixture(scope="package")
def shared_lab(shared_microscope, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    served = served_swarm(
        folder, model=MODEL, mcp_urls=[shared_microscope.url], limits={"max_request_mb": 1}
    )
    with ScriptedOllama() as served.ollama:
        served.environment = {"OLLAMA_HOST": served.ollama.url, "AGENT_MCP_HOME": folder}
        with served:
            served.base = served.url.removesuffix("/mcp")
            yield served


@pytest.fixture
def lab(shared_lab, microscope):
    """The default agents with a scripted model, served in front of the microscope."""
    shared_lab.ollama.requests.clear()
    return shared_lab
