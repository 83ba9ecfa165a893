"""A CPACS file in memory, with the results that tools have added to it."""

import re
from abc import abstractmethod
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, TypeVar

from lxml import etree
from pydantic import BaseModel, ConfigDict, ValidationError

from agent_mcp import files
from agent_mcp.aircraft.assumption import Assumption
from agent_mcp.aircraft.cpacs import elements, ledger, parsing
from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.aircraft.cpacs.ledger import Entry, Ledger
from agent_mcp.errors import InputError
from agent_mcp.paths import expanded

EXAMPLE = Path(__file__).parent.parent / "example" / "narrowbody.xml"
MAX_VERSIONS = 1000


class Result(BaseModel):
    """Something that one tool stores in the file and a later one reads."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    noun: ClassVar[str]

    source: str
    """Where it came from, in words: "su2_run_aero", "the file's aero map 'cruise'"."""

    @property
    def kind(self) -> str:
        """A result replaces an earlier one of the same kind."""
        return self.noun

    @abstractmethod
    def write_to(self, document: "Document") -> None:
        """Write the result in the schema's own place."""

    @abstractmethod
    def place_in(self, document: "Document") -> Element | None:
        """The element that `write_to` wrote."""


Stored = TypeVar("Stored", bound=Result)


class Document:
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
        self._ledger = ledger.take_from(self.root) or Ledger(base="")
        if not self._ledger.seals(content):
            self._ledger.base = ledger.digest(content)
            self._drop_outdated_results()

    @property
    def version(self) -> tuple[int, int]:
        """The CPACS version that the file claims; the newest if it claims none."""
        claim = elements.text(self.root, "header/cpacsVersion")
        numbers = re.match(r"[vV]?(\d{1,3})(?:\.(\d{1,3}))?", claim)
        return (int(numbers[1]), int(numbers[2] or 0)) if numbers else (3, 5)

    def assume(
        self, name: str, value: float | int | str, source: str, unit: str | None = None
    ) -> None:
        if not any((known.name, known.value) == (name, value) for known in self.assumptions):
            self.assumptions.append(Assumption(name=name, value=value, unit=unit, source=source))

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def store(self, result: Result) -> None:
        """Add a result, with everything that has been assumed or warned of so far."""
        earlier = self._ledger.entries.get(result.kind)
        ancestors = earlier.lineage if earlier else []
        result_json = result.model_dump_json()
        own_id = ledger.digest(f"{ancestors}{result_json}{self.assumptions}".encode())
        entry = Entry(
            type_name=type(result).__name__,
            result_json=result_json,
            assumptions=list(self.assumptions),
            warnings=list(self.warnings),
            lineage=[*ancestors, own_id],
        )
        self._ledger.entries[result.kind] = entry
        result.write_to(self)

    def has_stored(self, result_type: type[Result]) -> bool:
        return result_type.noun in self._ledger.entries

    def peek(self, result_type: type[Stored]) -> Stored | None:
        """A tool's result, for a call that takes one value from it and does not rest on it."""
        entry = self._ledger.entries.get(result_type.noun)
        result = _result_of(entry) if entry else None
        return result if isinstance(result, result_type) else None

    def stored(self, result_type: type[Stored]) -> Stored | None:
        """A tool's result, whose assumptions and warnings now also hold for this call."""
        if result := self.peek(result_type):
            entry = self._ledger.entries[result.kind]
            for assumption in entry.assumptions:
                self.assume(**assumption.model_dump())
            for warning in entry.warnings:
                self.warn(warning)
        return result

    def merge(self, other: "Document") -> None:
        """Take over the results of another version, unless this one has replaced them."""
        if other._ledger.base != self._ledger.base:
            raise InputError(
                f"{self.path} and {other.path} are not versions of one CPACS file, so their "
                "results cannot be merged. Give one file, or results that came from the same one."
            )
        for kind, theirs in other._ledger.entries.items():
            ours = self._ledger.entries.get(kind)
            self._seen_ids.update(ours.lineage if ours else ())
            is_known = theirs.lineage[-1] in self._seen_ids
            if not is_known and (result := _result_of(theirs)):
                self._ledger.entries[kind] = theirs.model_copy(update={"written": ""})
                result.write_to(self)

    def save(self) -> Path:
        """A new file among the artifacts. The same content gives the same path."""
        return files.keep_bytes(self.to_bytes(), self.path.name)

    def to_bytes(self) -> bytes:
        if self._ledger.entries and not self._ledger.shape:
            self._ledger.shape = self._shape()
        for entry in self._ledger.entries.values():
            if not entry.written and (result := _result_of(entry)):
                entry.written = elements.fingerprint([result.place_in(self)])
        body = etree.tostring(self.root.getroottree(), encoding="UTF-8", xml_declaration=True)
        return self._ledger.appended_to(body)

    def _shape(self) -> str:
        tags = ("wings", "fuselages", "engines", "enginePylons")
        return elements.fingerprint(
            [
                elements.find(self.root, "vehicles/profiles"),
                *(elements.find(self.model, tag) for tag in tags),
                *elements.find_all(self.root, "vehicles/engines/engine/nacelle"),
            ]
        )

    def _drop_outdated_results(self) -> None:
        """Someone has edited a file that we saved: their edits count, stale results do not."""
        saved_shape, self._ledger.shape = self._ledger.shape, ""
        same_shape = bool(self._ledger.entries) and saved_shape == self._shape()
        for kind, entry in list(self._ledger.entries.items()):
            result = _result_of(entry)
            place = result.place_in(self) if result else None
            if result is None or elements.fingerprint([place]) != entry.written:
                del self._ledger.entries[kind]
            elif not same_shape:
                del self._ledger.entries[kind]
                if place is not None:
                    elements.remove(place)
                self.warn(f"The geometry has been edited, so the earlier {kind} is left out.")


def _result_of(entry: Entry) -> Result | None:
    return _parse_result(entry.type_name, entry.result_json)


@lru_cache(maxsize=16)
def _parse_result(type_name: str, result_json: str) -> Result | None:
    """None for a result that another version of agent-mcp wrote in another form."""
    for result_type in Result.__subclasses__():
        if result_type.__name__ == type_name:
            try:
                return result_type.model_validate_json(result_json)
            except ValidationError:
                return None
    return None


def load(cpacs_path: Path | list[Path] | None) -> Document:
    """The file, or several versions of one file merged, or else the bundled example.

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
        document.merge(Document(path))
    return document.to_bytes(), document.warnings
