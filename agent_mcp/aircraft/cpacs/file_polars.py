"""The clean cruise polar among a file's own aero maps, in the forms of CPACS 2, 3.0 and 3.1 on."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import product

import numpy as np

from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.document import Document
from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.aircraft.cpacs.tree import is_ours
from agent_mcp.aircraft.tables import DragPolar, PolarCurve
from agent_mcp.errors import InputError

Row = tuple[float, ...]
"""Mach number, altitude, sideslip, angle of attack, CL and CD."""

_NOT_CLEAN = re.compile(
    r"take.?off|landing|approach|high.?lift|low.?speed|\boei\b|spoiler|air.?brake"
    # Names run words together, so these match inside a word, unless its ending makes it another.
    r"|flap(?!less)|slat(?![eilo])|gear(?!ed|box)"
)
_HINGED = r"(?:flaps?|slats?|(?:landing.?)?gears?|high.?lift(?: devices?)?)"
_DEVICE = rf"(?:{_HINGED}|spoilers?|air.?brakes?)"
_AND = r"(?: ?[/&+] ?| and | or | )"
_STOWED = re.compile(
    rf"\b(?:no|without|zero|retracted|stowed) ?{_DEVICE}"
    # In "no flaps and gear down", the last device has a setting of its own.
    rf"(?:{_AND}{_DEVICE}\b(?![ =:]*(?:down|out|extended|deployed|\d)))*"
    rf"|{_DEVICE}(?:{_AND}{_DEVICE})*[ =:]*(?:retracted|stowed|off\b|zero|0+(?:\.0+)?(?!\.?\d))"
    # A spoiler that is up is deployed.
    rf"|{_HINGED}(?:{_AND}{_HINGED})*[ =:]*up\b(?! to\b)"
)
_CLEAN = re.compile(r"clean|cruise|high.?speed")
# Skin friction alone gives a flying wing about 0.006; a map below this is inviscid.
_LEAST_CREDIBLE_CD = 0.005
_CREDIBLE_BEST_GLIDE = (4, 40)
_CRUISE_CL = 0.45


def file_polar(
    document: Document,
    reference_area_m2: Callable[[], float],
    mach: float,
    altitude_at: Callable[[float, float], float],
) -> DragPolar:
    """Read the aero map best suited to a cruise at `mach`. Raise `InputError` if none is usable.

    The area is asked for only if there is a map, since measuring it takes time.
    `altitude_at(mach, reynolds_number)` places the maps of CPACS 2, which have no altitude.
    """
    maps = document.aero_maps
    if document.has_stored(DragPolar):
        # A tool's map counts as the file's own only once someone has edited it.
        maps = [found for found in maps if not is_ours(found)]
    if maps:
        document.check_map_holds("aero map")
    ranked, faults = [], []
    for aero_map in maps:
        name = elements.text(aero_map, "name") or elements.attribute(aero_map, "uID")
        label = f"aero map {name!r}" if name else "aero map"
        try:
            curves = _clean_curves(aero_map, altitude_at)
        except InputError as fault:
            faults.append(f"The file's {label} is not used: {fault}")
            continue
        among = f", the clean cruise one of {len(maps)}" if len(maps) > 1 else ""
        source = f"the file's {label}{among}"
        polar = DragPolar(source=source, reference_area_m2=reference_area_m2(), curves=curves)
        named_clean = bool(_CLEAN.search(_words(aero_map)))
        least_cd = polar.drag_coefficient(_CRUISE_CL, mach, 10_000)
        ranked.append(((polar.covers(mach), named_clean, len(curves), -least_cd), polar))
    if not ranked:
        raise InputError(" ".join(faults[:5]) or "The file has no aero map.")
    return max(ranked, key=lambda entry: entry[0])[1]


def adjust_drag(
    document: Document,
    adjusted_cd: Callable[[PolarCurve], list[float]],
    altitude_at: Callable[[float, float], float],
    length_gain: float,
) -> None:
    """Rewrite the drag of each usable map. A point on no curve changes as the nearest curve does.

    Reynolds numbers follow the reference length, so that they stand for the same altitudes.
    """
    for aero_map in document.aero_maps:
        try:
            curves = [] if is_ours(aero_map) else _clean_curves(aero_map, altitude_at)
        except InputError:
            continue
        gains = {(c.mach, c.altitude_m): (c.cl, np.subtract(adjusted_cd(c), c.cd)) for c in curves}
        if gains:
            rows = np.array(_rows(aero_map, altitude_at))
            nearest = (min(gains, key=lambda at: math.dist(at, row[:2])) for row in rows)
            added = [np.interp(row[4], *gains[at]) for row, at in zip(rows, nearest, strict=True)]
            _add_drag(aero_map, np.nan_to_num(added), np.radians(rows[:, 3]))
            if numbers := elements.vector(aero_map, "reynoldsNumber"):
                _rewrite(aero_map, "reynoldsNumber", np.multiply(numbers, length_gain))


def _add_drag(aero_map: Element, added: np.ndarray, aoa: np.ndarray) -> None:
    table = next(iter(elements.find_all(aero_map, "aeroPerformanceMap")), aero_map)
    for tag, share in ("cd", 1), ("cfx", np.cos(aoa)), ("cfz", np.sin(aoa)):
        if len(values := elements.vector(table, tag)) == len(added):
            _rewrite(table, tag, values + share * added)


def _rewrite(table: Element, tag: str, values: np.ndarray) -> None:
    """Replace a vector's values, and keep its attributes."""
    elements.put(table, tag, ";".join(f"{each:.8g}" for each in values))


def _rows(aero_map: Element, altitude_at: Callable[[float, float], float]) -> list[Row]:
    table = elements.find(aero_map, "aeroPerformanceMap")
    return _grid_rows(aero_map, altitude_at) if table is None else _listed_rows(table)


def _words(aero_map: Element, *more: str) -> str:
    """Return a map's labels as lower-case words: "noFlaps_gear-up" gives "no flaps gear up"."""
    labels = (elements.attribute(aero_map, "uID"), elements.text(aero_map, "name"), *more)
    return re.sub(r"[\s_-]+|(?<=[a-z])(?=[A-Z])", " ", "; ".join(filter(None, labels))).lower()


def _is_clean(aero_map: Element) -> bool:
    conditions = elements.find(aero_map, "boundaryConditions")
    for setting in () if conditions is None else conditions.iter("{*}*"):
        if any(elements.vector(setting, "controlParameter")):
            return False
    words = _words(aero_map, elements.text(conditions, "configuration"))
    return bool(_CLEAN.search(words)) or not _NOT_CLEAN.search(_STOWED.sub(";", words))


def _clean_curves(
    aero_map: Element, altitude_at: Callable[[float, float], float]
) -> list[PolarCurve]:
    if not _is_clean(aero_map):
        raise InputError("it is not of the clean aircraft.")
    rows = _rows(aero_map, altitude_at)
    points: defaultdict[tuple[float, float], dict[float, Row]] = defaultdict(dict)
    for mach, altitude_m, sideslip_deg, aoa_deg, cl, cd in rows:
        if sideslip_deg == 0 and all(map(math.isfinite, (mach, altitude_m, aoa_deg, cl, cd))):
            points[mach, altitude_m][aoa_deg] = (cl, cd)
    curves = [curve for at, some in points.items() if (curve := _before_stall(*at, some))]
    if not curves:
        raise InputError("no flight point has CL and CD at three angles around cruise lift.")
    least_cd = min(cd for curve in curves for cd in curve.cd)
    if least_cd < _LEAST_CREDIBLE_CD:
        raise InputError(f"its CD falls to {least_cd:.4f}, so it lacks friction drag.")
    best = max(cl / cd for curve in curves for cl, cd in zip(curve.cl, curve.cd, strict=True))
    if not _CREDIBLE_BEST_GLIDE[0] <= best <= _CREDIBLE_BEST_GLIDE[1]:
        raise InputError(f"its best L/D of {best:.1f} is not that of a whole aircraft.")
    return curves


def _listed_rows(table: Element) -> list[Row]:
    tags = ("machNumber", "altitude", "angleOfSideslip", "angleOfAttack", "cl", "cd")
    columns = [elements.vector(table, tag) for tag in tags]
    columns[2] = columns[2] or [0.0] * len(columns[0])
    if not all(columns):
        return []
    if len({len(column) for column in columns}) > 1:
        raise InputError(f"the vectors of {elements.where(table)} differ in length.")
    return list(zip(*columns, strict=True))


def _grid_rows(table: Element, altitude_at: Callable[[float, float], float]) -> list[Row]:
    """Up to 3.0, a map lists its axes, then values with the angle of attack changing fastest."""
    by_reynolds = elements.find(table, "reynoldsNumber") is not None
    tags = ("altitude", "angleOfSideslip", "cl", "cd")
    if by_reynolds:
        tags = ("reynoldsNumber", "angleOfYaw", "cfz", "cfx")
    heights, sideslips, lifts, drags = (elements.vector(table, tag) for tag in tags)
    machs, angles = elements.vector(table, "machNumber"), elements.vector(table, "angleOfAttack")
    axes = (machs, heights, sideslips or [0.0], angles)
    if not (lifts and drags):
        return []
    if len(lifts) == len(drags) == math.prod(map(len, axes)):
        points = list(product(*axes))
    elif {len(column) for column in (*axes, drags)} == {len(lifts)}:
        points = list(zip(*axes, strict=True))  # some tools list the points, as in 3.1
    else:
        raise InputError(f"the values of {elements.where(table)} do not fill its grid.")
    rows: list[Row] = []
    for (mach, height, sideslip, angle), cl, cd in zip(points, lifts, drags, strict=True):
        if by_reynolds:
            # CPACS 2 gives forces along the body's axes.
            sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
            cl, cd = cl * cosine - cd * sine, cd * cosine + cl * sine
            height = altitude_at(mach, height)
        rows.append((mach, height, sideslip, angle, cl, cd))
    return rows


def _before_stall(mach: float, altitude_m: float, points: dict[float, Row]) -> PolarCurve | None:
    angles = sorted(points)
    top = max(angles, key=lambda angle: points[angle][0])
    kept = [top]
    for angle in reversed(angles[: angles.index(top)]):
        if points[angle][0] < points[kept[0]][0]:
            kept.insert(0, angle)
    lifts = [points[angle][0] for angle in kept]
    if len(kept) < 3 or lifts[0] > 2 * _CRUISE_CL or not _CRUISE_CL / 2 < lifts[-1] < 5:
        return None
    drags = [points[angle][1] for angle in kept]
    return PolarCurve(mach=mach, altitude_m=altitude_m, cl=lifts, cd=drags, aoa_deg=kept)
