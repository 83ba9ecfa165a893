"""Checking a model's text against the record, and taking out what the record does not support."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from agent_mcp.runs.record import Receipt, Run
from agent_mcp.swarm.answers.receipts.attribution import Attribution
from agent_mcp.swarm.answers.receipts.claims import Claims
from agent_mcp.swarm.answers.receipts.comparisons import Comparisons
from agent_mcp.swarm.answers.receipts.evidence import Evidence
from agent_mcp.swarm.answers.receipts.sources import Source
from agent_mcp.swarm.answers.receipts.statements import Document, Statement, has_digits
from agent_mcp.swarm.answers.text import Answer, join, receipt_for
from agent_mcp.toolbox.spec import ToolSpec

REMOVED_FIGURE = "[unverified figure removed]"
REMOVED_CLAIM = "[Unsupported claim removed.]"
MAX_CHECKED_CHARACTERS = 20_000

_START = attrgetter("start")


@dataclass(frozen=True)
class Fault:
    start: int
    end: int
    complaint: str
    replacement: str


@dataclass
class Checked:
    text: str
    faults: list[Fault]
    receipts: list[Receipt] = field(default_factory=list)
    has_general_knowledge: bool = False

    def cleaned(self) -> Answer:
        """The text with each fault replaced by a mark that says so."""
        if not self.faults:
            return Answer(self.text, self.receipts)
        parts: list[Answer | str] = []
        position = 0
        for fault in sorted(self.faults, key=lambda fault: (fault.start, -fault.end)):
            if fault.start >= position:
                parts += [self._piece(position, fault.start), fault.replacement]
                position = fault.end
        return join([*parts, self._piece(position, len(self.text))])

    def _piece(self, start: int, end: int) -> Answer:
        first, last = (bisect_left(self.receipts, at, key=_START) for at in (start, end))
        receipts = [
            each.model_copy(update={"start": each.start - start, "end": each.end - start})
            for each in self.receipts[first:last]
            if each.end <= end
        ]
        return Answer(self.text[start:end], receipts)


class Checker:
    def __init__(
        self,
        runs: Sequence[Run],
        tools: Iterable[ToolSpec] = (),
        extra: Sequence[Source] = (),
        allow_general_knowledge: bool = False,
    ) -> None:
        """`runs` are newest first. `tools` is the catalogue; `extra`, what code has worked out."""
        self._evidence, self._claims = Evidence(runs, extra), Claims(runs, tools)
        self._allow_general_knowledge = allow_general_knowledge

    def check(self, text: str) -> Checked:
        if len(text) > MAX_CHECKED_CHARACTERS:
            text = text[:MAX_CHECKED_CHARACTERS].rpartition(" ")[0] + " … (cut: too long to check)"
        document = Document(text, self._evidence.identifiers if has_digits(text) else ())
        rows = dict.fromkeys(each.row or each for each in document.statements)
        complaints = {each: self._claims.complaint(each.text) for each in rows if each.text.strip()}
        checked = Checked(text, faults=[])
        if document.has_figures:
            attribution = Attribution(document.statements, self._evidence)
            self._check_figures(checked, document, attribution)
            comparisons = Comparisons(attribution.mentions)
            for each in filter(attribution.phrases.__contains__, complaints):
                complaints[each] = complaints[each] or comparisons.complaint(each)
        claims = [_false_claim(text, document, *each) for each in complaints.items() if each[1]]
        checked.faults[:0] = claims
        return checked

    def _check_figures(
        self, checked: Checked, document: Document, attribution: Attribution
    ) -> None:
        text = checked.text
        phrases = (phrase for each in attribution.phrases.values() for phrase in each)
        for phrase in filter(attribution.is_figure, phrases):
            start, end = document.span(phrase.token.start, phrase.token.end)
            if source := attribution.source_of(phrase):
                checked.receipts.append(receipt_for(source.field, text[start:end], start))
            elif self._allow_general_knowledge and attribution.is_general_knowledge(phrase):
                checked.has_general_knowledge = True
            else:
                where = (phrase.statement.row or phrase.statement).text.strip()[:200]
                complaint = f'{phrase.token.text} in "{where}": {attribution.complaint(phrase)}'
                emphasis = "".join(re.findall(r"\*+|`", text[start:end]))
                checked.faults.append(Fault(start, end, complaint, REMOVED_FIGURE + emphasis))


def _false_claim(text: str, document: Document, statement: Statement, why: str | None) -> Fault:
    start, end = document.span(statement.start, statement.end)
    # Emphasis that opens or closes with the sentence goes with it.
    while start and text[start - 1] in "*_`$":
        start -= 1
    while end < len(text) and text[end] in "*_`$":
        end += 1
    mark = f"| {REMOVED_CLAIM} |" if "|" in statement.text else REMOVED_CLAIM
    return Fault(start, end, f'"{statement.text.strip()}": {why}', mark)
