"""`${step.field}`: finding references in arguments, and filling them in."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from agent_mcp.runs.record import value_at
from agent_mcp.workflow.format import REFERENCE

INPUTS = "inputs"
"""`${inputs.name}` refers to the workflow's own inputs."""


def references_in(value: Any) -> Iterator[tuple[str, list[str]]]:
    """Each reference as a step's id and a path into its result."""
    if isinstance(value, str):
        for match in REFERENCE.finditer(value):
            yield match[1], match[2].split(".")[1:]
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from references_in(item)


def with_inputs(value: Any, inputs: Mapping[str, Any]) -> Any:
    """The value with the inputs filled in, and any other reference left standing."""

    def look_up(source: str, path: list[str]) -> Any:
        known = value_at(inputs, path) if source == INPUTS else None
        return f"${{{'.'.join([source, *path])}}}" if known is None else known

    return fill_in(value, look_up)


def fill_in(value: Any, look_up: Callable[[str, list[str]], Any]) -> Any:
    """A lone reference becomes the value itself; one inside other text becomes text."""
    if isinstance(value, dict):
        return {name: fill_in(item, look_up) for name, item in value.items()}
    if isinstance(value, list):
        return [fill_in(item, look_up) for item in value]
    if not isinstance(value, str):
        return value
    if REFERENCE.fullmatch(value):
        return look_up(*next(references_in(value)))
    return REFERENCE.sub(lambda match: str(fill_in(match[0], look_up)), value)
