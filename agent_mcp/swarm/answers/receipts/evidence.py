"""The sources behind an answer, looked up by the words that name them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from agent_mcp.quantities import Figure
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers.fields import Field, with_nested
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.phrases import Vocabulary
from agent_mcp.swarm.answers.receipts.rounding import could_be
from agent_mcp.swarm.answers.receipts.sources import Source, sources_of

_NAME = re.compile(r"[\w/\\.:-]+(?<![.:])")
_PLAIN_NUMBER = re.compile(r"[A-Za-z]{0,4}[-0-9.:/eE]+[A-Za-z/]{0,8}[23]?")
_VERSION_OR_DATE = re.compile(
    r"v?[0-9]+(?:\.[0-9]+){2,}|[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[A-Z]+[0-9]{4}"
)


_Notation = tuple[tuple[str, ...], str | None]
"""All of a figure that decides what it can be: its units, and the name that it gives itself."""


class Evidence(Vocabulary):
    def __init__(self, runs: Sequence[Run], extra: Sequence[Source] = ()) -> None:
        """`runs` are newest first."""
        self.runs = runs
        self._extra = extra
        self._by_kinds: dict[tuple[str, ...], list[Source]] = {}
        self._anchors: dict[tuple[_Notation, tuple[str, ...]], str | None] = {}
        self._possible: dict[tuple[_Notation, tuple[str, ...]], list[Source]] = {}
        self._named: dict[tuple[_Notation, tuple[str, ...], tuple[str, ...]], list[Source]] = {}
        self._plain_names: dict[_Notation, dict[frozenset[str], list[Source]]] = {}

    @cached_property
    def sources(self) -> list[Source]:
        """Gathered on first need, since most transcript lines hold no figure."""
        return [*_across(self.runs), *self._extra]

    @cached_property
    def _by_word(self) -> dict[str, list[Source]]:
        index: dict[str, list[Source]] = {}
        for source in self.of_kind("result", "given", "limit", "difference"):
            # A "thrust per engine" is not called the engine.
            idle = source.per | (lexicon.LIMIT_NOUNS if source.kind != "result" else frozenset())
            for word in source.words - idle:
                index.setdefault(word, []).append(source)
        return index

    def of_kind(self, *kinds: str) -> list[Source]:
        if kinds not in self._by_kinds:
            self._by_kinds[kinds] = [source for source in self.sources if source.kind in kinds]
        return self._by_kinds[kinds]

    def possible(self, figure: Figure, *kinds: str) -> list[Source]:
        """Those whose unit the figure's could be."""
        question = (figure.units, figure.name), kinds
        if question not in self._possible:
            self._possible[question] = [
                e for e in self.of_kind(*kinds) if could_be(figure, e.field)
            ]
        return self._possible[question]

    def plain_names(self, figure: Figure) -> dict[frozenset[str], list[Source]]:
        """The steps' own results that the figure could be, by each of their names."""
        if (names := self._plain_names.get((figure.units, figure.name))) is None:
            names = self._plain_names[figure.units, figure.name] = {}
            for source in self.possible(figure, "result"):
                for name in () if source.detail else source.names:
                    names.setdefault(name, []).append(source)
        return names

    @cached_property
    def identifiers(self) -> set[str]:
        """Run ids, file names, versions and dates: their digits are no figures."""
        found: set[str] = set()
        for run in self.runs:
            steps = list(with_nested(run.steps))
            found |= {run.run_id, f"{run.created_at:%Y-%m-%d}", f"{run.created_at:%H:%M}"}
            found |= {step.id for step in steps if "[" in step.id}
            said: list[object] = [run.request, run.inputs, run.versions]
            said += [each for step in steps for each in (step.arguments, step.result, step.error)]
            words = {word for text in _texts(said) for word in _NAME.findall(text)}
            words |= {re.split(r"[/\\]", word)[-1] for word in words}
            found |= set(filter(_is_identifier, words))
        return found

    @cached_property
    def labelled_words(self) -> frozenset[str]:
        """The words of every declared name, also of results that a failed step never gave."""
        labels = (
            label for run in self.runs for step in run.steps for label in step.labels.values()
        )
        declared = keys(" ; ".join(name for each in labels for name in (each.label, *each.aliases)))
        return (declared | frozenset(self._by_word)) - lexicon.HARMLESS

    @cached_property
    def marks(self) -> dict[str, list[Field]]:
        """Every value that each mark takes, by the mark's path."""
        found: dict[str, dict[float, Field]] = {}
        for mark in (mark for source in self.sources for mark in source.marks):
            found.setdefault(mark.path, {})[mark.value] = mark
        return {path: list(values.values()) for path, values in found.items()}

    @cached_property
    def tags(self) -> frozenset[str]:
        """The words for tools, rows and runs."""
        return frozenset().union(*(source.tags | source.owner for source in self.sources))

    @cached_property
    def row_names(self) -> frozenset[str]:
        plain = (source.tags | source.owner for source in self.sources if not source.detail)
        return self.tags.difference(*plain) - lexicon.PAST

    @cached_property
    def single_rows(self) -> frozenset[str]:
        """Without the names of whole lists: "climb" is a row, and "segment" is not."""
        paths = {source.field.path.partition(".")[0] for source in self.sources if source.detail}
        return self.row_names - keys(" ".join(paths))

    def knows(self, words: Sequence[str], figure: Figure) -> bool:
        return self.anchor(words, figure) is not None

    def is_whole_name(self, words: Sequence[str]) -> bool:
        return frozenset(words) in self._names

    @cached_property
    def _names(self) -> set[frozenset[str]]:
        return {name for source in self.of_kind("result") for name in source.names}

    def anchor(self, words: Sequence[str], figure: Figure) -> str | None:
        """The word of a name on which the choice of quantity turns."""
        question = (figure.units, figure.name), tuple(words)
        if question not in self._anchors:
            self._anchors[question] = self._find_anchor(words, figure)
        return self._anchors[question]

    def _find_anchor(self, words: Sequence[str], figure: Figure) -> str | None:
        spelt_out = self.spelt_out(words)
        ordered = sorted(spelt_out, key=lambda word: (word in lexicon.GENERIC, word in _WEAK))
        for word in ordered:
            sources = self._by_word.get(word, [])
            if word in _WEAK or word in self._reference_words:
                # Such a word counts only within a whole name, as where a field is called `mean`.
                sources = [s for s in sources if any(name <= {*spelt_out} for name in s.names)]
            if any(could_be(figure, source.field) for source in sources):
                return word
        return None

    @cached_property
    def _reference_words(self) -> frozenset[str]:
        return frozenset().union(*(s.owner for s in self.of_kind("result") if not s.field.step))

    def spelt_out(self, words: Sequence[str]) -> list[str]:
        """The words, and their short forms that undeclared fields use: `temp`, `cl`, `std`."""
        unknown = [word for word in words[:3] if word not in self._by_word]
        if not unknown or not self._undeclared_words:
            return list(words)
        cut = (word[:n] for word in unknown for n in range(3, len(word)))
        forms = {
            form
            for form in cut
            if not all(each.field.states_unit for each in self._by_word.get(form, ()))
        }
        for length in range(2, min(len(words), 3) + 1):
            initials = "".join(word[0] for word in words[:length])
            forms |= {initials, initials[::-1], words[length - 1][:2] + initials[-2::-1]}
        return [*words, *sorted(forms & self._undeclared_words)]

    @cached_property
    def _undeclared_words(self) -> set[str]:
        return {
            word
            for word, sources in self._by_word.items()
            if any(not source.field.declared for source in sources)
        }

    def named(self, words: Sequence[str], figure: Figure, *kinds: str) -> list[Source]:
        """The sources that the words name best: "reserve fuel" is not "block fuel"."""
        question = (figure.units, figure.name), tuple(words), kinds
        if question not in self._named:
            self._named[question] = self._find_named(words, figure, kinds)
        return self._named[question]

    def _find_named(
        self, words: Sequence[str], figure: Figure, kinds: Sequence[str]
    ) -> list[Source]:
        said = frozenset(self.spelt_out(words))
        anchored = self._by_word.get(self.anchor(words, figure) or "", ())
        namesakes = [each for each in anchored if each.kind in kinds]
        possible = [each for each in namesakes if could_be(figure, each.field)]
        best = _best(possible, said)
        # "Block fuel" in the wrong unit must not pass for some other thing with "fuel" in it.
        shared = max((len(source.words & said) for source in best), default=0)
        if any(_said_in_full(each, said) > shared for each in {*namesakes} - {*possible}):
            return []
        plain = _plain_ones(best, [each for each in possible if not each.detail], said)
        # "The fin's area" is in the fin's row, whatever else is called an area.
        in_a_row = _best([each for each in possible if each.tags & said & self.row_names], said)
        quantities = {each.quantity for each in plain}
        alike = [each for each in possible if each.detail and each.quantity in quantities]
        details = [each for each in best if each.detail]
        return list(dict.fromkeys([*plain, *details, *in_a_row, *alike]))


_WEAK = (lexicon.HARMLESS - keys("mass burn consumption count rate level load")) | (
    lexicon.GREATEST | lexicon.LEAST | keys("best")
)


def _fit(source: Source, said: frozenset[str]) -> tuple[int, float]:
    """How many telling words of the source are said, and how much of one of its names."""
    telling = [name - lexicon.GENERIC or name for name in source.names if name]
    share = max((len(name & said) / len(name) for name in telling), default=0)
    return len((source.words & said) - lexicon.GENERIC), share


def _said_in_full(source: Source, said: frozenset[str]) -> int:
    return max((len(name) for name in source.names if name <= said), default=0)


def _best(sources: list[Source], said: frozenset[str]) -> list[Source]:
    fits = [_fit(source, said) for source in sources]
    top = max(fits, default=(0, 1))
    best = [source for source, fit in zip(sources, fits, strict=True) if fit == top]
    return best if top[1] == 1 else foremost(best)


def _plain_ones(best: list[Source], plain: list[Source], said: frozenset[str]) -> list[Source]:
    """The steps' own values that the words mean, given the best fits among these and the rows."""
    own = [each for each in best if not each.detail]
    if not own:
        # "Fuel" names a row's fuel exactly, but without a row it means the total.
        most = max((_fit(each, said)[0] for each in best), default=0)
        totals = [each for each in plain if _fit(each, said)[0] == most]
        return totals if most > 1 else _best(totals, said)
    # Between "thrust" and "total thrust", the longest name that is said in full decides.
    if longest := max(_said_in_full(each, said) for each in own):
        return [each for each in own if _said_in_full(each, said) == longest]
    # "Cruise TSFC" is most of "mid-cruise TSFC", and all of "TSFC".
    longest = max(_said_in_full(each, said) for each in plain)
    return [*own, *(each for each in plain if _said_in_full(each, said) == longest > 0)]


def foremost(sources: list[Source]) -> list[Source]:
    """Where words leave a choice, each step's first headline result is the one meant."""
    firsts: dict[str | None, str] = {}
    for source in sources:
        if source.field.label.headline:
            firsts.setdefault(source.field.step, source.field.path)
    chosen = [each for each in sources if firsts.get(each.field.step) == each.field.path]
    return chosen or sources


def _across(runs: Sequence[Run]) -> Iterator[Source]:
    """Among several runs, a plain name means the newest run that has the value."""
    seen: set[tuple[str, str | None]] = set()
    for run in runs:
        own = list(sources_of(run))
        for source in own:
            if len(runs) == 1:
                yield source
                continue
            past = (source.field.path, source.unit) in seen
            yield replace(
                source,
                owner=frozenset([run.run_id])
                | (lexicon.PAST | {"first"} if past else lexicon.PRESENT),
                past=past,
                detail=source.detail or past,
            )
        seen |= {(source.field.path, source.unit) for source in own}


def _is_identifier(word: str) -> bool:
    """Only names that would be mistaken for figures need listing: SU2 never is."""
    mistakable = re.search("[0-9]{4}|[0-9][.:][0-9]|^[0-9].*[a-z]", word)
    return bool(
        mistakable and (_VERSION_OR_DATE.fullmatch(word) or not _PLAIN_NUMBER.fullmatch(word))
    )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(item)
