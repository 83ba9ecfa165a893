import pytest

from agent_mcp.swarm.worker.conversions import wrong_conversion
from agent_mcp.toolbox.spec import ToolSpec

NUMBER = {"type": "number"}
SCAN = {"type": "object", "properties": {"dwell_us": NUMBER}}
PARAMETERS = {"x_um": NUMBER, "y_um": NUMBER, "time_s": NUMBER, "count": NUMBER, "scan": SCAN}
PARAMETERS |= {"temperature_k": NUMBER, "temperature_rise_k": NUMBER}
PARAMETERS |= {"amount_k": NUMBER, "amount_c": {**NUMBER, "unit": "degree_Celsius"}}
TOOL = ToolSpec("go", "", {"type": "object", "properties": PARAMETERS})


@pytest.mark.parametrize(
    ("request_text", "arguments"),
    [
        ("Move to 2 mm", {"x_um": 2}),
        ("Move 2 mm to the left", {"x_um": -2_000_000}),
        ("Wait 3 min", {"time_s": 3}),
        ("Heat to 20 °C", {"temperature_k": 20}),
        ("Heat by 18 °F", {"amount_k": 18}),
        ("Move by 2 mm", {"x_um": 2}),
        ("Scan at 0.5 us", {"scan": {"dwell_us": 500_000}}),
    ],
)
def test_the_right_digits_at_the_wrong_size_are_caught(request_text, arguments):
    assert "cannot be" in wrong_conversion(TOOL, arguments, request_text, "")


@pytest.mark.parametrize(
    ("request_text", "arguments", "known"),
    [
        ("Move 2 mm to the left", {"x_um": -2000}, ""),
        ("Move to 2 mm", {"count": 2}, ""),
        ("Move to x = 2 mm and y = 2 um", {"x_um": 2000, "y_um": 2}, ""),
        ("Move to 2 mm, or else to the particle", {"x_um": 2}, "{'x_um': 2}"),
        ("Step by 1 um until the edge", {"x_um": 1000}, "{'x_um': 1}"),
        ("At 10 mm working distance, move from 0 to 20 um", {"x_um": 10}, ""),
        ("Scan at 1 us and wait a second", {"scan": {"dwell_us": 1}, "time_s": 1}, ""),
        ("Heat by 20 °C", {"temperature_rise_k": 20}, ""),
        ("Heat by 20 °C", {"amount_k": 20}, ""),
        ("Heat by 20 °C", {"amount_c": 20}, ""),
        ("Heat by 20 K", {"amount_c": 20}, ""),
        ("Make it 5 °C cooler", {"amount_k": -5}, ""),
        ("Move 2 mm in four steps", {"x_um": 500}, ""),
    ],
)
def test_a_number_with_a_source_is_let_through(request_text, arguments, known):
    assert wrong_conversion(TOOL, arguments, request_text, known) == ""
