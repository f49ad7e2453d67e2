"""Links that the search has proved, for H-search to start from in other positions.

A fight at the top of the board and one at the bottom would else be searched in every combination.
But where all of a lemma's chains pass through one group, the opponent can win neither side of it
moving first. So each side is a full connection on its own: a template.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import Bits, BitsArray, lowest, new_bits, size, without_lowest
from sixsides.engine.colours import COLOURS, opponent_of
from sixsides.engine.set_widths import set_width
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.carriers import NO_KEY, Seeds
from sixsides.solver.graph import Board, around, flood
from sixsides.solver.lemmas import thinned

MOST_TEMPLATES = 1 << 11
"""For each side. The oldest gives way."""
FEWEST_CELLS = 8
"""H-search finds smaller connections by itself."""


class Templates(NamedTuple):
    learnt: NDArray[np.int64]  # [COLOURS]: how many there have ever been.
    areas: BitsArray  # [COLOURS, MOST_TEMPLATES]
    stones: BitsArray  # [COLOURS, MOST_TEMPLATES]: those that it needs, but for its ends.
    ends: NDArray[np.int16]  # [COLOURS, MOST_TEMPLATES, 2]: each a cell or an edge.


def new_templates(cells: int) -> Templates:
    areas, stones = new_bits((2, COLOURS, MOST_TEMPLATES), set_width(cells))
    ends = np.zeros((COLOURS, MOST_TEMPLATES, 2), np.int16)
    return Templates(np.zeros(COLOURS, np.int64), areas, stones, ends)


@lean_kernel
def split(templates: Templates, board: Board, side: int, stones: Bits, area: Bits) -> None:
    """Cut a lemma at each such group, from one edge to the other, and keep the parts."""
    nothing, near, far = area ^ area, board.rims[side, 0], board.rims[side, 1]
    behind, start = nothing, near
    while True:
        # The next cut is the group that leaves least behind it. There may be none.
        ahead, part, waiting = nothing, area, stones & area
        while waiting:
            group = flood(board, board.bit[lowest(waiting)], waiting)
            waiting &= ~group
            if not group & (near | far):
                reached = flood(board, start & area & ~group, area & ~group)
                if not reached & far and size(reached) < size(part):
                    ahead, part = group, reached
        if (behind or ahead) and size(part & ~stones) >= FEWEST_CELLS:
            _keep(templates, board, side, stones, part, behind, ahead)
        if not ahead:
            return
        behind, start, area = ahead, around(board, ahead), area & ~part & ~ahead


@lean_kernel
def _keep(
    templates: Templates,
    board: Board,
    side: int,
    stones: Bits,
    part: Bits,
    behind: Bits,
    ahead: Bits,
) -> None:
    """The part joins those two groups. Where there is no group, it ends at the edge."""
    one = _anchor(board, behind, part) if behind else board.cells
    other = _anchor(board, ahead, part) if ahead else board.cells + 1
    area, anchors = part | behind | ahead, board.bit[one] | board.bit[other]
    area = thinned(board, side, stones, area, (behind | ahead) & ~anchors)
    area = thinned(board, side, stones, area, area & ~anchors)
    needed, learnt = stones & area & ~anchors, templates.learnt[side]
    for place in range(min(learnt, MOST_TEMPLATES)):
        ends = templates.ends[side, place]
        asks_more = templates.areas[side, place] & ~area | templates.stones[side, place] & ~needed
        if not asks_more and ends[0] == one and ends[1] == other:
            return
    place = learnt % MOST_TEMPLATES
    templates.areas[side, place], templates.stones[side, place] = area, needed
    templates.ends[side, place, 0], templates.ends[side, place, 1] = one, other
    templates.learnt[side] += 1


@lean_kernel
def _anchor(board: Board, group: Bits, part: Bits) -> int:
    """The stone that stands for a group: the one most beside the part."""
    best, most = 0, -1
    while group:
        beside = size(board.neighbours[lowest(group)] & part)
        if beside > most:
            best, most = lowest(group), beside
        group = without_lowest(group)
    return best


@lean_kernel
def sow(templates: Templates, board: Board, side: int, stones: BitsArray, seeds: Seeds) -> None:
    """List the templates that fit. One that lacks a stone is a semi-connection, with that key."""
    own, theirs, learnt, count = stones[side], stones[opponent_of(side)], templates.learnt[side], 0
    for number in range(learnt - 1, max(learnt - MOST_TEMPLATES, 0) - 1, -1):
        place = number & MOST_TEMPLATES - 1
        area, missing = templates.areas[side, place], templates.stones[side, place] & ~own
        if area & theirs or without_lowest(missing) or count == seeds.keys.shape[1]:
            continue
        one, other = templates.ends[side, place, 0], templates.ends[side, place, 1]
        seeds.carriers[side, count] = area & ~own & ~board.bit[one] & ~board.bit[other]
        seeds.ends[side, count, 0] = _vertex_of(board, side, own, one)
        seeds.ends[side, count, 1] = _vertex_of(board, side, own, other)
        seeds.keys[side, count] = lowest(missing) if missing else NO_KEY
        count += seeds.ends[side, count, 0] != seeds.ends[side, count, 1]
    seeds.counts[side] = count


@lean_kernel
def _vertex_of(board: Board, side: int, own: Bits, end: int) -> int:
    if not own & board.bit[end]:
        return end
    group = flood(board, board.bit[end], own)
    for edge in range(2):
        if group & board.rims[side, edge]:
            return board.cells + edge
    return lowest(group)
