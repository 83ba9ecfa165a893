import pytest

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning import PlanRequest
from agent_mcp.swarm.planning.assembly import assemble
from agent_mcp.swarm.planning.draft import Call, Draft, Reference, Requirement
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.workflow.format import Gate
from agent_mcp.workflow.schedule import schedule

ENGINE, MISSION, WEIGHTS = "pycycle_run_engine", "nseg_run_mission", "weights_estimate"


@pytest.fixture
def toolset(aircraft_tools):
    return Toolset(aircraft_tools)


async def assembled(toolset, calls, requirements=(), **options):
    written = [
        Call(toolset.tools[name], {key: [value] for key, value in values.items()})
        for name, values in calls
    ]
    request = PlanRequest("", list(toolset.tools.values()), **options)
    return await assemble(Draft(written, list(requirements)), request, toolset)


def result(toolset, tool, name):
    return next(slot for slot in toolset.results[toolset.tools[tool]] if slot.name == name)


@pytest.mark.parametrize(
    "cases",
    [
        [({"bpr": 12}, 1500), ({"bpr": 6}, 1500)],
        [({"bpr": 12, "mach": 0.7}, 1500), ({"bpr": 6, "mach": 0.8}, 1500)],
        [({"bpr": 12}, 1000), ({"bpr": 6}, 1000), ({"bpr": 12}, 2000)],
        [({}, 1500), ({"bpr": 9}, 1500)],
    ],
)
async def test_each_mission_builds_on_the_engine_written_before_it(toolset, cases):
    calls = [
        call
        for engine, distance in cases
        for call in [(ENGINE, engine), (MISSION, {"range_nmi": distance})]
        if call[1]
    ]
    tasks = schedule(await assembled(toolset, calls), toolset.tools)
    flown = [
        (source.step.arguments, task.step.arguments["range_nmi"])
        for task in tasks
        for source in task.sources
        if (task.tool.name, source.tool.name) == (MISSION, ENGINE)
    ]
    assert flown == cases


async def test_a_plain_repeat_is_dropped(toolset):
    workflow = await assembled(toolset, [(MISSION, {"range_nmi": 1500})] * 2)
    assert [step.tool for step in workflow.steps].count(MISSION) == 1


async def test_a_limit_that_is_a_result_adds_its_tool(toolset):
    limit = Reference(result(toolset, WEIGHTS, "mtow_kg"))
    light = Requirement("light", {result(toolset, MISSION, "takeoff_mass_kg"): {"max": limit}})
    target = Gate(name="light", value="takeoff_mass_kg", max="${weights_estimate.mtow_kg}")
    calls = [(MISSION, {"range_nmi": 1500})]
    for workflow in (
        await assembled(toolset, calls, [light]),
        await assembled(toolset, calls, targets=[target]),
    ):
        assert WEIGHTS in [step.tool for step in workflow.steps]
        assert workflow.gates == [
            Gate(name="light", value="mission.takeoff_mass_kg", max="${weights.mtow_kg}")
        ]


async def test_a_limit_in_another_unit_is_not_converted(toolset):
    limit = Reference(result(toolset, WEIGHTS, "mtow_kg"))
    odd = Requirement("odd", {result(toolset, MISSION, "range_nmi"): {"max": limit}})
    with pytest.raises(MissingInputError, match="same unit"):
        await assembled(toolset, [(MISSION, {"range_nmi": 1500})], [odd])
