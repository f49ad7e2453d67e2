"""The store of one side's virtual connections.

A full connection joins two vertices even if the opponent moves first. A semi-connection needs one
more move, its key. Either is stored as its carrier: the empty cells that it needs.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import Bits, BitsArray, new_bits
from sixsides.engine.colours import COLOURS
from sixsides.runtime.kernels import inlined_kernel, lean_kernel
from sixsides.solver.graph import Board

MOST_FULLS, FREE_FULLS = 20, 8
MOST_SEMIS, FREE_SEMIS = 60, 50
"""Past the free places, a carrier must avoid a cell that all the others of its pair need."""
MOST_PAIRS = 16_000
"""It bounds the memory on the largest boards. Leaving a pair out only weakens the search."""
MOST_THREATS = 64
"""Semi-connections between the two edges, which is what the search is for."""
MOST_SEEDS = 256

NO_PAIR, NO_KEY = 0, -1
# The columns of a pair's counts. Used carriers have been combined with the others, and come first.
FULLS, FULLS_USED, SEMIS, SEMIS_USED = range(4)


class Connections(NamedTuple):
    """Pairs of vertices are numbered as they get their first connection."""

    pairs: NDArray[np.uint16]  # [vertices, vertices]
    last_pair: NDArray[np.int64]  # [1]
    fulls: BitsArray  # [pairs, MOST_FULLS]
    semis: BitsArray  # [pairs, MOST_SEMIS]
    counts: NDArray[np.int8]  # [pairs, 4]
    needs: BitsArray  # [pairs]: the cells that are in all of its full connections.
    semi_needs: BitsArray  # [pairs]
    touching: BitsArray  # [vertices]: where connections that need no cells lead.
    partners: BitsArray  # [vertices]: where full connections that have been used lead.
    fresh_fulls: BitsArray  # [vertices]: the higher ends of pairs that have unused ones.
    fresh_semis: BitsArray  # [vertices]
    threats: BitsArray  # [MOST_THREATS]
    keys: NDArray[np.int64]  # [MOST_THREATS]
    must_play: BitsArray  # [1]: the cells that are in all of them.


class Seeds(NamedTuple):
    """Each side's connections that are known before H-search."""

    counts: NDArray[np.int64]  # [COLOURS]
    carriers: BitsArray  # [COLOURS, MOST_SEEDS]
    ends: NDArray[np.int64]  # [COLOURS, MOST_SEEDS, 2]
    keys: NDArray[np.int64]  # [COLOURS, MOST_SEEDS]


def new_seeds(board: Board) -> Seeds:
    shape = COLOURS, MOST_SEEDS
    carriers, ends = new_bits(shape, board.set_width), np.zeros((*shape, 2), np.int64)
    return Seeds(np.zeros(COLOURS, np.int64), carriers, ends, np.zeros(shape, np.int64))


def new_connections(board: Board) -> Connections:
    vertices, width = board.cells + 2, board.set_width
    pairs = min(vertices * (vertices - 1) // 2 + 1, MOST_PAIRS)
    return Connections(
        np.zeros((vertices, vertices), np.uint16),
        np.zeros(1, np.int64),
        new_bits((pairs, MOST_FULLS), width),
        new_bits((pairs, MOST_SEMIS), width),
        np.zeros((pairs, 4), np.int8),
        *new_bits((2, pairs), width),
        *new_bits((4, vertices), width),
        new_bits(MOST_THREATS, width),
        np.zeros(MOST_THREATS, np.int64),
        new_bits(1, width),
    )  # type: ignore[call-arg]


def full_carriers(found: Connections, one: int, other: int) -> BitsArray:
    """The full connections that the last search found between two vertices."""
    pair = found.pairs[one, other]
    return found.fulls[pair, : found.counts[pair, FULLS]]


@lean_kernel
def forget(found: Connections, nothing: Bits) -> None:
    found.last_pair[0] = NO_PAIR
    for vertex in range(len(found.pairs)):
        for other in range(len(found.pairs)):
            found.pairs[vertex, other] = NO_PAIR
        found.touching[vertex] = found.partners[vertex] = nothing
        found.fresh_fulls[vertex] = found.fresh_semis[vertex] = nothing


@inlined_kernel
def add_full(found: Connections, bit: BitsArray, one: int, other: int, carrier: Bits) -> None:
    pair = found.pairs[one, other] or _new_pair(found, one, other, carrier)
    if pair and _insert(found.fulls, found.needs, found.counts, pair, FULLS, FREE_FULLS, carrier):
        found.fresh_fulls[min(one, other)] |= bit[max(one, other)]


@inlined_kernel
def add_semi(found: Connections, bit: BitsArray, one: int, other: int, carrier: Bits) -> None:
    pair = found.pairs[one, other] or _new_pair(found, one, other, carrier)
    for index in range(found.counts[pair, FULLS]):
        if not found.fulls[pair, index] & ~carrier:
            return
    if pair and _insert(
        found.semis, found.semi_needs, found.counts, pair, SEMIS, FREE_SEMIS, carrier
    ):
        found.fresh_semis[min(one, other)] |= bit[max(one, other)]


@inlined_kernel
def _new_pair(found: Connections, one: int, other: int, any_set: Bits) -> int:
    pair = int(found.last_pair[0]) + 1
    if pair == len(found.counts):
        return NO_PAIR
    found.last_pair[0] = found.pairs[one, other] = found.pairs[other, one] = pair
    found.needs[pair] = found.semi_needs[pair] = any_set | ~any_set
    for column in range(4):
        found.counts[pair, column] = 0
    return pair


@inlined_kernel
def _insert(
    lists: BitsArray,
    needs: BitsArray,
    counts: NDArray[np.int8],
    pair: int,
    column: int,
    free: int,
    carrier: Bits,
) -> bool:
    """Add a carrier to a pair's list if it is of use, and drop those that it makes needless."""
    count, used = counts[pair, column], counts[pair, column + 1]
    replaces = False
    for index in range(count):
        if not lists[pair, index] & ~carrier:
            return False
        replaces |= not carrier & ~lists[pair, index]
    if replaces:
        kept = kept_used = 0
        for index in range(count):
            if carrier & ~lists[pair, index]:
                lists[pair, kept] = lists[pair, index]
                kept += 1
                kept_used += index < used
        count, counts[pair, column + 1] = kept, kept_used
    elif count == lists.shape[1] or (count >= free and not needs[pair] & ~carrier):
        return False
    lists[pair, count], counts[pair, column] = carrier, count + 1
    needs[pair] &= carrier
    return True
