from itertools import chain, count
from typing import Annotated

from pydantic import Field

from agent_mcp.declarations import field
from agent_mcp.skills import Study, harness
from aircraft_skills.flow import AERO, REFINEMENT_WORDS
from aircraft_skills.mesh_ladder import PREDICT, Ladder, LadderArguments, LadderResult


class Arguments(LadderArguments):
    start_density: float = field(
        "The surface density from which the meshes grow.",
        default=30,
        label="starting density",
        aliases=["starting density", "start density", "from density", "density"],
        ge=10,
    )
    growth: float = field(
        "Each mesh's surface density over the one before.",
        default=2,
        label="growth",
        aliases=["growth", "growth factor", "refinement ratio"],
        ge=1.2,
        le=4,
    )
    earlier_densities: list[Annotated[float, Field(ge=10)]] = field(
        "The coarser meshes of an earlier study, to continue it.", default=[], max_length=20
    )


@harness(
    calls=[AERO, PREDICT],
    uses=["masses"],
    provides=["drag-polar"],
    exclusive=[["aoa_deg", "target_cl"]],
    covers=[
        *REFINEMENT_WORDS,
        "doubling the mesh density",
        "doubling the surface density",
        "beyond the presets",
    ],
    aliases=[
        "open-ended mesh",
        "open ended mesh",
        "open-ended mesh refinement",
        "open-ended grid refinement",
        "open-ended mesh study",
        "open-ended mesh refinement study",
        "open-ended mesh convergence",
        "open-ended refinement",
        "open-ended",
        "keep refining",
        "keep refining the mesh",
        "Richardson extrapolation",
    ],
    examples=[
        "Keep refining the mesh until the forces plateau, with no upper preset",
        "Run an open-ended mesh refinement study",
        "Double the surface density until CL and CD stop changing",
        "Refine the grid beyond the industry preset, up to 3 million cells",
        "Mesh study starting from density 40 with a growth factor of 1.5",
        "Richardson extrapolation of lift and drag to zero cell size",
        "Go on refining for at most 4 rungs or 30 minutes",
    ],
)
async def run(arguments: Arguments, study: Study) -> LadderResult:
    start = arguments.start_density
    earlier = sorted({density for density in arguments.earlier_densities if density < start})
    growing = (round(start * arguments.growth**rung, 1) for rung in count())
    ladder = Ladder(arguments, study)
    await ladder.climb(chain(earlier, growing))
    return ladder.result()
