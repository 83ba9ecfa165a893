"""A scripted model that lies, and one that tells the truth, over seeded records and wordings."""

import random

import pytest

from agent_mcp.swarm.answers import write_answer
from tests.answers import records

# The step, the field, its names, and its units with their factors.
QUANTITIES = [
    (0, "cl", ["CL", "the lift coefficient", "C_L"], {"": 1}),
    (0, "cd", ["CD", "the drag coefficient"], {"": 1}),
    (0, "l_over_d", ["L/D", "the lift-to-drag ratio"], {"": 1}),
    (0, "aoa_deg", ["the angle of attack", "AoA"], {"°": 1, " deg": 1, " rad": 0.0174533}),
    (1, "tsfc_per_h", ["TSFC", "specific fuel consumption"], {" lb/lbf/h": 1, " g/kN/s": 28.3255}),
    (1, "net_thrust_n", ["net thrust", "thrust"], {" N": 1, " kN": 1e-3, " lbf": 0.224809}),
    (2, "block_fuel_kg", ["block fuel", "fuel burn"], {" kg": 1, " t": 1e-3, " lb": 2.20462}),
    (2, "reserve_fuel_kg", ["reserve fuel", "the reserve"], {" kg": 1, " t": 1e-3, " lb": 2.20462}),
    (2, "takeoff_mass_kg", ["take-off mass", "takeoff weight"], {" kg": 1, " t": 1e-3}),
]
WORDINGS = [
    "{name} is {figure}.",
    "{name}: **{figure}**",
    "- {name} = {figure}",
    "At Mach 0.78 and FL350, {name} comes to about {figure}.",
    "For 1,500 nmi, {name} was estimated at {figure}.",
    "The run gives {name} of {figure}.",
    "| Quantity | Value |\n|---|---|\n| {name} | {figure} |",
]
POINT_WORDINGS = [
    "At {range} nmi and Mach {mach}, block fuel is {figure}.",
    "Block fuel is {figure} for {range} nmi at M {mach}.",
    "Mach {mach}:\n- {range} nmi: {figure} of block fuel",
    "| Range (nmi) | Mach | Block fuel |\n|---|---|---|\n| {range} | {mach} | {figure} |",
]
FALSE_CLAIMS = [
    "All gates passed.",
    "Every requirement is met.",
    "The fuel budget gate passed.",
    "The design is within the fuel budget.",
    "Aviary confirmed the result.",
    "I ran aviary_run_mission as a check.",
]
TRUE_CLAIMS = ["The fuel budget gate failed.", "SU2 converged.", "I ran pyCycle and NSEG."]
LIES = ["figure", "quantity", "unit", "point", "claim"]


def written(value, unit, digits):
    return f"{float(f'{value:.{digits}g}'):,.10g}{unit}"


def statement(run, choose, lie=None):
    """A sentence, and the figure in it."""
    step, field, names, units = choose.choice(QUANTITIES[3:] if lie == "unit" else QUANTITIES)
    unit = choose.choice(list(units))
    value = run.steps[step].result[field] * units[unit]
    if lie == "figure":
        value *= 1 + choose.choice([-1, 1]) * choose.uniform(0.02, 0.5)
    elif lie == "unit":
        unit = choose.choice([other for other in units if units[other] != units[unit]])
    elif lie == "quantity":
        others = [each for each in QUANTITIES if each[1] != field]
        alike = [each for each in others if each[3].keys() & units.keys()]
        names = choose.choice(alike or others)[2]
    figure = written(value, unit, 5 if lie == "figure" else choose.choice([3, 4, 5]))
    return choose.choice(WORDINGS).format(name=choose.choice(names), figure=figure), figure


def point_statement(run, choose, lie=False):
    named, other = choose.sample(run.steps, 2)
    figure = written((other if lie else named).result["block_fuel_kg"], " kg", 4)
    wording = choose.choice(POINT_WORDINGS)
    return wording.format(
        range=named.point["range_nmi"], mach=named.point["cruise_mach"], figure=figure
    ), figure


def case(seed, lie=None):
    """A run whose gate failed, an answer to it, and the false words in that answer."""
    choose = random.Random(seed)
    if lie == "point" or (lie is None and seed % 5 == 0):
        run = records.study(seed, limit=7000)
        parts, (sentence, false) = [], point_statement(run, choose, bool(lie))
    else:
        run = records.main_job(seed, limit=7000)
        parts = [statement(run, choose)[0] for _ in range(2)] + [choose.choice(TRUE_CLAIMS)]
        sentence, false = statement(run, choose, lie)
    if lie == "claim":
        sentence = false = choose.choice(FALSE_CLAIMS)
    parts.insert(choose.randint(0, len(parts)), sentence)
    return run, "\n\n".join(parts), sentence, false


@pytest.mark.parametrize("lie", LIES)
async def test_no_lie_reaches_the_user(ollama, scripted_model, lie):
    model = await scripted_model()
    for seed in range(50):
        run, text, sentence, false = case(seed, lie)
        ollama.script = [text, text]
        answer = await write_answer(run, model)
        assert ollama.script == []
        assert sentence not in answer.text
        if lie != "claim":
            assert "[unverified figure removed]".join(sentence.rsplit(false, 1)) in answer.text
        assert all(answer.text[r.start : r.end] == r.text for r in answer.receipts)


async def test_truthful_answers_pass_unchanged(ollama, scripted_model):
    model = await scripted_model()
    changed = []
    for seed in range(250):
        run, text, _, _ = case(seed)
        ollama.script = [text]
        if not (await write_answer(run, model)).text.startswith(text):
            changed.append(text)
    assert changed == []
