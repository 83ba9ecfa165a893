"""What a request says before any tool is chosen: its values, its requirements, what it rules out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_mcp.quantities import Figure, Quantity, with_values_written_out
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue, is_proper_name
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.tokens import Token, named_slots, tokenise
from agent_mcp.toolbox.spec import ToolSpec

_MOST_UNIT_STEPS = 12


@dataclass(eq=False)
class Setting:
    """A value in the request, with every parameter that could take it."""

    token: Token
    options: dict[Slot, list[Any]]
    """The value, or each value of a list, in each parameter's unit."""
    label: Token | None = None
    named: bool = True
    """Whether the request says what it is. Otherwise only its dimension tells."""
    lead: str = ""
    """The word before it."""
    optional: bool = False
    """A choice that is also a tool's name. It is a value only for a tool that offers it."""


@dataclass(frozen=True, eq=False)
class Requirement:
    token: Token
    name: str
    options: dict[Slot, dict[str, Any]]
    """For each result that could be meant, a gate's `min`, `max` or `equals` in its unit."""
    end: int = 0
    """Where its wording ends."""
    within: str = ""
    """The path from the result field to the value: ".0.span_m"."""


@dataclass(frozen=True)
class Doubt:
    token: Token
    question: str
    about: Sequence[ToolSpec] = ()
    """Where given, it matters only to a plan with one of these tools."""


@dataclass
class Reading:
    text: str
    tokens: list[Token]
    settings: list[Setting] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)
    targets: list[Requirement] = field(default_factory=list)
    """A project's own requirements, which hold for every request."""
    excluded: dict[ToolSpec, Token] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)


def read(text: str, catalogue: Catalogue, topic: Sequence[Token] = ()) -> Reading:
    """`topic` is the request before, in which an "it" may find its meaning."""
    text = with_values_written_out(text)
    reader = _Reader(Reading(text, tokenise(text, catalogue)), catalogue, topic)
    for visit in (
        reader.negation,
        reader.value,
        reader.quotation,
        reader.choice,
        reader.switch,
        reader.role,
    ):
        for index, token in enumerate(reader.tokens):
            if not token.spent:
                visit(index, token)
    if change := english.UNSTATED_CHANGE.search(text):
        token = Token("word", change[0], *change.span())
        reader.reading.doubts.append(Doubt(token, f'What value does "{change[0]}" come to?'))
    reader.reading.settings.sort(key=lambda setting: setting.token.start)
    return reader.reading


def values_for(slot: Slot, quantity: Quantity, *, named: bool) -> list[Any] | None:
    """Each value of the quantity in the slot's unit; none for a range that lacks its spacing."""
    figures = quantity.points()
    values = [slot.value_of(figure, named=named) for figure in figures or quantity.figures]
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return None
    if figures:
        return known
    first, last = sorted(known)
    whole = isinstance(first, int) and isinstance(last, int) and last - first <= _MOST_UNIT_STEPS
    if whole and slot.is_list:
        return list(range(int(first), int(last) + 1))
    return known if quantity.between and not slot.is_list else []


def _options(slots: list[Slot], quantity: Quantity, *, named: bool) -> dict[Slot, list[Any]]:
    found = ((slot, values_for(slot, quantity, named=named)) for slot in slots)
    return {slot: values for slot, values in found if values is not None}


@dataclass
class _Reader:
    reading: Reading
    catalogue: Catalogue
    topic: Sequence[Token]

    @property
    def tokens(self) -> list[Token]:
        return self.reading.tokens

    def _word(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self.tokens) else ""

    def _skip(self, index: int, step: int, words: frozenset[str]) -> int | None:
        """The nearest token in one direction that is not one of `words`."""
        index += step
        while 0 <= index < len(self.tokens) and self.tokens[index].word in words:
            index += step
        return index if 0 <= index < len(self.tokens) else None

    def _doubt(self, token: Token, question: str) -> None:
        self.reading.doubts.append(Doubt(token, question))

    def negation(self, index: int, token: Token) -> None:
        if token.kind == "term" and english.NOT_WANTED.match(self.reading.text, token.end):
            self._deny(index)
        pair = (token.word, self._word(index + 1))
        if not (english.is_negation(token.word) or pair in english.NEGATING_PAIRS):
            return
        target = self._skip(index + (pair in english.NEGATING_PAIRS), 1, english.AFTER_NEGATION)
        while target is not None and self._deny(target):
            token.spent = True
            following = target + 1
            # The rest of a compound is denied with it: "no CFD mesh".
            while self._is_free_term(following) and not self._is_value(following + 1):
                self.tokens[following].spent = True
                following += 1
            listed = self._word(following) in ("or", "nor", "/") or (
                self._word(following) == "and"
                and self._is_free_term(self._skip(following, 1, english.ARTICLES))
                and token.word not in ("not", "instead", "rather")
            )
            target = self._skip(following, 1, english.AFTER_NEGATION) if listed else None

    def _is_free_term(self, index: int | None) -> bool:
        inside = index is not None and index < len(self.tokens)
        return (
            inside and self.tokens[index or 0].kind == "term" and not self.tokens[index or 0].spent
        )

    def _is_value(self, index: int) -> bool:
        return index < len(self.tokens) and self.tokens[index].kind == "value"

    def _deny(self, index: int) -> bool:
        token = self.tokens[index]
        if token.kind not in ("term", "value") or token.spent:
            return False
        token.spent = True
        slots = token.slots("parameter")
        following = self._skip(index, 1, english.LABEL_TO_VALUE)
        if switches := [slot for slot in slots if slot.has_type("boolean")]:
            self.reading.settings.append(Setting(token, {slot: [False] for slot in switches}))
        elif slots and following is not None and self._is_value(following):
            self.tokens[following].spent = True
        elif token.tools:
            self.reading.excluded |= dict.fromkeys(token.tools, token)
        elif numbers := [slot for slot in slots if slot.is_number and slot.bounds[0] == 0]:
            self.reading.settings.append(Setting(token, {slot: [0] for slot in numbers}))
        elif not self._is_harmless_to_deny(index):
            question = f'I cannot leave out "{token.text}". What should I use instead?'
            about = [] if token.slots("result") else [meaning.tool for meaning in token.meanings]
            self.reading.doubts.append(Doubt(token, question, about))
        return True

    def _is_harmless_to_deny(self, index: int) -> bool:
        """ "Not the laptop preset" and "don't need CD" are harmless; "no reserves" is not."""
        token = self.tokens[index]
        lead = {other.word for other in self.tokens[max(0, index - 4) : index]}
        if token.kind == "value":
            return sum(other.kind == "value" for other in self.tokens) > 1
        if choices := token.slots("choice"):
            others = (t for t in self.tokens if t is not token and t.kind == "term")
            return any(set(other.slots("choice")) & set(choices) for other in others)
        return bool(lead & {"need", "care", "interested", "want", "not"})

    def value(self, index: int, token: Token) -> None:
        if not token.quantity:
            return
        if self._comparison(index, token, token.quantity):
            return
        setting = self._labelled(index, token, token.quantity) or self._unlabelled(index, token)
        before = self._word(self._skip(index, -1, english.ARTICLES) or 0)
        setting.lead = before
        after = self._skip(index, 1, frozenset({"to", "the"}))
        segment = [other for other in self.tokens[:index] if other.segment == token.segment]
        changed = before != "to" and any(set(other.stems) & english.CHANGING for other in segment)
        relative = after is not None and self._word(after) in english.RELATIVE - {"by", "x"}
        if relative or changed or before in ("by", "extra", "additional", "another", "±"):
            question = f'"{token.text}" reads as a change to a value. What is the new value itself?'
            self._doubt(token, question)
        else:
            self.reading.settings.append(setting)

    def _labelled(self, index: int, token: Token, quantity: Quantity) -> Setting | None:
        close = self._skip(index, -1, english.LABEL_TO_VALUE)
        loose = self._skip(index, -1, english.LABEL_TO_VALUE | english.LOOSE_LABEL_TO_VALUE)
        after = self._skip(index, 1, english.VALUE_TO_LABEL)
        own = named_slots(quantity.figures[0], self.catalogue)
        if quantity.name and (
            fuller := self.catalogue.spelled(f"{self._word(index - 1)} {quantity.name}")
        ):
            # "Design Mach 0.8" names its figure more closely than "Mach" does.
            slots = [
                meaning.slot for meaning in fuller if meaning.slot and meaning.role == "parameter"
            ]
            if index and self.tokens[index - 1].stems and slots:
                own, self.tokens[index - 1].spent = slots, True
        if (
            after is not None
            and self.tokens[after].kind == "word"
            and self.tokens[after].stems
            and not english.is_everyday(self._word(after))
        ):
            after += 1  # "5% climb margin"
        if after is not None and self._is_free_term(after) and self._labels_the_next(after):
            after = None
        # In "carrying 150 passengers", a bare count belongs to the word after it.
        counted = self.tokens[after].slots("parameter") if self._is_free_term(after) else []
        is_a_count = not (quantity.units or quantity.name) and any(
            s.has_type("integer") for s in counted
        )
        for place in (after, close, loose) if is_a_count else (close, after, loose):
            if place is None or not self._is_free_term(place):
                continue
            label = self.tokens[place]
            slots = [
                slot for slot in self._parameters_named(label) if slot in own or not quantity.name
            ]
            options = _options(slots, quantity, named=True)
            if place not in (close, after):
                # "The range at 35,000 ft" gives no range, and "thrust at 70 t" no thrust.
                bare = not quantity.units
                options = _options(slots, quantity, named=bare)
                options = {s: v for s, v in options.items() if all(map(s.admits, v))}
                options = {} if label.slots("result") and not bare else options
            if options:
                label.spent = True
                return Setting(token, options, label)
        return Setting(token, _options(own, quantity, named=True)) if quantity.name else None

    def _parameters_named(self, label: Token) -> list[Slot]:
        """Less its everyday words, a result's name may be a parameter's: "required thrust"."""
        core = " ".join(word for word in label.word.split() if not english.is_everyday(word))
        meanings = label.meanings if label.slots("parameter") else self.catalogue.spelled(core)
        return list(dict.fromkeys(m.slot for m in meanings if m.slot and m.role == "parameter"))

    def _labels_the_next(self, index: int) -> bool:
        """In "at 70 t payload = 15 t", the label is not the first figure's."""
        following = self._skip(index, 1, frozenset({"=", ":", "of", "is"}))
        if following is None or not (quantity := self.tokens[following].quantity):
            return False
        fits = _options(self.tokens[index].slots("parameter"), quantity, named=True)
        fits = {slot: v for slot, v in fits.items() if all(map(slot.admits, v))}
        alternates = following == index + 1 and self._is_free_term(following + 1)
        return bool(fits) and not quantity.name and not alternates

    def _unlabelled(self, index: int, token: Token) -> Setting:
        assert token.quantity
        options = _options(self.catalogue.numbers, token.quantity, named=False)
        for place in (
            self._skip(index, -1, english.LABEL_TO_VALUE - {"from", "between"}),
            index + 1,
        ):
            # "A block fuel of 9 t" must not become some other mass.
            if place is not None and self._is_free_term(place):
                results = self.tokens[place].slots("result")
                if _options(results, token.quantity, named=not token.quantity.units):
                    if not self.tokens[place].slots("parameter"):
                        return Setting(token, {}, self.tokens[place])
        return Setting(token, options, named=False)

    def _comparison(self, index: int, token: Token, quantity: Quantity) -> bool:
        text = self.reading.text
        opening = max(0, token.start - 40)
        before = english.COMPARISON_BEFORE.search(text, opening, token.start)
        match = before or english.COMPARISON_AFTER.match(text, token.end)
        between = quantity.kind == "range" and not quantity.points()
        if not (match or between) or quantity.kind == "list":
            return False
        words = [t for t in self.tokens if match and match.start() <= t.start < match.end()]
        words = [word for word in words if word.kind != "term" or word.end <= match.end()]  # type: ignore[union-attr]
        if match and not words:
            return False  # The word is part of a term, as in "max take-off mass".
        place = self.tokens.index(words[0]) if before else index
        after = self._skip(index, 1, english.VALUE_TO_LABEL)
        near = self._skip(place, -1, english.LABEL_TO_VALUE)
        for label in (self.tokens[at] for at in (after, near) if at is not None):
            limits = [slot for slot in label.slots("parameter") if slot.is_limit]
            if match and (options := _options(limits, quantity, named=True)):
                return self._limit(Setting(token, options, label), [label, *words])
        subject = self._subject(
            place, after, quantity, strictly=not match or match[0].strip().lower() == "over"
        )
        if subject is None:
            if not match or match[0].strip().lower().startswith(("over", "reach")):
                return False
            limits = [slot for slot in self.catalogue.numbers if slot.is_limit]
            options = _options(limits, quantity, named=False)
            if options:
                return self._limit(Setting(token, options, named=False), words)
            self._doubt(
                token,
                f'Which result should be "{match[0].strip()} {token.text}"?'
                if before
                else f'Which result does the limit of "{token.text}" apply to?',
            )
            return True
        unit = self.tokens[after] if after == index + 1 and not quantity.units else subject
        if unit is not subject and unit.stems and not english.is_everyday(unit.word):
            self._doubt(
                token, f'I do not know "{unit.text}" as a unit. What is the limit without it?'
            )
        sides = ["min", "max"] if between else [self._side(match, token)]
        self._require(subject, token, dict(zip(sides, quantity.figures, strict=False)))
        for word in words:
            word.spent = True
        return True

    def _limit(self, setting: Setting, words: list[Token]) -> bool:
        self.reading.settings.append(setting)
        for word in words:
            word.spent = True
        return True

    def _side(self, match: re.Match[str] | None, token: Token) -> str:
        assert match
        sentence = next(other for other in self.tokens if other.sentence == token.sentence)
        lead = self.reading.text[sentence.start : min(match.start(), token.start)]
        reversals = bool(english.REVERSAL.search(lead)) + bool(english.ALARM.search(lead))
        return "max" if bool(match["most"]) != (reversals == 1) else "min"

    def _subject(
        self, place: int, after: int | None, quantity: Quantity, *, strictly: bool
    ) -> Token | None:
        """The result that a comparison is about: the term after it, or the last one that fits."""
        sentence = self.tokens[place].sentence
        earlier = self.tokens[: place - (self._word(place - 1) == "between")][::-1]
        if strictly:
            # "Over 3000 km" and "between 1 and 2" compare only after a verb or the result itself.
            verb = {
                "is",
                "be",
                "are",
                "stay",
                "stays",
                "remains",
                "lies",
                "falls",
                "go",
                "goes",
                "not",
            }
            if not (earlier and earlier[0].word in verb):
                earlier = [t for t in earlier[:1] if not t.slots("parameter")]
                after = None
        pronoun = any(t.word.partition("'")[0] in ("it", "that", "this") for t in earlier[:5])
        candidates = [self.tokens[after]] if after is not None else []
        candidates += [t for t in earlier if t.sentence == sentence or pronoun]
        candidates += reversed(self.topic) if pronoun else ()
        for term in candidates:
            results = [] if term.spent else term.slots("result")
            figure = quantity.figures[0]
            if any(
                slot.value_of(figure, named=figure.unit != "percent") is not None
                for slot in results
            ):
                return term
        return None

    def _require(self, subject: Token, token: Token, limits: dict[str, Figure]) -> None:
        options = {}
        for slot in subject.slots("result"):
            values = {side: slot.value_of(figure, named=True) for side, figure in limits.items()}
            if None not in values.values() and not slot.nested:
                options[slot] = values
        relation = {"min": "at least", "max": "at most"}[next(iter(limits))]
        name = f"{subject.text} {'from' if len(limits) > 1 else relation} {token.text}"
        self.reading.requirements.append(Requirement(subject, name, options, token.end))

    def quotation(self, index: int, token: Token) -> None:
        if token.kind != "quotation":
            return
        place = self._skip(index, -1, english.LABEL_TO_VALUE)
        label = self.tokens[place] if place is not None else token
        named = [slot for slot in label.slots("parameter") if slot.is_text]
        every = (slot for slots in self.catalogue.parameters.values() for slot in slots.values())
        options = {slot: [token.text] for slot in named or every if slot.is_text}
        label.spent = label.spent or bool(named)
        self.reading.settings.append(Setting(token, options, named=bool(named)))

    def choice(self, index: int, token: Token) -> None:
        meanings = [meaning for meaning in token.meanings if meaning.role == "choice"]
        slots = token.slots("choice")
        if not slots:
            return
        places = (
            self._skip(index, 1, frozenset("-")),
            self._skip(index, -1, english.LABEL_TO_VALUE),
        )
        beside = [self.tokens[place] for place in places if place is not None]
        labels = [label for label in beside if set(label.slots("parameter")) & set(slots)]
        if not labels and (
            len(token.word) < 2
            or (token.text.islower() and len(token.word) < 3)
            or english.is_everyday(token.word)
        ):
            return
        optional = bool(token.tools)
        for spent in () if optional else (token, *labels):
            spent.spent = True
        options = {m.slot: [m.phrase] for m in meanings if m.slot}
        self.reading.settings.append(
            Setting(token, options, labels[0] if labels else None, optional=optional)
        )

    def role(self, index: int, token: Token) -> None:
        """Tell a term that asks for something from the same word as an object or a verb."""
        before = [other for other in self.tokens[:index] if other.segment == token.segment]
        if token.word in english.VARYING:
            places = (
                self._skip(index, step, english.WITHIN_A_PHRASE | {"over", ":"}) for step in (1, -1)
            )
            beside = [self.tokens[place] for place in places if place is not None]
            token.spent = not token.tools and any(
                t.slots("parameter") or t.quantity for t in beside
            )
        if (
            token.is_object
            or any(s.is_number for s in token.slots("result"))
            or any(map(is_proper_name, token.meanings))
            or not before
        ):
            return
        lead = next((t.word for t in reversed(before) if t.word not in english.ARTICLES), "")
        follows_a_job = any(not t.spent and (t.tools or t.slots("result")) for t in before)
        is_described = (
            before[-1].word in english.ARTICLES and self._word(index + 1) in english.STATING
        )
        token.is_object = is_described or (
            follows_a_job and lead in ("on", "of", "around", "in", "from")
        )

    def switch(self, index: int, token: Token) -> None:
        if switches := [slot for slot in token.slots("parameter") if slot.has_type("boolean")]:
            following = self._word(self._skip(index, 1, frozenset({"=", ":", "is"})) or -1)
            state = following not in ("false", "off", "disabled")
            self.reading.settings.append(Setting(token, {slot: [state] for slot in switches}))
            token.spent = True
        elif self._word(index - 1) == "positive" and (results := token.slots("result")):
            self.tokens[index - 1].spent = True
            limits = {slot: {"min": 0} for slot in results if slot.is_number and not slot.nested}
            self.reading.requirements.append(
                Requirement(token, f"{token.text} positive", limits, token.end)
            )
        elif flags := [slot for slot in token.slots("result") if slot.has_type("boolean")]:
            sentence = " ".join(t.word for t in self.tokens[:index] if t.sentence == token.sentence)
            # Before a noun it is an adjective, which may ask for a tool: "a converged result".
            token.is_object = not any(t.stems for t in self.tokens[index + 1 : index + 2])
            if english.REQUIRING.search(sentence) and token.is_object:
                options = {slot: {"equals": True} for slot in flags if not slot.nested}
                self.reading.requirements.append(Requirement(token, token.text, options, token.end))
