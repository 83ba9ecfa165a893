"""The declaration of `change_aircraft`, which the geometry server serves."""

import asyncio

from agent_mcp.aircraft import cpacs, reasons
from agent_mcp.aircraft.changing.analysis import change
from agent_mcp.aircraft.changing.result import ChangeResult
from agent_mcp.aircraft.design_parameters import (
    CHANGE_PARAMETERS,
    NAMES_IMPLYING_A_CHANGE,
    Given,
    takes,
)
from agent_mcp.aircraft.parameters import DESIGN, CpacsPath, listed

HINTS = {
    "title": "change",
    "reasons": reasons.DESIGN + reasons.ENGINE,
    "key_assumptions": ["aircraft", "passengers", "technology year", "design take-off mass"],
    "provides": [DESIGN],
    "one_of": list(CHANGE_PARAMETERS),
    "implied": {
        "by": NAMES_IMPLYING_A_CHANGE,
        "after": [
            *("change the", "modify", "edit", "update", "fit ", "install", "swap", "replace"),
            *("stretch", "shrink", "lengthen", "shorten", "extend", "widen", "plug", "re-engine"),
            *("reconfigure", "give it", "give the aircraft", "set the", "make the", "put "),
            *listed("apply, bump, alter, adjust, re-rate, uprate, derate, upgrade, convert"),
            *("retrofit", "re-wing", "enlarge", "thicken", "clip", "equip", "hang ", "mount"),
        ],
    },
    "covers": listed(
        """change, modify, edit, wing, fuselage, cabin, engine, modified, variant, derivative,
            install, re-rate, uprate, derate, upgrade, retrofit, re-wing, equip, hang, mount, new,
            turbofan, redraw, geometry, shape, planform, XML, scale, stretch, shrink, reconfigure,
            swap, replace, re-engine, CPACS, improve"""
    ),
    "aliases": ["change the aircraft", "modify the aircraft", "edit the geometry"],
    "examples": [
        "Change the span to 36 m",
        "Give the wing 30 degrees of sweep, and save the CPACS file",
        "Make the fuselage 3 m longer",
    ],
}


@takes(CHANGE_PARAMETERS)
async def change_aircraft(cpacs_path: CpacsPath = None, **parameters: Given | None) -> ChangeResult:
    """Modify the wing, cabin, engines or technology, for later steps.

    What is not named stays, the take-off mass limit too. Empty mass, tanks and drag follow.
    Each parameter takes a value, or a change such as "+10%".
    """
    given = {name: value for name, value in parameters.items() if value is not None}
    document = await asyncio.to_thread(cpacs.load, cpacs_path)
    return await asyncio.to_thread(change, document, given)
