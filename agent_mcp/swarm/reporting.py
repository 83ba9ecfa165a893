"""Writing each run's report, and adding its pictures without keeping the answer waiting."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from typing import Self

from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.report import write_report
from agent_mcp.runs.report.embedding import reviewed_steps
from agent_mcp.runs.report.rendering import Pictures
from agent_mcp.runs.report.saved import pictures_in, pictures_of
from agent_mcp.swarm.seeker import review_step
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.catalogue import Toolbox

logger = logging.getLogger(__name__)


class Reporter:
    """Writes each run's HTML report at once, and again when its pictures have been drawn."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._drawing: dict[str, asyncio.Task[None]] = {}
        self._writing: dict[str, asyncio.Task[None]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                await self.finish()
        finally:
            for task in self._drawing.values():
                task.cancel()
            await self.finish()

    async def finish(self) -> None:
        while pending := {*self._drawing.values(), *self._writing.values()}:
            await asyncio.wait(pending)

    async def written(self, run_id: str) -> None:
        """Wait for a long run's report, which is written in a thread."""
        if writing := self._writing.get(run_id):
            await asyncio.wait([writing])

    async def completed(self, run_id: str) -> None:
        """Wait for its pictures too."""
        if drawing := self._drawing.get(run_id):
            await asyncio.wait([drawing])
        await self.written(run_id)

    def write(self, run: Run) -> None:
        self._write_in_turn(run, self._start_drawing(run, pictures_in(run)))

    def draw_what_is_owed(self, run: Run) -> Pictures:
        """The report's pictures so far. Any that an earlier process left undrawn are begun."""
        return self._start_drawing(run, pictures_of(run))

    def _start_drawing(self, run: Run, pictures: Pictures) -> Pictures:
        if pictures.state != "owed" or not (steps := self._to_picture(run, pictures)):
            return pictures
        if run.run_id not in self._drawing:
            task = self._drawing[run.run_id] = asyncio.create_task(self._draw(run, steps, pictures))
            task.add_done_callback(partial(self._after_drawing, run, pictures))
        return replace(pictures, state="drawing")

    def _to_picture(self, run: Run, pictures: Pictures) -> list[StepRecord]:
        tools = self._toolbox.tools
        return [
            step
            for step in reviewed_steps(run)
            if step.id not in pictures.paths
            and step.tool in tools
            and tools[step.tool].hints.review
        ]

    async def _draw(self, run: Run, steps: list[StepRecord], before: Pictures) -> None:
        tools, call = self._toolbox.tools, Caller(self._toolbox, None).under("report")
        paths = dict(before.paths)
        for step in steps:
            review = await review_step(step, tools[step.tool], tools, call, None, draw_picture=True)
            if review.picture_path:
                paths[step.id] = review.picture_path
        self._write_in_turn(run, Pictures(paths))
        await self.written(run.run_id)

    def _after_drawing(self, run: Run, before: Pictures, task: "asyncio.Task[None]") -> None:
        del self._drawing[run.run_id]
        if task.cancelled():
            # The file must stop waiting for them, and say how to get them.
            self._write_in_turn(run, pictures_of(run))
        elif error := task.exception():
            logger.warning("The pictures of run %s were not drawn: %s", run.run_id, error)
            self._write_in_turn(run, replace(before, state="complete"))

    def _write_in_turn(self, run: Run, pictures: Pictures) -> None:
        earlier = self._writing.get(run.run_id)
        if not (earlier or run.is_long):
            _write(run, pictures)
            return

        async def write() -> None:
            if earlier:
                await asyncio.wait([earlier])
            await asyncio.to_thread(_write, run, pictures)
            if self._writing[run.run_id] is task:
                del self._writing[run.run_id]

        task = self._writing[run.run_id] = asyncio.create_task(write())


def _write(run: Run, pictures: Pictures) -> None:
    """The record is safe by now, and a missing report is drawn when it is asked for."""
    try:
        write_report(run, pictures)
    except Exception as error:
        logger.warning("The report of run %s was not written: %s", run.run_id, error)
