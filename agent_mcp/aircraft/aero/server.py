"""The aero server."""

from pathlib import Path
from typing import Annotated, Literal

from agent_mcp.aircraft import reasons
from agent_mcp.aircraft.aero.arguments import (
    AltitudeFt,
    AoaDeg,
    KeepFilePolar,
    KornFactor,
    Mach,
    TargetCl,
    TrimWeightKg,
)
from agent_mcp.aircraft.aero.request import AeroRequest, Physics, Preset
from agent_mcp.aircraft.aero.result import AeroResult, LatticeResult, SizeEstimate
from agent_mcp.aircraft.aero.review.tools import register
from agent_mcp.aircraft.parameters import CpacsPath, listed
from agent_mcp.aircraft.serving import discipline_server, tool
from agent_mcp.declarations import field

server = discipline_server(
    "aero", "Lift, drag and the drag polar of an aircraft, from SU2 or a vortex lattice."
)

StepPath = Annotated[
    Path | None,
    field("Your own STEP solid (.step, .stp) in place of the CPACS geometry: x aft, z up."),
]
_DENSITY = field(
    "Mesh resolution, in place of a preset. Cell size is inversely proportional to it.",
    label="surface density",
    aliases=["surface density", "mesh density", "density"],
    ge=10,
    le=2000,
)
_LEVEL_FLIGHT = [
    "cruise",
    "cruising",
    "steady",
    "level flight",
    "flight",
    "fly",
    "top of climb",
    "coefficients",
    "forces",
]
_CHARTS = [
    {"title": "Drag breakdown", "data": "drag_terms", "y": ["cd"], "total": "cd"},
    {
        "title": "Drag polar",
        "data": "polar",
        "x": "cd",
        "y": ["cl"],
        "marks": {"this point": ["cd", "cl"]},
    },
    {
        "title": "Span loading",
        "data": "span_loading",
        "x": "y_m",
        "y": ["solved", "elliptic"],
        "y_title": "local CL × chord / mean chord",
    },
]


@tool(
    server,
    title="aerodynamics",
    reasons=reasons.AERO,
    key_assumptions=["aircraft", "cruise Mach", "cruise altitude", "trim weight", "length unit"],
    provides=["drag-polar"],
    uses=["masses"],
    inspect="cpacs_inspect",
    replaces={
        "kept_by": "keep_file_polar",
        "unless": ["SU2", "CFD", "Euler", "RANS", "mesh", "su2_run_aero"],
    },
    review="su2_review_solution",
    exclusive=[["aoa_deg", "target_cl", "weight_kg"], ["preset", "surface_density"]],
    covers=[
        *_LEVEL_FLIGHT,
        *listed("Euler, Euler equations, compressible, transonic, flow, mesh, grid"),
        # The report and a served reply have a picture of it.
        *listed("surface pressure, pressure distribution, pressure on the wing, wing pressure"),
    ],
    charts=[
        *_CHARTS,
        {
            "title": "Convergence",
            "data": "convergence",
            "x": "iteration",
            "y": ["log10_residual", "log10_force_change"],
            "y_title": "log₁₀",
            "levels": {"target for the forces": "log10_force_tolerance"},
            "x_levels": {"new trim angle": "trim_iterations"},
        },
    ],
    aliases=listed(
        """SU2, CFD, aero, aerodynamics, aerodynamic analysis, flow solution, trim, flow solver,
            drag polar, flow simulation, airflow, flow field, inviscid, pressure distribution,
            surface pressure"""
    ),
    examples=[
        "Run SU2 at Mach 0.78 and 2 degrees angle of attack",
        "Trim the aircraft at FL350 and M 0.78 with the workstation preset",
        "What are CL, CD and L/D in cruise?",
        "Compute lift and drag with CFD",
        "Give me the drag polar",
        "Solve the flow at a lift coefficient of 0.5",
        "Break the cruise drag down into friction, induced and wave drag",
        "One quick Euler run on the laptop mesh",
        "Mesh my STEP file and solve the flow around it",
        "Run RANS on my own mesh",
        "How aerodynamically efficient is it at 65 t?",
        "At what angle of attack does the plane fly in steady, level flight if it weighs 60 t?",
        "Solve the compressible Euler equations on the laptop grid",
        "Forces and moments on the airframe at a transonic cruise speed of Mach 0.82",
        "Show the shock and the drag rise at Mach 0.84",
    ],
)
async def su2_run_aero(
    cpacs_path: CpacsPath = None,
    mach: Mach = None,
    altitude_ft: AltitudeFt = None,
    aoa_deg: AoaDeg = None,
    target_cl: TargetCl = None,
    weight_kg: TrimWeightKg = None,
    preset: Annotated[
        Preset,
        field(
            "Mesh resolution. auto extrapolates from two coarse meshes; laptop, workstation and "
            "industry solve one, at surface_density 30, 80 and 200.",
            label="preset",
            aliases=["preset"],
            choice_aliases={"laptop": ["coarsest"], "industry": ["finest"]},
        ),
    ] = "auto",
    surface_density: Annotated[float | None, _DENSITY] = None,
    extrapolate: Annotated[
        bool,
        field(
            "With a surface_density or a named preset: also solve at half of it, and extrapolate."
        ),
    ] = False,
    farfield_factor: Annotated[
        float | None,
        field(
            "Width of the box of air, in aircraft lengths. Left out: 10.",
            label="far-field factor",
            aliases=["farfield factor", "far-field factor", "farfield", "far field"],
            ge=3,
            le=100,
        ),
    ] = None,
    cl_convergence_eps: Annotated[
        float | None,
        field(
            "SU2 stops when lift and drag change by less than this share in an iteration. "
            "Left out: 0.001.",
            label="convergence tolerance",
            aliases=["convergence tolerance", "tolerance", "eps"],
            ge=1e-10,
            le=0.005,
        ),
    ] = None,
    max_iterations: Annotated[
        int | None,
        field(
            "Iteration cap, at which converged is false. Left out: 600, or 5,000 for RANS.",
            label="iteration cap",
            aliases=["iterations", "iteration cap"],
            ge=1,
            le=100_000,
        ),
    ] = None,
    step_path: StepPath = None,
    mesh_path: Annotated[
        Path | None, field("Your own .su2 volume mesh, solved as it is: x aft, z up.")
    ] = None,
    length_unit: Annotated[
        Literal["m", "mm"] | None,
        field("What the coordinates of step_path or mesh_path are in. Left out: told by size."),
    ] = None,
    physics: Annotated[
        Physics,
        field(
            "euler, or rans (Spalart-Allmaras), which needs a mesh_path with a boundary layer.",
            requires={"rans": ["mesh_path"]},
            label="physics",
            aliases=["physics"],
        ),
    ] = "euler",
    reference_area_m2: Annotated[
        float | None,
        field(
            "Reference area of both sides, for a STEP file or a mesh that has no CPACS file.",
            label="reference area",
            unit="m**2",
            aliases=["reference area", "wing area"],
            ge=0.001,
            le=5000,
        ),
    ] = None,
    korn_factor: KornFactor = None,
    keep_file_polar: KeepFilePolar = False,
) -> AeroResult:
    """Solve the flow around the aircraft with SU2: lift, drag, L/D, trim angle and drag polar."""
    request = AeroRequest(**locals())
    from agent_mcp.aircraft.aero.analysis import analyse

    return await analyse(request)


@tool(
    server,
    title="quick aerodynamics",
    reasons=reasons.AERO,
    key_assumptions=[
        "aircraft",
        "cruise Mach",
        "cruise altitude",
        "trim weight",
        "centre of gravity",
    ],
    provides=["drag-polar"],
    uses=["masses"],
    preferred_for=["quick", "quickly", "fast estimate", "fast aero", "low-fidelity"],
    inspect="cpacs_inspect",
    replaces={"kept_by": "keep_file_polar", "unless": ["VLM", "vortex", "lattice"]},
    exclusive=[["aoa_deg", "target_cl", "weight_kg"]],
    covers=[
        *_LEVEL_FLIGHT,
        *listed("compressible, stick fixed, of MAC, hold, left, low-fidelity"),
    ],
    charts=_CHARTS,
    aliases=listed(
        """VLM, static margin, vortex lattice, Vortex Lattice Method, longitudinal stability,
            static stability, pitch stability, longitudinally stable, statically stable,
            stable in pitch, stable, stability, lattice, how far aft, how far ahead, how far behind,
            how far forward, span loading, spanwise loading, spanwise lift,
            spanwise lift distribution, lift distribution, aero, aerodynamics, aerodynamic analysis,
            trim, drag polar"""
    ),
    examples=[
        "What is the static margin?",
        "Give me a quick L/D at Mach 0.8",
        "Run the vortex lattice at 2 degrees",
        "Where is the neutral point?",
    ],
)
async def vlm_run_aero(
    cpacs_path: CpacsPath = None,
    mach: Mach = None,
    altitude_ft: AltitudeFt = None,
    aoa_deg: AoaDeg = None,
    target_cl: TargetCl = None,
    weight_kg: TrimWeightKg = None,
    cg_m: Annotated[
        float | None,
        field(
            "The x of the centre of gravity, for the static margin alone. Left out: estimated.",
            label="CG position",
            unit="m",
            aliases=[
                *listed(
                    """centre of gravity, center of gravity, CG, xcg, CG x, CG position x,
                    CG station, CG location, centre of mass, center of mass"""
                ),
                *(f"{name} at x" for name in ("centre of gravity", "center of gravity", "CG")),
            ],
            cues=["CG aft", "CG forward", "CG nose", "CG move", "CG back", "CG shift", "CG"],
            covers=["loaded", "aft", "rearmost", "aftmost", "nose", "datum", "station"],
            named_only=True,
            ge=-200,
            le=200,
        ),
    ] = None,
    korn_factor: KornFactor = None,
    keep_file_polar: KeepFilePolar = False,
) -> LatticeResult:
    """Quick lift, drag and static margin, by vortex lattice."""
    arguments = dict(locals())
    from agent_mcp.aircraft.aero.quick import analyse

    del arguments["cg_m"]
    return await analyse(AeroRequest(**arguments), cg_m)


@tool(server, internal=True)
async def su2_estimate_size(
    surface_density: Annotated[float, _DENSITY],
    cpacs_path: CpacsPath = None,
    step_path: StepPath = None,
) -> SizeEstimate:
    """Predict a mesh's cells, and the memory to solve on it, without meshing."""
    from agent_mcp.aircraft.aero.analysis import estimate_size

    return await estimate_size(AeroRequest(cpacs_path, step_path), surface_density)


register(server)
