"""What is said to the model, and how its code is taken from the reply."""

import json
import re
import textwrap
from importlib.resources import files
from typing import Any

from agent_mcp.pipelines.record import Attempt

_MAX_SHOWN_CHARACTERS = 600
_THINKING = re.compile(r"<(think|thinking|thought)>.*?</\1>", re.DOTALL | re.IGNORECASE)
# A reply that ran out of tokens has no closing fence.
_FENCED = re.compile(r"(```+|~~~+)[ \t]*(\w*)[^\n]*\n(.*?)(?:\1|\Z)", re.DOTALL)
_DEFINES = re.compile(r"^(?:pipeline|problem)\s*(?::[^=\n]+)?=", re.MULTILINE)
_CREATES_PIPELINE = re.compile(r"\bPipeline\(")


def reference() -> str:
    return files(__package__).joinpath("reference.md").read_text(encoding="utf-8")


def prompt_for(task: str, inputs: dict[str, Any], failed: Attempt | None) -> str:
    """The reference comes first and never varies, so that a local model reads it only once."""
    listed = "\n".join(f"- {name} = {_shown(value)}" for name, value in inputs.items())
    parts = [reference(), f"Task: {task}", f"Inputs:\n{listed or 'none'}"]
    if failed:
        parts += [
            f"Your last code:\n```python\n{failed.code}\n```",
            f"It failed ({failed.status}):\n{failed.error}",
            "Mend that, and reply with the whole module.",
        ]
    return "\n\n".join(parts)


def extract_code(reply: str) -> str:
    """The last whole module in the reply, which may be spread over several fenced blocks."""
    reply = _THINKING.sub("", reply.replace("\r\n", "\n"))
    blocks = [
        textwrap.dedent(body).strip()
        for _, language, body in _FENCED.findall(reply)
        if language.lower() in ("", "python", "python3", "py")
    ]
    if not blocks:
        return textwrap.dedent(reply).strip()
    start = max(
        (at for at, block in enumerate(blocks) if _CREATES_PIPELINE.search(block)), default=0
    )
    imports = [block for block in blocks[:start] if _only_imports(block)]
    rest = [block for block in blocks[start + 1 :] if _DEFINES.search(block) or ".step" in block]
    return "\n\n".join([*imports, blocks[start], *rest])


def _only_imports(block: str) -> bool:
    return all(line.startswith(("import ", "from ")) for line in block.splitlines() if line)


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _MAX_SHOWN_CHARACTERS else f"{text[:_MAX_SHOWN_CHARACTERS]}…"
