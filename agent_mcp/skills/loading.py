"""Finding skills on disk, and deciding which of them the connected tools can serve."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from agent_mcp.declarations import ToolHints
from agent_mcp.disk import checked_json
from agent_mcp.disk.paths import expanded
from agent_mcp.disk.saved_text import read_saved_text
from agent_mcp.errors import InputError, WriteError
from agent_mcp.skills.harness import BUNDLED, import_harness
from agent_mcp.skills.skill import Skill
from agent_mcp.toolbox.saved_listings import listing_file
from agent_mcp.toolbox.spec import ToolSpec

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_NAME = re.compile(r"[^\W_]+(-[^\W_]+)*")
_MAX_BYTES = 1_000_000


def load_skills(skill_dirs: Iterable[Path | str] = (), *, bundled: bool = True) -> list[Skill]:
    """The bundled skills and the user's. A user's skill replaces a bundled one of its name."""
    own: dict[str, Skill] = {}
    for path in dict.fromkeys(path for folder in skill_dirs for path in _files(Path(folder))):
        skill = _skill_of(_describe(path))
        if (earlier := own.setdefault(skill.name, skill)) is not skill:
            raise InputError(f"{earlier.path} and {path} are both {skill.name!r}. Rename one.")
    return with_bundled_skills(own.values()) if bundled else list(own.values())


def with_bundled_skills(own: Iterable[Skill]) -> list[Skill]:
    """Add the bundled skills to the user's."""
    return list({skill.name: skill for skill in (*_bundled_skills(), *own)}.values())


def _bundled_skills() -> list[Skill]:
    """From a saved list, since importing their harnesses would slow every command."""
    saved = listing_file("skills", [Path(__file__).parents[1], BUNDLED])
    if (described := checked_json.read(saved)) is None:
        described = [_describe(path) for path in _files(BUNDLED)]
        with suppress(WriteError):
            checked_json.write(saved, described)
    return [_skill_of(each) for each in described]


def usable_skills(skills: Iterable[Skill], tools: Mapping[str, ToolSpec]) -> list[Skill]:
    """The prose-only skills, and those whose every call is among `tools` or another usable skill.

    Each `spec` gains what follows from the tools that it calls: its subject, what it carries,
    whether it is pure, and the facts that they all use.
    """
    listed = list(skills)
    known = dict(tools)
    usable = {skill.name: skill for skill in listed if skill.spec is None}
    while ready := [
        skill for skill in listed if skill.name not in usable and known.keys() >= set(skill.calls)
    ]:
        for skill in ready:
            assert skill.spec
            known[skill.name] = _inherit(skill.spec, [known[name] for name in skill.calls])
            usable[skill.name] = replace(skill, spec=known[skill.name])
    return [usable[skill.name] for skill in listed if skill.name in usable]


def _inherit(spec: ToolSpec, called: list[ToolSpec]) -> ToolSpec:
    subjects = (tool.hints.subject for tool in called if tool.hints.subject)
    carried = dict.fromkeys(name for tool in called for name in tool.hints.carries)
    inherited = {
        "pure": bool(called) and all(tool.hints.pure for tool in called),
        "subject": next((one for one in subjects if one.parameter in spec.parameters), None),
        "carries": [name for name in carried if name in spec.parameters and name in spec.results],
    }
    declared = spec.hints.model_fields_set
    update = {name: value for name, value in inherited.items() if name not in declared}
    if uses := [set(tool.hints.uses) for tool in called if tool.hints.uses]:
        update["uses"] = list(dict.fromkeys([*spec.hints.uses, *sorted(set.intersection(*uses))]))
    return replace(spec, hints=spec.hints.model_copy(update=update))


def _files(folder: Path) -> list[Path]:
    """A folder of skills, or one skill's own folder."""
    folder = expanded(folder).resolve()
    if not folder.is_dir():
        raise InputError(f"skill_dirs names {folder}, which is not a folder.")
    patterns = ("[Ss][Kk][Ii][Ll][Ll]_*.[Mm][Dd]", "[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]")
    return sorted(path for name in (*patterns, f"*/{patterns[1]}") for path in folder.glob(name))


def _describe(path: Path) -> dict[str, Any]:
    """What a skill's file and its harness declare, as JSON."""
    header, body = _split(path)
    on_disk = path.parent.name if path.stem.lower() == "skill" else path.stem[len("SKILL_") :]
    name = str(header.get("name") or re.sub(r"[\W_]+", "-", on_disk.lower()).strip("-"))
    if not _NAME.fullmatch(name) or len(name) > 64:
        raise InputError(
            f"{path}: the name {name!r} must be at most 64 letters, digits and single hyphens."
        )
    if not body:
        raise InputError(f"{path} has no instructions. Write them below the front matter.")
    description = " ".join(str(header.get("description") or _opening(body)).split())
    described = {"name": name, "description": description, "body": body, "path": str(path)}
    metadata = header.get("metadata")
    if not (isinstance(metadata, dict) and metadata.get("harness")):
        return described
    harness_path = path.parent / str(metadata["harness"])
    harness = import_harness(harness_path)
    return described | {
        "harness": str(harness_path),
        "calls": harness.calls,
        "arguments": harness.arguments.model_json_schema(),
        "result": harness.result.model_json_schema(mode="serialization"),
        "hints": harness.hints.model_dump(mode="json", exclude_unset=True),
    }


def _skill_of(described: dict[str, Any]) -> Skill:
    name, description = described["name"], described["description"]
    prose = Skill(name, description, described["body"], Path(described["path"]))
    if "harness" not in described:
        return prose
    spec = ToolSpec(
        name,
        description,
        described["arguments"],
        described["result"],
        ToolHints.model_validate(described["hints"]),
        server="skills",
        is_skill=True,
    )
    return replace(
        prose, harness_path=Path(described["harness"]), calls=tuple(described["calls"]), spec=spec
    )


def _split(path: Path) -> tuple[dict[str, Any], str]:
    text = read_saved_text(path, _MAX_BYTES)
    if not (found := _FRONT_MATTER.match(text)):
        if text.lstrip().startswith("---"):
            raise InputError(f"{path}: the front matter has no closing `---` line.")
        return {}, text.strip()
    try:
        # Padded, so that the line numbers in YAML's message are the file's.
        header = yaml.safe_load("\n" * text.count("\n", 0, found.start(1)) + found[1]) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path}: the front matter is not valid YAML: {error}") from None
    if not isinstance(header, dict):
        raise InputError(f"{path}: the front matter must be `name:` and `description:` lines.")
    return header, text[found.end() :].strip()


def _opening(body: str) -> str:
    """For a file with no description: its first paragraph of prose, or else its title."""
    prose = re.sub(r"(?m)^#.*$", "", body).strip() or body.lstrip("# ")
    return re.split(r"\n\s*\n", prose)[0][:1024]
