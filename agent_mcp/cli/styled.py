"""Markdown and tables for a terminal, in which no figure is ever cut short."""

from collections.abc import Sequence
from typing import ClassVar

from markdown_it import MarkdownIt
from rich import box, markdown
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.table import Column, Table
from rich.text import Text

_GAP = 2


class WholeTable:
    """Rich's own table makes room by ending "13,767" as "13,7…". This one only wraps at spaces,
    and where that is not enough it gives each row as a list."""

    def __init__(self, header: Sequence[Text], rows: Sequence[Sequence[Text]]) -> None:
        self._header, self._rows = header, rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        sizes = [
            [Measurement.get(console, options, cell) for cell in column]
            for column in zip(self._header, *self._rows, strict=True)
        ]
        widths = [max(size.minimum for size in column) for column in sizes]
        wanted = [max(size.maximum for size in column) for column in sizes]
        spare = options.max_width - sum(widths) - _GAP * (len(widths) - 1)
        if spare < 0:
            yield from self._as_lists()
            return
        # Those that lack least come first, and none takes more than an equal share of the rest.
        order = sorted(range(len(widths)), key=lambda at: wanted[at] - widths[at])
        for served, at in enumerate(order):
            extra = min(wanted[at] - widths[at], spare // (len(order) - served))
            widths[at] += extra
            spare -= extra
        columns = [
            Column(title, width=width) for title, width in zip(self._header, widths, strict=True)
        ]
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, _GAP - 1, 0, 0))
        table.pad_edge = False
        for row in self._rows:
            table.add_row(*row)
        yield table

    def _as_lists(self) -> RenderResult:
        for row in self._rows:
            for title, cell in zip(self._header, row, strict=True):
                yield Text.assemble((title.plain, "bold"), ": ", cell)
            yield Text()


class _TableElement(markdown.TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        assert self.header
        assert self.header.row
        header, *rows = (
            [cell.content for cell in row.cells]
            for row in (self.header.row, *(self.body.rows if self.body else ()))
        )
        yield WholeTable(header, rows)


class Markdown(markdown.Markdown):
    """Text in angle brackets stays, and so does the end of each line."""

    elements: ClassVar = {**markdown.Markdown.elements, "table_open": _TableElement}

    def __init__(self, text: str) -> None:
        super().__init__("", hyperlinks=False)
        self.parsed = MarkdownIt("js-default").parse(text)
        for token in (child for block in self.parsed for child in block.children or ()):
            if token.type == "softbreak":
                token.type = "hardbreak"
