"""What a tool's schemas say of its fields, in the form that a record keeps."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from agent_mcp.runs.record import FieldLabel
from agent_mcp.toolbox.prose import split_sentences
from agent_mcp.toolbox.spec import ToolSpec, alternatives

_MAX_DEPTH = 3
_MOST_MEANINGS, _LONGEST_MEANING, _FEWEST_WORDS = 12, 300, 6
_PARAGRAPH_END = re.compile(r"\n\s*(?:\n|[-*] |(?=\w+:\s))")
_ABOUT_ARGUMENTS = re.compile(r"(?ms)^\s*(?:Args|Arguments|Parameters):.*?(?=^\s*Returns:|\Z)")


@lru_cache(maxsize=2048)
def labels_of(tool: ToolSpec) -> dict[str, FieldLabel]:
    """By field name; a nested field is `wings.span_m`."""
    fields = _fields({**tool.parameters, **tool.results}, _definitions_of(tool))
    return {
        ".".join(path): FieldLabel(
            label=str(schema.get("label") or path[-1].replace("_", " ")),
            unit=schema["unit"] if isinstance(schema.get("unit"), str) else None,
            aliases=list(map(str, schema["aliases"]))
            if isinstance(schema.get("aliases"), list)
            else [],
            headline=schema.get("headline") is True,
        )
        for path, schema in fields
        if schema.keys() & {"label", "unit", "aliases", "headline"}
    }


@lru_cache(maxsize=2048)
def meanings_of(tool: ToolSpec) -> list[str]:
    """The sentences of its descriptions, but for the first, which says what the tool does."""
    if tool.hints.reasons or any(label.headline for label in labels_of(tool).values()):
        return []
    paragraphs = _PARAGRAPH_END.split(_ABOUT_ARGUMENTS.sub("", tool.description).strip())
    found = [sentence for each in paragraphs for sentence in split_sentences(each)][1:]
    for path, schema in _fields(tool.results, _definitions_of(tool)):
        found += [f"{path[-1]}: {schema['description']}"] if "description" in schema else []
    lines = (" ".join(each.split()) for each in found)
    whole = [s for s in lines if len(s.split()) >= _FEWEST_WORDS and len(s) <= _LONGEST_MEANING]
    return [each + "." * each[-1].isalnum() for each in whole[:_MOST_MEANINGS]]


def _definitions_of(tool: ToolSpec) -> Mapping[str, Any]:
    definitions = tool.output_schema.get("$defs")
    return definitions if isinstance(definitions, dict) else {}


def _fields(
    properties: Any, definitions: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    if not isinstance(properties, dict) or len(path) == _MAX_DEPTH:
        return
    for name, schema in properties.items():
        if isinstance(schema, dict):
            yield (*path, name), schema
        for option in alternatives(schema):
            for inner in alternatives(option.get("items", option))[:1]:
                named = definitions.get(str(inner.get("$ref")).removeprefix("#/$defs/"), inner)
                if isinstance(named, dict):
                    yield from _fields(named.get("properties"), definitions, (*path, name))
