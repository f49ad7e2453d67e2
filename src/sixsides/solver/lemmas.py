"""Finished proofs, cut down to what they rest on, so that they serve other positions too.

A lemma says: with these stones, and the rest of this area empty or its own, a side wins even if
the opponent moves first and owns all else. A position that meets a lemma is solved. One that lacks
a single stone is won if that side is to move, and otherwise the opponent must play in the area.
The area is what the literature calls a proof set.
"""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import Bits, BitsArray, lowest, new_bits, without_lowest
from sixsides.engine.colours import COLOURS, opponent_of
from sixsides.engine.set_widths import set_width
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.carriers import NO_KEY
from sixsides.solver.graph import Board

MOST_LEMMAS = 1 << 13
"""For each side. The oldest gives way, since every new position reads them all."""

_GONE, _CELL, _STONE = range(3)


def _is_needless(ring: tuple[int, ...]) -> bool:
    """Whether all that lies round a cell is joined without it, by touching or along stones."""
    return all(
        {*ring[one + 1 : other]} <= {_STONE} or {*ring[other + 1 :], *ring[:one]} <= {_STONE}
        for one, other in combinations([place for place in range(6) if ring[place]], 2)
    )


_NEEDLESS = np.array([_is_needless(ring) for ring in product(range(3), repeat=6)])


class Lemmas(NamedTuple):
    learnt: NDArray[np.int64]  # [COLOURS]: how many there have ever been.
    areas: BitsArray  # [COLOURS, MOST_LEMMAS]
    stones: BitsArray  # [COLOURS, MOST_LEMMAS]


def new_lemmas(cells: int) -> Lemmas:
    return Lemmas(
        np.zeros(COLOURS, np.int64), *new_bits((2, COLOURS, MOST_LEMMAS), set_width(cells))
    )


@lean_kernel
def learn(lemmas: Lemmas, board: Board, side: int, stones: Bits, area: Bits, usual: Bits) -> Bits:
    """Keep a proof, and return its area. The `usual` stones are the last to be done without."""
    area = thinned(board, side, stones, area, stones & ~usual)
    area = thinned(board, side, stones, area, area)
    place = lemmas.learnt[side] % MOST_LEMMAS
    lemmas.areas[side, place], lemmas.stones[side, place] = area, stones & area
    lemmas.learnt[side] += 1
    return area


@lean_kernel
def recall(
    lemmas: Lemmas,
    side: int,
    stones: BitsArray,
    since: int,
    carriers: BitsArray,
    keys: NDArray[np.int64],
) -> int:
    """List the lemmas from number `since` on that lack at most one stone, their key."""
    count, own, theirs, learnt = 0, stones[side], stones[opponent_of(side)], lemmas.learnt[side]
    for number in range(learnt - 1, max(since, learnt - MOST_LEMMAS) - 1, -1):
        place = number & MOST_LEMMAS - 1
        if lemmas.areas[side, place] & theirs:
            continue
        missing = lemmas.stones[side, place] & ~own
        if not without_lowest(missing):
            carriers[count] = lemmas.areas[side, place] & ~own
            keys[count] = lowest(missing) if missing else NO_KEY
            count += 1
            if count == len(keys):
                break
    return count


@lean_kernel
def thinned(board: Board, side: int, stones: Bits, area: Bits, doubtful: Bits) -> Bits:
    """The area without those of the `doubtful` cells that no chain inside it needs."""
    waiting = doubtful
    while waiting:
        cell, ring = lowest(waiting), 0
        waiting = without_lowest(waiting)
        for place in range(6):
            other = board.rings[cell, place]
            if other < 0:  # An edge is the negative of its colour.
                content = _STONE if other == -side else _GONE
            elif area & board.bit[other]:
                content = _STONE if stones & board.bit[other] else _CELL
            else:
                content = _GONE
            ring = 3 * ring + content
        if _NEEDLESS[ring]:
            area &= ~board.bit[cell]
            waiting |= board.neighbours[cell] & area & doubtful
    return area
