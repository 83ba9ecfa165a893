"""Messages and tools that the model tests share."""

from hypothesis import strategies as st
from langchain_core.messages import HumanMessage

HELLO = [HumanMessage("Hello")]


def tool(name, description="", **parameters):
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


MOVE = tool(
    "move_stage",
    "Move the stage.",
    type="object",
    required=["to"],
    properties={
        "to": {"$ref": "#/$defs/Position"},
        "speed": {
            "anyOf": [{"type": "number", "exclusiveMinimum": 0, "maximum": 2.5}, {"type": "null"}],
            "default": 1.5,
            "unit": "mm/s",
        },
        "type": {"enum": ["coarse", "fine"], "type": "string"},
    },
    **{
        "$defs": {
            "Position": {
                "type": "object",
                "required": ["x_um"],
                "properties": {"x_um": {"type": "integer", "minimum": -900, "maximum": 900}},
            }
        }
    },
)

_KEYWORDS = st.sampled_from(
    "type enum const items properties required anyOf oneOf allOf $ref $defs pattern default a "  # noqa: SIM905
    "description additionalProperties minimum function name arguments text".split()
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["string", "#", "#/$defs/a", "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYWORDS, inner, max_size=4),
)
