"""Measured shapes in the result cache, so that one server's measuring serves the others."""

import base64
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from agent_mcp import jobs
from agent_mcp.aircraft.geometry.layout import Body, Components, Part, Shape, Wing, WingSection
from agent_mcp.aircraft.geometry.skin import Skin

Measured = tuple[Shape, tuple[str, ...]]
"""A shape, and the warnings from reading it."""

_CLASSES = {
    each.__name__: each for each in (Body, Components, Part, Shape, Skin, Wing, WingSection)
}
_FLOAT = "<f8"


def saved_or_measured(shape_key: str, measure: Callable[[], Measured]) -> Measured:
    """A new shape goes through JSON too, so that no figure depends on who measured it."""
    job = jobs.Job(f"{__name__}:saved_or_measured", {"shape": shape_key})
    shape, warnings = _from_json(jobs.run_here(job, lambda: _as_json(measure())))
    return shape, warnings


def _as_json(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        floats = value.astype(_FLOAT).tobytes()
        return {"size": value.shape, "floats": base64.b64encode(floats).decode()}
    if is_dataclass(value):
        held = {each.name: _as_json(getattr(value, each.name)) for each in fields(value)}
        return {"class": type(value).__name__, "fields": held}
    return [_as_json(each) for each in value] if isinstance(value, tuple) else value


def _from_json(value: Any) -> Any:
    match value:
        case {"size": size, "floats": floats}:
            return np.frombuffer(base64.b64decode(floats), _FLOAT).reshape(size).copy()
        case {"class": name, "fields": held}:
            return _CLASSES[name](**{field: _from_json(each) for field, each in held.items()})
        case list():
            return tuple(map(_from_json, value))
    return value
