"""What a worker may read and see: the files given with the request, and the run's artifacts."""

import base64
import io
import json
import re
from pathlib import Path
from typing import Any

from agent_mcp.disk import files
from agent_mcp.disk.saved_text import read_saved_text
from agent_mcp.errors import InputError
from agent_mcp.privacy import redaction
from agent_mcp.runs.returned_files import as_returned
from agent_mcp.swarm.session import Session

_PAGE_CHARS = 3_000
_MOST_TEXT_BYTES = 32_000_000
_PICTURE_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")
_PICTURE_SIDE = 1024
_QUOTED_HANDLE = re.compile(r'"(artifact:[^"]+)"')


class RunFiles:
    """Finds a file by the name that a model gives, which is never itself opened as a path."""

    def __init__(self, session: Session) -> None:
        order = session.order
        # The record's list leaves out what a client over the network may not read.
        readable = session.run.input_files.values()
        self.attached = [Path(name) for name in dict.fromkeys(order.files) if name in readable]
        inputs = [Path(name) for name in order.inputs.values() if name in readable]
        self._given = [*self.attached, *inputs]

    def find(self, name: str, shown: str) -> Path:
        """A given file, or an artifact whose handle is in the text that the worker was shown."""
        artifact = files.artifact_named(name)
        if artifact and (artifact in self._given or name in shown):
            return as_returned(artifact)
        found = [path for path in self._given if name in (str(path), path.name)]
        if len(set(found)) == 1:
            return found[0]
        given = ", ".join(map(str, self._given)) or "none"
        raise InputError(f"That names no one file or result of this run. Files given: {given}.")


def text_page(path: Path, offset: int = 0, most_chars: int = _PAGE_CHARS) -> str:
    """Part of a text file. It ends at a line's end where it can, so that no row is cut in two."""
    text = redaction.redact(read_saved_text(path, _MOST_TEXT_BYTES))
    end = offset + most_chars
    if end >= len(text):
        return text[offset:] or "(There is no more text.)"
    end = text.rfind("\n", offset + most_chars // 2, end) + 1 or end
    return f"{text[offset:end]}\n(More from offset {end}, of {len(text)}.)"


def artifacts_in(result: dict[str, Any] | None) -> dict[str, Path]:
    """The files that a tool's result holds, by handle."""
    handles = _QUOTED_HANDLE.findall(json.dumps(result, ensure_ascii=False))
    return {handle: path for handle in handles if (path := files.artifact_named(handle))}


def picture_url(path: Path) -> str | None:
    """The picture as a `data:` URL that any vision model takes; None if the file is no picture."""
    import numpy as np
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=_PICTURE_FORMATS) as opened:
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith(("I", "F")):
                # A detector's 16-bit counts would all turn white if they were clipped to 8 bits.
                counts = np.nan_to_num(np.asarray(picture, dtype=np.float32), posinf=0, neginf=0)
                scaled = (counts - counts.min()) * (255 / (np.ptp(counts) or 1))
                picture = Image.fromarray(scaled.astype(np.uint8))
            picture = picture.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    # A plot with a clear background is drawn for white paper.
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    encoded = io.BytesIO()
    on_white.convert("RGB").save(encoded, "PNG")
    return f"data:image/png;base64,{base64.b64encode(encoded.getvalue()).decode()}"
