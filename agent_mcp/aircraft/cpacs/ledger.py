"""What agent-mcp has added to a file, kept in one processing instruction after the root.

The schema's own places cannot hold a result's assumptions or ancestry, and `toolspecific/tool`
cannot either: its wildcard is strict, so anything put there is an error against the CPACS XSD.
"""

import hashlib

from lxml import etree
from pydantic import BaseModel, Field, ValidationError

from agent_mcp.aircraft.assumption import Assumption

_TARGET = "agent-mcp"
_OPENING = f"\n<?{_TARGET} ".encode()


class Entry(BaseModel):
    """One stored result."""

    type_name: str
    result_json: str
    """As text, so that a result that many files hold is read only once."""
    assumptions: list[Assumption]
    warnings: list[str]
    lineage: list[str] = Field(min_length=1)
    """Ids of the results of this kind that it replaced, oldest first, and then its own."""
    written: str = ""
    """Fingerprint of its place in the schema, to notice a later edit there."""


class Ledger(BaseModel):
    base: str
    """Digest of the user's file, which all its versions share."""
    shape: str = ""
    """Fingerprint of the geometry that the results belong to."""
    entries: dict[str, Entry] = {}
    seal: str = ""
    """Digest of the bytes before the ledger."""

    def seals(self, content: bytes) -> bool:
        """Whether the file is still exactly as it was saved."""
        return self.seal == digest(content.rpartition(_OPENING)[0])

    def appended_to(self, body: bytes) -> bytes:
        sealed = self.model_copy(update={"seal": digest(body)}).model_dump_json()
        # A "?>" in a name would end the instruction.
        return body + _OPENING + sealed.replace(">", "\\u003e").encode() + b"?>\n"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def take_from(root: etree._Element) -> Ledger | None:
    """Remove the ledger from a parsed file, and return it if it can be read."""
    for sibling in root.itersiblings():
        if isinstance(sibling, etree._ProcessingInstruction) and sibling.target == _TARGET:
            # lxml can only detach a sibling of the root by moving it.
            etree.Element("discarded").append(sibling)
            try:
                return Ledger.model_validate_json(sibling.text or "")
            except ValidationError:
                return None
    return None
