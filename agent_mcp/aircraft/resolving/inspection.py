"""What a file already holds, so that no tool need be run for it."""

from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel

from agent_mcp.aircraft.cpacs import Document, load, parsing
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.resolving.resolver import aircraft_of
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses
from agent_mcp.disk.paths import expanded


class Inspection(BaseModel):
    facts: list[str]
    name: str


def inspect_file(cpacs_path: Path | list[Path] | None) -> Inspection:
    """Load and `inspect` a file. The last few are cached, since every plan asks for one."""
    if isinstance(cpacs_path, Path):
        return _inspected(cpacs_path, parsing.digest_of(expanded(cpacs_path)))
    return inspect(load(cpacs_path))


@lru_cache(maxsize=16)
def _inspected(path: Path, _digest: str) -> Inspection:
    return inspect(load(path))


def inspect(document: Document) -> Inspection:
    """List the facts that earlier tools stored, or that the file's own data supply."""
    aircraft = aircraft_of(document)
    deck, masses, wanted = if_known(aircraft.own_deck), aircraft.own_masses, aircraft.requirements
    cruise = if_known(wanted.mach) or 0, if_known(wanted.altitude_m) or 0
    polar = if_known(aircraft.own_polar)
    holds = {
        "drag-polar": document.has_stored(DragPolar) or polar,
        "engine-deck": document.has_stored(EngineDeck) or (deck and deck.table.covers(*cruise)),
        "masses": document.has_stored(Masses)
        or (masses and masses.table.mtow_kg and masses.table.oew_kg),
    }
    return Inspection(facts=[fact for fact, held in holds.items() if held], name=document.name)
