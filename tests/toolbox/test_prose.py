import pytest

from agent_mcp.toolbox.labels import meanings_of
from agent_mcp.toolbox.prose import split_sentences
from agent_mcp.toolbox.spec import ToolSpec


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["It traps below -160 C.", "Ask Dr. Brandt first!", "Why?"],
        ["Some masses grow, e.g. MTOW.", "It follows St. Venant, cf. Fig. 3."],
        ["Keep it at max. 30 Pa and ca. -5 C.", "Then wait."],
        ["It gives the pressure.", "0 means off."],
        ["12. The first item has\ntwo lines."],
        ["Die Masse steigt, z.B. MTOW.", "Über alles."],
        ["燃料が増える。", "span が長い。"],
    ],
)
def test_a_text_is_split_where_its_sentences_end(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_tools_description_is_quoted_in_whole_sentences():
    limit = "The pressure in the column must stay below approx. 30 Pa while the beam is on."
    description = f"Read the gauge, e.g. Pirani or Penning, of the chosen chamber. {limit}"
    assert meanings_of(ToolSpec("gauge", description, {}, {})) == [limit]
