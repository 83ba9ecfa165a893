import json
import random

import pytest

from agent_mcp.evaluation.runner import evaluate
from agent_mcp.evaluation.suites import locate
from agent_mcp.models import metering, resolve_model
from agent_mcp.pipelines import tool as pipeline_tool
from agent_mcp.swarm.planning import Plan
from agent_mcp.swarm.planning.assembly import calls_in

AERO, ENGINE, MISSION = "su2_run_aero", "pycycle_run_engine", "nseg_run_mission"


def reply(*steps, **others):
    return {
        "steps": [{"tool": tool, "arguments": arguments} for tool, arguments in steps],
        **others,
    }


def offered(request):
    """For each tool in the request's schema, the choices for each of its arguments."""
    steps = (
        step["properties"] for step in request["format"]["properties"]["steps"]["items"]["anyOf"]
    )
    return {
        step["tool"]["const"]: {
            name: field["enum"] for name, field in step["arguments"]["properties"].items()
        }
        for step in steps
    }


async def test_one_call_and_code_does_the_rest(plan, scripted_model, ollama):
    model = await scripted_model(
        [reply((MISSION, {"range_nmi": "2,778 km", "cruise_mach": "M.78"}))]
    )
    with metering() as usage:
        made = await plan("Block fuel for 2,778 km at M.78 must be under 9 t", model=model)
    assert list(calls_in(made.workflow)) == [
        (AERO, {"mach": 0.78}),
        (ENGINE, {"mach": 0.78}),
        (MISSION, {"range_nmi": 1500, "cruise_mach": 0.78}),
    ]
    assert (made.workflow.gates[0].max, usage.calls) == (9000, 1)
    assert offered(ollama.requests[-1])[MISSION] == {
        "range_nmi": ["2,778 km"],
        "cruise_mach": ["M.78"],
    }


async def test_the_prompt_prefix_is_the_same_for_every_request(plan, scripted_model, ollama):
    model = await scripted_model([reply((AERO, {})), reply((ENGINE, {}))])
    await plan("Run SU2", model=model)
    await plan("Run pyCycle", model=model)
    first, second = (request["messages"][0] for request in ollama.requests[-2:])
    assert first == second


async def test_a_dropped_value_gets_one_repair_turn(plan, scripted_model, ollama):
    model = await scripted_model([reply((AERO, {})), reply((AERO, {"mach": "Mach 0.8"}))])
    made = await plan("Run SU2 at Mach 0.8", model=model)
    assert '"Mach 0.8" is not used' in ollama.requests[-1]["messages"][-1]["content"]
    assert made.workflow.steps[0].arguments == {"mach": 0.8}


async def test_a_later_runs_value_stays_out_of_the_first(plan, scripted_model):
    second = {"aoa_deg": "4 deg", "preset": "laptop"}
    model = await scripted_model([reply((AERO, {"aoa_deg": "2 deg"}), (AERO, second))])
    made = await plan("Run SU2 at 2 deg, then at 4 deg with the laptop preset", model=model)
    assert list(calls_in(made.workflow)) == [
        (AERO, {"aoa_deg": 2}),
        (AERO, {"aoa_deg": 4, "preset": "laptop"}),
    ]


async def test_a_plan_that_stays_wrong_is_not_run(plan, scripted_model):
    model = await scripted_model(lambda _: reply((AERO, {})))
    made = await plan("Run SU2 and pyCycle", model=model)
    assert [step.tool for step in made.workflow.steps] == [AERO, ENGINE]


async def test_the_model_settles_what_words_cannot(plan, scripted_model):
    text = "Block fuel for 1500 nmi with 15 t of mail"
    step = (MISSION, {"range_nmi": "1500 nmi", "payload_kg": "15 t"})
    assert (await plan(text)).question
    model = await scripted_model([reply(step, words={"mail": "harmless"})])
    assert (await plan(text, model=model)).workflow.steps[-1].arguments["payload_kg"] == 15000


async def test_a_condition_that_no_tool_honours_is_a_question(plan, scripted_model):
    model = await scripted_model([reply((AERO, {}), words={"flutter": "unsupported result"})])
    assert '"flutter"' in (await plan("L/D and flutter", model=model)).question
    assert '"flaps"' in (await plan("L/D with flaps", model=model)).question


async def test_the_model_may_decline(plan, scripted_model):
    model = await scripted_model([reply(words={"Porsche": "unsupported job"})])
    assert await plan("Recommend a Porsche engine", model=model) == Plan(off_topic=True)


async def test_the_model_may_run_a_tool_with_effects(plan, scripted_model, microscope_tools):
    model = await scripted_model([reply(("vent_column", {}))])
    made = await plan("Vent the column", model=model, tools=microscope_tools)
    assert made.workflow.steps[0].tool == "vent_column"


async def test_a_task_is_no_source_of_numbers(plan, scripted_model, ollama):
    model = await scripted_model([reply((AERO, {"mach": "Mach 0.8"}))])
    text = "Heat the oven to 400 K, and run SU2 at Mach 0.8"
    made = await plan(text, task="Run SU2 at Mach 0.9", model=model)
    assert made.workflow.steps[0].arguments == {"mach": 0.8}
    assert "0.9" not in json.dumps(ollama.requests[-1]["format"])


@pytest.mark.parametrize(
    "text",
    [
        "Minimise w*d + 2*h*(w + d) subject to w*d*h = 200 with h = 10",
        "Use SmartMDAO to solve the Sellar problem",
        "Solve the coupled equations y1 = 3 - 0.2*y2 and y2 = sqrt(y1) + 1",
    ],
)
async def test_a_problem_in_words_goes_whole_to_the_tool_that_takes_one(
    plan, scripted_model, aircraft_tools, text
):
    def script(request):
        fields = request["format"]["properties"]
        words = dict.fromkeys(fields.get("words", {}).get("required", []), "unsupported job")
        answers = {"suits": True, "steps": [], "requirements": [], "words": words}
        return {name: answers[name] for name in fields}

    tools, model = [*aircraft_tools, pipeline_tool.SPEC], await scripted_model(script)
    made = await plan(text, model=model, tools=tools)
    assert list(calls_in(made.workflow)) == [("smartmdao_solve", {"task": text})]
    assert (await plan("Run SU2 at Mach 7", model=model, tools=tools)).question


def anything_valid(schema, chance):
    """What the worst model could write under the schema's constraint."""
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if "anyOf" in schema:
        return anything_valid(chance.choice(schema["anyOf"]), chance)
    if schema["type"] == "array":
        count = chance.randint(0, schema["maxItems"])
        return [anything_valid(schema["items"], chance) for _ in range(count)]
    if schema["type"] == "object":
        fields = schema.get("properties", {}).items()
        chosen = [
            field for field in fields if field[0] in schema["required"] or chance.random() < 0.7
        ]
        return {name: anything_valid(field, chance) for name, field in chosen}
    return chance.choice([True, False] if schema["type"] == "boolean" else ["Mach 1234567890"])


async def test_a_model_that_chooses_at_random_is_safe(scripted_model, aircraft_tools):
    chance = random.Random(0)
    model = await scripted_model(lambda request: anything_valid(request["format"], chance))
    report = await evaluate(locate("development"), model, aircraft_tools)
    right, _, wrong, invented = report.scores.values()
    assert invented == 0
    assert wrong <= 0.02
    assert right >= 0.9


@pytest.mark.solver
async def test_a_real_tiny_model_invents_no_argument(smol_chat, aircraft_tools):
    model = await resolve_model(smol_chat)
    try:
        report = await evaluate(locate("development"), model, aircraft_tools, sample=4)
    finally:
        await model.aclose()
    assert report.model_calls > 0
    assert report.scores["invented argument, of all"] == 0
