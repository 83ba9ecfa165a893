"""Values from the geometry's XML, or an error that gives the line."""

import math
import re
from collections.abc import Iterable

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, attribute, find, find_all, text, text_of
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.errors import InputError

MAX_POINTS = 20_000


def fault(element: Element, problem: str) -> InputError:
    """Build an error about an element that gives its line and the nearest uID."""
    owner = next((uid(each) for each in (element, *element.iterancestors()) if uid(each)), "")
    place = f"<{element.tag!s}> on line {element.sourceline}" + (f" ({owner})" if owner else "")
    return InputError(f"In the CPACS file, {place} {problem}")


def uid(element: Element) -> str:
    return attribute(element, "uID")


def by_uid(elements: Iterable[Element]) -> dict[str, Element]:
    return {uid(element): element for element in elements if uid(element)}


def referred(parent: Element, path: str, known: dict[str, Element]) -> Element:
    """Return the element whose uID is written at `path`, or raise if it is not `known`."""
    name = text(parent, path)
    if name not in known:
        problem = f"has <{path}> {name!r}, which is not defined" if name else f"has no <{path}>"
        raise fault(parent, f"{problem}. Give the uID of one that the file defines.")
    return known[name]


def numbers(parent: Element, path: str) -> Array:
    """The vector at `path`; empty if there is none."""
    element = find(parent, path)
    if element is None:
        return np.empty(0)
    entries = re.findall(r"[^;\s]+", text(parent, path))
    if len(entries) > MAX_POINTS:
        raise fault(element, f"has {len(entries):,} entries; at most {MAX_POINTS:,} are read.")
    return np.array([_finite(element, entry) for entry in entries])


def number(parent: Element, path: str, default: float | None = None) -> float:
    element = find(parent, path)
    if element is not None and (entry := text_of(element).rstrip(";")):
        return _finite(element, entry)
    if default is None:
        raise fault(parent, f"has no <{path}>. Give it a number.")
    return default


def triple(parent: Element, path: str, default: float) -> Array:
    element = find(parent, path)
    if element is None:
        return np.full(3, default)
    return np.array([number(element, axis, default) for axis in "xyz"])


def point_list(element: Element, axes: tuple[str, str, str] = ("x", "y", "z")) -> Array:
    """Points given as vectors or as <point> elements; a coordinate that is left out is zero."""
    if listed := find_all(element, "point"):
        if len(listed) > MAX_POINTS:
            raise fault(element, f"has {len(listed):,} points; at most {MAX_POINTS:,} are read.")
        return np.array([[number(point, axis, 0.0) for axis in axes] for point in listed])
    columns = [numbers(element, axis) for axis in axes]
    count = max(map(len, columns))
    if any(len(column) not in (0, count) for column in columns):
        lengths = ", ".join(str(len(column)) for column in columns)
        raise fault(element, f"has vectors of {lengths} entries. Make them equally long.")
    return np.column_stack([column if len(column) else np.zeros(count) for column in columns])


def _finite(element: Element, entry: str) -> float:
    try:
        value = float(entry)
    except ValueError:
        value = math.nan
    if not abs(value) < 1e9:
        raise fault(
            element,
            f"holds {entry[:40]!r}, which is not a usable number. Write plain numbers with a "
            "decimal point and no unit, and separate them with semicolons.",
        )
    return value
