"""The agents that were spawned into a swarm, kept in the run store between its starts."""

import logging
import sqlite3

from agent_mcp.runs.database import DamagedStoreError

logger = logging.getLogger(__name__)


class SpawnedAgents:
    def __init__(self, connection: sqlite3.Connection, swarm: str) -> None:
        self._connection = connection
        self._swarm = swarm

    def all(self) -> list[tuple[str, str]]:
        """The name of each, and its configuration as JSON."""
        query = "SELECT name, config FROM agents WHERE swarm = ? ORDER BY rowid"
        try:
            return self._connection.execute(query, (self._swarm,)).fetchall()
        except DamagedStoreError as damage:
            logger.warning("The spawned agents are left out. %s", damage)
            return []

    def add(self, name: str, config: str) -> None:
        query = "REPLACE INTO agents VALUES (?, ?, ?)"
        self._connection.execute(query, (self._swarm, name, config))

    def remove(self, name: str) -> None:
        query = "DELETE FROM agents WHERE swarm = ? AND name = ?"
        self._connection.execute(query, (self._swarm, name))
