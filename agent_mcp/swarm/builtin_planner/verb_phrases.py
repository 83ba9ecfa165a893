"""A tool's name that is a verb and its object, with other words between the two.

The alias "polish the lens" also names its tool in "polish a 50 mm glass lens". Where the object is
the tools' subject, so does any other word for that, and "it". "A new lens" is matched likewise.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, Meaning
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.words import FUNCTION_WORDS, content_stems

_LONGEST_OBJECT = 12
_WITH_NO_OBJECT = ("for", "one", "something", "with", "around", "at", ",", ":")


def with_verb_phrases(tokens: list[Token], catalogue: Catalogue) -> list[Token]:
    """Give each such verb the meaning of the whole name."""
    found = list(tokens)
    for place, verb in enumerate(tokens):
        follows_an_article = place > 0 and tokens[place - 1].word in english.ARTICLES
        if len(verb.stems) == 1:
            following = tokens[place + 1 : place + 1 + _LONGEST_OBJECT]
            # "Polish for 5 minutes" leaves out its "it".
            opens = place == 0 or tokens[place - 1].word in {*english.BEFORE_A_VERB, *".:;?"}
            following = [*dropwhile(lambda t: t.word in ("me", "us", "up", "both"), following)]
            is_bare = opens and any(t.quantity or t.word in _WITH_NO_OBJECT for t in following[:1])
            objects = ["it"] * is_bare + _objects(following, follows_an_article)
            # The last noun is the head of its phrase: "a four-blade fan".
            key = f"a {verb.stems[0]}" if follows_an_article else verb.stems[0]
            named = ([*_named(key, noun, catalogue)] for noun in reversed(objects))
            if meanings := next(filter(None, named), None):
                found[place] = replace(verb, kind="term", meanings=meanings)
    return found


def _named(verb: str, noun: str, catalogue: Catalogue) -> Iterator[Meaning]:
    for meaning in catalogue.verb_phrases.get(verb, ()):
        nouns = {*content_stems(meaning.phrase)[1:]}
        if subject := meaning.tool.hints.subject:
            names = {*content_stems(" ".join([subject.noun, *subject.aliases]))}
            nouns = {*names, "it", "rest"} if nouns <= names else nouns
        if noun in nouns:
            yield meaning


def _objects(following: list[Token], is_open: bool) -> list[str]:
    """The last words of the phrase after a verb, but for those that only qualify another name."""
    if [token.word for token in following[:2]] == ["this", "one"]:
        return ["it"]
    has_an_article = bool(following) and following[0].word in english.ARTICLES
    if not (is_open or has_an_article or (following and following[0].quantity)):
        return [token.word for token in following[:1] if token.word == "it"]
    phrase: list[Token] = []
    for token, after in pairwise([*following[has_an_article:], None]):
        assert token
        is_a_joint = token.word in ("-", "/") or (token.word == "," and after and after.quantity)
        is_joined = bool(phrase) and phrase[-1].word == "-"
        if (token.word in FUNCTION_WORDS and not is_joined) or (
            token.kind == "mark" and not is_a_joint
        ):
            break
        phrase.append(token)
    qualifying = {one for one, other in pairwise(phrase) if other.tools}
    return [token.stems[-1] for token in phrase if token.stems and token not in qualifying]
