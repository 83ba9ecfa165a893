"""What agent-mcp has added to a file, kept in one processing instruction after the root.

The schema's own places cannot hold a result's assumptions or ancestry, and `toolspecific/tool`
cannot either: its wildcard is strict, so anything put there is an error against the CPACS XSD.
"""

import hashlib
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lxml import etree
from pydantic import BaseModel, Field, ValidationError, model_validator

from agent_mcp.aircraft.assumption import Assumption
from agent_mcp.aircraft.cpacs.places import PLACES
from agent_mcp.aircraft.cpacs.results import Choice
from agent_mcp.aircraft.tables import Result

_TARGET = "agent-mcp"
_OPENING, _CLOSING = f"\n<?{_TARGET} ".encode(), b"?>\n"


class LedgerEntry(BaseModel):
    """One stored result."""

    type_name: str
    result_json: str
    """As text, so that a result that many files hold is read only once."""
    assumptions: list[Assumption] = []
    warnings: list[str] = []
    lineage: list[str] = Field(min_length=1)
    """Ids of the results of this kind that it replaced, oldest first, and then its own."""
    written: str = ""
    """Fingerprint of its place in the schema, to notice a later edit there."""
    rests_on: list[str] = []
    """The inputs whose edit outdates it. Release 0.1.0 recorded none."""
    overwritten: dict[str, str] = {}
    """The file's own values that it stands in place of, by their paths."""

    @property
    def result(self) -> Result | None:
        """None for a result that another version of agent-mcp wrote in another form."""
        return _parse_result(self.type_name, self.result_json)


@lru_cache(maxsize=64)
def _parse_result(type_name: str, result_json: str) -> Result | None:
    for result_type in PLACES:
        if result_type.__name__ == type_name:
            with suppress(ValidationError):
                return result_type.model_validate_json(result_json)
    return None


class ResultLedger(BaseModel):
    """The results that tools have added to one file, and what is needed to detect edits."""

    base: str
    """Digest of the user's file, which all its versions share."""
    inputs: dict[str, str] = {}
    """Fingerprints of the parts of the file that the results were computed from."""
    entries: dict[str, LedgerEntry] = {}
    outdated_maps: dict[str, str] = {}
    """The file's own maps that no longer describe the aircraft, with the input that was edited."""
    adopted_with: dict[str, dict[str, bool | int | float]] = {}
    """For each kind of result that was edited by hand, the choices that held at the time."""
    kept_defaults: dict[str, tuple[int | float, str]] = {}
    """The defaults inferred from a shape that a tool has since changed, each with its reason."""
    seal: str = ""
    """Digest of the bytes before the ledger."""

    @model_validator(mode="before")
    @classmethod
    def _from_first_release(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and stored.get("shape"):
            return stored | {"inputs": {"geometry": stored["shape"]}}
        return stored

    @property
    def choices(self) -> list[Choice]:
        chosen = (entry for entry in self.entries.values() if entry.type_name == Choice.__name__)
        return [choice for entry in chosen if isinstance(choice := entry.result, Choice)]

    @property
    def chosen_values(self) -> dict[str, bool | int | float]:
        """The value of each choice that has not been withdrawn, by name."""
        return {choice.name: choice.value for choice in self.choices if choice.value is not None}

    def add(self, result: Result, **about: Any) -> None:
        """Replace any earlier result of this kind. `about` holds `LedgerEntry` fields."""
        earlier = self.entries.get(result.kind)
        ancestors = earlier.lineage if earlier else []
        result_json = result.model_dump_json()
        own_id = digest(f"{ancestors}{result_json}{about.get('assumptions')}".encode())
        self.entries[result.kind] = LedgerEntry(
            type_name=type(result).__name__,
            result_json=result_json,
            lineage=[*ancestors, own_id],
            **about,
        )

    def seals(self, content: bytes) -> bool:
        """Return whether the file is still exactly as it was saved."""
        return self.seal == digest(memoryview(content)[: max(0, content.rfind(_OPENING))])

    def appended_to(self, body: bytes) -> bytes:
        """Return the file's bytes with this ledger, and their digest, after the root."""
        sealed = self.model_copy(update={"seal": digest(body)}).model_dump_json()
        # A "?>" in a name would end the instruction.
        return b"".join([body, _OPENING, sealed.replace(">", "\\u003e").encode(), _CLOSING])


def digest(content: bytes | memoryview) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def sealed_in(content: bytes) -> ResultLedger | None:
    """Read the ledger without parsing the XML. Return None if the file was edited after saving."""
    if (start := content.rfind(_OPENING)) < 0:
        return None
    try:
        found = ResultLedger.model_validate_json(
            content[start:].removeprefix(_OPENING).removesuffix(_CLOSING)
        )
    except ValidationError:
        return None
    return found if found.seals(content) else None


def take_from(root: etree._Element) -> ResultLedger | None:
    """Remove the ledger from a parsed file, and return it if it can be read."""
    for sibling in root.itersiblings():
        if isinstance(sibling, etree._ProcessingInstruction) and sibling.target == _TARGET:
            # lxml can only detach a sibling of the root by moving it.
            etree.Element("discarded").append(sibling)
            try:
                return ResultLedger.model_validate_json(sibling.text or "")
            except ValidationError:
                return None
    return None
