from agent_mcp.errors import SetupError
from agent_mcp.models import embeddings
from agent_mcp.swarm.tool_search import search_tools
from agent_mcp.toolbox.spec import ToolSpec


def names(tools):
    return [tool.name for tool in tools]


async def test_finds_a_tool_by_meaning(microscope_tools):
    assert names(await search_tools("snap a photograph", microscope_tools, 1)) == ["acquire_image"]


async def test_words_alone_find_one_tool_in_a_thousand(microscope_tools, monkeypatch):
    monkeypatch.delattr(embeddings, "embed_and_keep")
    crowd = [ToolSpec(f"read_sensor_{n}", f"Read sensor {n} of the rack.", {}) for n in range(1000)]
    assert (
        names(await search_tools("read the column pressure", [*crowd, *microscope_tools], 5))[0]
        == "read_vacuum"
    )


async def test_without_the_embedder_it_goes_by_words(microscope_tools, monkeypatch):
    def unavailable(_texts):
        raise SetupError("no network")

    monkeypatch.setattr(embeddings, "embed_and_keep", unavailable)
    assert names(await search_tools("gently nudge and tilt", microscope_tools[1:], 1)) == [
        "tilt_stage"
    ]


def test_kept_vectors_need_no_model(monkeypatch):
    first = embeddings.embed_and_keep(["Capture an image."])
    monkeypatch.delattr(embeddings, "embed")
    assert (embeddings.embed_and_keep(["Capture an image."]) == first).all()
