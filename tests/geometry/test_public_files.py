"""Against TiGL's figures for public CPACS files. `pytest -s` prints each beside its reference."""

import json
from functools import cache

import numpy as np
import pytest
from lxml import etree

from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.aircraft.geometry.planform import Planform

TARGETS = {
    **dict.fromkeys(("span", "reference_area", "aspect_ratio", "mac", "length"), 0.005),
    **dict.fromkeys(("surface_area", "volume"), 0.02),
    **dict.fromkeys(("sweep_deg", "dihedral_deg"), 0.005),
}
# It lies in its own mirror plane, so TiGL projects it edge on and finds no area.
EDGE_ON = ("W7_SymX", "reference_area")


@cache
def layout_of(path):
    return geometry.measure(cpacs.load(path))


def by_tigls_definition(component, quantity, definition):
    halves = 2 if component.mirrored else 1
    if quantity in ("sweep_deg", "dihedral_deg"):
        rings = np.array([section.points for section in component.sections])
        fraction = float(definition.partition("fraction ")[2].partition(";")[0])
        return getattr(Planform(rings, 1 if component.mirrored else None), quantity)(fraction)
    name, factor = {
        "span": ("span_m", 1),
        "mac": ("mac_m", 1),
        "length": ("length_m", 1),
        "aspect_ratio": ("aspect_ratio", 2 / halves),
        "reference_area": ("planform_area_m2", 1 / halves),
        "surface_area": ("surface_area_m2", 1 / halves),
        "volume": ("volume_m3", 1 / halves),
    }[quantity]
    return getattr(component, name) * factor


def test_dimensions_areas_and_volumes_match_tigl(public_data):
    misses, compared = [], 0
    for entry in json.loads((public_data / "cpacs/geometry_reference.json").read_text()):
        uid, quantity, expected = entry["component_uID"], entry["quantity"], entry["value"]
        if quantity not in TARGETS or (uid, quantity) == EDGE_ON:
            continue
        layout = layout_of(public_data / "cpacs" / entry["file"])
        listed = {each.uid: each for each in layout.as_listed.wings + layout.as_listed.fuselages}
        if uid not in listed:
            assert expected == 0 and f"{uid}: it has no segments" in layout.not_lofted
            continue
        found = by_tigls_definition(listed[uid], quantity, entry["definition"])
        print(f"{entry['file']} {uid} {quantity}: {found:.5g} against {expected:.5g}")
        share = max(TARGETS[quantity], entry["tolerance"].get("rel", 0))
        compared += 1
        if found != pytest.approx(expected, rel=share, abs=entry["tolerance"].get("abs", 0)):
            misses.append((uid, quantity, found, expected))
    assert not misses
    assert compared > 50


@pytest.mark.solver
async def test_every_file_lofts_and_every_aircraft_is_one_solid(public_data):
    for path in sorted((public_data / "cpacs").glob("*.xml")):
        solid = await geometry.loft(cpacs.load(path))
        print(f"{path.name}: volume error {solid.largest_volume_error:.3%}")
        assert solid.largest_volume_error < 0.005
        assert solid.solid_count == 1 or path.name == "multiple_wings.xml"


def test_the_example_is_valid_cpacs(public_data):
    schema = etree.XMLSchema(etree.parse(public_data / "schema/cpacs_3.5.xsd"))
    schema.assertValid(etree.parse(cpacs.load(None).path))
