"""A breadth-first search from an edge, a whole line of cells at a time.

A line runs along the side's edges, and is a word with a bit for each cell. Rows and columns touch
their neighbours alike, so one search serves both sides. It is three times as quick as a queue.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from sixsides.engine.grid import EMPTY, ORIGIN, OWN, STRIDE, Grid, unsigned
from sixsides.hex import MAX_SIZE
from sixsides.runtime.kernels import inlined_kernel, kernel, lean_kernel

Lines = NDArray[np.int64]
"""[each of the sets below, line]"""

_STONES, _EMPTY, _TOUCHED, _STONES_LEFT, _EMPTY_LEFT, _FRONT = range(_SETS := 6)
_FIRST_LINE, _FIRST_BIT = 3, 2
"""Before these there is room for the edge, and for a bridge from it that leads nowhere."""
_LINES = MAX_SIZE + 2 * _FIRST_LINE


class Course(NamedTuple):
    """How one side's lines lie in the grid."""

    lines: int
    length: int
    along: int  # From a point to the next in its line.
    inward: int  # And to the next line.


@kernel
def new_lines() -> Lines:
    return np.empty((_SETS, _LINES), np.int64)


@lean_kernel
def lay_lines(lines: Lines, grid: Grid, width: int, height: int, side: int) -> Course:
    """Note the stones of `side` (OWN or OTHER), and the empty cells."""
    course = Course(height, width, 1, STRIDE) if side == OWN else Course(width, height, STRIDE, 1)
    for line in range(_LINES):
        lines[_STONES, line] = lines[_EMPTY, line] = 0
    for line in range(course.lines):
        stones = empty = 0
        for place in range(course.length):
            content = grid[unsigned(ORIGIN + line * course.inward + place * course.along)]
            stones |= (content == side) << place
            empty |= (content == EMPTY) << place
        lines[_STONES, unsigned(_FIRST_LINE + line)] = stones << _FIRST_BIT
        lines[_EMPTY, unsigned(_FIRST_LINE + line)] = empty << _FIRST_BIT
    return course


@lean_kernel
def flood_from_edge(
    distances: NDArray[np.int16], lines: Lines, course: Course, far_edge: bool, bridges: bool
) -> None:
    """Write the distance of each point that the edge can reach, and leave the others."""
    for line in range(_LINES):
        lines[_TOUCHED, line] = 0
        lines[_STONES_LEFT, line], lines[_EMPTY_LEFT, line] = (
            lines[_STONES, line],
            lines[_EMPTY, line],
        )
    # The edge is a line of stones just beyond the rim, of which each cell there touches two.
    edge, last_line = (2 << course.length) - 1, _FIRST_LINE + course.lines
    edge_line = last_line if far_edge else _FIRST_LINE - 1
    with_stones = _spread(lines, edge_line, edge << _FIRST_BIT - far_edge, bridges)

    for distance in range(course.lines * course.length + 1):
        while with_stones:  # These cost nothing, so they come before any further empty cell.
            line = _lowest(with_stones)
            cells = _take(lines, _STONES_LEFT, line)
            _write(distances, course, line, cells, distance)
            with_stones = with_stones & with_stones - 1 | _spread(lines, line, cells, bridges)

        in_front = 0
        for line in range(_FIRST_LINE, last_line):
            lines[_FRONT, unsigned(line)] = cells = _take(lines, _EMPTY_LEFT, line)
            in_front |= (cells != 0) << line
        if not in_front:
            return
        while in_front:
            line, in_front = _lowest(in_front), in_front & in_front - 1
            cells = lines[_FRONT, unsigned(line)]
            _write(distances, course, line, cells, distance + 1)
            with_stones |= _spread(lines, line, cells, bridges)


@inlined_kernel
def _spread(lines: Lines, line: int, cells: int, bridges: bool) -> int:
    """Touch what is one step or bridge from `cells`. Returns the lines with new stones, as bits."""
    above, below, with_stones = cells | cells << 1, cells | cells >> 1, 0
    if bridges:
        empty_above, empty_below = (
            lines[_EMPTY, unsigned(line - 1)],
            lines[_EMPTY, unsigned(line + 1)],
        )
        # Those of the cells whose neighbour that way is empty. A bridge needs two in a row.
        up_left, up_right = cells & empty_above, cells & empty_above >> 1
        left = cells & lines[_EMPTY, unsigned(line)] << 1
        right = cells & lines[_EMPTY, unsigned(line)] >> 1
        down_left, down_right = cells & empty_below << 1, cells & empty_below
        above |= (up_right & right) << 2 | (up_left & left) >> 1
        below |= (down_right & right) << 1 | (down_left & left) >> 2
        with_stones |= _touch(lines, line - 2, (up_left & up_right) << 1)
        with_stones |= _touch(lines, line + 2, (down_left & down_right) >> 1)
    with_stones |= _touch(lines, line - 1, above) | _touch(lines, line + 1, below)
    return with_stones | _touch(lines, line, cells << 1 | cells >> 1)


@inlined_kernel
def _touch(lines: Lines, line: int, cells: int) -> int:
    """Returns the line's own bit if there is a new stone among them, or else 0."""
    lines[_TOUCHED, unsigned(line)] |= cells
    return int(cells & lines[_STONES_LEFT, unsigned(line)] != 0) << line


@inlined_kernel
def _take(lines: Lines, left: int, line: int) -> int:
    """Remove the line's touched cells from the set `left`, and return them."""
    cells = lines[_TOUCHED, unsigned(line)] & lines[unsigned(left), unsigned(line)]
    lines[unsigned(left), unsigned(line)] ^= cells
    return int(cells)


@inlined_kernel
def _write(
    distances: NDArray[np.int16], course: Course, line: int, cells: int, distance: int
) -> None:
    start = ORIGIN + (line - _FIRST_LINE) * course.inward - _FIRST_BIT * course.along
    while cells:
        distances[unsigned(start + _lowest(cells) * course.along)] = distance
        cells &= cells - 1


@intrinsic  # type: ignore[untyped-decorator]
def _lowest(_typing: Any, word: Any) -> Any:
    """The place of the lowest bit that is set."""

    def generate(_context: Any, build: Any, _signature: Any, values: list[Any]) -> Any:
        return build.cttz(values[0], ir.IntType(1)(1))

    return types.int64(types.int64), generate
