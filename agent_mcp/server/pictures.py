"""A run's pictures, in a form and at a size that clients show."""

import asyncio
import base64
import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mcp_types import ImageContent

from agent_mcp.disk import files
from agent_mcp.errors import AgentMcpError
from agent_mcp.runs.record import Run
from agent_mcp.runs.report import saved
from agent_mcp.swarm.core import Swarm
from agent_mcp.swarm.worker.run_files import artifacts_in, picture_url

_MOST_PICTURES = 4
_MOST_FILES_TRIED = 32
_ALL_CHARACTERS = 800_000
_DRAWING_S = 10
_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp")


async def pictures_of(
    run: Run, swarm: Swarm, *, draw: bool, room: int = _ALL_CHARACTERS
) -> list[ImageContent]:
    """The latest few. With `draw`, those of its reviews too, such as a solution's pressure."""
    if run.status == "running":
        return []
    found = list(_named_by(run, swarm.settings.file_roots))
    if draw:
        # The run has had its effects, so its reply must not fail for want of a picture.
        with suppress(TimeoutError, OSError, AgentMcpError):
            async with asyncio.timeout(_DRAWING_S):
                swarm.reporter.draw_what_is_owed(run)
                await swarm.reporter.completed(run.run_id)
                found += map(Path, saved.pictures_of(run).paths.values())
    if not found:
        return []
    return await asyncio.to_thread(_as_content, [*dict.fromkeys(found)], min(room, _ALL_CHARACTERS))


def _named_by(run: Run, file_roots: list[Path]) -> Iterator[Path]:
    for step in run.current_steps:
        yield from artifacts_in(step.result).values()
        for value in (*(step.result or {}).values(), step.review and step.review.picture_path):
            is_named = isinstance(value, str) and value.lower().endswith(_SUFFIXES)
            # A server may name any path, and a client may see only the shared ones.
            if (
                is_named
                and "\0" not in str(value)
                and files.is_shared(Path(str(value)), file_roots)
            ):
                yield Path(str(value))


def _as_content(paths: list[Path], room: int) -> list[ImageContent]:
    urls: list[str] = []
    for path in reversed(paths[-_MOST_FILES_TRIED:]):
        if len(urls) < _MOST_PICTURES and (url := picture_url(path)):
            urls.insert(0, url)
    return [_within(url.partition(",")[2], room // len(urls)) for url in urls]


def _within(png: str, most_characters: int) -> ImageContent:
    """A detector's noise does not compress as PNG."""
    from PIL import Image

    if len(png) <= most_characters:
        return ImageContent(data=png, mime_type="image/png")
    picture: Image.Image = Image.open(io.BytesIO(base64.b64decode(png)))
    while True:
        picture.save(encoded := io.BytesIO(), "JPEG", quality=85)
        if len(data := base64.b64encode(encoded.getvalue()).decode()) <= most_characters:
            return ImageContent(data=data, mime_type="image/jpeg")
        picture = picture.reduce(2)
