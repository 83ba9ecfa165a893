"""Refusing an empty mass that is too low to be this aircraft's."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from agent_mcp.aircraft.design import Aircraft, design_of
from agent_mcp.errors import InputError, SolverError

# The mass equations err by about a tenth, so less than this is a slip of a digit, a unit or a sign.
_LEAST_SHARE_OF_OEW = 0.5


def check_empty_mass(oew_kg: float | None, aircraft: Aircraft, remedy: str) -> None:
    """Raise if a given empty mass is under half of both the file's own and the estimate.

    Either may be wrong, and be the reason that a mass is given. With neither, any mass passes.
    """
    if oew_kg is None:
        return
    heavier_kg = []
    for usual_kg in _usual_masses_kg(aircraft):
        if oew_kg >= _LEAST_SHARE_OF_OEW * usual_kg:
            return
        heavier_kg.append(usual_kg)
    if heavier_kg:
        raise InputError(
            f"An empty mass of {oew_kg:,.0f} kg is far below this aircraft's "
            f"{heavier_kg[0]:,.0f} kg: less than half. {remedy}"
        )


def _usual_masses_kg(aircraft: Aircraft) -> Iterator[float]:
    """Yield the file's empty mass and then the estimate, whatever an earlier call chose."""
    design = design_of(replace(aircraft, oew_kg=None))
    if aircraft.own_masses and aircraft.own_masses.table.oew_kg:
        with suppress(InputError, SolverError):
            yield design.masses.oew_kg
    with suppress(InputError, SolverError):
        yield design.estimated_oew_kg
