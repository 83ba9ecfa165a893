"""SU2's native mesh file."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.aero.meshing.surface import Floats, Indices
from agent_mcp.errors import InputError

TRIANGLE, QUADRILATERAL, TETRAHEDRON, HEXAHEDRON, PRISM, PYRAMID = 5, 9, 10, 12, 13, 14
_FACE_CORNERS = {TRIANGLE: 3, QUADRILATERAL: 4}
_CELL_CORNERS = {TETRAHEDRON: 4, HEXAHEDRON: 8, PRISM: 6, PYRAMID: 5}
_ROWS_AT_ONCE = 50_000

Elements = dict[int, Indices]
"""The point numbers of each element, by its type."""


@dataclass(frozen=True)
class Mesh:
    points: Floats
    cells: Elements
    markers: dict[str, Elements]


def count_of(elements: Elements) -> int:
    return sum(map(len, elements.values()))


def write_mesh(path: Path, mesh: Mesh) -> None:
    with path.open("w") as stream:
        stream.write(f"NDIME= 3\nNELEM= {count_of(mesh.cells)}\n")
        _write_elements(stream, mesh.cells)
        stream.write(f"NPOIN= {len(mesh.points)}\n")
        _write_rows(stream, "%.14g %.14g %.14g\n", mesh.points)
        stream.write(f"NMARK= {len(mesh.markers)}\n")
        for name, faces in mesh.markers.items():
            stream.write(f"MARKER_TAG= {name}\nMARKER_ELEMS= {count_of(faces)}\n")
            _write_elements(stream, faces)


def _write_elements(stream: TextIO, elements: Elements) -> None:
    for kind, rows in elements.items():
        _write_rows(stream, f"{kind}{' %d' * rows.shape[1]}\n", rows)


def _write_rows(stream: TextIO, row_format: str, rows: NDArray[Any]) -> None:
    # Several times as fast as numpy.savetxt, which formats one row at a time.
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        block = rows[start : start + _ROWS_AT_ONCE]
        stream.write(row_format * len(block) % tuple(block.ravel().tolist()))


def read_mesh(path: Path) -> Mesh:
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        reader = _Reader(stream)
        try:
            return reader.mesh()
        except (ValueError, IndexError) as error:
            raise InputError(
                f"{path.name} is not a three-dimensional SU2 mesh in plain UTF-8 text: {error} "
                f"(in the block that starts at line {reader.block_start}). Export it again."
            ) from error


class _Reader:
    def __init__(self, stream: TextIO) -> None:
        self.block_start = 1
        self._line_number = 0
        self._lines = self._meaningful(stream)

    def _meaningful(self, stream: TextIO) -> Iterator[str]:
        for line in stream:
            self._line_number += 1
            if (text := line.strip()) and not text.startswith("%"):
                yield text

    def mesh(self) -> Mesh:
        points, name = np.empty((0, 3)), ""
        cells: Elements = {}
        markers: dict[str, Elements] = {}
        # Anything else, such as the deformation boxes that may follow, is of no use here.
        for line in self._lines:
            keyword, _, value = (part.strip() for part in line.partition("="))
            keyword, self.block_start = keyword.upper(), self._line_number
            if (keyword, value) == ("NDIME", "2") or (keyword == "NZONE" and value != "1"):
                raise ValueError(f"it has {keyword}= {value}")
            if keyword == "NELEM":
                cells = self._elements(value, _CELL_CORNERS)
            elif keyword == "NPOIN":
                blocks = [np.loadtxt(rows, usecols=range(3), ndmin=2) for rows in self._rows(value)]
                points = np.concatenate([points, *blocks])
            elif keyword == "MARKER_TAG":
                name = value
            elif keyword == "MARKER_ELEMS" and (faces := self._elements(value, _FACE_CORNERS)):
                markers[name] = faces
        if not (len(points) and cells and markers):
            raise ValueError("it lacks NELEM, NPOIN or markers")
        if not np.isfinite(points).all():
            raise ValueError("a coordinate is not a number")
        for elements in (cells, *markers.values()):
            if any(rows.min() < 0 or rows.max() >= len(points) for rows in elements.values()):
                raise ValueError(f"an element names a point outside 0 to {len(points) - 1}")
        return Mesh(points, cells, markers)

    def _rows(self, heading: str) -> Iterator[list[str]]:
        count = int(heading.split()[0])
        for start in range(0, count, _ROWS_AT_ONCE):
            wanted = min(_ROWS_AT_ONCE, count - start)
            rows = list(islice(self._lines, wanted))
            if len(rows) < wanted:
                raise ValueError(f"it ends before the {count} rows that it announces")
            yield rows

    def _elements(self, heading: str, corners: dict[int, int]) -> Elements:
        blocks = defaultdict(list)
        for rows in self._rows(heading):
            by_kind = defaultdict(list)
            for row in rows:
                by_kind[int(row.split(maxsplit=1)[0])].append(row)
            for kind, lines in by_kind.items():
                if kind not in corners:
                    raise ValueError(f"element type {kind} does not belong there")
                columns = range(1, corners[kind] + 1)
                blocks[kind].append(np.loadtxt(lines, dtype=np.int64, usecols=columns, ndmin=2))
        return {kind: np.concatenate(parts) for kind, parts in blocks.items()}
