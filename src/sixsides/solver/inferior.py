"""Cells that need not be played: dead, captured and vulnerable ones.

No patterns are stored. All three follow from one test on a colour's graph: a cell is of no use to
that colour if its neighbours can all reach each other without it.

- A cell that is useless to one colour is dead: whoever owns it, the winner is the same.
- A cell is vulnerable if one stone of the opponent's, its killer, would make it dead. Whoever can
  win can do so without playing a vulnerable cell.
- Two cells that are each other's killers are captured: the opponent may as well own both.

Fill-in colours the dead and captured cells, which keeps the winner.
"""

from sixsides.engine.bits import Bits, BitsArray, lowest, size, without_lowest
from sixsides.engine.colours import BLUE, RED, opponent_of
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.graph import Board, link
from sixsides.solver.regions import enclosed


@lean_kernel
def fill_in(
    stones: BitsArray,
    captured: BitsArray,
    killers: BitsArray,
    links: BitsArray,
    board: Board,
    mover: int,
) -> None:
    """Add dead and captured cells to `stones` [COLOURS].

    `captured` [COLOURS] gets the cells that each side was given because it could take them, and
    `killers` [COLOURS, cells] the killers of each side's moves. It stops once a side has connected.
    """
    side, quiet_passes, empty = mover, 0, board.everywhere[0] & ~stones[RED] & ~stones[BLUE]
    captured[RED] = captured[BLUE] = empty ^ empty
    while quiet_passes < 2:
        before = empty
        joined, groups = link(links, board, side, stones[side], empty)
        if joined:
            break
        solid = groups | board.bit[board.cells] | board.bit[board.cells + 1]
        while solid:
            empty &= ~enclosed(links, board, empty, lowest(solid), lowest(solid))
            solid = without_lowest(solid)
        empty, taken = _give_up_useless_cells(killers[side], links, board, empty)
        stones[opponent_of(side)] |= before & ~empty
        captured[opponent_of(side)] |= taken
        quiet_passes = quiet_passes + 1 if empty == before else 1
        side = opponent_of(side)


@lean_kernel
def _give_up_useless_cells(
    killers: BitsArray, links: BitsArray, board: Board, empty: Bits
) -> tuple[Bits, Bits]:
    """Take cells out of one side's graph until none is dead or captured by the opponent."""
    taken, waiting = empty ^ empty, empty
    while waiting:
        cell = lowest(waiting)
        waiting = without_lowest(waiting)
        dead, killers[cell] = examine(cell, links, board, empty)
        leaving = board.bit[cell] if dead else empty ^ empty
        partners = killers[cell] & ~waiting
        while partners and not leaving:
            if killers[lowest(partners)] & board.bit[cell]:
                leaving = board.bit[cell] | board.bit[lowest(partners)]
                taken |= leaving
            partners = without_lowest(partners)
        empty &= ~leaving
        while leaving:
            waiting |= links[lowest(leaving)] & empty
            leaving = without_lowest(leaving)
    return empty, taken


@lean_kernel
def find_captures(captures: BitsArray, links: BitsArray, board: Board, empty: Bits) -> None:
    """For each empty cell, what a stone there would capture or kill. `links` are the opponent's.

    It stops at two cells or three: a connection that counts on any of them needs them all.
    """
    for vertex in range(len(captures)):
        captures[vertex] = empty ^ empty
    cells = empty
    while cells:
        cell = lowest(cells)
        cells = without_lowest(cells)
        left = empty & ~board.bit[cell]
        waiting = links[cell] & left
        while waiting and size(empty & ~left) <= 2:
            other = lowest(waiting)
            dead, killers = examine(other, links, board, left)
            waiting = without_lowest(waiting)
            leaving = board.bit[other] if dead else left ^ left
            while killers and not leaving:
                if examine(lowest(killers), links, board, left)[1] & board.bit[other]:
                    leaving = board.bit[other] | board.bit[lowest(killers)]
                killers = without_lowest(killers)
            left &= ~leaving
            while leaving:
                waiting = (waiting | links[lowest(leaving)]) & left
                leaving = without_lowest(leaving)
        captures[cell] = empty & ~left & ~board.bit[cell]


@lean_kernel
def blocks_as_well(better: int, worse: int, links: BitsArray, board: Board, empty: Bits) -> bool:
    """Whether `better` dominates `worse`: it does all that the other does, in these `links`."""
    bit, reach = board.bit, links[better] | board.bit[better]
    for edge in (board.cells, board.cells + 1):
        if bit[better] & links[edge]:
            reach |= links[edge]
        elif bit[worse] & links[edge]:
            return False
    return not links[worse] & empty & ~reach


@lean_kernel
def examine(cell: int, links: BitsArray, board: Board, empty: Bits) -> tuple[bool, Bits]:
    """Whether `cell` is dead and, if not, its killers."""
    bit, nothing = board.bit, empty ^ empty
    near, far, around = links[board.cells], links[board.cells + 1], links[cell] & empty
    if bit[cell] & near and bit[cell] & far:
        return False, nothing
    if bit[cell] & (near | far):  # It only helps neighbours that do not touch its edge themselves.
        helped = around & ~(near if bit[cell] & near else far)
        return not helped, helped if size(helped) == 1 else nothing

    # A killer must be one of the two cells in every pair that only this cell joins.
    dead, killers, others = True, around, around
    while others and killers:
        other = lowest(others)
        others = without_lowest(others)
        cut_off = others & ~links[other]
        cut_off &= ~(near if bit[other] & near else nothing) & ~(
            far if bit[other] & far else nothing
        )
        if cut_off:
            dead = False
            killers &= bit[other] | (cut_off if size(cut_off) == 1 else nothing)
    return dead, nothing if dead else killers
