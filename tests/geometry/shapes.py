"""Small CPACS files, written for one feature at a time."""

import tempfile
from pathlib import Path

import numpy as np

from agent_mcp.aircraft import cpacs, geometry

X = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
NACA_0012_AREA = 0.6 * 2 * (0.2969 / 1.5 - 0.126 / 2 - 0.3516 / 3 + 0.2843 / 4 - 0.1036 / 5)


def naca_points(base=0.0):
    half = 0.6 * (0.2969 * X**0.5 + np.polyval([-0.1036, 0.2843, -0.3516, -0.126, 0], X))
    half = half.round(9) + X * base / 2
    return np.column_stack([np.r_[X[::-1], X[1:]], np.zeros(81), np.r_[-half[::-1], half[1:]]])


def circle_points(start_deg=0, end_deg=360, count=33):
    angle = np.radians(np.linspace(start_deg, end_deg, count))
    return np.column_stack([0 * angle, np.sin(angle), np.cos(angle)]).round(12)


def tags(**values):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items())


def vectors(points, axes=("x", "y", "z"), extra=""):
    columns = {
        axis: ";".join(map(str, v)) for axis, v in zip(axes, np.transpose(points), strict=True)
    }
    return tags(pointList=tags(**columns) + extra)


def profile(uid, content, attributes=""):
    return f'<profile uID="{uid}" {attributes}>{content}</profile>'


def transformation(scale=(1, 1, 1), turn=(0, 0, 0), at=(0, 0, 0), ref=None):
    def xyz(values):
        return tags(**dict(zip("xyz", values, strict=True)))

    kind = f' refType="{ref}"' if ref else ""
    moved = f"<translation{kind}>{xyz(at)}</translation>"
    return tags(transformation=tags(scaling=xyz(scale), rotation=xyz(turn)) + moved)


def component(tag, uid, sections, symmetry=None, parent=None, extra="", guides=(), **placement):
    """`sections` are pairs of a profile's uID and the arguments of `transformation`."""
    reference = "profileUID" if tag == "fuselage" else "airfoilUID"
    listed = "".join(
        f'<section uID="{uid}{index}">{transformation(**move)}<elements>'
        f'<element uID="{uid}{index}e">{tags(**{reference: shape})}</element>'
        "</elements></section>\n"
        for index, (shape, move) in enumerate(sections)
    )
    segments = "".join(
        tags(
            segment=tags(fromElementUID=f"{uid}{index}e", toElementUID=f"{uid}{index + 1}e")
            + tags(guideCurves="".join(guides[index : index + 1]))
        )
        for index in range(len(sections) - 1)
    )
    attribute = f' symmetry="{symmetry}"' if symmetry else ""
    body = (tags(parentUID=parent) if parent else "") + transformation(**placement)
    body += tags(sections=listed, segments=segments) + extra
    return f'<{tag} uID="{uid}"{attribute}>{body}</{tag}>'


def wing(uid="wing", stations=((0, 0, 0, 2), (0, 5, 0, 2)), airfoil="naca", tag="wing", **options):
    """`stations` are the x, y and z of a leading edge, and the chord."""
    airfoils = [airfoil] * len(stations) if isinstance(airfoil, str) else airfoil
    sections = [
        (shape, {"scale": (chord,) * 3, "at": at})
        for shape, (*at, chord) in zip(airfoils, stations, strict=True)
    ]
    return component(tag, uid, sections, **{"symmetry": "x-z-plane", **options})


def fin(uid="fin", **options):
    return wing(
        uid, ((0, 0, 0, 2), (1, 2, 0, 1)), **{"symmetry": None, "turn": (90, 0, 0), **options}
    )


def fuselage(uid="body", stations=((0, 1), (10, 1)), shape="circle", **options):
    """`stations` are an x and a radius."""
    shapes = [shape] * len(stations) if isinstance(shape, str) else shape
    sections = [
        (each, {"scale": (1, radius, radius), "at": (x, 0, 0)})
        for each, (x, radius) in zip(shapes, stations, strict=True)
    ]
    return component("fuselage", uid, sections, **options)


def guide(uid, shape, start, end):
    origin = (
        tags(fromGuideCurveUID=start)
        if isinstance(start, str)
        else tags(fromRelativeCircumference=start)
    )
    rest = tags(guideCurveProfileUID=shape, toRelativeCircumference=end)
    return f'<guideCurve uID="{uid}">{origin}{rest}</guideCurve>'


def engine(**placement):
    body = tags(engineUID="type", parentUID="wing") + transformation(**placement)
    return f'<engine uID="motor">{body}</engine>'


def nacelle(radius=0.5, extra="", duct=""):
    section = tags(profileUID="cowl") + transformation(at=(0, 0, radius))
    cowl = tags(fanCowl=tags(sections=f'<section uID="top">{section}</section>') + duct)
    return f'<engine uID="type">{tags(nacelle=cowl + extra)}</engine>'


def document(*components, profiles="", model="", engines=""):
    groups = {"fuselages": "", "wings": "", "enginePylons": "", "engines": ""}
    for each in components:
        groups[each[1:].split()[0] + "s"] += each + "\n"
    profiles += profile("naca", vectors(naca_points())) + profile(
        "circle", vectors(circle_points())
    )
    profiles += profile("blunt", vectors(naca_points(base=0.004)))
    profiles += profile("cowl", vectors(naca_points()[:, [0, 2]], "xy"))
    aircraft = f'<model uID="model">{tags(name="Sample", **groups)}{model}</model>'
    vehicles = tags(aircraft=aircraft, engines=engines, profiles=tags(group=profiles))
    return tags(cpacs=tags(header=tags(cpacsVersion="3.5"), vehicles=vehicles))


def load(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sample.xml"
        path.write_text(text)
        return cpacs.load(path)


def measured(*components, **options):
    return geometry.measure(load(document(*components, **options)))
