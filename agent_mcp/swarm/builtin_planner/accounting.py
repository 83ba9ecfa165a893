"""The planner's safety rule: every word is accounted for by what the plan does, or is filler.

A word is accounted for if it names a planned tool, a parameter that the plan sets, a result that
a planned tool gives, or the subject, or if a planned tool declares that it covers it. Any other
word may ask for something that the plan does not do, and to run the plan would answer another
question.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, sets_a_state, stems_of
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import alters_its_input, runs_only_when_asked
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec

_MOST_WORDS = 24
_REACH = 8
"""How many tokens apart two words of one name may stand: "climb, cruise and descent fuel"."""


@dataclass
class Account:
    """What a plan does, against which the words of its request are checked."""

    conversation: Conversation
    catalogue: Catalogue
    tools: Sequence[ToolSpec]
    given: Collection[Slot]
    """The parameters that the plan sets."""
    has_cases: bool = True
    """Whether it makes several runs that can be compared."""

    def unread(self) -> list[Token]:
        """The first words that the plan does not account for."""
        tokens = (t for t in self.conversation.reading.tokens if not self.conversation.waives(t))
        return list(islice((t for t in tokens if not self._accounts_for(t)), _MOST_WORDS))

    def _accounts_for(self, token: Token) -> bool:
        if (token.kind == "word" and token.word[0].isdigit()) or self._is_set_apart(token):
            return False
        if token.is_used or token.is_linked:
            return True
        has_an_object = token.is_a_verb and token.after().word in english.AFTER_A_VERB
        if token.word in english.MAKING and has_an_object:
            return self._names_a_tool(token)
        is_opposed = token.opposed and not token.names_a_job
        if is_opposed or self._is_another_aim(token) or self._makes_a_rate(token):
            return False
        if token in self._covered or self._is_filler(token):
            return True
        if not token.stems or self._makes_a_new_name(token):
            return False
        ways = (self._names_a_tool, self._names_a_setting, self._names_a_result)
        return any(names(token) for names in ways)

    def _is_set_apart(self, token: Token) -> bool:
        """Whether it is a part to leave out or to keep. To leave out its tool does neither."""
        reading = self.conversation.reading
        is_a_study = any(map(runs_only_when_asked, self.tools))
        if token.can_be_varied and token in reading.excluded.values():
            is_lacking = token.lead == "no" and token.before().lead == "with"
            return is_a_study or is_lacking or token.lead in english.EXCEPTING
        is_free = not token.is_used and all(r.token is not token for r in reading.requirements)
        # "That engine" is the one that the thread has just made, which the study does use.
        is_definite = token.before().word in english.DEFINITE - {"that", "this", "those", "these"}
        is_at_hand = token.lead in ("with", "using") and is_definite
        return bool(
            is_a_study and token.can_be_varied and (token.holders or is_at_hand) and is_free
        )

    def _makes_a_rate(self, token: Token) -> bool:
        """Whether it is the "guest" of "50 kg per guest", and no value of the plan is per guest."""
        counts = token.slots("parameter")
        is_a_divisor = token.before().word == "per" and token.before().before().quantity
        others = (slot for slot in self.given if slot not in counts)
        is_shared = any(stems_of(slot) >= {*token.stems} for slot in others)
        return bool(is_a_divisor and counts) and not is_shared

    def _is_another_aim(self, token: Token) -> bool:
        """In "reshape it for X" and "the least X", X is a tool's aim, and no other will do."""
        before = token.before(english.ARTICLES | {"possible"})
        is_set = {*token.slots("choice"), *token.slots("parameter")}.intersection(self.given)
        # What is to be least is an aim, and never one of the things to vary.
        if english.LEAST.intersection(before.stems):
            is_set = {slot for slot in is_set if not slot.is_list}
        if is_set or not token.names_a_job:
            return False
        earlier = {tool for other in token.earlier_in_segment() for tool in other.tools}
        aiming = [tool for tool in earlier if alters_its_input(tool) and before.word == "for"]
        aiming += [tool for tool in earlier if tool.is_skill and before.word in ("of", "is")]
        best = before.before() if before.word == "for" else before
        if english.BEST.intersection(best.stems):
            aiming += [tool for tool in self.tools if self.catalogue.words[tool] >= {*best.stems}]
        own = [self.catalogue.words[t] >= {*token.stems} for t in aiming if t in self.tools]
        return bool(own) and not any(own)

    def _is_filler(self, token: Token) -> bool:
        """Some everyday words are filler in one place, and ask for something in another."""
        if token.denies:
            return not any(t.is_significant or t in self._covered for t in _reach_of(token))
        if self._narrows_a_condition(token):
            return False
        is_an_order = token.is_a_verb or token.is_significant
        if is_an_order and token.kind == "word" and english.ALTERING.intersection(token.stems):
            # "Increase the span" changes nothing without a value.
            return any(t.quantity and t.lead in ("to", "by", "from") for t in token.whole_segment())
        if token.before().word == "how" and token.word in english.MEASURES:
            return any(t.names_a_job or t.quantity for t in token.whole_segment())
        if token.word in english.DEGREE_WORDS:
            return self._is_an_idle_degree(token)
        if token.word in english.STATES:
            thing = token.before()
            is_off = token.word == "off" and token.is_last and thing.is_significant
            return not (is_off or (thing.tools and thing.lead in english.ACCOMPANYING))
        if token.kind == "word" and english.NEEDING_CASES.intersection(token.stems):
            return self.has_cases
        if token.is_a_unit:
            # "Fuel per tonne" is another quantity than fuel.
            return not (token.before().word == "per" and token.before().before().names_a_job)
        # "Where is the stage?" is about a tool's own noun, everyday as that is.
        is_a_noun = self.catalogue.nouns.intersection(token.stems) and not token.after().stems
        if is_a_noun and token.is_in_a_question:
            return False
        # "Return the drag" is an order, and "1500 nmi and return" is not.
        is_an_order = token.is_a_verb and token.word in english.ORDERS and not token.is_last
        return is_an_order or len(token.word) < 2 or not token.is_significant

    def _narrows_a_condition(self, token: Token) -> bool:
        """As in "on a rough runway", "in bad conditions", "flying low" and "cruise only"."""
        before, noun = token.before(), token.after()
        if token.word in english.MEASURES | {"low", "only", "alone"} and token.is_last:
            return before in self._covered and before.is_significant and not before.tools
        is_a_thing = noun in self._covered or english.CIRCUMSTANCES.intersection(noun.stems)
        # "With tomorrow's motors" are other motors, and "with today's standards" is a condition.
        is_possessive = token.word.endswith(("'s", "’s"))
        is_another = is_possessive and noun.can_be_varied
        is_a_day = token.word.startswith(("today", "tomorrow", "yesterday"))
        is_dated = is_possessive and is_a_day and noun.stems and not noun.is_significant
        is_an_adjective = token.kind == "word" and token.stems and token.word not in english.USUAL
        is_led = token.lead in ("in", "on", "under", "with", "using") and not token.is_significant
        is_narrowed = is_an_adjective and (is_a_thing or is_another)
        return bool(
            is_led and (is_narrowed or (is_dated and not self.conversation.reading.compares))
        )

    def _is_an_idle_degree(self, token: Token) -> bool:
        """ "At maximum payload" and "with bigger engines" set a value without giving it."""
        noun = token.after({"-"})
        if token.is_significant or token.lead in english.ACCOMPANYING | {"at"}:
            return False
        if token.word in english.RANKING and not self.has_cases:
            return False
        return not noun.is_significant or (noun.names_a_job and not noun.slots("parameter"))

    @cached_property
    def _doers(self) -> list[ToolSpec]:
        """The plan's tools, and the plain tools whose work its skills do."""
        facts = (fact for tool in self.tools if tool.is_skill for fact in tool.hints.provides)
        return [*self.tools, *(tool for fact in facts for tool in self.catalogue.providers(fact))]

    @cached_property
    def _covered(self) -> set[Token]:
        """The words of each phrase that names the subject, or that a planned tool covers."""
        words = [(word, t) for t in self.conversation.reading.tokens for word in t.stems]
        stems, text = [word for word, _ in words], self.conversation.reading.text
        doers = (tool for tool in self._doers if tool in self.tools or not alters_its_input(tool))
        phrases = {phrase for tool in doers for phrase in tool.hints.covers}
        phrases |= {phrase for slot in self.given for phrase in slot.schema.get("covers", ())}
        found = {
            place
            for phrase in map(content_stems, phrases)
            for start in range(len(stems))
            if stems[start : start + len(phrase)] == phrase
            for place in range(start, start + len(phrase))
        }
        found |= {n for n, word in enumerate(stems) if word in self.catalogue.subject_stems}
        for pattern in (english.PLACES[name] for name in phrases & english.PLACES.keys()):
            for span in (range(*m.span()) for m in pattern.finditer(text)):
                found |= {n for n, (_, t) in enumerate(words) if t.start in span and not t.meanings}
        rest = (pair for n, pair in enumerate(words) if n not in found)
        significant = {t for word, t in rest if t.slots("result") or not english.is_everyday(word)}
        return {words[n][1] for n in found} - significant

    def _names_a_tool(self, token: Token) -> bool:
        if any(tool in self._doers for tool in token.tools) or (token.is_object and token.tools):
            return True
        named = {tool for other in token.whole_segment() for tool in other.tools}
        # Its verb and the parts of its names go with a whole name: "design the engine".
        if any([self.catalogue.verbs[tool]] == token.stems for tool in named & {*self._doers}):
            return True
        beside = {*token.before().tools, *token.after().tools} if token.kind == "word" else ()
        return any(
            self.catalogue.words[tool].issuperset(token.stems)
            for tool in self._doers
            if tool in beside or not tool.hints.aliases
            # A tool that moves the stage does not say where the stage is.
            if not (sets_a_state(tool) and token.is_in_a_question)
        )

    def _names_a_setting(self, token: Token) -> bool:
        return self._finds(token) or any(
            slot in token.slots("parameter") + token.slots("choice")
            or words.issuperset(token.stems)
            for slot, words in self._words_of_settings.items()
        )

    @cached_property
    def _words_of_settings(self) -> dict[Slot, frozenset[str]]:
        """For a parameter with no aliases, its description stands in for them."""
        return {
            slot: stems_of(slot).union(content_stems(" ".join([*others, *slot.change_aliases])))
            for slot in self.given
            for others in [slot.cues if slot.aliases else [slot.description]]
        }

    def _finds(self, token: Token) -> bool:
        """Whether a planned skill itself varies or finds what the token names."""
        slots = [slot for slot in token.slots("result") if slot.is_headline]
        slots += [slot for slot in token.slots("parameter") if slot.is_list]
        return any(t.is_skill and t in self.tools for t in (*token.tools, *(s.tool for s in slots)))

    @cached_property
    def _results(self) -> list[Slot]:
        return [slot for tool in self.tools for slot in self.catalogue.results[tool]]

    def _names_a_result(self, token: Token) -> bool:
        """By a whole name, or by part of one: "the volume of the fuselage"."""
        parameters = token.slots("parameter")
        if token.is_a_verb and token.after().word in english.ARTICLES:
            return False
        # A study's result may only repeat a condition that it took by default.
        echoing = {s.tool for s in parameters if s.tool.is_skill and not s.is_relative}
        own = [slot for slot in token.slots("result") if slot.tool in self.tools]
        own = [slot for slot in own if slot.is_headline or slot.tool not in echoing]
        is_settable = any(slot.tool in self.tools for slot in parameters)
        if own:
            # "At MTOW" and "with payload" would need the value as an input.
            if token.lead in ("at", "per") or (
                is_settable and token.lead in {"to", *english.ACCOMPANYING}
            ):
                return token.is_object
            # "Which Mach" asks for a search, of a tool that only returns what it is given.
            is_sought = is_settable and token.before().word in ("which", "what")
            return not is_sought or any(slot.is_headline for slot in own)
        # "The margin" is the one that the plan gives.
        heads = (content_stems(slot.label)[-1:] for slot in self._results if slot.is_headline)
        if token.before().word == "the" and token.compound() == [token] and token.stems in heads:
            return token.lead not in ("at", "per", *english.ACCOMPANYING)
        others = (other for other in _near(token) if other.slots("result"))
        return any(self._is_one_name(token, other) for other in others)

    def _is_one_name(self, *tokens: Token) -> bool:
        """Whether all their words are in the names of one result or parameter of the plan."""
        words = {word for token in tokens if token not in self._covered for word in token.stems}
        return any(words <= stems_of(slot) for slot in (*self._results, *self.given))

    def _makes_a_new_name(self, token: Token) -> bool:
        """Two known names may make an unknown one: "payload range", "thrust-to-weight"."""
        names = (t for t in token.compound() if t.slots("parameter") and t.word[1:])
        run = [name for name in names if not self._finds(name)]
        return len(run) > 1 and token in run and not self._is_one_name(*run)


def _reach_of(denial: Token) -> Iterator[Token]:
    """The words that it may be about. Those of "not sure how far" end at the "how"."""
    ends = english.QUESTION_WORDS | {"if", "whether"}
    for side in (denial.earlier(), denial.later()):
        own = takewhile(lambda t: t.segment == denial.segment, islice(side, _REACH))
        yield from takewhile(lambda t: t.word not in ends, own)


def _near(token: Token) -> Iterator[Token]:
    """The tokens around it, up to a value or the end of its sentence."""
    for side in (token.earlier(), token.later()):
        nearby = islice(side, _REACH)
        yield from takewhile(lambda t: t.sentence == token.sentence and not t.quantity, nearby)
