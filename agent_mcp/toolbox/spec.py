"""A tool as the swarm knows it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from agent_mcp.declarations import ToolHints
from agent_mcp.privacy.secret_finding import snake_case

_SOUNDS_LIKE_A_PATH = re.compile(
    r"(?:^|_)(?:file_?)?(?:path|file|filename|dir|directory|folder)s?$"
)


@dataclass(frozen=True, eq=False)
class ToolSpec:
    name: str
    """As agents call it: the server's own name for it, prefixed only where two servers clash."""
    description: str
    input_schema: dict[str, Any]
    output_schema: dict[str, Any] = field(default_factory=dict)
    hints: ToolHints = field(default_factory=ToolHints)
    server: str = ""
    upstream_name: str = ""
    destructive: bool = False
    is_skill: bool = False

    @property
    def first_paragraph(self) -> str:
        """That of its description, on one line."""
        return " ".join(self.description.strip().split("\n\n")[0].split())

    @cached_property
    def parameters(self) -> dict[str, dict[str, Any]]:
        return _properties(self.input_schema)

    @cached_property
    def results(self) -> dict[str, dict[str, Any]]:
        return _properties(self.output_schema)

    @property
    def required(self) -> list[str]:
        required = self.input_schema.get("required")
        return required if isinstance(required, list) else []

    @cached_property
    def file_parameters(self) -> list[str]:
        return [name for name, schema in self.parameters.items() if names_a_file(schema)]

    @cached_property
    def path_parameters(self) -> list[str]:
        """The file parameters and those named like one, since other servers seldom mark theirs."""
        return [
            name
            for name, schema in self.parameters.items()
            if names_a_file(schema) or _SOUNDS_LIKE_A_PATH.search(snake_case(name))
        ]

    @cached_property
    def text_parameters(self) -> list[str]:
        """Those that take text, and no number or truth value."""
        return [
            name
            for name, schema in self.parameters.items()
            if "string" in (types := _types(schema))
            and types.isdisjoint(("number", "integer", "boolean"))
        ]

    def matches(self, globs: Collection[str]) -> bool:
        """A glob may use the plain name or the server-prefixed one, clash or no clash."""
        if "*" in globs:
            return True
        own = self.upstream_name or self.name
        names = (self.name, own, f"{self.server}_{own}")
        return any(fnmatchcase(name, glob) for glob in globs for name in names)


def alternatives(schema: Any) -> list[dict[str, Any]]:
    """The schema itself and each branch of its unions, however deeply they nest."""
    if not isinstance(schema, dict):
        return []
    unions = [schema.get("anyOf"), schema.get("oneOf")]
    branches = [branch for union in unions if isinstance(union, list) for branch in union]
    return [schema, *(option for branch in branches for option in alternatives(branch))]


def _types(schema: Any) -> set[str]:
    named = (option.get("type") for option in alternatives(schema))
    return {str(name) for each in named for name in (each if isinstance(each, list) else [each])}


def names_a_file(schema: Any) -> bool:
    return any(
        option.get("format") in ("path", "file-path") or names_a_file(option.get("items"))
        for option in alternatives(schema)
    )


def _properties(schema: dict[str, Any]) -> dict[str, dict[str, Any]]:
    properties = schema.get("properties")
    if not isinstance(properties, dict):
        return {}
    return {name: value if isinstance(value, dict) else {} for name, value in properties.items()}
