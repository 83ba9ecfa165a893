"""The case that SU2 is asked to solve, and its configuration file."""

from dataclasses import dataclass, replace

from pydantic import BaseModel

MESH_FILE = "mesh.su2"
HISTORY_FILE = "history.csv"
VOLUME_FILE = "flow.vtu"
SURFACE_FILE = "surface.vtu"
RESTART_FILE = "restart.dat"
"""The whole flow as plain numbers: the wall's pressures, and a start for a finer mesh's trim."""
START_FILE = "start.dat"

WALL, FAR_FIELD, SYMMETRY = "aircraft", "far_field", "symmetry"


class Viscosity(BaseModel):
    reynolds_per_m: float
    temperature_k: float


class FlowCase(BaseModel):
    """The flight point, reference values and tolerances of one SU2 run.

    With no viscosity the Euler equations are solved, which know nothing of altitude.
    """

    half_model: bool
    mach: float
    aoa_deg: float
    """Where a trim starts from, when `target_cl` is given."""
    target_cl: float | None
    lift_slope_per_deg: float
    viscosity: Viscosity | None
    reference_area_m2: float
    reference_length_m: float
    moment_origin_m: tuple[float, float, float]
    convergence_eps: float
    max_iterations: int


@dataclass(frozen=True)
class SolverPace:
    """SU2's step sizes. They set how fast it converges, and not what it converges to."""

    cfl: float
    cfl_adaptation: list[float]
    jacobian_factor: float
    """Below 2, the solution can hop between two states from one iteration to the next."""
    settled_iterations: int
    """Small steps make small changes, which over too few iterations would pass for convergence."""
    tolerance_factor: float
    trim_interval: int
    iteration_limit: int
    """After this many, SU2 starts again at the next, more cautious pace."""
    restarts: bool = False
    """It begins with the flow in `START_FILE`, which SU2 interpolates onto the mesh."""

    def tolerance(self, case: FlowCase) -> float:
        """The relative change in lift and drag below which SU2 stops."""
        return case.convergence_eps * self.tolerance_factor


_BOLD = SolverPace(200, [0.5, 2, 100, 1000], 2, 3, 1, 4, 50)
# A flow that starts near its end moves little, so it must stand still for longer.
_RESTARTED = replace(_BOLD, settled_iterations=5, restarts=True)
_STEADY = SolverPace(25, [0.5, 2, 10, 300], 2.5, 5, 0.2, 14, 120)
_CAUTIOUS = SolverPace(3, [0.5, 1.2, 1, 100], 4, 25, 0.02, 60, 1_000_000)


def paces(case: FlowCase, has_start: bool) -> list[SolverPace]:
    """Return the step sizes to try in turn, the fastest first."""
    if case.viscosity:
        return [_CAUTIOUS]
    return [_RESTARTED if has_start else _BOLD, _STEADY, _CAUTIOUS]


def configuration(case: FlowCase, pace: SolverPace, iterations: int) -> str:
    """Return the text of SU2's configuration file."""
    outputs = ["PARAVIEW", "SURFACE_PARAVIEW", "RESTART"]
    options: dict[str, object] = {
        "MESH_FILENAME": MESH_FILE,
        "MACH_NUMBER": case.mach,
        "AOA": case.aoa_deg,
        "REF_DIMENSIONALIZATION": "FREESTREAM_PRESS_EQ_ONE",
        "REF_AREA": case.reference_area_m2 / (2 if case.half_model else 1),
        "REF_LENGTH": case.reference_length_m,
        **{
            f"REF_ORIGIN_MOMENT_{axis}": at
            for axis, at in zip("XYZ", case.moment_origin_m, strict=True)
        },
        "MARKER_FAR": [FAR_FIELD],
        "MARKER_SYM": [SYMMETRY] if case.half_model else [],
        "MARKER_MONITORING": [WALL],
        "MARKER_PLOTTING": [WALL],
        "NUM_METHOD_GRAD": "GREEN_GAUSS",
        "CONV_NUM_METHOD_FLOW": "JST",
        "JST_SENSOR_COEFF": [0.25, 0.02],
        "CENTRAL_JACOBIAN_FIX_FACTOR": pace.jacobian_factor,
        "TIME_DISCRE_FLOW": "EULER_IMPLICIT",
        "CFL_NUMBER": pace.cfl,
        "CFL_ADAPT": "YES",
        "CFL_ADAPT_PARAM": pace.cfl_adaptation,
        "LINEAR_SOLVER": "FGMRES",
        "LINEAR_SOLVER_PREC": "ILU",
        "LINEAR_SOLVER_ERROR": 0.07,
        "LINEAR_SOLVER_ITER": 10,
        "ITER": iterations,
        "CONV_FIELD": ["LIFT", "DRAG"],
        "CONV_CAUCHY_ELEMS": pace.settled_iterations,
        "CONV_CAUCHY_EPS": pace.tolerance(case),
        # A trim that has settled beside its target also waits this long to change its angle.
        "CONV_STARTITER": min(pace.settled_iterations, pace.trim_interval - 1),
        "CONV_FILENAME": _stem(HISTORY_FILE),
        "VOLUME_FILENAME": _stem(VOLUME_FILE),
        "SURFACE_FILENAME": _stem(SURFACE_FILE),
        "RESTART_FILENAME": _stem(RESTART_FILE),
        "SOLUTION_FILENAME": _stem(START_FILE),
        "RESTART_SOL": "YES" if pace.restarts else "NO",
        # The angle comes from this file, and not from the notes of the solve that left the flow.
        "DISCARD_INFILES": "YES",
        "OUTPUT_FILES": outputs,
        "OUTPUT_WRT_FREQ": [iterations] * len(outputs),
        "WRT_RESTART_COMPACT": "NO",
        "SCREEN_OUTPUT": ["INNER_ITER", "RMS_DENSITY", "LIFT", "DRAG"],
        "HISTORY_OUTPUT": ["ITER", "RMS_RES", "AERO_COEFF", "AOA", "CAUCHY"],
        **_physics(case),
        **_trim(case, pace),
    }
    return "".join(f"{name}= {_spell(value)}\n" for name, value in options.items() if value != [])


def _physics(case: FlowCase) -> dict[str, object]:
    if case.viscosity is None:
        return {"SOLVER": "EULER", "MARKER_EULER": [WALL]}
    return {
        "SOLVER": "RANS",
        "KIND_TURB_MODEL": "SA",
        "REYNOLDS_NUMBER": case.viscosity.reynolds_per_m,
        "REYNOLDS_LENGTH": 1,
        "FREESTREAM_TEMPERATURE": case.viscosity.temperature_k,
        "MARKER_HEATFLUX": [WALL, 0],
        "CONV_NUM_METHOD_TURB": "SCALAR_UPWIND",
        "MUSCL_TURB": "NO",
    }


def _trim(case: FlowCase, pace: SolverPace) -> dict[str, object]:
    if case.target_cl is None:
        return {}
    return {
        "FIXED_CL_MODE": "YES",
        "TARGET_CL": case.target_cl,
        "DCL_DALPHA": case.lift_slope_per_deg,
        "UPDATE_AOA_ITER_LIMIT": pace.trim_interval,
        "ITER_DCL_DALPHA": 0,
    }


def _stem(file_name: str) -> str:
    return file_name.partition(".")[0]


def _spell(value: object) -> str:
    return f"({', '.join(map(str, value))})" if isinstance(value, list) else str(value)
