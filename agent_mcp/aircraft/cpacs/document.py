"""A CPACS file in memory, with the results that tools have added to it."""

import copy
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from lxml import etree

from agent_mcp.aircraft.assumption import Assumption
from agent_mcp.aircraft.cpacs import edits, elements, ledger, parsing, places
from agent_mcp.aircraft.cpacs.ledger import ResultLedger
from agent_mcp.aircraft.cpacs.places import PLACES
from agent_mcp.aircraft.cpacs.results import Choice
from agent_mcp.aircraft.cpacs.tree import INPUTS, MASS_BREAKDOWN, Tree, is_ours
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses, Result
from agent_mcp.disk import packing
from agent_mcp.disk.paths import expanded
from agent_mcp.errors import InputError

EXAMPLE = Path(__file__).parent.parent / "example" / "narrowbody.xml"
MAX_VERSIONS = 1000
KEPT_ENGINE_UID = "edited_engine"


Stored = TypeVar("Stored", bound=Result)


class Document(Tree):
    """One call's working copy of an aircraft.

    It also gathers the call's `assumptions` and `warnings`. They are stored with a result, and
    come back when a later call reads that result.
    """

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        content = content or parsing.read_bytes(path)
        self.path = path
        self.root = parsing.parse(content, path)
        self.assumptions: list[Assumption] = []
        self.warnings: list[str] = []
        models = elements.find_all(self.root, "vehicles/aircraft/model")
        if not models:
            raise InputError(
                f"{path} holds no aircraft: it has no vehicles/aircraft/model. "
                "Give a CPACS file that describes one."
            )
        self.model = models[0]
        self.name = " ".join(elements.text(self.model, "name").split()) or path.stem
        if len(models) > 1:
            self.assume("aircraft model", self.name, f"the first of {len(models)} in the file")
        self._seen_ids: set[str] = set()
        self._geometry: str | None = None
        self._ledger = ledger.take_from(self.root) or ResultLedger(base="")
        if not self._ledger.seals(content):
            self._ledger.base = ledger.digest(content)
            edits.follow_edits(self, self._ledger, self.warn)

    def assume(
        self, name: str, value: float | int | str, source: str, unit: str | None = None
    ) -> None:
        """Record a value that neither the request nor the file gave, once."""
        if not any((known.name, known.value) == (name, value) for known in self.assumptions):
            self.assumptions.append(Assumption(name=name, value=value, unit=unit, source=source))

    def geometry_fingerprint(self) -> str:
        """Return a hash of the geometry. A file that a tool saved already holds it."""
        self._geometry = self._geometry or self._ledger.inputs.get("geometry")
        self._geometry = self._geometry or elements.fingerprint(INPUTS["geometry"](self))
        return self._geometry

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def store(self, result: Result, rests_on: Iterable[str] | None = None) -> None:
        """Add a result, with everything that has been assumed or warned of so far.

        `rests_on` names the `tree.INPUTS` that it was computed from, if fewer than usual.
        """
        if isinstance(result, EngineDeck) and not self.has_stored(EngineDeck):
            _keep_edited_engine(self)
        self._ledger.add(
            result,
            assumptions=list(self.assumptions),
            warnings=list(self.warnings),
            rests_on=list(rests_on or PLACES[type(result)].rests_on),
            overwritten=self._uncover_masses(result) if isinstance(result, Masses) else {},
        )
        self._write(result)

    def _uncover_masses(self, result: Masses) -> dict[str, str]:
        """Take out a tool's earlier masses, and return those of the file that `result` covers."""
        breakdown = elements.find(self.model, MASS_BREAKDOWN)
        if breakdown is not None and (earlier := self.peek(Masses)):
            places.remove_masses(earlier, breakdown, self.overwritten_masses or {})
        return places.masses_overwritten_by(result, self)

    def _write(self, result: Result) -> None:
        place = PLACES[type(result)]
        place.write(result, self)
        self._ledger.inputs.pop(place.alters, None)

    def choose(self, name: str, value: bool | int | float | None, source: str) -> None:
        """Record an argument that describes the aircraft, for this call and for later ones."""
        self._ledger.add(Choice(source=source, name=name, value=value))

    @property
    def choices(self) -> list[Choice]:
        return [choice for choice in self._ledger.choices if choice.value is not None]

    @property
    def kept_defaults(self) -> dict[str, tuple[int | float, str]]:
        """The defaults inferred before the shape was changed, by assumption name."""
        return self._ledger.kept_defaults

    def choices_when_edited(self, result_type: type[Result]) -> dict[str, Any]:
        """Return the choices that held when this kind of result was edited by hand."""
        return self._ledger.adopted_with.get(result_type.noun, {})

    @property
    def overwritten_masses(self) -> dict[str, str] | None:
        """The file's own masses by path, if a tool's now stand in their place."""
        entry = self._ledger.entries.get(Masses.noun)
        return entry.overwritten if entry else None

    def check_map_holds(self, name: str) -> None:
        """Raise if the file's "aero map" or "engine map" is older than an edit that it ignores."""
        if edited := self._ledger.outdated_maps.get(name):
            reason = f"The file's {name} is not used: it is from before the {edited} was edited."
            self.warn(reason)
            raise InputError(reason)

    def has_stored(self, result_type: type[Result]) -> bool:
        return result_type.noun in self._ledger.entries

    def peek(self, result_type: type[Stored]) -> Stored | None:
        """Return a tool's stored result, without taking on its assumptions and warnings."""
        entry = self._ledger.entries.get(result_type.noun)
        result = entry.result if entry else None
        return result if isinstance(result, result_type) else None

    def stored(self, result_type: type[Stored], leaving_out: Container[str] = ()) -> Stored | None:
        """Return a tool's stored result, and add its assumptions and warnings to this call's."""
        if result := self.peek(result_type):
            entry = self._ledger.entries[result.kind]
            for assumption in entry.assumptions:
                if assumption.name not in leaving_out:
                    self.assume(**assumption.model_dump())
            for warning in entry.warnings:
                self.warn(warning)
        return result

    def edited(self, edit: Callable[["Document"], None] = lambda _: None) -> "Document":
        """Return a copy that `edit` has changed, without the results that this outdates."""
        draft = Document(self.path, self.to_bytes())
        draft.assumptions, draft.warnings = list(self.assumptions), list(self.warnings)
        edits.note_inputs(draft, draft._ledger)
        unedited = etree.tostring(draft.root)
        # They no longer describe the draft once the edit has begun.
        before, draft._ledger.inputs = draft._ledger.inputs, {}
        edit(draft)
        draft._ledger.inputs, draft._geometry = before, None
        had_polar = draft.has_stored(DragPolar)
        edits.follow_edits(draft, draft._ledger, warn=lambda _: None)
        if had_polar and not draft.has_stored(DragPolar):
            draft.warn("The earlier drag polar is left out, since it is that of another shape.")
        if (content := etree.tostring(draft.root)) != unedited:
            draft._ledger.base = ledger.digest(content)
        return draft

    def with_fresh_notes(self) -> "Document":
        """Return a view of the same file with empty lists of assumptions and warnings."""
        trial = copy.copy(self)
        trial.assumptions, trial.warnings = [], []
        return trial

    def take_out_masses(self) -> None:
        """Remove the masses that a tool stored, and restore the file's own."""
        if earlier := self.peek(Masses):
            self._uncover_masses(earlier)
            del self._ledger.entries[Masses.noun]

    def note_own_data_is_current(self, result_type: type[Result]) -> None:
        """Record that the file's own data of this kind already reflect every choice so far."""
        self._ledger.adopted_with[result_type.noun] = self._ledger.chosen_values

    def merge(self, path: Path) -> None:
        """Take over the results of another version, unless this one has replaced them."""
        content = parsing.read_bytes(path)
        other = ledger.sealed_in(content) or Document(path, content)._ledger
        if other.base != self._ledger.base:
            raise InputError(
                f"{self.path} and {path} are not versions of one CPACS file, so their "
                "results cannot be merged. Give one file, or results that came from the same one."
            )
        for kind, theirs in other.entries.items():
            ours = self._ledger.entries.get(kind)
            self._seen_ids.update(ours.lineage if ours else ())
            is_known = theirs.lineage[-1] in self._seen_ids
            if not is_known and (result := theirs.result):
                if isinstance(result, EngineDeck) and ours is None:
                    _keep_edited_engine(self)
                self._ledger.entries[kind] = theirs.model_copy(update={"written": ""})
                self._write(result)

    def save(self) -> Path:
        """Save as a new artifact and return its path. The same content gives the same path."""
        return packing.keep_version(self.to_bytes(), self.path.name)

    def to_bytes(self) -> bytes:
        if self._ledger.entries or self._ledger.outdated_maps:
            self._ledger.inputs.setdefault("geometry", self.geometry_fingerprint())
            edits.note_inputs(self, self._ledger)
        body = etree.tostring(self.root.getroottree(), encoding="UTF-8", xml_declaration=True)
        return self._ledger.appended_to(body)


def _keep_edited_engine(tree: Tree) -> None:
    """Rename an engine that a tool wrote and a user edited, so that no new deck replaces it."""
    if (engine := places.our_engine(tree)) is not None:
        if (
            earlier := elements.with_uid(tree.root, "vehicles/engines/engine", KEPT_ENGINE_UID)
        ) is not None:
            elements.remove(earlier)
        for element in filter(is_ours, engine.iter(etree.Element)):
            element.set("uID", element.get("uID", "").replace(places.ENGINE_UID, KEPT_ENGINE_UID))


def load(cpacs_path: Path | list[Path] | None) -> Document:
    """Load a CPACS file, merge several versions of one, or with None load the example.

    Of two results of one kind, the one that replaced the other wins; if neither did, the one
    later in the list.
    """
    if cpacs_path is None:
        document = Document(EXAMPLE)
        document.assume("aircraft", document.name, "the bundled example; no file was given")
        return document
    paths = list(dict.fromkeys(cpacs_path)) if isinstance(cpacs_path, list) else [cpacs_path]
    if not 1 <= len(paths) <= MAX_VERSIONS:
        raise InputError(f"cpacs_path lists {len(paths)} files; give 1 to {MAX_VERSIONS}.")
    first, *others = map(expanded, paths)
    if not others:
        return Document(first)
    content, warnings = _merged(*((path, parsing.digest_of(path)) for path in (first, *others)))
    document = Document(first, content)
    document.warnings += warnings
    return document


@lru_cache(maxsize=1)
def _merged(*paths_and_digests: tuple[Path, str]) -> tuple[bytes, list[str]]:
    """Kept, because every point of a study names the same versions."""
    (first, _), *others = paths_and_digests
    document = Document(first)
    for path, _ in others:
        document.merge(path)
    return document.to_bytes(), document.warnings
