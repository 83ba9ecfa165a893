"""Planning for tools that have descriptions and parameters, and declare nothing else."""

from dataclasses import replace
from itertools import chain, repeat

import pytest

from agent_mcp.runs.labels import inferred_label
from agent_mcp.swarm.planning.assembly import calls_in
from agent_mcp.swarm.planning.slots import Slot, parameters_of
from agent_mcp.swarm.tool_search import search_tools
from agent_mcp.toolbox.spec import ToolHints, ToolSpec
from tests.support.right_model import asked_for, noted, planning, step


def tool(name, description, /, **parameters):
    properties = {"model_path": {"type": "string"}, **parameters}
    schema = {"type": "object", "properties": properties, "required": ["model_path"]}
    return ToolSpec(name, description, schema, hints=ToolHints(pure=True))


TOOLS = [
    tool("make_mesh", "Meshes the solid with tetrahedra."),
    tool("run_modal", "Returns natural frequencies and mode shapes."),
    tool(
        "run_flow",
        "Solves the flow, and returns the resistance.",
        turbulence={"enum": ["kOmegaSST", "kEpsilon"], "default": "kOmegaSST"},
    ),
    tool("write_report", "Writes a PDF."),
]


@pytest.fixture
def read(plan, scripted_model):
    async def read(text, notes, *chosen, tools=TOOLS, **options):
        """`chosen` are the tools that the model picks, step by step."""
        picks = chain(chosen, repeat(chosen[-1] if chosen else "make_mesh"))

        def reply(request):
            if (kind := asked_for(request)) == "tool":
                return {kind: next(picks)}
            if kind == "sets":
                return {kind: request["format"]["properties"][kind]["enum"][0]}
            return notes if kind == "plainly" else {"plan": ["suggested"]}

        options = options or {"inputs": {"model_path": "/data/arm.fem"}}
        return await plan(text, model=await scripted_model(reply), tools=tools, **options)

    return read


async def test_the_model_chooses_where_no_word_points_to_a_tool(read):
    notes = noted("Will it rattle at 1 Hz?", "rattle")
    made = await read("Klappert es bei 1 Hz?", notes, "run_modal")
    assert [step.tool for step in made.offers[0].workflow.steps] == ["run_modal"]


async def test_each_thing_that_is_wanted_is_a_step(read):
    sentence = "Redo the mesh, extract frequencies, and send a PDF"
    names = ["make_mesh", "run_modal", "write_report"]
    made = await read(
        "Netz, Frequenzen, PDF", noted(sentence, "mesh", "frequencies", "PDF"), *names
    )
    assert [step.tool for step in made.workflow.steps] == names


async def test_the_model_overrules_a_search_that_words_in_passing_mislead(read):
    text = "The flow is done, so at which natural frequency does its resistance hum?"
    notes = noted("At which frequency does the flow hum?", "hum")
    assert (await search_tools(text, TOOLS, len(TOOLS)))[0].name == "run_flow"
    made = await read(text, notes, "run_modal")
    assert [step.tool for step in made.workflow.steps] == ["run_modal"]


async def test_a_remark_that_a_plain_tool_cannot_use_is_stated(read):
    notes = noted("Find the frequencies", "frequencies", customer="impatient")
    made = await read("The customer is impatient: frequencies", notes, "run_modal")
    assert [step.tool for step in made.workflow.steps] == ["run_modal"]
    assert made.reading.endswith('Not used: "customer: impatient".')


@pytest.mark.parametrize(
    "given",
    [{"layout": "96s4p"}, {"closure": "kEpsilon"}, {"end": "the PDF"}, {"damping": "heavy"}],
)
async def test_a_remark_that_may_be_a_setting_or_a_step_draws_a_question(read, given):
    modal = tool("run_modal", "Returns natural frequencies.", damping_ratio={"type": "number"})
    notes = noted("Find the frequencies", "frequencies", **given)
    (words,) = given.values()
    made = await read(f"Frequenzen ({words})", notes, "run_modal", tools=[modal, *TOOLS[2:]])
    assert made.workflow is None and words in made.question


async def test_any_remark_draws_a_question_before_a_call_with_effects(read):
    shaker = replace(tool("shake", "Shakes the part."), hints=ToolHints())
    made = await read("Schütteln", noted("Shake it gently", "shake", care="gently"), tools=[shaker])
    assert made.workflow is None and "gently" in made.question


@pytest.mark.parametrize(
    ("name", "about", "written", "value"),
    [
        ("rating", "Main transformer rating in kVA", "2.5 MVA", 2500),
        ("rating", "Its rating (kVA)", "630 kVA", 630),
        ("capacity", "Capacity in Ah", "4800 mAh", 4.8),
        ("life", "Service life in years", "18 months", 1.5),
        ("life", "Service life in years", "10-year", 10),
        ("energy_j", "", "2 kWh", 7_200_000),
        ("rating_kva", "", "630 kVA", 630),
        ("rating_kva", "", "2.5 MVA", None),
        ("capacity", "Capacity in Ah", "5 kWh", None),
        ("flux", "", "5 mT", None),
    ],
)
async def test_a_rare_unit_is_converted_or_asked_about(read, name, about, written, value):
    rate = tool("rate", "Rates the unit.", **{name: {"type": "number", "description": about}})
    label = name.partition("_")[0]
    notes = noted(f"Rate the unit with a {label} of {written}", "rate", **{label: written})
    made = await read(f"Bewerte mit {written}", notes, tools=[rate])
    got = made.workflow and list(calls_in(made.workflow))
    assert got == (value and [("rate", {name: value})])


async def test_two_wants_of_one_tool_are_one_call(read):
    notes = noted("Find the frequencies, and see the wobble", "frequencies", "wobble")
    made = await read("Frequenzen und Wackeln", notes, "run_modal")
    (offer,) = made.offers or [made]
    assert [step.tool for step in offer.workflow.steps] == ["run_modal"]


async def test_a_noted_file_or_tool_is_no_condition(read):
    notes = noted("Mesh the solid", "mesh", file="arm.fem", solver="make_mesh")
    assert [step.tool for step in (await read("Vernetzen", notes)).workflow.steps] == ["make_mesh"]


async def test_the_one_named_file_goes_to_the_parameter_that_needs_one(read):
    notes = noted("Mesh the solid in hull.json", "mesh", file="hull.json")
    made = await read("hull.json vernetzen", notes, inputs={})
    assert list(calls_in(made.workflow)) == [("make_mesh", {"model_path": "hull.json"})]


async def test_a_named_file_is_not_guessed_to_be_one_to_write(plan, scripted_model):
    schema = {"properties": {"output_path": {"type": "string"}}, "required": ["output_path"]}
    export = ToolSpec("export_copy", "Exports a copy.", schema, hints=ToolHints(pure=True))
    model = await scripted_model(planning({"Kopie von raw.tif": [step("export_copy")]}))
    assert (await plan("Kopie von raw.tif", model=model, tools=[export])).workflow is None


async def test_a_choice_is_known_however_its_words_are_joined(read):
    notes = noted("Solve the flow with k-epsilon", "flow", turbulence="k-epsilon")
    made = await read("Strömung mit k-epsilon", notes, "run_flow")
    assert list(calls_in(made.workflow)) == [("run_flow", {"turbulence": "kEpsilon"})]


@pytest.mark.parametrize(
    ("name", "description", "unit"),
    [
        ("aoa", "Angle of attack, degrees", "degree"),
        ("aoa", "Angle of attack in degrees (default 2)", "degree"),
        ("aoa", "degrees", "degree"),
        ("altitude", "Altitude in feet above sea level", "foot"),
        ("gap", "Units: mm", "millimeter"),
        ("tip_load_kn", "", "kilonewton"),
        ("speed_kn", "", "knot"),
        ("rate", "Rate constant, k", None),
        ("limits", "Bounds, min, max", None),
        ("stage", "Blades in second stage", None),
        ("second", "", None),
        ("lb", "Lower bound", None),
        ("m", "Mass", None),
        ("exposure_s", "Exposure: ms, s or min are converted", "second"),
    ],
)
def test_a_parameters_unit_is_read_from_its_name_or_description(name, description, unit):
    assert Slot(TOOLS[0], name, {"type": "number", "description": description}).units[0] == unit


@pytest.mark.parametrize(
    ("name", "unit"), [("speed_kn", "knot"), ("thrust_kn", "kilonewton"), ("value_kn", None)]
)
def test_a_results_kn_is_read_by_what_it_measures(name, unit):
    assert inferred_label(name).unit == unit


def lab_tool(description, name, about=""):
    schema = {"properties": {name: {"type": "number", "description": about}}, "required": [name]}
    return ToolSpec("apply", description, {"type": "object", **schema}, hints=ToolHints(pure=True))


@pytest.mark.parametrize(
    ("name", "about", "purpose", "unit"),
    [
        ("power_mw", "", "", None),
        ("power_mW", "", "", "milliwatt"),
        ("laser_power_mw", "", "", "milliwatt"),
        ("power_mw", "How many milliwatts to emit", "", "milliwatt"),
        ("laser_power_mw", "Peak MW of each pulse", "", "megawatt"),
        ("power_mw", "", "Set the output of the laser.", "milliwatt"),
        ("power_mw", "", "Dispatch a wind farm.", "megawatt"),
        ("power_mw", "", "Run the laser from the grid.", None),
        ("torque_nm", "", "", "newton*meter"),
        ("torque_Nm", "", "", "newton*meter"),
        ("torque", "Shaft torque (Nm)", "", "newton*meter"),
        ("wavelength_nm", "", "", "nanometer"),
        ("range_nm", "", "Fly a mission.", "nautical_mile"),
        ("window_ms", "", "", "millisecond"),
        ("ramp_ms", "Ramp to the target speed", "Simulate vehicle speed.", "millisecond"),
        ("speed_loop_ms", "", "", None),
        ("voltage_mv", "", "", "millivolt"),
        ("p_pa", "", "", "pascal"),
        ("beam_current_pa", "", "", "picoampere"),
        ("wind_load_kn", "", "", "kilonewton"),
        ("wind_speed_ms", "", "", "meter/second"),
        ("exposure_ms", "", "", "millisecond"),
        ("bias_mv", "", "", "millivolt"),
        ("current_ma", "", "", "milliampere"),
        ("stress_mpa", "", "", "megapascal"),
        ("energy_mj", "", "", None),
        ("frequency_mhz", "", "", None),
        ("gap_mm", "", "", "millimeter"),
    ],
)
def test_a_suffix_with_two_readings_is_settled_by_the_tools_own_words(name, about, purpose, unit):
    assert parameters_of(lab_tool(purpose, name, about))[name].units == (unit,)


@pytest.mark.parametrize(
    ("purpose", "name", "text", "value"),
    [
        ("Apply power to the laser.", "power_mw", "Apply a power of 0.5 W", 500),
        ("Apply power.", "power_mw", "Apply a power of 5 mW", 5),
        ("Apply power.", "power_mw", "Apply a power of 0.5 W", None),
        ("Apply torque.", "torque_nm", "Apply a torque of 2 kN·m", 2000),
        ("Apply torque.", "torque_nm", "Apply a torque of 2 mm", None),
        ("Scan the emission.", "range_nm", "Scan a range of 2 um", 2000),
        ("Scan the sea.", "range_nm", "Scan a range of 1852 km", 1000),
    ],
)
async def test_a_value_is_converted_only_to_a_settled_unit(plan, purpose, name, text, value):
    made = await plan(text, tools=[lab_tool(purpose, name)])
    assert (made.workflow and made.workflow.steps[0].arguments[name]) == value
    assert value or made.question


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("torque_nm", "newton*meter"),
        ("laser_power_mw", "milliwatt"),
        ("von_mises_mpa", "megapascal"),
        ("rewind_ms", "millisecond"),
        ("value_mj", None),
        ("peak_nm", "nanometer"),
        ("wind_speed_ms", "meter/second"),
    ],
)
def test_a_result_is_shown_in_no_unit_that_its_tool_did_not_give(name, unit):
    assert inferred_label(name).unit == unit


@pytest.mark.parametrize(
    ("text", "name", "sent"),
    [
        ("Warm the oven by 20 °C", "amount_k", None),
        ("Make the oven 20 °C hotter", "temperature_k", None),
        ("Warm the oven by 20 °C", "temperature_rise_k", 20),
        ("Warm the oven to 20 °C", "temperature_k", 293.15),
    ],
)
async def test_a_difference_of_temperature_is_not_sent_as_a_level(
    plan, scripted_model, text, name, sent
):
    oven = ToolSpec("warm", "Warms the oven.", {"properties": {name: {"type": "number"}}})

    def reply(request):
        if (kind := asked_for(request)) == "plan":
            return {kind: [{"tool": "warm", "with": {name: sent or 293.15}}]}
        if kind == "plainly":
            return noted(text, "warm")
        return {kind: request["format"]["properties"][kind]["enum"][0]}

    made = await plan(text, model=await scripted_model(reply), tools=[oven])
    if sent is None:
        assert '"20 °C" is a difference, but the plan takes it as 293.15 K' in made.question
    else:
        assert made.workflow, made.question
        assert made.workflow.steps[0].arguments == {name: sent}
