"""CPACS files of single wings."""

import math

import numpy as np

_FILE = """<?xml version="1.0" encoding="UTF-8"?>
<cpacs>
  <header><name>{name}</name><version>1</version><cpacsVersion>3.2</cpacsVersion></header>
  <vehicles>
    <aircraft><model uID="model">
      <name>{name}</name>
      <reference><area>{area}</area><length>{length}</length></reference>
      <wings><wing uID="wing" {symmetry}>
        <name>Wing</name>
        <transformation/>
        <sections>{sections}</sections>
        <segments><segment uID="segment">
          <name>Segment</name>
          <fromElementUID>element_0</fromElementUID><toElementUID>element_1</toElementUID>
        </segment></segments>
      </wing></wings>
    </model></aircraft>
    <profiles><wingAirfoils><wingAirfoil uID="airfoil">
      <name>Airfoil</name>
      <pointList><x>{x}</x><y>{y}</y><z>{z}</z></pointList>
    </wingAirfoil></wingAirfoils></profiles>
  </vehicles>
</cpacs>
"""
_SECTION = """
<section uID="section_{index}"><name>Section</name>
  <transformation>
    <scaling><x>{chord}</x><y>1</y><z>{chord}</z></scaling>
    <translation><x>{x}</x><y>{y}</y><z>0</z></translation>
  </transformation>
  <elements><element uID="element_{index}">
    <name>Element</name><airfoilUID>airfoil</airfoilUID><transformation/>
  </element></elements>
</section>"""


def naca_upper_side(thickness_ratio):
    x = (1 - np.cos(np.linspace(0, math.pi, 41))) / 2
    shape = 0.2969 * np.sqrt(x) + np.polyval([-0.1036, 0.2843, -0.3516, -0.126, 0], x)
    return np.column_stack([x, (5 * thickness_ratio * shape).round(9)])


def write_wing(path, upper_side, ends, *, area, mirrored=True):
    """`ends` are the x, y and chord of the two end sections of a wing with a symmetric section."""
    x, z = np.vstack([upper_side[:0:-1] * [1, -1], upper_side]).T
    sections = [
        _SECTION.format(index=index, x=at_x, y=at_y, chord=chord)
        for index, (at_x, at_y, chord) in enumerate(ends)
    ]
    vectors = {
        tag: ";".join(map(str, values)) for tag, values in {"x": x, "y": 0 * x, "z": z}.items()
    }
    path.write_text(
        _FILE.format(
            name=path.stem,
            area=area,
            length=(ends[0][2] + ends[1][2]) / 2,
            symmetry='symmetry="x-z-plane"' if mirrored else "",
            sections="".join(sections),
            **vectors,
        )
    )
    return path


def write_onera_m6(path, upper_side):
    """Schmitt and Charpin's wing (AGARD AR-138), with a flat tip."""
    root_chord, semispan = 0.8059, 1.1963
    leading, trailing = (semispan * math.tan(math.radians(sweep)) for sweep in (30, 15.8))
    ends = [(0, 0, root_chord), (leading, semispan, root_chord + trailing - leading)]
    return write_wing(path, upper_side, ends, area=2 * 0.7535)
