"""Reading and writing values in a CPACS tree, whatever the letter case of its tags."""

import hashlib
import math
from collections.abc import Iterable

from lxml import etree

from agent_mcp.errors import InputError

Element = etree._Element


def find_all(parent: Element | None, path: str) -> list[Element]:
    found = [] if parent is None else [parent]
    for tag in path.lower().split("/"):
        found = [
            child
            for element in found
            for child in element.iterchildren(etree.Element)
            if str(child.tag).lower() == tag
        ]
    return found


def find(parent: Element | None, path: str) -> Element | None:
    return next(iter(find_all(parent, path)), None)


def attribute(element: Element, name: str) -> str:
    values = (value for key, value in element.items() if key.lower() == name.lower())
    return next(values, "").strip()


def text(parent: Element | None, path: str) -> str:
    """Return the text at `path` without any comments in it, or "" if there is no such element."""
    element = find(parent, path)
    return "" if element is None else text_of(element)


def text_of(element: Element) -> str:
    return str(element.xpath("string()") if len(element) else element.text or "").strip()


def vector(parent: Element | None, path: str) -> list[float]:
    """Read semicolon-separated numbers. NaN stays, since it holds a row's place in a map."""
    element = find(parent, path)
    content = text(parent, path).strip("; \t\r\n")
    if element is None or not content:
        return []
    if ";" in content:
        # XML editors wrap long vectors at a column, even in the middle of a number.
        content = "".join(line.strip() for line in content.splitlines())
    values = []
    for entry in content.split(";"):
        try:
            values.append(float(entry) if entry.strip() else math.nan)
        except ValueError:
            raise InputError(
                f"{where(element)} holds {entry.strip()[:40]!r}, which is not a number. "
                "Write numbers with a decimal point and no unit."
            ) from None
    return values


def positive(parent: Element | None, *paths: str) -> float | None:
    """Return the first positive number at these paths, or None. A negative one raises.

    Zero and NaN are skipped, since tools write them for a value that is not known yet.
    """
    for path in paths:
        element, values = find(parent, path), vector(parent, path)
        if element is None or not values or values[0] == 0 or math.isnan(values[0]):
            continue
        if not 0 < values[0] < math.inf:
            raise InputError(f"{where(element)} is {values[0]:g}; it must be a positive number.")
        return values[0]
    return None


def where(element: Element) -> str:
    return f"<{element.tag!s}> on line {element.sourceline} of the CPACS file"


def with_uid(parent: Element | None, path: str, uid: str) -> Element | None:
    return next((found for found in find_all(parent, path) if attribute(found, "uID") == uid), None)


def ensure(parent: Element, path: str) -> Element:
    """Return the element at `path`, creating any that are missing on the way."""
    for tag in path.split("/"):
        existing = find(parent, tag)
        parent = append(parent, tag) if existing is None else existing
    return parent


def append(parent: Element, tag: str, **attributes: str) -> Element:
    """Add a last child, on a line of its own, and return it."""
    indent = "\n" + "  " * sum(1 for _ in parent.iterancestors())
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "").rstrip() + indent + "  "
    else:
        parent.text = (parent.text or "").rstrip() + indent + "  "
    child = etree.SubElement(parent, tag, attributes)
    child.tail = indent
    return child


def renew(parent: Element, tag: str, uid: str) -> Element:
    """Return an empty child with this uID, clearing any that exists."""
    element = with_uid(parent, tag, uid)
    if element is None:
        return append(parent, tag, uID=uid)
    del element[:]
    return element


def remove(element: Element) -> None:
    """Remove an element, and any parents that this leaves empty, which the schema forbids."""
    parent = element.getparent()
    assert parent is not None
    parent.remove(element)
    if not len(parent):
        remove(parent)


def put(parent: Element, path: str, value: str | float) -> Element:
    """Set the text of the element at `path`, creating it if need be."""
    element = ensure(parent, path)
    element.text = value if isinstance(value, str) else f"{value:.8g}"
    for comment in element:
        comment.tail = None
    return element


def put_vector(parent: Element, tag: str, values: Iterable[float], kind: str = "vector") -> None:
    put(parent, tag, ";".join(f"{value:.8g}" for value in values)).set("mapType", kind)


def fingerprint(elements: Iterable[Element | None]) -> str:
    """Return a hash of the elements' content, ignoring white space and comments."""
    digest = hashlib.sha256()
    for element in elements:
        if element is not None:
            canonical = etree.tostring(element, method="c14n", exclusive=True, with_comments=False)
            digest.update(canonical.translate(None, b" \t\r\n"))
    return digest.hexdigest()[:16]
