"""Metres or millimetres, where a file does not say or says wrongly."""

from agent_mcp.aircraft.aero.meshing.model import LengthUnit

METRES = {"m": 1.0, "mm": 0.001}
# No aircraft is 150 m long, and none that is worth a flow solution is under 150 mm.
_LARGEST_IN_METRES = 150


def infer_length_unit(
    size: float, given: LengthUnit | None, labelled: LengthUnit
) -> tuple[LengthUnit, str | None]:
    """Infer the unit from the largest extent, with a note if it is not the `labelled` one."""
    if given:
        return given, None
    unit: LengthUnit = "m" if size < _LARGEST_IN_METRES else "mm"
    note = f"as labelled, the aircraft would be {size * METRES[labelled]:.3g} m across"
    return unit, None if unit == labelled else note
