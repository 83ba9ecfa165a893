import io

from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from agent_mcp.cli.styled import Markdown

FIGURES = st.integers(-(10**7), 10**7).map("{:,}".format)


def drawn(text, width):
    console = Console(file=io.StringIO(), width=width)
    console.print(Markdown(text))
    return console.file.getvalue()


@given(st.lists(FIGURES, min_size=1, max_size=14), st.integers(30, 120))
def test_every_figure_of_a_table_is_whole_at_any_width(figures, width):
    lines = [["block fuel (kg)"] * len(figures), ["-"] * len(figures), figures]
    shown = drawn("\n".join(f"| {' | '.join(line)} |" for line in lines), width)
    assert [word for word in shown.split() if word[-1].isdigit()] == figures
    assert "…" not in shown


def test_tags_and_line_ends_are_kept():
    lines = drawn("The file has no <wings>.\nAdd one.", 80).splitlines()
    assert [line.strip() for line in lines] == ["The file has no <wings>.", "Add one."]
