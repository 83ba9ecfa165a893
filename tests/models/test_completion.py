import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.errors import InputError
from agent_mcp.models import complete
from agent_mcp.models.completion import read_messages
from tests.models.examples import ANY_JSON, MOVE
from tests.support.scripted_ollama import GEMMA_3, GEMMA_4, Reply, call, prompt_of

USER = {"role": "user", "content": "Move"}


async def test_a_text_reply_has_no_tool_calls_key(scripted_model):
    reply = await complete(await scripted_model(["Hi"]), {"messages": [USER]})
    assert reply == {"message": {"role": "assistant", "content": "Hi"}}


@pytest.mark.parametrize("capabilities", [GEMMA_4, GEMMA_3])
async def test_a_call_goes_out_and_its_result_comes_back(ollama, scripted_model, capabilities):
    model = await scripted_model([call("move_stage", to={"x_um": 5}), "Moved"], capabilities)
    message = (await complete(model, {"messages": [USER], "tools": [MOVE]}))["message"]
    call_id = message["tool_calls"][0]["id"]
    function = {"name": "move_stage", "arguments": json.dumps({"to": {"x_um": 5}})}
    assert message == {
        "role": "assistant",
        "content": "",
        "tool_calls": [{"id": call_id, "type": "function", "function": function}],
    }
    result = {"role": "tool", "tool_call_id": call_id, "content": "now at 5"}
    history = [USER, {**message, "content": None}, result]
    assert (await complete(model, {"messages": history, "tools": [MOVE]}))["message"][
        "content"
    ] == "Moved"
    assert "now at 5" in prompt_of(ollama.requests[1])


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        ([], "JSON object"),
        ({"messages": []}, "at least one"),
        ({"messages": [USER, {"content": "x"}]}, "messages[1] lacks 'role'"),
        ({"messages": [{"role": "wizard"}]}, "not 'wizard'"),
        (
            {
                "messages": [
                    {"role": "user", "content": [{"type": "image_url", "image_url": "a.png"}]}
                ]
            },
            "data: URL",
        ),
        ({"messages": [USER], "tools": [{"function": {}}]}, "tools[0]"),
        ({"messages": [USER]}, "no such luck"),
    ],
)
async def test_a_failure_is_an_error_object(scripted_model, request_, complaint):
    model = await scripted_model([Reply(status=400, error="no such luck")])
    reply = await complete(model, request_)
    assert list(reply) == ["error"]
    assert complaint in reply["error"]["message"]


async def test_without_a_model_it_says_how_to_get_one():
    assert "needs a chat model" in (await complete(None, {"messages": [USER]}))["error"]["message"]


@given(st.sampled_from(["user", "assistant", "tool"]), ANY_JSON, ANY_JSON)
def test_any_message_is_read_or_named(role, content, other):
    message = {"role": role, "content": content, "tool_calls": other, "tool_call_id": other}
    try:
        assert len(read_messages([message])) == 1
    except InputError as error:
        assert str(error).startswith("messages[0]")
