import numpy as np
import pytest
from fastmcp import Client
from pytest import approx

from agent_mcp import jobs
from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.aircraft.aero.meshing import arrays, domain
from agent_mcp.aircraft.geometry import faces, fusing, joints
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.aircraft.geometry.server import server
from agent_mcp.errors import InputError, SolverError
from tests.geometry import shapes
from tests.geometry.shapes import NACA_0012_AREA, fin, fuselage, profile, tags, wing

pytestmark = pytest.mark.solver

SPINDLE = ((0, 0), (2, 1), (7, 1), (10, 0))
BOX = profile("box", tags(standardProfile=tags(rectangle=tags(heightToWidthRatio=1))))
SPIKE = profile("spike", shapes.vectors([(0, 0), (0.5, 0.15), (1.5, 0)], "xy"))


async def lofted(*components, **options):
    document = shapes.load(shapes.document(*components, **options))
    return await geometry.loft(document), document


def meshed(step_path):
    """The volume, the extent in metres and the number of faces, of a watertight surface mesh."""
    with gmsh_session() as gmsh:
        gmsh.option.setString("Geometry.OCCTargetUnit", "M")
        gmsh.model.occ.importShapes(str(step_path))
        gmsh.model.occ.synchronize()
        width = np.ptp(np.reshape(gmsh.model.getBoundingBox(-1, -1), (2, 3)), axis=0).max()
        gmsh.option.setNumber("Mesh.MeshSizeMax", width / 40)
        gmsh.option.setNumber("Mesh.MeshSizeExtendFromBoundary", 0)
        gmsh.option.setNumber("Mesh.LcIntegrationPrecision", 1e-3)
        gmsh.model.mesh.generate(2)
        corners = gmsh.model.mesh.getElementsByType(2)[1].reshape(-1, 3)
        edges = np.sort(corners[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
        assert (np.unique(edges, axis=0, return_counts=True)[1] % 2 == 0).all()
        # That mesh is too coarse at a leading edge to give the volume.
        gmsh.model.mesh.clear()
        gmsh.model.mesh.importStl()
        tags, coordinates, _ = gmsh.model.mesh.getNodes()
        points = coordinates.reshape(-1, 3)[np.argsort(tags)]
        a, b, c = points[
            gmsh.model.mesh.getElementsByType(2)[1].reshape(-1, 3) - tags.min()
        ].swapaxes(0, 1)
        areas = np.cross(b - a, c - a) / 2
        return (a * areas).sum() / 3, np.ptp(points, axis=0), len(gmsh.model.getEntities(2))


async def test_what_only_the_solid_lacks_is_a_warning_of_the_loft_alone():
    document = shapes.load(shapes.document(wing(), model="<landingGear/>"))
    geometry.measure(document)
    assert document.warnings == []
    await geometry.loft(document)
    assert document.warnings == ["Not lofted: landingGear: landing gear is taken as retracted."]


async def test_a_step_in_a_wings_chord_becomes_a_short_ramp():
    stepped = wing(stations=((0, 0, 0, 2), (0, 4, 0, 2), (0.4, 4, 0, 1.6), (0.4, 5, 0, 1.6)))
    solid, document = await lofted(stepped)
    (piece,), _ = joints.pieces_of(list(geometry.measure(document).parts))
    assert piece.skin.centres[-4:, 1] == approx([0, 4, 4.1, 5])
    assert meshed(solid.step_path)[0] == approx(2 * (16 + 1.6**2) * NACA_0012_AREA, rel=0.01)
    assert "two sections in one plane" in document.warnings[0]


@pytest.mark.parametrize(
    ("components", "volume"),
    [
        ([wing()], 40 * NACA_0012_AREA),
        ([wing(airfoil="blunt")], 40 * (NACA_0012_AREA + 0.002)),
        ([wing(airfoil=["blunt", "naca"])], 40 * (NACA_0012_AREA + 0.0008)),
        ([wing(stations=((0, 0, 0, 3), (3, 2, 0, 0)))], 12 * NACA_0012_AREA),
        ([wing(turn=(5, 0, 0))], 40 * NACA_0012_AREA),
        ([fuselage(stations=SPINDLE)], np.pi * (5 + 5 / 3)),
        ([fuselage(stations=((0, 1e-5), (3, 1), (3, 1), (6, 0), (9, 1)))], 3 * np.pi),
        ([fuselage(stations=((0, 1), (2, 1), (2, 0.5), (6, 0.5)))], 3 * np.pi),
        ([fuselage(shape="box")], 10),
        ([fuselage(), fuselage("aft", at=(10, 0, 0))], 20 * np.pi),
        ([fuselage(), fuselage("aft", at=(5, 0, 0))], 15 * np.pi),
        ([fuselage(), fuselage("tank", ((2, 0.5), (4, 0.5)))], 10 * np.pi),
        ([fuselage(), wing(at=(4, 0, 0))], 10 * np.pi + 32 * NACA_0012_AREA),
    ],
    ids=[
        "flying wing",
        "blunt edge",
        "mixed edges",
        "pointed tip",
        "tilted root",
        "pointed ends",
        "pinched",
        "stepped",
        "square",
        "end to end",
        "coincident",
        "buried",
        "wing and body",
    ],
)
async def test_the_step_file_is_closed_and_holds_the_true_volume(components, volume):
    solid, _ = await lofted(*components, profiles=BOX)
    assert meshed(solid.step_path)[0] == approx(volume, rel=0.01)


async def test_many_uneven_sections_give_few_faces_and_no_overshoot():
    x = np.r_[np.linspace(0, 2, 25), 2.001, 20, 20.001, np.linspace(20.5, 30, 30)]
    radii = np.sqrt(np.clip(np.minimum(1 - (1 - np.minimum(x, 2) / 2) ** 2, (31 - x) / 11), 0, 1))
    solid, document = await lofted(fuselage(stations=np.column_stack([x, radii])))
    volume, extent, face_count = meshed(solid.step_path)
    assert volume == approx(geometry.measure(document).fuselages[0].volume_m3, rel=0.01)
    assert extent == approx([30, 2, 2], rel=5e-3)
    assert face_count <= 10


async def test_a_fin_that_hovers_is_extended_into_the_fuselage_and_says_so():
    solid, document = await lofted(fuselage(), fin(at=(7, 0, 1.02)))
    assert solid.solid_count == 1
    assert "fin does not reach fully" in document.warnings[0]


async def test_a_part_that_floats_is_kept_and_named():
    solid, document = await lofted(fuselage(), wing(at=(4, 0, 3)))
    assert solid.solid_count == 2
    assert "Not joined to the largest: wing" in document.warnings[0]


async def test_a_winglet_of_another_airfoil_is_faired_into_its_wing():
    winglet = wing("winglet", ((0, 5, 0, 2), (1.5, 6, 1, 0.5)), airfoil="blunt")
    solid, document = await lofted(wing(), winglet)
    assert solid.solid_count == 1
    assert "wing + winglet meet end to end" in document.warnings[0]
    assert meshed(solid.step_path)[1][1] == approx(12)


def box_wing():
    corners = (((0, 0, 0), 0), ((1, 5, 0), 45), ((2, 5, 2), 135), ((3, 0, 2), 180))
    sections = [("naca", {"at": at, "turn": (roll, 0, 0)}) for at, roll in corners]
    return shapes.component("wing", "box", sections, "x-z-plane")


async def test_a_box_wing_closes_on_itself():
    solid, document = await lofted(box_wing())
    assert solid.solid_count == 1
    assert meshed(solid.step_path)[0] == approx(
        geometry.measure(document).wings[0].volume_m3, rel=0.01
    )


async def test_a_pylon_joins_a_nacelle_to_its_wing():
    stations = ((0, 0, 0, 0.6), (0, 0.5, 0, 0.6))
    pylon = wing("pylon", stations, tag="enginePylon", turn=(-90, 0, 0), at=(0.3, 2, 0))
    centre = tags(centerCowl=tags(curveUID="spike", xOffset=0.2))
    solid, document = await lofted(
        wing(),
        pylon,
        shapes.engine(at=(0.1, 2, -1)),
        engines=shapes.nacelle(extra=centre),
        profiles=SPIKE,
    )
    layout = geometry.measure(document)
    assert solid.solid_count == 3  # the two centre bodies have no struts
    for each in (*layout.wings, *layout.pylons, *layout.nacelles):
        assert solid.wetted_areas_m2[each.uid] == approx(each.wetted_area_m2, rel=0.03)


async def test_bodies_that_only_touch_still_give_closed_solids():
    solid, _ = await lofted(fuselage(), fuselage("pod", ((2, 0.5), (6, 0.5)), at=(0, 0, 1.5)))
    assert meshed(solid.step_path)[0] == approx(11 * np.pi, rel=0.01)


async def test_only_a_change_of_shape_lofts_again():
    await lofted(wing(at=(0.5, 0, 0)))
    with jobs.watching_outcomes() as outcomes:
        await lofted(wing(at=(0.5, 0, 0)), model=tags(reference=tags(area=21)))
        await lofted(wing(at=(0.6, 0, 0)))
    assert [outcome.cached for outcome in outcomes] == [True, False]


def test_a_loft_that_misses_its_sections_is_refused_by_name(monkeypatch):
    pieces, _ = joints.pieces_of(list(shapes.measured(fuselage()).parts))
    thinner = shapes.measured(fuselage(scale=(1, 0.97, 1))).parts[0].skin
    wrong = faces.patches_of(thinner)
    monkeypatch.setattr(faces, "patches_of", lambda _: wrong)
    with gmsh_session() as gmsh, pytest.raises(InputError, match=r"body is degenerate.*by 3\.0%"):
        fusing.FusedSolids(gmsh).fuse(pieces)


async def test_the_tool_exports_the_example_in_true_units():
    async with Client(server) as client:
        result = (await client.call_tool("tigl_export_geometry", {})).structured_content
    assert meshed(result["step_path"])[1][:2] == approx([37.57, 34.1], rel=1e-3)
    assert (result["solid_count"], result["not_lofted"], result["warnings"]) == (1, [], [])
    assert result["span_m"] == result["wings"][0]["span_m"] == approx(34.1)
    parts = sum(each["wetted_area_m2"] for each in result["wings"] + result["fuselages"])
    assert result["wetted_area_m2"] == approx(parts, rel=5e-3)
    assert result["cpacs_path"] != str(cpacs.load(None).path)


async def test_the_tool_reports_a_faulty_file_and_leaves_it_alone(tmp_path):
    path = tmp_path / "faulty.xml"
    path.write_text(text := shapes.document(wing(airfoil="missing")))
    async with Client(server) as client:
        arguments = {"cpacs_path": str(path)}
        reply = await client.call_tool("tigl_export_geometry", arguments, raise_on_error=False)
    assert reply.is_error
    assert "'missing', which is not defined" in reply.content[0].text
    assert path.read_text() == text


FRAME = np.array([[1, 0, 0], [-0.5, 0.5, 0], [0, 0, 1]])


def starboard_volume(brep, frame):
    with gmsh_session() as gmsh:
        occ = gmsh.model.occ
        inside, _ = occ.intersect(
            occ.importShapes(str(brep)), [(3, occ.addBox(-50, 0, -50, 100, 50, 100))]
        )
        occ.synchronize()
        gmsh.model.mesh.importStl()
        corners = arrays.mesh_points()[arrays.triangles()] @ np.linalg.inv(frame)
    assert inside
    return abs(np.linalg.det(corners).sum()) / 6, corners.reshape(-1, 3).max(axis=0)


@pytest.mark.parametrize(
    "components",
    [
        [wing(stations=((0, 0, 0, 3), (3, 4, 0.5, 1)))],
        [wing(stations=((0, 0, 0, 3), (3, 2, 0, 0)), airfoil="blunt")],
        [wing(turn=(5, 0, 0))],
        [box_wing()],
        [fuselage(), wing(at=(4, 0, -0.9)), fin(at=(7, 0, 0.9))],
        [fuselage(), wing(at=(4, 0.5, 0))],
        [fuselage(), wing(stations=((4, -5, 0, 2), (4, 5, 0, 2)), symmetry=None)],
    ],
    ids=["swept", "pointed", "tilted root", "box", "low wing", "roots apart", "tip to tip"],
)
async def test_the_loft_for_meshing_is_the_whole_aircraft_to_starboard(components):
    whole, document = await lofted(*components)
    assert geometry.measure(document).symmetric
    volume, reach = starboard_volume(await geometry.loft_for_meshing(document, FRAME), FRAME)
    true_volume, true_reach = starboard_volume(whole.brep_path, np.eye(3))
    assert volume == approx(true_volume, rel=3e-3)
    assert reach == approx(true_reach, abs=0.01)


@pytest.mark.parametrize(
    ("components", "loose"),
    [
        ([wing(), fuselage("pod", ((0, 0.45), (3, 0.45)), at=(0, 0, 3))], "pod"),
        ([wing(at=(0, 1, 0))], "wing"),
    ],
)
async def test_the_loft_for_meshing_names_what_floats_as_the_whole_one_does(components, loose):
    document = shapes.load(shapes.document(*components))
    await geometry.loft_for_meshing(document, FRAME)
    assert document.warnings == (await lofted(*components))[1].warnings
    assert document.warnings[0].endswith(f"Not joined to the largest: {loose}.")


async def test_a_loft_that_has_lost_a_part_is_not_surveyed(tmp_path):
    body = await geometry.loft_for_meshing(shapes.load(shapes.document(fuselage())), FRAME)
    whole = geometry.measure(shapes.load(shapes.document(fuselage(), wing(at=(4, 0, 0)))))
    area = sum(each.wetted_area_m2 for each in (*whole.wings, *whole.fuselages))
    with pytest.raises(SolverError, match="a part was lost"):
        domain.around_loft(jobs.Workspace(tmp_path, 1), body, whole.bounds, area, True, 0.5, 10)
