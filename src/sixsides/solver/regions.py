"""Settled regions: parts of the board that stones have closed off, and that need no move."""

from sixsides.engine.bits import Bits, BitsArray, lowest, without_lowest
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.carriers import FULLS, Connections
from sixsides.solver.graph import Board


@lean_kernel
def enclosed(links: BitsArray, board: Board, empty: Bits, one: int, other: int) -> Bits:
    """The cells that a side's edges reach only by way of its groups or edges `one` and `other`.

    Once those two are joined, the cells are dead. They may be the same.
    """
    walls, reached = links[one] | links[other], empty ^ empty
    for edge in (board.cells, board.cells + 1):
        if edge != one and edge != other:
            reached |= links[edge] & empty
    frontier = reached & ~walls
    while frontier:
        fresh = links[lowest(frontier)] & empty & ~reached
        frontier = without_lowest(frontier) | fresh & ~walls
        reached |= fresh
    return empty & ~reached


@lean_kernel
def find_settled(
    found: Connections, links: BitsArray, board: Board, empty: Bits, groups: Bits
) -> tuple[Bits, Bits]:
    """A region that can only join two vertices, and is sure to. Returns the carrier and the rest.

    The carrier is captured, and the rest is then dead.
    """
    edges = board.bit[board.cells] | board.bit[board.cells + 1]
    while groups:
        one = lowest(groups)
        groups = without_lowest(groups)
        others = found.partners[one] & (groups | edges)
        while others:
            other = lowest(others)
            others = without_lowest(others)
            region, pair = enclosed(links, board, empty, one, other), found.pairs[one, other]
            for index in range(found.counts[pair, FULLS]):
                if not found.fulls[pair, index] & ~region:
                    return found.fulls[pair, index], region & ~found.fulls[pair, index]
    return groups, groups
