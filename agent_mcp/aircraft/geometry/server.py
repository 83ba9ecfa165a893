"""The geometry server."""

import asyncio
from importlib.metadata import version
from typing import Any, TypeVar

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.changing import tool as changing
from agent_mcp.aircraft.geometry.drawing import three_view
from agent_mcp.aircraft.geometry.layout import Component
from agent_mcp.aircraft.geometry.lofting import loft
from agent_mcp.aircraft.geometry.measuring import measure
from agent_mcp.aircraft.geometry.result import (
    BodyResult,
    ComponentResult,
    GeometryResult,
    WingResult,
)
from agent_mcp.aircraft.parameters import CpacsPath
from agent_mcp.aircraft.serving import Solver, discipline_server, tool

Reported = TypeVar("Reported", bound=ComponentResult)

server = discipline_server(
    "geometry", "Measures and changes a CPACS aircraft, and exports a solid."
)

_METHOD = (
    "Straight lofts between the CPACS sections, bent by any guide curves, checked against the "
    "sections' volume and fused in OpenCASCADE. Dimensions follow TiGL's definitions; TiGL itself "
    "is not run."
)


@tool(
    server,
    title="geometry",
    key_assumptions=["aircraft", "aircraft model", "reference area"],
    provides=["geometry"],
    covers=[
        "STEP",
        "draw",
        "solid",
        "shape",
        "watertight",
        "how big",
        "how large",
        "how long",
        "size",
        "wing",
        "fuselage",
        "tail",
        "fin",
        "nacelle",
        "horizontal tail",
        "vertical tail",
        "area",
    ],
    aliases=[
        "TiGL",
        "geometry",
        "STEP export",
        "CAD",
        "loft",
        "dimensions",
        "STEP model",
        "STEP solid",
        "to STEP",
        "as STEP",
        "3D model",
        "solid model",
        "planform",
        "how wide",
    ],
    examples=[
        "Export the geometry to STEP",
        "Give me a CAD model of this aircraft",
        "What are the wing span, area and aspect ratio?",
        "Run TiGL on the CPACS file",
        "How long is the fuselage, and what is its volume?",
        "Loft the aircraft and check that the solid is watertight",
        "Report the wetted area of each component",
        "Measure the mean aerodynamic chord and the sweep",
        "What are the span and area of the horizontal tail and the vertical fin?",
        "List the wings and tails with their dimensions",
        "How big is the plane: what are its length, width and wing area?",
        "Write the airframe's outer shape as a STEP file that I can open in a CAD program",
    ],
)
async def tigl_export_geometry(cpacs_path: CpacsPath = None) -> GeometryResult:
    """Export an aircraft's geometry as a STEP solid, and measure its wings and fuselages.

    Gives span, wing area, aspect ratio, mean aerodynamic chord, sweep, wetted area and volume.
    """
    document = await asyncio.to_thread(cpacs.load, cpacs_path)
    layout = await asyncio.to_thread(measure, document)
    solid = await loft(document)
    listed, fuselage = layout.as_listed, layout.main_fuselage
    main = next((wing for wing in layout.wings if wing.role == "main"), None)
    return GeometryResult(
        cpacs_path=await asyncio.to_thread(document.save),
        step_path=solid.step_path,
        three_view_path=await asyncio.to_thread(three_view, [layout]),
        reference_area_m2=layout.reference_area_m2,
        reference_length_m=layout.reference_length_m,
        span_m=main.span_m if main else None,
        aspect_ratio=main.aspect_ratio if main else None,
        mac_m=main.mac_m if main else None,
        sweep_deg=main.leading_edge_sweep_deg if main else None,
        fuselage_length_m=fuselage.length_m if fuselage else None,
        wetted_area_m2=sum(solid.wetted_areas_m2.values()),
        symmetric=layout.symmetric,
        solid_count=solid.solid_count,
        largest_volume_error=solid.largest_volume_error,
        wings=[
            _reported(
                WingResult,
                wing,
                sweep_deg=wing.leading_edge_sweep_deg,
                quarter_chord_sweep_deg=wing.sweep_deg,
            )
            for wing in listed.wings
        ],
        fuselages=[_reported(BodyResult, body) for body in listed.fuselages],
        nacelles=[_reported(BodyResult, body) for body in listed.nacelles],
        pylons=[_reported(ComponentResult, pylon) for pylon in listed.pylons],
        not_lofted=list(layout.not_lofted),
        assumptions=document.assumptions,
        warnings=document.warnings,
        method=_METHOD,
        solver=Solver(name="gmsh (OpenCASCADE)", version=version("gmsh")),
    )


tool(server, **changing.HINTS)(changing.change_aircraft)


def _reported(result: type[Reported], component: Component, **renamed: Any) -> Reported:
    return result.model_validate(vars(component) | renamed)
