import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.quantities import convert, dimension_of, read_figures, read_quantities, spellings


def read(text):
    return [
        ([figure.value for figure in quantity.points() or quantity.figures], quantity.name or unit)
        for quantity in read_quantities(text)
        for unit in [quantity.figures[0].unit]
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FL350 / M 0.78", [([35000], "altitude"), ([0.78], "Mach")]),
        ("M.78 fl 370", [([0.78], "Mach"), ([37000], "altitude")]),
        ("FL350/M0.8", [([35000], "altitude"), ([0.8], "Mach")]),
        ("M0.8/FL350", [([0.8], "Mach"), ([35000], "altitude")]),
        ("FL350 M 0.8", [([35000], "altitude"), ([0.8], "Mach")]),
        ("mach 0,78, 35k ft", [([0.78], "Mach"), ([35000], "foot")]),
        ("0.78M at 35,000'", [([0.78], "Mach"), ([35000], "foot")]),
        ("Mach 7.", [([7], "Mach")]),
        ("2,800 km with 70 t", [([2800], "kilometer"), ([70], "metric_ton")]),
        ("1 500 NM", [([1500], "nautical_mile")]),
        ("a 1500-nmi trip", [([1500], "nautical_mile")]),
        ("1500 nmi, 150 passengers", [([1500], "nautical_mile"), ([150], None)]),
        ("M 0.78, 150 passengers", [([0.78], "Mach"), ([150], None)]),
        ("500, 1000 and 1,500 nmi", [([500, 1000, 1500], "nautical_mile")]),
        ("500,1000,1500 km", [([500, 1000, 1500], "kilometer")]),
        ("0,2,4,6 deg", [([0, 2, 4, 6], "degree")]),
        ("Mach 0.7,0.75 or .8", [([0.7, 0.75, 0.8], "Mach")]),
        ("FL330, 350 and 370", [([33000, 35000, 37000], "altitude")]),
        ("-2 to 4° in steps of 2", [([-2, 0, 2, 4], "degree")]),
        ("2°-6° every 2°", [([2, 4, 6], "degree")]),
        ("30-40k ft in 3 points", [([30000, 35000, 40000], "foot")]),
        ("between 1 and 2 km in 500 m steps", [([1, 1.5, 2], "kilometer")]),
        ("5M cells, 1e-4, 1.2×10⁶", [([5e6], None), ([1e-4, 1.2e6], None)]),
        ("fifteen hundred nautical miles", [([1500], "nautical_mile")]),
        ("two thousand five hundred km", [([2500], "kilometer")]),
        ("0.58 lb/lbf/h", [([0.58], "pound/force_pound/hour")]),
        ("16.4 g/(kN·s)", [([16.4], "gram/kilonewton/second")]),
        ("0.58 1/h.", [([0.58], "1/(hour)")]),
        ("0.58 lb/lbf-hr", [([0.58], "pound/force_pound/hour")]),
        ("CD 0.031 L/D 16.8", [([0.031], None), ([16.8], None)]),
        ("122.4 m²", [([122.4], "meter**2")]),
        ("10 µs at 200 kV", [([10], "microsecond"), ([200], "kilovolt")]),
        ("cd0=0.022, CL0.5", [([0.022], None), ([0.5], None)]),
        ("SU2 on D150_v30.xml, the 2nd 3D case of the M6, DLR-F6, v1.2.3", []),
    ],
)
def test_reads_what_engineers_write(text, expected):
    assert read(text) == expected


def test_nm_is_read_both_ways():
    (figure,) = read_figures("1500 nm")
    assert figure.values_in("km") == [1.5e-9, 2778]


def test_a_range_without_spacing_has_no_points():
    assert read_quantities("0 to 6 deg")[0].points() is None
    assert read_quantities("0 to 6 deg in 3 steps")[0].points() is None
    assert read_quantities("Mach 0.5 to 0.8 every 0.1 px")[0].points() is None
    assert read_quantities("0 to 6 deg every 1e-9 deg")[0].points() is None


def test_conversions():
    assert convert(70, "metric_ton", "kg") == 70000
    assert convert(5, "percent", None) == 0.05
    assert convert(25, "degree_Celsius", "kelvin") == 298.15
    assert convert(2, "degree", None) is None
    assert convert(27000, "pound", "lbf") is None
    assert convert(27000, "pound", "lbf", by_gravity=True) == 27000
    assert convert(0.6, "pound/force_pound/hour", "1/hour", by_gravity=True) == 0.6
    assert convert(1, "furlongs ((", "m") is None


def test_pint_knows_every_unit_that_can_be_read():
    readings = [*spellings.ANY_CASE.values(), *spellings.EXACT_CASE.values()]
    assert [unit for units in readings for unit in units if dimension_of(unit) == unit] == []


@given(
    st.decimals(-1e7, 1e7, places=2),
    st.sampled_from(["{:.2f}", "{:,.2f}"]),
    st.sampled_from(["kg", " kg", "\u00a0KG", " kilograms"]),
)
def test_a_written_figure_reads_back(number, form, unit):
    written = form.format(number) + unit
    text = f"It weighs {written}."
    (figure,) = read_figures(text)
    assert (figure.value, figure.unit, figure.resolution) == (float(number), "kilogram", 0.01)
    assert text[figure.start : figure.end] == written


@given(st.floats(1e-6, 1e9), st.permutations(["ft", "km", "nautical_mile"]))
def test_conversion_round_trips(value, units):
    there = convert(value, units[0], units[1])
    assert convert(there, units[1], units[0]) == pytest.approx(value, rel=1e-10)


PIECES = [*"0159.,- /Mkme%°x\n", "FL", "to", "nm", "deg", "by", "ten", "1e999", " in ", " steps"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
def test_any_text_gives_ordered_spans(text):
    end = 0
    for quantity in read_quantities(text):
        assert end <= quantity.start < quantity.end <= len(text)
        assert quantity.points() != []
        end = quantity.end


def test_gravity_converts_only_between_a_mass_and_its_weight():
    assert convert(1, "kg", "newton", by_gravity=True) == 9.80665
    assert convert(25, "meter/second", "second", by_gravity=True) is None
