"""What a tool's own description says of its readings, where it declares no reasons."""

from collections.abc import Iterator
from dataclasses import replace

from agent_mcp.runs.fields import Field, leaves, results_of, title_of
from agent_mcp.runs.record import FieldLabel, StepRecord
from agent_mcp.swarm.answers.arithmetic import change
from agent_mcp.swarm.answers.facts import Fact, facts_of
from agent_mcp.swarm.answers.selection import word_stems
from agent_mcp.swarm.answers.text import plain, quoted

_MAX_SENTENCES = 4


def telling_sentences(step: StepRecord, request: str) -> list[Field]:
    """The sentences that share most words with the request and the result, in their own order.

    One with a figure counts for more, since that is where a limit is given.
    """
    asked, found = word_stems(request), word_stems(str(step.result)[:2000].replace("_", " "))

    def shared(place: int) -> int:
        sentence = step.meanings[place]
        words, has_a_figure = (
            word_stems(sentence.replace("_", " ")),
            any(map(str.isdigit, sentence)),
        )
        return 2 * len(words & asked) + len(words & found) + 3 * has_a_figure

    best = sorted(range(len(step.meanings)), key=shared, reverse=True)[:_MAX_SENTENCES]
    label = FieldLabel(label=f"the description of {title_of(step)}")
    return [Field(step.id, f"meanings.{n}", step.meanings[n], label) for n in sorted(best)]


def quotation_of(step: StepRecord, sentences: list[Field]) -> Fact:
    words = " ".join(quoted(each.value, step.id, each.path) for each in sentences)
    return Fact(f"“{words}”", f"The description of {plain(title_of(step))} says")


def states_a_limit(step: StepRecord, request: str) -> bool:
    """Whether the description gives a figure in the kind of unit of one of the step's readings."""
    if not any(map(str.isdigit, "".join(step.meanings))):
        return False
    readings = [each for value in results_of(step).values() for each in leaves(step, value)]
    limits = (fact.value for fact in limits_in(telling_sentences(step, request)) if fact.value)
    return any(change(each, limit) for limit in limits for each in readings if each.label.unit)


def limits_in(sentences: list[Field]) -> Iterator[Fact]:
    """The figures that have a unit, each named by its whole sentence, to set beside readings."""
    for sentence in sentences:
        for fact in facts_of(sentence, ""):
            if fact.value and fact.value.label.unit:
                label = FieldLabel(label=sentence.value, unit=fact.value.label.unit)
                yield fact._replace(value=replace(fact.value, label=label))
