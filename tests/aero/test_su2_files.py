import numpy as np
import pytest

from agent_mcp.aircraft.aero.flow.history import read_history
from agent_mcp.aircraft.aero.meshing.adopt import adopt
from agent_mcp.aircraft.aero.meshing.su2_format import PRISM, Mesh, read_mesh, write_mesh
from agent_mcp.errors import InputError
from agent_mcp.jobs import Workspace
from tests.aero.walls import mesh_with_boundary_layer

MESH = mesh_with_boundary_layer((0.5, 1.5, 0.06), first_height=1e-5, layers=6)


@pytest.fixture
def mesh_file(tmp_path):
    path = tmp_path / "given.su2"
    write_mesh(path, MESH)
    return path


def test_history_columns_are_matched_whole_and_an_unfinished_line_is_left(tmp_path):
    path = tmp_path / "history.csv"
    path.write_text(
        '"Inner_Iter",  "CL/CD"  ,   "CD"  ,  "CL"  \n 0, 20.0, 0.025, 0.5\n 1, 19.0, 0.0'
    )
    assert read_history(path) == [{"Inner_Iter": 0, "CL/CD": 20, "CD": 0.025, "CL": 0.5}]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "% Flügel\n\n" + text.replace(" ", "\t").replace("NPOIN=", "npoin ="),
        lambda text: text.replace("\n13 ", " \n13 ") + "FFD_NBOX= 1\nFFD_TAG= box\n0 0 0\n",
    ],
)
def test_a_mesh_reads_the_same_however_it_was_saved(mesh_file, resave):
    mesh_file.write_bytes(resave(mesh_file.read_text()).encode())
    mesh = read_mesh(mesh_file)
    assert mesh.points == pytest.approx(MESH.points, abs=1e-11)
    assert np.array_equal(mesh.cells[PRISM], MESH.cells[PRISM])
    assert list(mesh.markers) == ["skin", "outside", "plane"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace("NDIME= 3", "NDIME= 2"), "NDIME= 2"),
        (lambda text: text[: len(text) // 5].rpartition("\n")[0], "ends before"),
        (lambda text: text.replace("\n13 ", "\n77 ", 1), "element type 77"),
        (lambda text: text.replace("\n13 ", "\n13 99999", 1), "outside 0 to"),
        (lambda text: text.partition("NMARK")[0], "lacks"),
        (lambda text: "solid wing\nendsolid\n", "lacks"),
    ],
)
def test_a_spoilt_mesh_is_refused_with_the_cause_and_line(mesh_file, spoil, cause):
    mesh_file.write_text(spoil(mesh_file.read_text()))
    with pytest.raises(InputError, match=f"{cause}.*line [0-9]+"):
        read_mesh(mesh_file)


@pytest.mark.parametrize("scale", [(1, 1, 1), (1000, 1000, 1000), (1, -1, 1)])
def test_a_given_mesh_is_surveyed_in_metres_and_its_names_go_no_further(tmp_path, scale):
    names = ["wing ), SOLVER= RANS", "Fernfeld ü", "y0"]
    markers = dict(zip(names, MESH.markers.values(), strict=True))
    write_mesh(tmp_path / "given.su2", Mesh(MESH.points * scale, MESH.cells, markers))
    adopted = adopt(Workspace(tmp_path, 1), tmp_path / "given.su2", None)
    assert adopted["roles"] == dict(zip(names, ["aircraft", "far_field", "symmetry"], strict=True))
    assert adopted["shape"]["bounds"][1] == pytest.approx((0.5, 1.5, 0.06))
    assert 3e-6 < adopted["first_cell_height_m"] <= 1e-5
    assert "SOLVER" not in (tmp_path / "mesh.su2").read_text()


def test_a_half_model_with_y_up_is_refused(tmp_path):
    write_mesh(tmp_path / "given.su2", Mesh(MESH.points[:, [0, 2, 1]], MESH.cells, MESH.markers))
    with pytest.raises(InputError, match="symmetry plane at y = 0"):
        adopt(Workspace(tmp_path, 1), tmp_path / "given.su2", None)
