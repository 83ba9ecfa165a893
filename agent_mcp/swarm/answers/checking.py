"""Checking a model's text against the record, and taking out what the record does not support."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent_mcp.runs.record import Receipt
from agent_mcp.swarm.answers.attribution import Attribution
from agent_mcp.swarm.answers.claims import Claims
from agent_mcp.swarm.answers.evidence import Evidence
from agent_mcp.swarm.answers.statements import Document
from agent_mcp.swarm.answers.text import Answer, join, receipt_for

REMOVED_FIGURE = "[unverified figure removed]"
REMOVED_CLAIM = "[Unsupported claim removed.]"
MAX_CHECKED_CHARACTERS = 20_000


@dataclass(frozen=True)
class Fault:
    start: int
    end: int
    complaint: str
    replacement: str


@dataclass(frozen=True)
class Checked:
    text: str
    receipts: list[Receipt]
    faults: list[Fault]

    def cleaned(self) -> Answer:
        """The text with each fault replaced by a mark that says so."""
        parts: list[Answer | str] = []
        position = 0
        for fault in sorted(self.faults, key=lambda fault: (fault.start, -fault.end)):
            if fault.start >= position:
                parts += [self._piece(position, fault.start), fault.replacement]
                position = fault.end
        return join([*parts, self._piece(position, len(self.text))])

    def _piece(self, start: int, end: int) -> Answer:
        receipts = [
            each.model_copy(update={"start": each.start - start, "end": each.end - start})
            for each in self.receipts
            if start <= each.start and each.end <= end
        ]
        return Answer(self.text[start:end], receipts)


def check(text: str, evidence: Evidence | None, claims: Claims) -> Checked:
    """Without `evidence`, the figures are left alone."""
    if len(text) > MAX_CHECKED_CHARACTERS:
        text = text[:MAX_CHECKED_CHARACTERS].rpartition(" ")[0] + " … (cut: too long to check)"
    document = Document(text, evidence.identifiers if evidence else ())
    checked = Checked(text, [], list(_false_claims(text, document, claims)))
    if evidence:
        _check_figures(checked, document, Attribution(document.statements, evidence))
    return checked


def _false_claims(text: str, document: Document, claims: Claims) -> Iterator[Fault]:
    for statement in dict.fromkeys(each.row or each for each in document.statements):
        if statement.text.strip() and (complaint := claims.complaint(statement.text)):
            start, end = document.span(statement.start, statement.end)
            # Emphasis that opens or closes with the sentence goes with it.
            start = len(text[:start].rstrip("*_`"))
            end = len(text) - len(text[end:].lstrip("*_`"))
            mark = f"| {REMOVED_CLAIM} |" if "|" in statement.text else REMOVED_CLAIM
            yield Fault(start, end, f'"{statement.text.strip()}": {complaint}', mark)


def _check_figures(checked: Checked, document: Document, attribution: Attribution) -> None:
    phrases = (phrase for each in attribution.phrases.values() for phrase in each)
    for phrase in filter(attribution.is_figure, phrases):
        start, end = document.span(phrase.token.start, phrase.token.end)
        written = checked.text[start:end]
        if source := attribution.source_of(phrase):
            checked.receipts.append(receipt_for(source.field, written, start))
        else:
            where = (phrase.statement.row or phrase.statement).text.strip()[:200]
            complaint = f'{phrase.token.text} in "{where}": {attribution.complaint(phrase)}'
            emphasis = "".join(re.findall(r"\*+|`", written))
            checked.faults.append(Fault(start, end, complaint, REMOVED_FIGURE + emphasis))
