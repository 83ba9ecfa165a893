"""Where CPACS puts things: transformations, positionings, parents and symmetry."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, attribute, find, find_all, text
from agent_mcp.aircraft.geometry.reading import fault, number, referred, triple
from agent_mcp.aircraft.geometry.splines import Array

_MIRROR_AXES = {"y-z-plane": 0, "x-z-plane": 1, "x-y-plane": 2, "none": None}


@dataclass(frozen=True, eq=False)
class Transform:
    matrix: Array
    shift: Array

    def __call__(self, points: Array) -> Array:
        return points @ self.matrix.T + self.shift

    def after(self, inner: "Transform") -> "Transform":
        return Transform(self.matrix @ inner.matrix, self(inner.shift))

    def moved(self, by: Array) -> "Transform":
        return Transform(self.matrix, self.shift + by)


def rotation(axis: int, degrees: float) -> Array:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = cosine
    matrix[first, second], matrix[second, first] = -sine, sine
    return matrix


def transformation_of(element: Element) -> Transform:
    """Scaling, then rotation about x, y' and z'', then translation."""
    x, y, z = triple(element, "transformation/rotation", 0.0)
    turned = rotation(0, x) @ rotation(1, y) @ rotation(2, z)
    return Transform(
        turned * triple(element, "transformation/scaling", 1.0),
        triple(element, "transformation/translation", 0.0),
    )


def lineage(component: Element, components: dict[str, Element]) -> list[Element]:
    """The component, its parent, and so on upwards."""
    line = [component]
    while (parent := components.get(text(line[-1], "parentUID"))) is not None:
        if parent in line:
            raise fault(parent, "is its own ancestor. Correct its <parentUID>.")
        line.append(parent)
    return line


def placement_of(line: list[Element]) -> Transform:
    """Return a component's transform. It inherits only translation, and none if `absGlobal`."""
    inherited = np.zeros(3)
    for child, parent in pairwise(line):
        if is_placed_globally(child):
            break
        inherited += transformation_of(parent).shift
    return transformation_of(line[0]).moved(inherited)


def is_placed_globally(component: Element) -> bool:
    translation = find(component, "transformation/translation")
    if translation is None:
        return False
    kind = attribute(translation, "refType") or "absLocal"
    if kind.lower() not in ("abslocal", "absglobal"):
        raise fault(translation, f"has refType {kind!r}. Use absLocal or absGlobal.")
    return kind.lower() == "absglobal"


def mirror_axis_of(line: list[Element]) -> int | None:
    """The axis that the component's mirror image is reflected along; parents hand theirs down."""
    for component in line:
        plane = attribute(component, "symmetry").lower()
        if plane in _MIRROR_AXES:
            return _MIRROR_AXES[plane]
        if plane not in ("", "inherit"):
            allowed = ", ".join(_MIRROR_AXES)
            raise fault(component, f"has symmetry {plane!r}. Use one of {allowed} or inherit.")
    return None


def positioning_step(positioning: Element) -> Array:
    sweep, dihedral = (number(positioning, name, 0.0) for name in ("sweepAngle", "dihedralAngle"))
    direction: Array = (rotation(0, dihedral) @ rotation(2, -sweep))[:, 1]
    return number(positioning, "length", 0.0) * direction


def section_offsets(component: Element, sections: dict[str, Element]) -> dict[str, Array]:
    """How far the positionings move each section, in the component's own axes."""
    steps: dict[str, tuple[str, Array]] = {}
    for positioning in find_all(component, "positionings/positioning"):
        step = positioning_step(positioning)
        steps[text(positioning, "toSectionUID")] = text(positioning, "fromSectionUID"), step
    offsets = {name: np.zeros(3) for name in ("", *sections) if name not in steps}
    for positioning in find_all(component, "positionings/positioning"):
        if text(positioning, "fromSectionUID") not in (*offsets, *steps):
            referred(positioning, "fromSectionUID", sections)
        # One left over from a deleted section is harmless, unless a section lacks its own.
        if offsets.keys() - {"", *list(sections)[:1]}:
            referred(positioning, "toSectionUID", sections)
    while steps:
        waiting = len(steps)
        for target, (origin, step) in list(steps.items()):
            if origin in offsets:
                offsets[target] = offsets[origin] + step
                del steps[target]
        if len(steps) == waiting:
            raise fault(component, f"has positionings that run in a circle: {', '.join(steps)}.")
    return offsets
