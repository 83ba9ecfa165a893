"""Words that the tools know, used to ask for something that the plan does not do."""

from itertools import takewhile

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.back_references import refers_back
from agent_mcp.swarm.builtin_planner.catalogue import EXAMPLE, FIELD, NAME, sets_a_state, stems_of
from agent_mcp.swarm.builtin_planner.scope import Scope
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.words import content_stems


def unhonoured(token: Token, scope: Scope) -> list[Token]:
    """The token, with a neighbour that belongs in the question; none if the plan heeds it."""
    # "With an engine out"
    if token.tools and token.after().word == "out" and token.after() is token.whole_segment()[-1]:
        return [token, token.after()]
    if _has_a_degree_for_a_value(token, scope):
        return [token.before(), token]
    if _tries_what_was_made(token, scope):
        return [token, token.after()]
    rules = (
        _points_at_a_value,
        _lacks_its_value,
        _is_left_unset,
        _is_a_new_ratio,
        _is_a_bare_condition,
        _is_another_job,
        _is_another_question,
        _is_another_result,
        _owns_a_value,
        _singles_out_a_part,
    )
    return [token] if any(rule(token, scope) for rule in rules) else []


def _has_a_degree_for_a_value(token: Token, scope: Scope) -> bool:
    """ "At maximum payload" and "with bigger engines" set a value without giving it."""
    degree, parameters = token.before(), scope.own(token, "parameter")
    if degree.word not in english.DEGREE_WORDS or degree.spent or scope.is_a_skills_to_find(token):
        return False
    if any(slot in scope.used for slot in parameters):
        return degree.before().word == "at"
    slots = (slot for tool in scope.tools for slot in scope.catalogue.parameters[tool].values())
    is_part_of_one = (
        token.is_telling
        and not (token.tools or token.slots("result"))
        and any(stems_of(slot).issuperset(token.stems) for slot in slots if not slot.is_file)
    )
    return bool(parameters) or is_part_of_one or scope.is_the_subject(token)


def _tries_what_was_made(token: Token, scope: Scope) -> bool:
    """ "Design one at A and run it at B" is one thing; two calls of one tool would make two."""
    is_made = any(t.word.partition(" ")[0] in english.MAKING for t in token.earlier())
    is_tried = token.is_a_verb and token.after().word == "it"
    if not (is_made and is_tried) or any(t.names_a_job for t in token.whole_segment()):
        return False
    was_for_a_point = any(t.word in ("at", "for") for t in token.earlier())
    return was_for_a_point and token.after().after().word == "at" and len(set(scope.tools)) == 1


def _points_at_a_value(token: Token, scope: Scope) -> bool:
    """ "At that angle", where no angle has been given."""
    if token.is_object or token.tools or scope.is_the_subject(token) or not refers_back(token):
        return False
    numbers = (slot for slot in scope.catalogue.numbers if slot.tool in scope.tools)
    named = [slot for slot in numbers if stems_of(slot).issuperset(token.stems)]
    return bool(named) and not any(slot in scope.used for slot in named)


def _lacks_its_value(token: Token, scope: Scope) -> bool:
    """ "At its empty weight", "which Mach", "per passenger", "engine weight"."""
    parameters, results = scope.own(token, "parameter"), scope.own(token, "result")
    if token.tools or scope.is_a_skills_to_find(token) or any(s in scope.used for s in parameters):
        return False
    lead = token.before(english.ARTICLES).word
    if parameters and lead in ("which", "what"):
        return not any(slot.is_headline for slot in results)
    is_a_part = token.before().tools and not results and any(s.is_number for s in parameters)
    is_a_point = lead == "at" and token.slots("result") and not token.is_object
    return bool(is_a_part or is_a_point or (parameters and lead == "per"))


def _is_left_unset(token: Token, scope: Scope) -> bool:
    """ "Flying back empty" names a parameter, gives it no value, and does not mean its default."""
    if not token.is_telling or token.names_a_job or scope.is_a_skills_to_find(token):
        return False
    if any(t.word in english.USUAL or t.word == "at" for t in token.earlier_in_segment()[:3]):
        return False
    parameters = scope.own(token, "parameter")
    written = {m.slot for m in token.meanings if m.phrase.lower() == token.word}
    return not any(slot in scope.used for slot in parameters) and any(
        slot in written and slot.is_number and not slot.is_required for slot in parameters
    )


def _is_a_new_ratio(token: Token, scope: Scope) -> bool:
    """ "Lift/drag ratio" is a result, but not every two quantities make one: "fuel per tonne"."""
    if token.is_a_unit and token.before().word == "per":
        return token.before().before().names_a_job
    return token.word == "ratio" and not scope.own(token.before(), "result")


def _is_a_bare_condition(token: Token, scope: Scope) -> bool:
    """ "With step climbs" sets no parameter, though a tool's description has both words."""

    def is_in_the_phrase(other: Token) -> bool:
        joins = other.kind == "word" and not other.stems and other.word not in english.ARTICLES
        return (
            other.segment == token.segment and not joins and other.word not in english.ACCOMPANYING
        )

    opening = [token, *takewhile(is_in_the_phrase, token.earlier())]
    phrase = [*opening, *takewhile(is_in_the_phrase, token.later())]
    if any(t.kind not in ("word", "mark") or t.word in english.USUAL for t in phrase):
        return False
    lead = opening[-1].before().word
    if token.word in english.DEGREE_WORDS:
        return lead == "at" or lead in english.ACCOMPANYING
    # So is a phrase tacked on after a figure: "for 1500 nmi, step climbs".
    is_tacked_on = (
        opening[-1].word == ","
        and opening[-1].before().quantity is not None
        and len(phrase) == len(token.whole_segment())
        and sum(bool(t.stems) for t in phrase) > 1
        and not any(t.is_a_verb for t in phrase)
    )
    is_led = lead in english.ACCOMPANYING or is_tacked_on
    return is_led and token.is_telling and not scope.is_the_subject(token)


def _is_another_job(token: Token, scope: Scope) -> bool:
    """ "And mesh it" is an order, though the plan's tools know the word as a noun."""
    users = scope.catalogue.users.get(token.stems[0], {})
    if not (token.is_a_verb and token.is_telling and users) or scope.own(token, "parameter"):
        return False
    if token.after().word == "at" or any(other.names_a_job for other in token.whole_segment()):
        return False
    is_a_tools = any(verbs[0] == token.stems[0] for verbs in scope.catalogue.verbs.values())
    return not any(
        token.stems[0] in scope.catalogue.verbs[tool]
        or users.get(tool, 0) >= (NAME if tool.hints.aliases and not is_a_tools else EXAMPLE)
        for tool in scope.speakers
    )


def _is_another_question(token: Token, scope: Scope) -> bool:
    """ "And where is the stage?" asks for what only some other tool gives."""
    segment = token.whole_segment()
    asks = any(t.word in english.ASKING for t in segment[:3])
    is_an_order = any(t.is_a_verb and t.word in english.ORDERS for t in segment)
    if not (asks or is_an_order) or scope.is_the_subject(token):
        return False
    answering = [tool for tool in scope.speakers if not (asks and sets_a_state(tool))]
    jobs = {m.tool for t in segment for m in t.meanings if m.role in ("tool", "result")}
    if any(t.quantity for t in segment) or jobs.intersection(answering):
        return False
    users = scope.catalogue.users.get(token.stems[0], {})
    if any(users.get(tool, 0) >= (EXAMPLE if token.is_telling else FIELD) for tool in answering):
        return False
    if token.before().word == "how" and token.word in english.MEASURES:
        return True
    if token.is_telling:
        return any(prominence >= EXAMPLE for prominence in users.values())
    is_last = not any(t.stems for t in segment if t.start > token.start)
    return asks and is_last and any(token.stems[0] in content_stems(t.name) for t in users)


def _is_another_result(token: Token, scope: Scope) -> bool:
    """ "And the landing speed" is made of known words, but no result is called that."""
    opening, *phrase = token.whole_segment()
    if opening.word != "and" or token is not phrase[-1] or not token.is_telling:
        return False
    if token.after().word in english.STAGE_STARTS - english.LATER:
        return False
    if token.stems[-1] not in scope.catalogue.users or scope.is_the_subject(token):
        return False
    is_a_noun_phrase = all(
        t.stems or t.word in english.ARTICLES or t.word in english.ORDERS for t in phrase
    )
    if not is_a_noun_phrase or token.is_a_verb or any(t.names_a_job for t in phrase):
        return False
    results = (slot for tool in scope.tools for slot in scope.catalogue.results[tool])
    is_declared = all(tool.hints.aliases for tool in scope.tools)
    return is_declared and not (
        scope.knows(token.stems[-1], NAME) or any(token.stems[-1] in stems_of(s) for s in results)
    )


def _owns_a_value(token: Token, scope: Scope) -> bool:
    """In "…, descent at Mach 0.7" the value is the descent's, and no parameter is."""
    segment = token.whole_segment()
    if token.kind != "word" or not token.is_telling or any(t.names_a_job for t in segment):
        return False
    if token.after().word != "at" or not token.after().after().quantity:
        return False
    quantities = {slot.quantity for slot in scope.used}
    alike = (slot for slot in scope.catalogue.numbers if slot.quantity in quantities)
    own = {word for slot in alike for word in (*stems_of(slot), *content_stems(slot.description))}
    verbs = {verb for verbs in scope.catalogue.verbs.values() for verb in verbs}
    is_undeclared = any(
        (t.is_skill or not t.hints.aliases) and scope.knows(token.stems[0]) for t in scope.tools
    )
    return not (token.stems[0] in own | verbs or is_undeclared or scope.is_the_subject(token))


def _singles_out_a_part(token: Token, scope: Scope) -> bool:
    """ "The drag of the wing" is not that of the whole."""
    if token.names_a_job or scope.is_the_subject(token) or not token.is_telling:
        return False
    if token.after().word in ("only", "alone"):
        return not scope.knows(token.stems[0], EXAMPLE)
    is_of = token.before().word == "the" and token.before().before().word == "of"
    owner = token.before({"the", "of"})
    return (
        is_of
        and bool(scope.own(owner, "result"))
        and not all(scope.knows(word, EXAMPLE) for word in token.stems)
    )
