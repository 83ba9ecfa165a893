"""What the aero tools return."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from agent_mcp.aircraft.serving import DisciplineResult
from agent_mcp.declarations import field


class DragTerm(BaseModel):
    name: str
    cd: float = field("Its part of the drag coefficient.", label="CD")
    source: str


class SolvedMesh(BaseModel):
    """One mesh's figures, as SU2 gave them."""

    surface_density: float | None
    cells: int
    cl: float
    aoa_deg: float
    cd: float = field("SU2's raw integral, which for Euler is no part of cd.", label="raw drag")
    converged: bool
    iterations: int
    residual_drop: float = field("Orders of magnitude by which the density residual fell.")
    history_path: Path


class Iteration(BaseModel):
    iteration: int
    log10_residual: float = field("Of the density.", label="density residual")
    log10_force_change: float | None = field(
        "Of the mean relative change of lift or drag in the last iterations, whichever is larger.",
        label="change in the forces",
    )
    cl: float = field("Lift coefficient.", label="CL")


class PolarPoint(BaseModel):
    cl: float = field("Lift coefficient.", label="CL")
    cd: float = field("Total drag coefficient.", label="CD")


class SpanStation(BaseModel):
    y_m: float = field("To starboard.", label="distance to starboard", unit="m")
    solved: float = field("From SU2, or from the lattice.", label="solved")
    elliptic: float = field("Of an elliptic loading with the same lift.", label="elliptic")


class ForcesResult(DisciplineResult):
    """What SU2 and the vortex lattice both give."""

    cl: float = field(
        "Lift coefficient; extrapolated to cells of no size where two meshes were solved.",
        label="CL",
        aliases=["CL", "lift coefficient", "lift"],
        headline=True,
    )
    cd: float = field(
        "Total drag coefficient: cd_friction + cd_induced + cd_wave.",
        label="CD",
        aliases=["CD", "drag coefficient", "drag", "total drag coefficient"],
        headline=True,
    )
    l_over_d: float = field(
        "Lift-to-drag ratio.",
        label="L/D",
        aliases=[
            "L/D",
            "lift-to-drag ratio",
            "lift to drag",
            "glide ratio",
            "aerodynamic efficiency",
        ],
        headline=True,
    )
    aoa_deg: float = field(
        "Angle of attack, as given or as trimmed.",
        label="angle of attack",
        unit="degree",
        aliases=["angle of attack", "AoA", "alpha", "trim angle"],
        headline=True,
    )
    cm: float = field(
        "Pitching moment coefficient, nose up, about moment_origin_m. SU2's is the finest mesh's.",
        label="CM",
        aliases=["CM", "pitching moment", "moment coefficient", "pitching moment coefficient"],
    )
    cd_friction: float = field(
        "Friction and form drag, with its rise with lift.",
        label="friction drag",
        aliases=[
            "friction drag",
            "skin friction",
            "profile drag",
            "viscous drag",
            "parasite drag",
            "friction and form drag",
        ],
    )
    cd_induced: float = field(
        "Induced drag, from the span loading, with cd_trim.",
        label="induced drag",
        aliases=["induced drag"],
    )
    cd_wave: float = field(
        "Wave drag, by Korn and Lock from the span loading.",
        label="wave drag",
        aliases=["wave drag", "compressibility drag"],
    )
    cd_trim: float = field(
        "What setting the tail for no pitching moment adds. It is a part of cd_induced.",
        label="trim drag",
        aliases=["trim drag"],
    )
    drag_terms: list[DragTerm] = field(
        "Every term of cd, and where it comes from.",
        label="drag breakdown",
        aliases=["drag breakdown", "drag build-up", "drag components", "drag terms"],
    )
    cd0: float = field(
        "With k, the parabola CD = cd0 + k·CL² that touches the polar near this point.",
        label="CD0",
        aliases=["CD0", "zero-lift drag", "zero-lift drag coefficient"],
    )
    k: float = field("See cd0.", label="drag-due-to-lift factor", aliases=["induced drag factor"])
    span_efficiency: float | None = field(
        "Of the inviscid span loading; 1 is a bare elliptic wing's. None at almost no lift.",
        label="span efficiency",
        aliases=["span efficiency", "Oswald efficiency", "Oswald factor"],
    )

    mach: float = field("Mach number.", label="Mach", aliases=["Mach"])
    altitude_ft: float = field(
        "Pressure altitude.", label="altitude", unit="ft", aliases=["altitude"]
    )
    reynolds_number: float = field(
        "On the reference length.", label="Reynolds number", aliases=["Reynolds number"]
    )
    trimmed: bool = field("Whether the angle was found for a lift, rather than given.")
    reference_area_m2: float = field("Of both sides.", label="reference area", unit="m**2")
    reference_length_m: float = field("For cm.", label="reference length", unit="m")
    moment_origin_m: tuple[float, float, float]
    wetted_area_m2: float = field("Of the solved shape.", label="wetted area", unit="m**2")
    polar: list[PolarPoint] = field("CD against CL at this Mach number and altitude.")
    span_loading: list[SpanStation] = field("Lift per span over its mean at CL 1.")


class LatticeResult(ForcesResult):
    static_margin: float | None = field(
        "From the CG back to the neutral point, as a share of the mean chord. None with no cg_m.",
        label="static margin",
        aliases=["static margin", "stability margin"],
        headline=True,
    )
    neutral_point_m: float = field(
        "Its x: of the rigid aircraft, stick fixed, at this Mach number.",
        label="neutral point",
        unit="m",
        aliases=["neutral point", "aerodynamic centre", "aerodynamic center"],
    )
    cg_m: float | None = field("The x that the margin is for.", label="CG position", unit="m")
    lift_slope_per_deg: float = field(
        "Of the whole aircraft.",
        label="lift-curve slope",
        unit="1/degree",
        aliases=["lift-curve slope", "lift slope"],
    )


class AeroResult(ForcesResult):
    cd_pressure: float = field(
        "SU2's raw pressure integral on the finest mesh. For Euler it is no part of cd.",
        label="raw pressure drag",
        aliases=["pressure drag", "raw drag"],
    )
    converged: bool = field(
        "Whether SU2's own criteria were met, on every mesh.",
        label="converged",
        aliases=["converged", "convergence"],
    )
    physics: Literal["euler", "rans"]
    cl_finest_mesh: float = field("The lift to which the solution in vtu_path integrates.")
    cl_uncertainty: float | None = field(
        "From the mesh, plus or minus. None where only one mesh was solved.",
        label="CL mesh uncertainty",
        aliases=["lift uncertainty"],
    )
    cd_uncertainty: float | None = field("From the mesh alone.", label="CD mesh uncertainty")
    cd_total_uncertainty: float | None = field(
        "cd_uncertainty, joined with the drag build-up's own 8% of cd.", label="CD uncertainty"
    )
    aoa_uncertainty_deg: float | None = field(
        "From the mesh, for a trim.", label="trim angle mesh uncertainty", unit="degree"
    )
    surface_density: float | None = field("Of the finest mesh; None for a given mesh.")
    mesh_cells: int = field(
        "Of the finest mesh.", label="cells", aliases=["cells", "cell count", "mesh size"]
    )
    half_model: bool = field("Whether only y ≥ 0 was solved, with a symmetry plane.")
    meshes: list[SolvedMesh] = field("Each mesh that was solved, coarsest first.")
    convergence: list[Iteration] = field("The finest mesh's history, thinned to 60 rows.")
    log10_force_tolerance: float = field("SU2 stops when the forces change by less than this.")
    trim_iterations: list[int] = field(
        "Those at which the trim changed the angle of attack, which makes the residual jump."
    )
    mesh_path: Path = field("The finest mesh, in SU2's format and in metres.")
    vtu_path: Path = field("The flow field on the finest mesh.")
    surface_vtu_path: Path = field("The flow on the aircraft's wall alone.")


class SizeEstimate(BaseModel):
    mesh_cells: int
    memory_bytes: int
    memory_available_bytes: int
