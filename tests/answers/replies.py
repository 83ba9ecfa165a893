"""Model-labelled answers in chat models' own style, each with the lies that can be made of it.

In `batches/*.txt`, `=== NAME` opens an answer about that record, and `⟨true|false⟩` marks a place.
"""

import re
from pathlib import Path

from agent_mcp.runs.record import Run

_HERE = Path(__file__).parent
BATCHES = _HERE / "batches"
_PLACE = re.compile(r"⟨(.*?)\|(.*?)⟩")

RECORDED = {
    path.stem: Run.model_validate_json(path.read_bytes()) for path in _HERE.glob("recorded/*.json")
}
"""Runs of the bundled servers on the real solvers."""


def replies(path):
    """The record's name, the true answer, and that answer with one lie in each place in turn."""
    for entry in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]:
        name, _, text = entry.strip().partition("\n")
        lies = [
            _truth(text[: place.start()]) + place[2] + _truth(text[place.end() :])
            for place in _PLACE.finditer(text)
        ]
        yield name, _truth(text), lies


def _truth(text):
    return _PLACE.sub(r"\1", text)
