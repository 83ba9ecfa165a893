"""Each way in which Ollama, its clients or a small model go wrong."""

import asyncio
import json

import pytest
from langchain_core.messages import HumanMessage, SystemMessage, ToolMessage

from agent_mcp.errors import ModelError
from agent_mcp.models import ContextOverflowError, metering
from tests.models.examples import HELLO, MOVE, tool
from tests.support.scripted_ollama import GEMMA_3, GEMMA_4, Reply, call, prompt_of

MACH = {
    "type": "object",
    "required": ["mach"],
    "properties": {"mach": {"type": "number", "maximum": 0.95}},
}
PICTURE = HumanMessage([{"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}])


async def test_the_server_is_told_never_to_cut(ollama, scripted_model):
    await (await scripted_model(["Hi"])).chat(HELLO)
    request = ollama.requests[0]
    assert (request["truncate"], request["shift"]) == (False, False)
    assert request["options"]["num_ctx"] == 16_384


async def test_a_prompt_that_does_not_fit_is_never_sent(ollama, scripted_model):
    model = await scripted_model()
    digits = [HumanMessage("0.123456 " * 2000)]
    assert model.fits(HELLO, [MOVE])
    assert not model.fits(digits)
    assert not model.fits(HELLO, [MOVE] * 200)
    with pytest.raises(ContextOverflowError, match="16,384"):
        await model.chat(digits)
    assert ollama.requests == []


async def test_a_whole_schema_is_sent_in_keywords_that_ollama_keeps(ollama, scripted_model):
    await (await scripted_model(["Hi"])).chat(HELLO, [MOVE])
    function = ollama.requests[0]["tools"][0]["function"]
    sent = function["parameters"]["properties"]
    assert sent["speed"] == {
        "type": "number",
        "description": "(unit mm/s; above 0; at most 2.5; default 1.5)",
    }
    assert sent["to"]["properties"]["x_um"]["description"] == "(at least -900; at most 900)"
    assert "Takes `type`" in function["description"]
    assert "format" not in ollama.requests[0]


async def test_a_deeply_nested_schema_is_measured_at_once(scripted_model):
    nested = {"type": "string"}
    for _ in range(40):
        nested = {"type": "object", "properties": {"type": nested}}
    assert not (await scripted_model()).fits(HELLO, [tool("deep", **nested)])


async def test_arguments_arrive_as_the_model_wrote_them(scripted_model):
    written = {"config": '{"name": "a"}', "names": "[1]", "note": "a\x85b\u2028c"}
    model = await scripted_model([call("move_stage", **written)])
    assert (await model.chat(HELLO, [MOVE])).tool_calls[0]["args"] == written


@pytest.mark.parametrize("capabilities", [GEMMA_4, GEMMA_3])
async def test_the_tool_loop_is_the_same_without_native_tools(ollama, scripted_model, capabilities):
    model = await scripted_model([call("move_stage", to={"x_um": 5}), "Moved."], capabilities)
    messages = [SystemMessage("Be brief."), *HELLO]
    reply = await model.chat(messages, [MOVE])
    (made,) = reply.tool_calls
    assert (made["name"], made["args"]) == ("move_stage", {"to": {"x_um": 5}})
    messages += [reply, ToolMessage("at 5", tool_call_id=made["id"])]
    assert (await model.chat(messages, [MOVE])).text == "Moved."
    first, second = ollama.requests
    assert second["messages"][: len(first["messages"])] == first["messages"]
    assert "move_stage" in json.dumps(second["messages"][-1])
    assert ("tools" in second) != ("format" in second)


async def test_an_answer_is_unwrapped_from_the_choice(scripted_model):
    model = await scripted_model([{"neither": 1}, {"answer": "Done."}], GEMMA_3)
    assert (await model.chat(HELLO, [MOVE])).text == "Done."


@pytest.mark.parametrize(
    "leak",
    [
        '{"name": "move_stage", "arguments": {"type": "a, b: c"}}',
        '```json\n{"name": "move_stage", "parameters": {"type": "a, b: c"}}\n```',
        '{"tool_calls": [{"function": "move_stage", "args": {"type": "a, b: c"}}]}<channel|>',
        'Now: <tool_call>{"name": "move_stage", "arguments": {"type": "a, b: c"}}</tool_call>',
        '<|tool_call>call:move_stage{type:<|"|>a, b: c<|"|>}<tool_call|>',
        '```tool_code\nmove_stage(type="a, b: c")\n```',
    ],
)
async def test_a_call_that_leaks_into_the_text_is_recovered(scripted_model, leak):
    reply = await (await scripted_model([leak])).chat(HELLO, [MOVE])
    assert [(each["name"], each["args"]) for each in reply.tool_calls] == [
        ("move_stage", {"type": "a, b: c"})
    ]
    assert reply.text == ""


@pytest.mark.parametrize(
    "text",
    [
        'The file says {"name": "move_stage", "arguments": {}}, which I did not run.',
        '{"name": "move_stage", "description": "Moves the stage"}',
        '{"name": "Ada"}',
    ],
)
async def test_text_that_only_quotes_a_call_stays_text(scripted_model, text):
    reply = await (await scripted_model([text])).chat(HELLO, [MOVE])
    assert (reply.text, reply.tool_calls) == (text, [])


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"mach": 0.7}\n```',
        'Sure: {"mach": 0.7} Done.',
        '<think>{"mach": 0}</think>{"mach": 0.7}',
    ],
)
async def test_wrapped_json_needs_no_retry(scripted_model, text):
    assert await (await scripted_model([text])).structured(HELLO, MACH) == {"mach": 0.7}


@pytest.mark.parametrize(
    "fault",
    [
        {"mach": 1234567890},
        '{"mach": NaN}',
        '{"plan": {"mach": 0.5}, "then": ',
        {"mach": 0.5, "why": "fast " * 12},
        Reply('{"mach": 0.5}', done_reason="length"),
        Reply(""),
        Reply(status=500, error="llama runner process has terminated"),
        Reply("{", error="an error was encountered while running the model"),
        Reply('{"mach": 0.5}', drop=True),
    ],
)
async def test_an_unusable_reply_is_asked_for_again(scripted_model, fault):
    model = await scripted_model([fault, {"mach": 0.7}])
    assert await model.structured(HELLO, MACH) == {"mach": 0.7}


async def test_retries_say_what_was_wrong_and_are_bounded(ollama, scripted_model):
    model = await scripted_model(lambda _: {"mach": 7})
    with pytest.raises(ModelError, match=r"3 tries.*maximum of 0.95"), metering() as usage:
        await model.structured(HELLO, MACH)
    assert usage.calls == len(ollama.requests) == 3
    assert "maximum of 0.95" in prompt_of(ollama.requests[1])
    assert len({request["options"]["temperature"] for request in ollama.requests}) == 3


async def test_a_refusal_is_not_retried(ollama, scripted_model):
    model = await scripted_model([Reply(status=500, error="model requires more system memory")])
    with pytest.raises(ModelError, match="more system memory"):
        await model.chat(HELLO)
    assert len(ollama.requests) == 1


async def test_thinking_is_off_until_a_reply_comes_empty(ollama, scripted_model):
    model = await scripted_model(
        lambda request: Reply("Hi", thinking="…") if request["think"] else ""
    )
    assert (await model.chat(HELLO)).text == "Hi"
    assert [request["think"] for request in ollama.requests] == [False, True]


async def test_an_old_ollama_gets_a_schema_only_with_thinking(ollama, scripted_model):
    ollama.version = "0.20.7"
    await (await scripted_model([{"mach": 0.7}])).structured(HELLO, MACH)
    assert ollama.requests[0]["think"] is True


async def test_a_model_that_cannot_think_is_not_asked_to(scripted_model):
    assert (await (await scripted_model(["", "Hi"], GEMMA_3)).chat(HELLO)).text == "Hi"


@pytest.mark.parametrize(
    "loop", [Reply("so on and ", endless=True), Reply(thinking="hm, ", endless=True)]
)
async def test_a_token_loop_is_cut_short(ollama, scripted_model, loop):
    assert (await (await scripted_model([loop, "Hi"])).chat(HELLO)).text == "Hi"
    assert await asyncio.to_thread(ollama.hung_up.wait, 30)


async def test_cancelling_closes_the_request(ollama, scripted_model):
    model = await scripted_model([Reply(endless=True)])
    asking = asyncio.create_task(model.chat(HELLO))
    while not ollama.requests:
        await asyncio.sleep(0.01)
    asking.cancel()
    assert await asyncio.to_thread(ollama.hung_up.wait, 30)


async def test_a_picture_goes_only_to_a_model_that_sees(ollama, scripted_model):
    await (await scripted_model([{"mach": 0.7}])).structured([PICTURE], MACH)
    assert ollama.requests[0]["messages"][0]["images"] == ["AAAA"]
    with pytest.raises(ModelError, match="cannot see"):
        await (await scripted_model(["Nice"], ("completion",))).chat([PICTURE])


async def test_a_choice_among_nothing_is_refused_without_a_call(ollama, scripted_model):
    schema = {"type": "object", "required": ["next"], "properties": {"next": {"enum": []}}}
    with pytest.raises(ModelError, match="nothing"):
        await (await scripted_model()).structured(HELLO, schema)
    assert ollama.requests == []


async def test_one_impossible_tool_spoils_no_other(scripted_model):
    impossible = tool("pick", required=["a"], properties={"a": {"enum": []}})
    model = await scripted_model([call("move_stage")], GEMMA_3)
    assert (await model.chat(HELLO, [impossible, MOVE])).tool_calls[0]["name"] == "move_stage"


async def test_meters_nest_and_keep_tasks_apart(scripted_model):
    model = await scripted_model(lambda _: "Hi")

    async def ask(times):
        with metering() as usage:
            await asyncio.gather(*(model.chat(HELLO) for _ in range(times)))
        return usage.calls

    with metering() as total:
        assert await asyncio.gather(ask(2), ask(3)) == [2, 3]
    assert (total.calls, total.input_tokens, total.output_tokens) == (5, 5, 5)
