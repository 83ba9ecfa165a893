"""A flown mission's totals, and their place in the schema."""

import re

from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.document import Document, Result
from agent_mcp.aircraft.cpacs.elements import Element


class FlownMission(Result):
    """`source` is the tool's name; each tool keeps its newest mission in the file."""

    noun = "mission"

    block_fuel_kg: float
    block_time_s: float
    distance_m: float
    description: str

    @property
    def kind(self) -> str:
        return f"mission of {self.source}"

    @property
    def _uid(self) -> str:
        return "agent_mcp_" + re.sub(r"\W", "_", self.source)

    def place_in(self, document: Document) -> Element | None:
        return elements.with_uid(document.model, "analyses/trajectories/trajectory", self._uid)

    def write_to(self, document: Document) -> None:
        trajectories = elements.ensure(document.model, "analyses/trajectories")
        trajectory = elements.renew(trajectories, "trajectory", self._uid)
        elements.put(trajectory, "name", self.source)
        elements.put(trajectory, "description", self.description)
        elements.put(trajectory, "global/fuelMass", self.block_fuel_kg)
        elements.put(trajectory, "global/time", self.block_time_s)
        elements.put(trajectory, "global/distance", self.distance_m)
