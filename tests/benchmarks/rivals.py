"""What the solvers are timed against: the peer itself, or failing that, its aero recipe."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.machine import programs

_RECIPE = {"laptop": (30, 250), "workstation": (80, 400)}
_CONFIG = """\
SOLVER= EULER
MACH_NUMBER= 0.78
AOA= 2.0
REF_AREA= 122.4
MARKER_EULER= (wall)
MARKER_MONITORING= (wall)
MARKER_FAR= (far)
CONV_NUM_METHOD_FLOW= ROE
MUSCL_FLOW= YES
CFL_NUMBER= 1.0
ITER= {iterations}
MESH_FILENAME= mesh.su2
HISTORY_OUTPUT= (ITER, AERO_COEFF)
"""


class Timing(NamedTuple):
    seconds: float
    result: Any
    cpu_s: float


def run_peer(peer, cpacs, job):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # The peer writes into the file that it is given.
        shutil.copyfile(cpacs, folder / "aircraft.xml")
        path = f"{programs.ensure(programs.SU2).parent}{os.pathsep}{os.environ['PATH']}"
        return _drive(peer, "peer_driver.py", [peer, json.dumps(job)], folder, PATH=path)


def run_fast_oad(home, job):
    """Its payload-range diagram is of the aircraft that it has sized, which is not timed."""
    with tempfile.TemporaryDirectory() as scratch:
        for each in ["size", job] if job == "payload-range" else [job]:
            timing = _drive(home, "fastoad_driver.py", [each], Path(scratch))
        return timing


def _drive(home, driver, arguments, folder, **variables):
    command = [home / ".venv/bin/python", "-P", Path(__file__).with_name(driver), *arguments]
    # Idle threads of the linear algebra would add to a peer's CPU time.
    variables = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **variables}
    ran = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-2000:]
    return Timing(*json.loads((folder / "timed.json").read_text()))


def run_recipe(step, preset):
    """A full model at one surface size in a box ten extents wide, solved with Roe on one core."""
    density, iterations = _RECIPE[preset]
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with gmsh_session() as gmsh:
            _mesh_uniformly(gmsh, step, density)
            gmsh.write(str(folder / "mesh.su2"))
        (folder / "case.cfg").write_text(_CONFIG.format(iterations=iterations))
        subprocess.run(
            [programs.ensure(programs.SU2), "case.cfg"], cwd=folder, capture_output=True, check=True
        )
        lines = (folder / "history.csv").read_text().replace(" ", "").splitlines()
    return time.perf_counter() - started, {"CL": float(list(csv.DictReader(lines))[-1]["CL"])}


def _mesh_uniformly(gmsh, step, density):
    occ, model = gmsh.model.occ, gmsh.model
    solids = occ.importShapes(str(step))
    occ.synchronize()
    box = model.getBoundingBox(-1, -1)
    extent = max(high - low for low, high in zip(box[:3], box[3:], strict=True))
    corner = [(low + high) / 2 - 5 * extent for low, high in zip(box[:3], box[3:], strict=True)]
    occ.cut([(3, occ.addBox(*corner, *[10 * extent] * 3))], solids)
    occ.synchronize()
    faces = [tag for _, tag in model.getEntities(2)]
    far = [tag for tag in faces if max(map(abs, model.getBoundingBox(2, tag))) > 3 * extent]
    wall = [tag for tag in faces if tag not in far]
    for name, tags, size in (("wall", wall, extent / density), ("far", far, 2 * extent)):
        model.addPhysicalGroup(2, tags, name=name)
        model.mesh.setSize(
            model.getBoundary([(2, tag) for tag in tags], combined=False, recursive=True), size
        )
    model.addPhysicalGroup(3, [tag for _, tag in model.getEntities(3)], name="air")
    model.mesh.generate(3)


def in_metres(step, target):
    """The same shape with its numbers in metres, as TiGL writes it and the peer reads it."""
    with gmsh_session() as gmsh:
        solids = gmsh.model.occ.importShapes(str(step))
        gmsh.model.occ.dilate(solids, 0, 0, 0, 1e-3, 1e-3, 1e-3)
        gmsh.model.occ.synchronize()
        gmsh.write(str(target))
    return target
