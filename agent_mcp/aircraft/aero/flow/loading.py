"""How a flow solution spreads its lift along the span."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel

from agent_mcp.aircraft.aero.meshing.shape import SurveyedShape
from agent_mcp.aircraft.aero.meshing.surface import TriangleSurface, Y
from agent_mcp.aircraft.drag.loading import SolvedLoading, glauert_terms

_PRESSURE = 3
_NAME_BYTES = 33
# Higher ones hold the mesh's noise and the suction under a square tip's vortex, neither of which
# is bound circulation. With them the sum for induced drag does not converge.
_HARMONICS = 5


class WallLoads(BaseModel):
    """The span loading and the pressure drag, integrated over the aircraft's wall."""

    span: SolvedLoading
    cd_pressure: float


def read_wall(restart_file: Path, wall_file: Path, half_model: bool) -> TriangleSurface:
    """Read the whole aircraft's wall from SU2's restart file, with Cp as a fourth value."""
    # SU2 writes five integers, each field's name, and then a row for each point of the mesh.
    with restart_file.open("rb") as stream:
        _, field_count, *_ = np.fromfile(stream, np.int32, 5)
        names = [stream.read(_NAME_BYTES).partition(b"\0")[0] for _ in range(field_count)]
        table = np.fromfile(stream).reshape(-1, field_count)
    columns = [names.index(name) for name in (b"x", b"y", b"z", b"Pressure_Coefficient")]
    wall = TriangleSurface(table[:, columns][np.load(wall_file)])
    return wall.with_mirror_image() if half_model else wall


def measure_loading(
    wall: TriangleSurface, shape: SurveyedShape, aoa_deg: float, area_m2: float
) -> WallLoads:
    angle = np.radians(aoa_deg)
    forces = -wall.centres[:, [_PRESSURE]] * wall.area_vectors / area_m2
    lifts = forces @ [-np.sin(angle), 0, np.cos(angle)]
    middle = (shape.bounds[0][Y] + shape.bounds[1][Y]) / 2
    # Each term is an integral over the span, so the triangles' lifts need no binning.
    terms = glauert_terms((wall.centres[:, Y] - middle) / (shape.span_m / 2), _HARMONICS)
    return WallLoads(
        span=SolvedLoading(harmonics=(terms @ lifts).tolist()),
        cd_pressure=float(forces.sum(axis=0) @ [np.cos(angle), 0, np.sin(angle)]),
    )
