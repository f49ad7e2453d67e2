"""Where the parts of a printed board go. templates/paper_parts.html draws them."""

from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from sixsides.drawing.svg import centre_of, corner_of, edge_lines, star_dots
from sixsides.hex import Cell
from sixsides.hex.board import geometry

Point = tuple[float, float]

_LABEL_LINE = -1.4
"""The row of the letters and the column of the numbers, clear of the thick edges."""
_LABEL_ROOM, _EDGE_ROOM = 12, 30


class Figure(NamedTuple):
    view_box: str
    outline: str
    """A path round every cell."""
    stars: str
    """A path round the star points."""
    red_edges: str
    blue_edges: str
    """Two polylines each."""
    labels: dict[str, Point]
    centres: dict[Cell, Point]


@cache
def figure_of(size: int) -> Figure:
    cells = geometry(size, size).cells
    # Each letter is straight above its first cell. On the column's slant, it looks one cell out.
    columns = {ascii_lowercase[c]: _place(c - _LABEL_LINE / 2, _LABEL_LINE) for c in range(size)}
    rows = {str(row + 1): _place(_LABEL_LINE, row) for row in range(size)}
    centres = {cell: _place(*cell) for cell in cells}
    left, top = rows["1"][0] - _LABEL_ROOM, columns["a"][1] - _LABEL_ROOM
    right, bottom = (far + _EDGE_ROOM for far in _place(size - 1, size - 1))
    edges = edge_lines(size, size)
    return Figure(
        view_box=f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}",
        outline="".join(f"M{' '.join(corner_of(*c, turn) for turn in range(6))}z" for c in cells),
        stars=star_dots(size, size),
        red_edges="".join(edges[:2]),
        blue_edges="".join(edges[2:]),
        labels=columns | rows,
        centres=centres,
    )


def _place(column: float, row: float) -> Point:
    x, y = centre_of(column, row)
    return round(x, 1), round(y, 1)
