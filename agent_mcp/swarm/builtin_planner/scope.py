"""What a plan's tools know: their words, parameters and results."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent_mcp.swarm.builtin_planner.catalogue import FIELD, Catalogue
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec


@dataclass
class Scope:
    catalogue: Catalogue
    tools: Sequence[ToolSpec]
    used: Collection[Slot]
    """The parameters that the request gives values to."""

    @cached_property
    def _described(self) -> set[str]:
        return {word for slot in self.used for word in content_stems(slot.description)}

    @cached_property
    def speakers(self) -> list[ToolSpec]:
        """The plan's tools, and the plain tools whose work its skills do."""
        facts = (fact for tool in self.tools if tool.is_skill for fact in tool.hints.provides)
        return [*self.tools, *(tool for fact in facts for tool in self.catalogue.providers(fact))]

    def knows(self, word: str, least: float = FIELD) -> bool:
        users = self.catalogue.users.get(word, {})
        return word in self._described or any(users.get(t, 0) >= least for t in self.speakers)

    def own(self, token: Token, role: str) -> list[Slot]:
        return [slot for slot in token.slots(role) if slot.tool in self.tools]

    def is_the_subject(self, token: Token) -> bool:
        return self.catalogue.subject_stems.issuperset(token.stems)

    def is_a_skills_to_find(self, token: Token) -> bool:
        found = [s for s in self.own(token, "result") if s.is_headline]
        found += [slot for slot in self.own(token, "parameter") if slot.is_list]
        return any(t.is_skill and t in self.tools for t in (*token.tools, *(s.tool for s in found)))
