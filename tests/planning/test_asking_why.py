import pytest

from agent_mcp.swarm.planning import PlanRequest
from agent_mcp.swarm.readers.asking_why import only_asks_why, without_asking_why


@pytest.mark.parametrize(
    ("text", "job"),
    [
        ("Fly 900 nm, and tell me why it is so much.", "Fly 900 nm."),
        ("Fly 900 nm. If it fails, give me the reasons.", "Fly 900 nm."),
        ("Fly 900 nm. Where does the fuel come from?", "Fly 900 nm."),
    ],
)
def test_a_question_about_the_reasons_is_parted_from_the_job(text, job):
    assert without_asking_why(PlanRequest(text, ())).text == job


@pytest.mark.parametrize(
    "text",
    [
        "Acquire an image. Eject the holder if it is causing drift.",
        "Fly 1500 nm. Account for the icing.",
        "Fly 1500 nm, with the wind coming from behind",
        "Fly 1500 nm and tell me why, then give the field length",
        "Fly 1500 nm and say why and give the field length",
        "Now run the trade-off with Aviary",
    ],
)
def test_no_order_goes_with_it(text):
    assert without_asking_why(PlanRequest(text, ())).text == text
    assert not only_asks_why(text)


@pytest.mark.parametrize(
    "text", ["Why is it so heavy? Resize it.", "Why so blurry? Move the stage back and refocus."]
)
def test_an_order_after_a_why_is_work(text):
    assert not only_asks_why(text)


@pytest.mark.parametrize("ending", [". Actually don't.", ", no, never mind", " - cancel that"])
async def test_a_request_that_is_called_off_runs_nothing(plan, microscope_tools, ending):
    made = await plan(f"Tilt the stage to 10 degrees{ending}", tools=microscope_tools)
    assert made.workflow is None
