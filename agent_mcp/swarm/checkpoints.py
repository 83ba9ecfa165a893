"""LangGraph's checkpoints, kept in the journal of the run that they belong to."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)

from agent_mcp.runs.journal import Journal
from agent_mcp.runs.store import RunStore


class JournalSaver(BaseCheckpointSaver[int]):
    """Keeps a run's latest checkpoint alone. A LangGraph thread is one run."""

    def __init__(self, store: RunStore) -> None:
        super().__init__()
        self._store = store

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        saved = self._journal(config).checkpoint()
        return CheckpointTuple(config, saved["checkpoint"], saved["metadata"]) if saved else None

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        # The input's own checkpoint is followed by another before any node runs.
        if metadata["source"] != "input":
            self._journal(config).record_checkpoint(
                {"checkpoint": checkpoint, "metadata": metadata}
            )
        return config

    async def aput_writes(self, *_: Any, **__: Any) -> None:
        """One node runs at a time, and one that is run again meets its work in the journal."""

    def _journal(self, config: RunnableConfig) -> Journal:
        return self._store.journal(config["configurable"]["thread_id"])
