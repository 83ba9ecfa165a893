"""The seeker's verdicts on solutions whose error in CL is known from fine meshes.

    AGENT_MCP_TEST_DATA=… python -m tests.seeker.labelled_solutions

prints each with its error and verdict. Solutions are cached, so an interrupted run resumes.
"""

import asyncio
import os
import tempfile
from dataclasses import dataclass
from inspect import signature
from pathlib import Path

import numpy as np
from lxml import etree

from agent_mcp import jobs
from agent_mcp.aircraft.aero.review.tools import su2_review_solution
from agent_mcp.aircraft.aero.server import su2_run_aero
from tests.aero.wings import naca_upper_side, write_onera_m6, write_wing

EXAMPLE = Path(__file__).parents[2] / "agent_mcp" / "aircraft" / "example" / "narrowbody.xml"


@dataclass(frozen=True)
class Labelled:
    case: str
    variant: str
    error: float
    verdict: str
    failed_checks: list[str]


def without_main_wing(cpacs_path, target):
    tree = etree.parse(cpacs_path)
    wing = tree.find(".//wings/wing")
    wing.getparent().remove(wing)
    tree.write(target)
    return target


def scaled_wing(cpacs_path, target, scale):
    """The shape changes size and the reference area does not, as after a slip in units."""
    tree = etree.parse(cpacs_path)
    scaling = "".join(f"<{axis}>{scale}</{axis}>" for axis in "xyz")
    tree.find(".//wing/transformation").append(etree.XML(f"<scaling>{scaling}</scaling>"))
    tree.write(target)
    return target


def meshes(*densities):
    return {"auto": {}} | {f"density {d}": {"surface_density": d} for d in densities}


def capped(iterations, density):
    arguments = {"max_iterations": iterations, "surface_density": density}
    return {f"density {density}, {iterations} iterations": arguments}


def cases(public_data, folder):
    """For each case: its flight point, its fine density, and its variants."""
    section = np.loadtxt(public_data / "aero" / "oneram6_airfoil_upper.txt")
    m6 = write_onera_m6(folder / "m6.xml", section)
    straight = write_wing(
        folder / "straight.xml", naca_upper_side(0.15), [(0, 0, 1.25), (0.125, 3, 0.75)], area=6
    )
    wrong_scales = {
        f"scaled by {scale}": {"cpacs_path": scaled_wing(m6, folder / f"{scale}.xml", scale)}
        for scale in (0.3048, 1.25)
    }
    no_wing = {"cpacs_path": without_main_wing(EXAMPLE, folder / "no-wing.xml"), "preset": "laptop"}
    return {
        "ONERA M6, Mach 0.84, 3.06°": (
            {"cpacs_path": m6, "mach": 0.8395, "aoa_deg": 3.06, "altitude_ft": 0},
            120,
            meshes(10, 15, 30, 60, 120) | capped(3, 60) | wrong_scales,
        ),
        "NACA 0015 wing, Mach 0.3, 6°": (
            {"cpacs_path": straight, "mach": 0.3, "aoa_deg": 6, "altitude_ft": 0},
            120,
            meshes(10, 15, 30, 60, 120) | capped(3, 60),
        ),
        "D150, Mach 0.78, 2°": (
            {"cpacs_path": public_data / "cpacs" / "D150_v30.xml", "aoa_deg": 2},
            120,
            meshes(15, 30, 60, 80, 120) | capped(4, 30),
        ),
        "example, Mach 0.78, 2°": (
            {"cpacs_path": None, "mach": 0.78, "aoa_deg": 2, "altitude_ft": 35_000},
            120,
            meshes(15, 30, 60, 120) | {"no main wing": no_wing},
        ),
    }


async def label(name, point, fine_density, variants):
    fine = await su2_run_aero(**point, surface_density=fine_density, extrapolate=True)
    assert fine.converged, name
    labelled = []
    for variant, arguments in variants.items():
        flow = await su2_run_aero(**point | arguments)
        wanted = signature(su2_review_solution).parameters
        review = await su2_review_solution(**{key: value for key, value in flow if key in wanted})
        failed = [check.name for check in review.checks if check.passed is False]
        labelled.append(Labelled(name, variant, flow.cl / fine.cl - 1, review.verdict, failed))
    return labelled


async def label_all(public_data, folder):
    return [
        row for name, case in cases(public_data, folder).items() for row in await label(name, *case)
    ]


async def main():
    with tempfile.TemporaryDirectory() as folder:
        rows = await label_all(Path(os.environ["AGENT_MCP_TEST_DATA"]), Path(folder))
    await jobs.shut_down()
    print("| Case | Solution | Error in CL | Verdict | Failed checks |\n|---|---|---|---|---|")
    for row in rows:
        failed = ", ".join(row.failed_checks)
        print(f"| {row.case} | {row.variant} | {row.error:+.1%} | `{row.verdict}` | {failed} |")


if __name__ == "__main__":
    asyncio.run(main())
