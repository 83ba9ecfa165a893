"""Limits under a negation, values far from their names, and tools that declare nothing."""

import pytest

from agent_mcp.declarations import ToolHints
from agent_mcp.swarm.planning.assembly import calls_in
from agent_mcp.toolbox.spec import ToolSpec


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("Get the L/D. It's no use to me if it doesn't reach 12", {"min": 12}),
        ("Get the L/D. It is unacceptable if it is below 12", {"min": 12}),
        ("Fuel for 900 nm. Anything above 6 t is no good", {"max": 6000}),
        ("Get the L/D, and reject it if it isn't under 25", {"max": 25}),
        ("Check that the lift coefficient exceeds 0.4", {"min": 0.4}),
        ("Check that the lift coefficient doesnt exceed 0.6", {"max": 0.6}),
        ("Can it take off from a 1800 m runway?", {"max": 1800}),
        ("What is the best aspect ratio if the span is limited to 36 m?", {"max": 36}),
        ("Make sure the static margin is at least 8%", {"min": 0.08}),
    ],
)
async def test_a_limit_is_on_the_side_that_is_meant(plan, text, bounds):
    (gate,) = (await plan(text)).workflow.gates
    assert gate.bounds == bounds


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("Take-off distance at MTOW", {}),
        ("Field performance for take-off and landing at 62 t", {"weight_kg": 62_000}),
        ("Approach speed at MTOW", {"weight_kg": "${weights.mtow_kg}"}),
    ],
)
async def test_a_mass_holds_for_the_figures_that_it_is_given_for(plan, text, arguments):
    assert (await plan(text)).workflow.steps[-1].arguments == arguments


@pytest.mark.parametrize(
    "text",
    [
        "Block fuel for 900 nm with 120 passengers and 2 t of freight",
        "Take-off distance on a hot day",
        "Take-off distance on a hot day, 35 °C",
        "Take-off distance at a high airport",
        "Which Mach gives the lowest block time on 900 nm?",
        "Which BPR is best for L/D?",
        "Minimise the span",
        "Range with the tanks 50% full",
    ],
)
async def test_a_cue_or_an_aim_that_the_plan_does_not_honour_is_asked_about(plan, text):
    assert (await plan(text)).workflow is None


@pytest.mark.parametrize(
    ("wording", "is_on"),
    [
        ("with a step climb", True),
        ("step climb enabled", True),
        ("after take off step climb", True),
        ("step climb off", False),
        ("turn off step climb", False),
        ("switch off the step climb", False),
        ("disable step climb", False),
        ("with the step climb switched off", False),
        ("step climb set to false", False),
    ],
)
async def test_a_switch_takes_the_state_that_stands_on_either_side_of_it(plan, wording, is_on):
    made = await plan(f"Block fuel for 900 nmi, {wording}")
    assert made.workflow.steps[-1].arguments == {"range_nmi": 900, "step_climb": is_on}


async def test_a_switch_that_is_named_by_its_cue_can_be_turned_off(plan):
    made = await plan("Optimise the wing, with the check in SU2 switched off")
    assert made.workflow.steps[-1].arguments["confirm_with_cfd"] is False


def bare(name, description, required, **parameters):
    properties = {
        key: {"type": "string", "enum": kind} if isinstance(kind, list) else {"type": kind}
        for key, kind in parameters.items()
    }
    schema = {"type": "object", "properties": properties, "required": required}
    return ToolSpec(name, description, schema, {}, ToolHints(pure=True))


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("temperature_rise_k", "20 °C", 20),
        ("temperature_rise_c", "20 K", 20),
        ("temperature_step_c", "36 °F", 20),
        ("delta_t_k", "36 °F", 20),
        ("step_temperature_k", "20 °C", 293.15),
        ("pressure_drop_bar", "200 kPa", 2),
    ],
)
async def test_a_name_tells_a_difference_of_temperatures_from_one(plan, name, typed, value):
    heater = bare("heater_duty", "Compute the duty of a heater.", [name], **{name: "number"})
    label = " ".join(name.split("_")[:-1])
    made = await plan(f"Heater duty for a {label} of {typed}", tools=[heater])
    assert made.workflow.steps[0].arguments == {name: value}


WORKSHOP = [
    bare("set_valve", "Set a valve's pressure.", ["valve"], valve="integer", pressure_bar="number"),
    bare(
        "duct_loss",
        "Compute the pressure drop along a duct.",
        ["flow_m3_h"],
        flow_m3_h="number",
        length_m="number",
        temperature_c="number",
    ),
    bare("bend_rod", "Compute the sag of a rod.", ["force_n"], force_n="number", axis=["x", "y"]),
    bare("run_press", "Simulate the press.", [], rollers="integer", feed_roller="integer"),
]


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("Set valve 3 to 6 bar", ("set_valve", {"valve": 3, "pressure_bar": 6})),
        (
            "Pressure drop for 45 m3/h at 60 °C in a duct 1200 cm long",
            ("duct_loss", {"flow_m3_h": 45, "temperature_c": 60, "length_m": 12}),
        ),
        ("What is the sag under 2 kN along y?", ("bend_rod", {"force_n": 2000, "axis": "y"})),
        (
            "Simulate the press with 8 rollers and the feed on roller 2",
            ("run_press", {"rollers": 8, "feed_roller": 2}),
        ),
    ],
)
async def test_a_tool_is_read_from_its_names_units_and_choices_alone(plan, text, call):
    made = await plan(text, tools=WORKSHOP)
    assert made.workflow, made.question
    assert [*calls_in(made.workflow)] == [call]
