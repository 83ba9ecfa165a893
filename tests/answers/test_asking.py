import pytest

from agent_mcp.errors import InputError
from agent_mcp.swarm.answers import ask
from agent_mcp.swarm.answers.reference import read_reference
from tests.answers import records
from tests.support.scripted_ollama import Reply, prompt_of

RUNS = records.history()
NEWEST, FAILED, FIRST = (run.run_id for run in RUNS)
TABLE = "quantity,value,unit\nblock fuel,8.2,t\nL/D,17.5,\nspan,35.8,m\n"


@pytest.fixture
def reference(tmp_path):
    path = tmp_path / "reference.csv"
    path.write_text(TABLE)
    return path


@pytest.mark.parametrize(
    ("question", "shown", "left_out"),
    [
        ("What is the current CD?", [NEWEST, "0.03124"], FIRST),
        (
            "Which targets are failing?",
            ["**FAILED** gate “fuel budget”: block fuel 9,412 kg"],
            FIRST,
        ),
        ("What happened in the last 2 runs?", [NEWEST, FAILED, "No solution"], FIRST),
        ("Why did fuel go up?", ["1,700 nmi", "up 200 nmi", "up 1,000 kg (12%)"], FAILED),
        ("What is the wing loading?", ["names no value", NEWEST], "Gates:"),
        ("What should I try next?", ["FAILED", "payload: 14,250 kg"], FIRST),
        ("How does it compare with the reference?", ["Give one with `--reference`"], FIRST),
    ],
)
async def test_without_a_model_the_matching_records_are_shown(question, shown, left_out):
    answer = await ask(question, RUNS, None)
    assert [text for text in [*shown, "`--model`"] if text not in answer.text] == []
    assert left_out not in answer.text
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)


async def test_a_study_is_set_against_an_earlier_single_point():
    runs = [records.study(), RUNS[2]]
    text = (await ask("Why did fuel change?", runs, None)).text
    fuel = runs[0].steps[6].result["block_fuel_kg"]
    assert f"8,412 kg in run 12345678 → {fuel:,.0f} kg at range 1,500 nmi, cruise Mach 0.74" in text


async def test_each_side_of_two_runs_is_named_by_its_own_point():
    new, old = records.two_engines(), records.two_engines()
    old.run_id, old.steps[2].arguments["bpr"] = "old", 9
    old.steps[1].result["block_fuel_kg"], old.steps[3].result["block_fuel_kg"] = 7000.0, 7800.0
    text = (await ask("Why?", [new, old], None)).text
    assert "7,800 kg at bypass ratio 9 in run old → 7,983 kg at bypass ratio 6 in the lat" in text


async def test_a_changed_input_is_found_among_many():
    given = dict.fromkeys("abcdefg", 1)
    runs = [records.run_of(records.mission(**given, cargo_kg=n), run_id=f"r{n}") for n in (45, 30)]
    assert "up 15 kg" in (await ask("What changed?", runs, None)).text


async def test_a_value_is_shown_with_what_speaks_against_it():
    run = records.main_job()
    run.steps[0].result |= {"converged": False, "unusable": ["It has stalled."]}
    text = (await ask("What is CD?", [run], None)).text
    assert "not converged" in text
    assert "must not be relied on. It has stalled." in text


async def test_a_table_that_is_cut_says_so():
    steps = (records.mission(f"fuel[{n}]", point={"range_nmi": 500 + n}) for n in range(40))
    assert (
        "The report has 10 more rows."
        in (await ask("Block fuel?", [records.run_of(*steps)], None)).text
    )


async def test_one_run_has_nothing_to_be_compared_with():
    assert "No earlier run" in (await ask("Why did fuel go up?", RUNS[:1], None)).text


async def test_no_runs_is_said_plainly():
    assert "no recorded runs" in (await ask("What is CD?", [], None)).text


async def test_the_reference_is_compared_in_the_results_unit(reference):
    text = (await ask("How does it compare?", RUNS, None, reference)).text
    rows = [[cell.strip() for cell in line.split("|")[1:5]] for line in text.splitlines()]
    assert ["block fuel", "8,200 kg", "9,412 kg", "up 1,212 kg (15%)"] in rows
    assert ["span", "35.8 m", "not computed", ""] in rows


async def test_a_change_is_put_down_to_the_changed_input(ollama, scripted_model, reference):
    model = await scripted_model([records.reply("It flies further.")])
    records_alone = (await ask("Why did fuel go up?", RUNS, None, reference)).text
    answer = await ask("Why did fuel go up?", RUNS, model, reference)
    assert "With range up, block fuel goes up" in prompt_of(ollama.requests[0])
    assert answer.text.startswith(records_alone.rpartition("\n\n")[0])
    assert answer.text.split("\n\n")[-2].splitlines()[1:3] == [
        "- The requirement is not met: block fuel 9,412 kg is 412 kg (4.6%) over 9,000 kg.",
        "- With range up, block fuel goes up: block fuel 8,412 kg in run 12345678 → 9,412 kg in "
        "the latest run, up 1,000 kg (12%).",
    ]
    receipt = next(each for each in answer.receipts if each.text == "1,000 kg")
    assert (receipt.step, receipt.value) == (f"{NEWEST}/fuel", pytest.approx(1000))
    assert FIRST in receipt.field


async def test_an_unusable_result_is_compared_with_nothing():
    runs = records.history()
    records.stall(runs[0].steps[2])
    text = (await ask("Why did fuel go up?", runs, None)).text
    assert "must not be relied on. It has stalled." in text
    assert "up 1,000 kg" not in text


async def test_the_snapshot_is_bounded_and_offers_no_tools(ollama, scripted_model):
    ollama.context_tokens = 4096
    many = [records.main_job(n, run_id=f"run-{n:08}") for n in range(200)]
    answer = await ask(
        "What is the current CD?", many, await scripted_model([records.reply("It is fine.")])
    )
    assert answer.text.endswith("It is fine.")
    assert "run 00000002" in prompt_of(ollama.requests[0])
    assert "00000020" not in prompt_of(ollama.requests[0])
    assert "tools" not in ollama.requests[0]


async def test_an_old_run_is_found_when_only_it_has_the_value():
    newer = [records.run_of(records.mission(), run_id=f"run-{n}") for n in range(20)]
    assert "0.03079" in (await ask("What is the current CD?", [*newer, RUNS[2]], None)).text


async def test_if_the_model_fails_the_records_stand(scripted_model):
    model = await scripted_model([Reply(status=400)])
    assert "0.03124" in (await ask("What is the current CD?", RUNS, model)).text


@pytest.mark.parametrize(
    "saved",
    [
        '\ufeffQuantity,Value,Unit\r\nblock fuel,"8,200",kg\r\nL/D,17.5,-\r\n',
        "Référence\n\nquantity;value;unit;source\nblock fuel;8.200;kg;p. 4\n;;;\nL/D;17,5;;2019\n",
        "block fuel\t8 200 kg\nL/D\t17.5\n",
        "name,block fuel (kg),L/D\nA320,8200,17.5\n",
        "name,block fuel,L/D\n,kg,-\nA320,8200,17.5\nTotal,8200,17.5\n",
        "Aircraft,block fuel (KG),L/D\n,kg,-\n737-800,8200,17.5\n",
        "Details,Values,\nquantity,value,unit\nblock fuel,8200,kg.\nL/D,17.5,\n",
        "Type,Results,\nname,block fuel (kg),L/D\nA320,8200,17.5\n",
        "block_fuel_kg,L/D\n8.2e3,17.5\n",
        ",Parameter,Unit,A320\n,block fuel,KG,8200\n,L/D,,17.5\n,span,m,n/a\n",
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, saved):
    path = tmp_path / "reference.csv"
    path.write_bytes(saved.encode())
    read = [(each.label.label, each.value, each.label.unit) for each, _ in read_reference(path)]
    assert read == [("block fuel", 8200, "kilogram"), ("L/D", 17.5, None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "latin-1"])
def test_a_table_is_read_in_the_encodings_of_a_spreadsheet(tmp_path, encoding):
    path = tmp_path / "reference.txt"
    path.write_text("Flügelfläche\t122,4\tm²\r\n", encoding=encoding)
    ((read, _),) = read_reference(path)
    assert (read.label.label, read.value, read.label.unit) == ("Flügelfläche", 122.4, "meter**2")


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (b"", "holds no values"),
        (b"quantity,value\n", "holds no values"),
        (b"quantity;value\nfuel;8.200\n", "line 2: 8.200 can be read two ways"),
        (b"quantity,value,unit\nfuel,8,200,kg\n", "line 2: it has more cells"),
        (b"quantity,value,unit\nfuel,8,firkins\n", "line 2: 'firkins' is not a known unit"),
        (b"quantity,value\nspan,3\nfuel,8 to 9\n", "line 3: '8 to 9' is not a number"),
        (b"name,fuel,\n,block,trip\nA320,8200,7900\n", "line 2: this is a second header row"),
        (b"quantity,value,unit\n,8200,kg\n,34,m\n", "the column 'quantity' is empty"),
        (b"quantity,value,unit\nfuel,,kg\nspan,,m\n", "the column 'value' is empty"),
        (b"quantity,value\nfuel,\nspan,\n", "the column 'value' is empty"),
        (b"quantity,value\n,8200\n", "the column 'quantity' is empty"),
        (b"Aircraft,Fuel,Fuel\nname,block (kg),trip (kg)\nA320,8200,7900", "line 2: this is a sec"),
        (b"Results,Data,Info\nquantity,value,unit\nblock fuel,8200,kg", "line 2: this is a second"),
        (b"value,unit\n8200,kg\n", "line 2: its value has no name"),
        (b"a," * 1_000 + b"\nb,1" * 1_000, "spans over 200,000 cells"),
        (b"PK\x03\x04\x14\x00", "line 1: this is not plain text"),
        (b"a,1\n" * 60_000, "is over 200,000 bytes"),
    ],
    ids=range(17),
)
def test_a_bad_table_is_refused_with_its_line(tmp_path, saved, complaint):
    path = tmp_path / "reference.csv"
    path.write_bytes(saved)
    with pytest.raises(InputError, match=complaint):
        read_reference(path)


def measured(name, value, label, unit=None):
    labels = {name: records.label(label, unit, headline=True)}
    step = records.step("1", "measure", {}, {name: value}, labels=labels)
    return [records.run_of(step, run_id=run_id) for run_id in ("newer", "older")]


@pytest.mark.parametrize(
    "label", ["reference area", "passengers", "beam current", "upper limit", "pressure drop"]
)
async def test_the_words_in_a_values_name_are_no_topic_of_the_question(label):
    text = (await ask(f"What is the {label}?", measured("x", 7, label), None)).text
    table, _how_to_get_prose = text.split("\n\n")
    assert [row.split()[1] for row in table.splitlines()[2:]] == ["newer", "older"]


async def test_a_run_is_found_by_the_short_id_that_answers_give_it():
    text = (await ask("What was the block fuel in run 12345678?", RUNS, None)).text
    assert "8,412 kg" in text
    assert "9,412 kg" not in text


async def test_a_name_within_a_longer_one_is_not_asked_for():
    text = (await ask("What is the reserve fuel?", RUNS, None)).text
    assert "2,336 kg" in text
    assert "block fuel" not in text


async def test_a_fraction_and_its_reference_are_both_in_per_cent(reference):
    reference.write_text("quantity,value,unit\nlaminar share,30,%\n")
    runs = measured("laminar_frac", 0.35, "laminar share")
    text = " ".join((await ask("How close is it?", runs, None, reference)).text.split())
    assert "| laminar share | 30% | 35% | up 5% |" in text
