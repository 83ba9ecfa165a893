"""Detecting edits to a file that a tool saved, and dropping the results that they outdate."""

import math
from collections.abc import Callable

from agent_mcp.aircraft.cpacs import elements, places
from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.aircraft.cpacs.ledger import LedgerEntry, ResultLedger
from agent_mcp.aircraft.cpacs.places import PLACES
from agent_mcp.aircraft.cpacs.results import Choice
from agent_mcp.aircraft.cpacs.tree import INPUTS, Tree
from agent_mcp.aircraft.tables import EngineDeck, Masses, Result

# A map of the file's own, and the input that it describes.
_DESCRIBES = {"aero map": "geometry", "engine map": "engine rating"}
_RATING_CHOICES = {"thrust00": "static_thrust_n", "bpr00": "bpr", "opr00": "opr"}
# The choices that a result edited by hand takes the place of.
_OVERRULED: dict[type[Result], tuple[str, ...]] = {
    Masses: ("estimate_masses", "mtow_kg", "oew_kg", "design_payload_kg"),
    EngineDeck: ("model_engine", *_RATING_CHOICES.values()),
}


def note_inputs(tree: Tree, ledger: ResultLedger) -> None:
    """Fingerprint the results and their inputs, so that a later edit can be detected."""
    for name, parts in INPUTS.items():
        if name not in ledger.inputs:
            ledger.inputs[name] = elements.fingerprint(parts(tree))
    for entry in ledger.entries.values():
        if not entry.written and (result := entry.result):
            entry.written = elements.fingerprint([PLACES[type(result)].find(result, tree)])


def follow_edits(tree: Tree, ledger: ResultLedger, warn: Callable[[str], None]) -> None:
    """Drop the results that an edit has outdated. An edited result becomes the file's own."""
    saved, ledger.inputs = ledger.inputs, {}
    edited = [name for name in saved if elements.fingerprint(INPUTS[name](tree)) != saved[name]]
    for own_map, described in _DESCRIBES.items():
        if own_map in edited:
            ledger.outdated_maps.pop(own_map, None)
        elif described in edited:
            ledger.outdated_maps[own_map] = described

    intact, has_new_rating = _take_over_edited_results(tree, ledger)
    if has_new_rating:
        edited.append("engine rating")
        warn(_left_out("engine rating", EngineDeck.noun))
    for entry, result, place in intact:
        rests_on = entry.rests_on or _of_first_release(result, tree, edited)
        if cause := next((name for name in edited if name in rests_on), None):
            del ledger.entries[result.kind]
            if isinstance(result, Masses) and place is not None:
                places.remove_masses(result, place, entry.overwritten)
            elif place is not None:
                elements.remove(place)
            warn(_left_out(cause, result.kind))


def _take_over_edited_results(
    tree: Tree, ledger: ResultLedger
) -> tuple[list[tuple[LedgerEntry, Result, Element | None]], bool]:
    """Return the results that nobody has edited, and whether our engine was given a new rating."""
    intact, has_new_rating = [], False
    for kind, entry in list(ledger.entries.items()):
        if (result := entry.result) is None:
            del ledger.entries[kind]
        elif not isinstance(result, Choice):
            place = PLACES[type(result)].find(result, tree)
            if elements.fingerprint([place]) == entry.written:
                intact.append((entry, result, place))
                continue
            del ledger.entries[kind]
            if isinstance(result, EngineDeck) and _take_new_rating(result, place, ledger):
                has_new_rating = True
            elif place is not None:
                _adopt(result, ledger)
    return intact, has_new_rating


def _left_out(cause: str, kind: str) -> str:
    return f"The file's {cause} has been edited, so the earlier {kind} is left out."


def _of_first_release(result: Result, tree: Tree, edited: list[str]) -> list[str]:
    """Return the inputs of a result from release 0.1.0, which tracked only the geometry.

    If a deck no longer matches the file's thrust00, "engine rating" is added to `edited`.
    """
    if isinstance(result, EngineDeck):
        engines = elements.find_all(tree.root, "vehicles/engines/engine")
        own = [each for each in engines if each is not places.our_engine(tree)]
        stated = [n for each in own if (n := elements.positive(each, "analysis/thrust00"))]
        static_n = result.max_thrust_n(0, 0)
        if stated and not any(math.isclose(n, static_n, rel_tol=1e-4) for n in stated):
            edited.append("engine rating")
            return ["geometry", "engine rating"]
    return ["geometry"]


def _take_new_rating(deck: EngineDeck, engine: Element | None, ledger: ResultLedger) -> bool:
    """Record a rating typed into a tool's engine as a choice, and remove that engine's map."""
    typed = {
        tag: value
        for tag, written in places.rating_of(deck).items()
        if (value := elements.positive(engine, f"analysis/{tag}"))
        and not math.isclose(value, written or 0, rel_tol=1e-6)
    }
    if engine is None or not typed:
        return False
    for tag, value in typed.items():
        ledger.add(Choice(source="an edit of the file", name=_RATING_CHOICES[tag], value=value))
    elements.remove(engine)
    return True


def _adopt(result: Result, ledger: ResultLedger) -> None:
    """Treat a result that was edited by hand as the file's own, under the choices made so far."""
    for name in _OVERRULED.get(type(result), ()):
        ledger.entries.pop(f"choice of {name}", None)
    ledger.adopted_with[result.noun] = ledger.chosen_values
