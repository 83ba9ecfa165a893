import re
from collections import Counter
from functools import cache
from itertools import permutations
from types import SimpleNamespace

import pytest
from lxml import etree

from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.aircraft.resolving.inspection import inspect, inspect_file
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses
from agent_mcp.errors import InputError
from tests.cpacs import samples


def with_results(path, *results):
    document = cpacs.load(path)
    for result in results:
        document.store(result)
    return document.save()


def edited(path, folder, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    copy = folder / "edited.xml"
    copy.write_text(text.replace(old, new, 1), encoding="utf-8")
    return copy


def test_results_go_in_the_schemas_places_and_the_rest_is_kept(tmp_path):
    own = samples.analyses(samples.mass_breakdown(mtow="<!-- weighed -->80000"))
    path = samples.aircraft_file(tmp_path, f"<!-- keep me --><unknown a='1'>text</unknown>{own}")
    before = path.read_bytes()
    saved = with_results(path, *samples.every_result())
    root = etree.parse(saved).getroot()
    analyses = root.find("vehicles/aircraft/model/analyses")
    assert path.read_bytes() == before
    assert analyses.findtext("aeroPerformance/aeroMap/aeroPerformanceMap/cl").startswith("0.05;")
    assert analyses.xpath("string(massBreakdown/designMasses/mTOM/mass)") == "72000"
    assert analyses.findtext("massBreakdown/mOEM/mEM/mStructure/massDescription/mass") == "20000"
    assert analyses.findtext("trajectories/trajectory/global/fuelMass") == "8000"
    assert root.findtext("vehicles/engines/engine/analysis/bpr00") == "12"
    for kept in (b"<!-- keep me -->", b"<!-- weighed -->", b'<unknown a="1">text</unknown>'):
        assert kept in saved.read_bytes()


def test_saving_is_deterministic_and_a_rerun_leaves_one_result():
    first = with_results(None, *samples.every_result())
    assert first == with_results(None, *samples.every_result())
    root = etree.parse(with_results(first, *samples.every_result()))
    assert [len(root.findall(f".//{tag}")) for tag in ("aeroMap", "trajectory", "mTOM")] == [1] * 3


def test_assumptions_and_warnings_reach_the_tool_that_uses_a_result(tmp_path):
    document = cpacs.load(samples.aircraft_file(tmp_path))
    document.assume("nacelles", "two ?> <pods>", "default")
    document.warn("coarse mesh")
    document.store(samples.tool_polar())
    later = cpacs.load(document.save())
    assert later.assumptions == []
    assert later.stored(DragPolar) == samples.tool_polar()
    assert (later.assumptions, later.warnings) == (document.assumptions, ["coarse mesh"])


def test_versions_merge_in_any_order_and_the_newer_result_wins(tmp_path):
    base = samples.aircraft_file(tmp_path)
    old = with_results(base, samples.tool_polar(0.03))
    new = with_results(old, samples.tool_polar(0.02))
    engine = with_results(old, samples.tool_deck())
    for order in permutations([base, old, new, engine]):
        merged = cpacs.load(cpacs.load(list(order)).save())
        assert merged.stored(DragPolar) == samples.tool_polar(0.02)
        assert merged.stored(EngineDeck) == samples.tool_deck()
        assert merged.model.findtext(".//aeroMap//cd").startswith("0.0201;")


def test_of_two_unrelated_results_the_later_in_the_list_wins():
    one, other = (with_results(None, samples.tool_polar(cd0)) for cd0 in (0.02, 0.03))
    replacement = with_results(one, samples.tool_polar(0.025))
    assert cpacs.load([one, other]).stored(DragPolar) == samples.tool_polar(0.03)
    assert cpacs.load([replacement, other, one]).stored(DragPolar) == samples.tool_polar(0.03)


def test_a_merge_is_the_callers_own_and_follows_a_change_to_a_file(tmp_path):
    changing = tmp_path / "changing.xml"
    versions = [with_results(None, samples.tool_deck()), changing]
    for cd0 in (0.02, 0.03):
        changing.write_bytes(with_results(None, samples.tool_polar(cd0)).read_bytes())
        cpacs.load(versions).store(samples.tool_masses())
        merged = cpacs.load(versions)
        assert merged.stored(DragPolar) == samples.tool_polar(cd0)
        assert merged.stored(Masses) is merged.model.find(".//massBreakdown") is None


def test_a_later_version_that_was_edited_is_not_merged_by_its_ledger_alone(tmp_path):
    polar, masses = (with_results(None, r) for r in (samples.tool_polar(), samples.tool_masses()))
    with pytest.raises(InputError, match="not versions of one"):
        cpacs.load([polar, edited(masses, tmp_path, "<name>", "<name>New ")])


def test_a_file_is_inspected_again_once_it_has_changed(tmp_path):
    path = samples.aircraft_file(tmp_path)
    assert "drag-polar" not in inspect_file(path).facts
    path.write_bytes(with_results(None, samples.tool_polar()).read_bytes())
    assert "drag-polar" in inspect_file(path).facts


def test_a_changed_profile_is_measured_again(tmp_path):
    def thin(document):
        for heights in document.root.iterfind("vehicles/profiles/wingAirfoils//pointList/z"):
            heights.text = ";".join(str(float(z) / 2) for z in heights.text.split(";"))

    def thickness(document):
        return geometry.measure(document).main_wing.thickness_ratio

    returned = with_results(None, samples.tool_polar())
    half = pytest.approx(thickness(cpacs.load(returned)) / 2, rel=0.02)
    assert thickness(cpacs.load(returned).edited(thin)) == half

    by_hand = SimpleNamespace(root=etree.parse(returned))
    thin(by_hand)
    by_hand.root.write(tmp_path / "thin.xml")
    assert thickness(cpacs.load(tmp_path / "thin.xml")) == half


def test_different_aircraft_are_not_merged(tmp_path):
    saved = with_results(None, samples.tool_polar())
    for other in (samples.bare_file(tmp_path), edited(saved, tmp_path, "122.4", "130")):
        with pytest.raises(InputError, match="not versions of one"):
            cpacs.load([saved, other])


def test_results_survive_reformatting(tmp_path):
    saved = with_results(None, *samples.every_result())
    copy = tmp_path / "copy.xml"
    copy.write_bytes(saved.read_bytes().replace(b"\n", b"\r\n").replace(b"  ", b"\t"))
    assert cpacs.load(copy).stored(EngineDeck) == samples.tool_deck()


@pytest.mark.parametrize("edit", [("<z>-0.6</z>", "<z>-0.5</z>"), ("<fanCowl/>", "<coreCowl/>")])
def test_an_edited_shape_drops_the_results(tmp_path, edit):
    engine = samples.engine(extra="<nacelle><fanCowl/></nacelle>")
    saved = with_results(samples.aircraft_file(tmp_path, vehicles=engine), *samples.every_result())
    document = cpacs.load(edited(saved, tmp_path, *edit))
    assert inspect(cpacs.load(document.save())).facts == []
    assert "geometry has been edited" in document.warnings[0]


def test_a_result_edited_by_hand_is_read_as_the_files_own(tmp_path):
    saved = with_results(None, *samples.every_result())
    document = cpacs.load(edited(saved, tmp_path, "<mass>40000<", "<mass>43000<"))
    assert document.stored(Masses) is None
    assert samples.design_in(document.path).masses.oew_kg == 43_000
    assert document.stored(DragPolar) == samples.tool_polar()


@pytest.mark.parametrize("version", ["3.0", "3.5"])
def test_the_schemas_places_alone_give_the_same_tables(tmp_path, version):
    saved = with_results(samples.aircraft_file(tmp_path, version=version), *samples.every_result())
    stripped = tmp_path / "stripped.xml"
    stripped.write_bytes(etree.tostring(etree.parse(saved).getroot()))
    design = samples.design_in(stripped)
    assert design.polar.drag_coefficient(0.5, 0.78, 9000) == pytest.approx(0.031)
    assert design.deck.max_thrust_n(0.5, 6000) == pytest.approx(70_000)


@cache
def schema(path):
    return etree.XMLSchema(etree.parse(path))


def schema_errors(xsd, path):
    xsd.validate(etree.parse(path))
    return Counter(re.sub(r" Expected is.*", "", error.message) for error in xsd.error_log)


def test_no_output_has_a_schema_error_that_its_input_lacked(public_data):
    paths = [cpacs.document.EXAMPLE, *sorted((public_data / "cpacs").glob("*.xml"))]
    for path in paths:
        major, minor = cpacs.load(path).version
        xsd = schema(public_data / "schema" / f"cpacs_{major}.{minor}.xsd")
        saved = with_results(path, *samples.every_result())
        assert not schema_errors(xsd, saved) - schema_errors(xsd, path), path.name


@pytest.mark.parametrize("version", ["3.0", "3.2", "3.5"])
def test_results_are_valid_in_each_version(public_data, tmp_path, version):
    # The validator skips what follows an error, so this file must have none to begin with.
    dated = "<creator>c</creator><timestamp>2020-01-01T00:00:00</timestamp>" * (version != "3.5")
    infos = etree.parse(cpacs.document.EXAMPLE).find("header/versionInfos")
    history = etree.tostring(infos, encoding="unicode") * (version == "3.5")
    path = tmp_path / "valid.xml"
    path.write_text(
        f"<cpacs><header><name>n</name>{dated}<version>1.0.0</version><cpacsVersion>{version}"
        f"</cpacsVersion>{history}</header><vehicles><aircraft><model uID='m'><name>n</name>"
        "</model></aircraft></vehicles></cpacs>"
    )
    xsd = schema(public_data / "schema" / f"cpacs_{version}.xsd")
    assert not schema_errors(xsd, with_results(path, *samples.every_result()))
