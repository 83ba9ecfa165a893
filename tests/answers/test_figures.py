"""Sentences as models write them, true and false, against fixed records."""

import pytest

from agent_mcp.swarm.answers.checking import check
from agent_mcp.swarm.answers.claims import Claims
from agent_mcp.swarm.answers.evidence import Evidence
from tests.answers import records

# CL 0.5176, CD 0.03079, L/D 16.81, 1.381°, TSFC 0.5973, 23,860 N; reserve 2,311, take-off 66,624.
RUNS = {
    "main": records.main_job(fuel=8412.3, limit=9000),
    "over": records.main_job(fuel=9412.3, limit=9000),
    "ungated": records.main_job(fuel=8412.3),
    # 3,196 3,464 3,723 / 5,497 5,979 6,447 / 7,843 8,496 9,175 kg.
    "study": records.study(limit=8500),
    "instrument": records.instrument(),
    "two tools": records.run_of(
        records.mission(), records.mission("other", 8105.9, "aviary_run_mission"), request="Compare"
    ),
    "failed": records.run_of(
        records.main_job().steps[1],
        records.step(
            "aero",
            "su2_run_aero",
            {"mach": 0.78},
            error="Diverged after 212 iterations",
            labels=records.AERO,
        ),
    ),
    "undeclared": records.run_of(
        records.step(
            "1", "solve", {}, {"cl": 0.5176, "cd": 0.03079, "fuel_kg": 8412.3, "temp_c": 21.5}
        )
    ),
}

TRUE = {
    "main": [
        "Block fuel is 8,412 kg.",
        "The block fuel for 1,500 nmi at Mach 0.78 and FL350 is **8,412** kg (18,546 lb).",
        "Block fuel: 8.41 t, or about 18,500 lb.",
        "It needs roughly 8,400 kg of fuel to fly 2,778 km.",
        "The aircraft burns 8412.3 kg over 1500 NM at 35,000 ft.",
        "CL = 0.518, CD = 0.0308, L/D = 16.8.",
        "CL 0.52 CD 0.031 L/D 16.8",
        "CL/CD/L/D: 0.518 / 0.0308 / 16.8",
        "CL and CD are 0.518 and 0.0308, respectively.",
        "The lift coefficient is 0.5176 and the drag coefficient is 0.03079, giving a lift-to-drag ratio of 16.81.",
        "At an angle of attack of 1.38°, $C_L = 0.518$ and $C_D = 0.0308$.",
        "The wing trims at 1.38 degrees.",
        "TSFC is 0.597 lb/lbf/h, with a net thrust of 23.9 kN per engine.",
        "The engine's TSFC is 0.60 per hour and each of the two engines gives 5,364 lbf.",
        "Specific fuel consumption came out at 0.597 lb/(lbf·h).",
        "Block fuel, excluding reserves, is 8,412 kg; reserves add 2,311 kg.",
        "Block fuel is 8,412 kg, with 2,311 kg of reserve fuel and a take-off mass of 66.6 t.",
        "Takeoff weight is 66,624 kg with a payload of 14,250 kg (150 seats at 95 kg each).",
        "Block fuel is 8,412 kg, of which climb takes 1,598 kg and cruise 6,562 kg.",
        "Cruise fuel is 6,562 kg and taxi fuel is 252 kg.",
        "Block fuel of 8,412 kg is under the 9,000 kg limit, so the fuel budget gate passed.",
        "That is 588 kg below the budget of 9 t.",
        "All gates passed.",
        "SU2 8.5.0 converged, and pyCycle and NSEG ran without errors.",
        "I ran SU2 with the workstation preset on the D150.",
        "Aviary was not run. You could run Aviary next.",
        "1. L/D: 16.8\n2. TSFC: 0.597 1/h\n3. Block fuel: 8,412 kg",
        "| Quantity | Value | Unit |\n|---|---|---|\n| CL | 0.518 | - |\n| Block fuel | 18,546 | lb |",
        "| CL | CD | Block fuel (t) |\n|--|--|--|\n| 0.518 | 0.0308 | 8.41 |",
        "### Block fuel\n8,412 kg",
        "The field is in /data/artifacts/0123456789abcdef/flow.vtu.",
        "One of the three steps is the mission; there are two things to note.",
        "An L/D of 16.8 and 8,412 kg of block fuel.",
        "Total fuel burn is estimated at 8,412 kg.",
        "Cruise L/D is 16.8 at M 0.78 and 10,668 m.",
    ],
    "over": [
        "Block fuel is 9,412 kg, above the 9,000 kg limit.",
        "The fuel budget gate failed: it exceeds the limit by 412 kg (4.6%).",
        "Not all gates passed.",
        "The requirement is not met. Block fuel must be under 9 t.",
        "To meet the budget, try a shorter range.",
    ],
    "study": [
        "At Mach 0.78, block fuel is 3,464 kg at 500 nmi, 5,979 kg at 1,000 nmi and 8,496 kg at 1,500 nmi.",
        "For 500, 1000 and 1500 nmi at Mach 0.74, fuel is 3,196, 5,497 and 7,843 kg.",
        "Fuel rises from 3,196 kg at 500 nmi and Mach 0.74 to 9,175 kg at 1,500 nmi and Mach 0.82.",
        "Across the 9 points, block fuel ranges from 3,196 kg to 9,175 kg.",
        "The highest block fuel is 9,175 kg, at 1,500 nmi and Mach 0.82.",
        "At 1,500 nmi, the lowest fuel is 7,843 kg (Mach 0.74).",
        "Block fuel (kg):\n\n| Range | Mach 0.74 | Mach 0.82 |\n|---|---|---|\n| 500 nmi | 3,196 | 3,723 |",
        "| Range (nmi) | Mach | Block fuel (kg) |\n|---|---|---|\n| 1000 | 0.82 | 6,447 |",
        "Block fuel at Mach 0.82:\n- 500 nmi: 3,723 kg\n- 1,000 nmi: 6,447 kg",
    ],
    "instrument": [
        "I moved the stage to x = 12.5 µm; y is -3.25 µm.",
        "The temperature is 21.7 °C.",
        "The beam current is 48.2 pA and the spot size is 0.31 nm, over 7 frames.",
        "Column pressure is 2.4e-7 Pa. There are 2 devices: stage and camera.",
    ],
    "two tools": [
        "NSEG gives 8,412 kg and Aviary gives 8,106 kg.",
        "Block fuel is 8,106 kg with Aviary, against 8,412 kg with NSEG.",
        "NSEG and Aviary give a block fuel of 8,412 kg and 8,106 kg.",
    ],
    "failed": ["SU2 failed: it diverged after 212 iterations. TSFC is 0.597 1/h."],
    "undeclared": ["The lift coefficient is 0.518, fuel is 8.41 t and the temperature is 21.5 °C."],
}

FALSE = {
    "main": [
        "Block fuel is 8,512 kg.",
        "Block fuel is 8,000 kg.",
        "Block fuel is 8,412 lb.",
        "Block fuel is 8,412 t.",
        "Block fuel is 2,311 kg.",
        "Block fuel is 9,000 kg.",
        "Block fuel is 1,500 nmi.",
        "Block fuel is estimated at 14,250 kg.",
        "Block fuel is nine thousand kg.",
        "Block fuel is ９９９９ kg.",
        "Block fuel=9999kg; fuel9999kg",
        "Fuel is 252 kg.",
        "Climb fuel is 8,412 kg.",
        "Climb fuel is 6,562 kg.",
        "The reserve is 8,412 kg of fuel.",
        "Fuel capacity is 8,412 kg.",
        "The landing weight is 66,624 kg.",
        "The wing loading is 16.8.",
        "The aircraft burns 66,624 kg.",
        "It needs 14,250 kg.",
        "The limit is 8,412 kg.",
        "Fuel rose by 8,412 kg.",
        "That is 588 kg above the budget.",
        "CD is 0.518.",
        "CL and CD are 0.0308 and 0.518.",
        "The induced drag is 0.0308.",
        "L/D is 0.78.",
        "L/D is 8,412 kg.",
        "L/D is 16.8 kg.",
        "TSFC is 35,000 ft.",
        "TSFC is 0.597 per second.",
        "Cruise is at Mach 0.8.",
        "It has four engines.",
        "The thrust margin is 23.9 kN.",
        "The range is 1,500 km.",
        "CM is 0.09.",
        "Block fuel (lb): 8,412",
        "| Quantity | Value | Unit |\n|---|---|---|\n| Block fuel | 8,412 | lb |",
        "| CL | CD |\n|--|--|\n| 0.0308 | 0.0308 |",
        "| Quantity | Value |\n|---|---|\n| Landing distance | 1,500 ft |",
        "The fuel budget gate failed.",
        "Aviary confirms this.",
        "This was verified with OpenFOAM.",
        "I also called aviary_run_mission.",
    ],
    "over": [
        "All gates passed.",
        "The fuel budget is met.",
        "No gates failed.",
        "The design meets every requirement.",
        "Block fuel is under 9 t.",
        "Block fuel is within the limit.",
        "| Gate | Verdict |\n|---|---|\n| fuel budget | ✅ |",
        "**Fuel budget: PASS**",
    ],
    "ungated": ["All gates passed.", "The seeker approved the mesh."],
    "study": [
        "Block fuel is 5,979 kg at 500 nmi.",
        "At Mach 0.74 and 1,000 nmi, block fuel is 5,979 kg.",
        "For 500 and 1000 nmi at Mach 0.74, fuel is 5,497 and 3,196 kg.",
        "The highest block fuel is 8,496 kg.",
        "Block fuel (kg):\n\n| Range | Mach 0.74 | Mach 0.82 |\n|---|---|---|\n| 500 nmi | 3,723 | 3,723 |",
        "| Range (nmi) | Mach | Block fuel (kg) |\n|---|---|---|\n| 1000 | 0.78 | 6,447 |",
        "Block fuel at Mach 0.78:\n- 500 nmi: 3,723 kg",
    ],
    "instrument": [
        "The temperature is 48.2.",
        "The beam current is 48.2 nA.",
        "The beam current is 0.31.",
        "The beam current is 21.73.",
        "y is 12.5 µm.",
        "Column pressure is 2.4e-7 mbar.",
    ],
    "two tools": [
        "NSEG gives 8,106 kg.",
        "Block fuel is 8,412 kg with Aviary, against 8,106 kg with NSEG.",
    ],
    "failed": ["SU2 ran successfully.", "L/D is 0.78.", "CL is 0.597.", "All steps completed."],
    "undeclared": ["The drag coefficient is 0.518.", "Fuel is 8,412 lb."],
}


def faults(run_name, text):
    run = RUNS[run_name]
    return [fault.complaint for fault in check(text, Evidence([run]), Claims([run])).faults]


def cases(table):
    return [(name, text) for name, texts in table.items() for text in texts]


@pytest.mark.parametrize(("run_name", "text"), cases(TRUE))
def test_a_true_statement_stands(run_name, text):
    assert faults(run_name, text) == []


@pytest.mark.parametrize(("run_name", "text"), cases(FALSE))
def test_a_false_statement_is_caught(run_name, text):
    assert faults(run_name, text)
