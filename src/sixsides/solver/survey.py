"""All that can be said of a position without search: who has won, or which moves are left.

Every proof comes with its carrier: the empty cells that the winner needs. The winner still wins if
the loser is given all the others, so one proof refutes every move outside its carrier.
"""

from typing import NamedTuple

from sixsides.engine.bits import Bits, BitsArray, lowest, new_bits, size, without_lowest
from sixsides.kernels import lean_kernel
from sixsides.solver.connections import (
    MOST_THREATS,
    NO_KEY,
    Connections,
    find_threats,
    new_connections,
)
from sixsides.solver.graph import Board, link, set_width
from sixsides.solver.inferior import blocks_as_well, find_captures

LEAST_HOPE = 0.35
"""Below this chance the mover so seldom has a winning connection that looking costs more."""

OPEN, WON, LOST = 0, 1, -1
"""For the side to move."""


class Surveyor(NamedTuple):
    """One thread's scratch space."""

    links: BitsArray  # [sides, vertices]
    captures: BitsArray  # [sides, vertices]
    killers: BitsArray  # [sides, cells]
    connections: Connections


def new_surveyor(board: Board) -> Surveyor:
    links, captures, killers = new_bits((3, 2, board.cells + 2), set_width(board.cells))
    return Surveyor(links, captures, killers, new_connections(board))


@lean_kernel
def survey(
    surveyor: Surveyor, board: Board, stones: BitsArray, mover: int, hope: float
) -> tuple[int, Bits, Bits]:
    """For a position that has just been filled in: its result, its moves, and a carrier.

    If it is won, the moves are a winning one, or none if the mover is already connected. If it is
    open, the mover loses if all of the moves do, on their carriers together with this one.
    `hope`, the mover's likely chance, only says which side's connections are worth building.
    """
    empty = board.everywhere[0] & ~stones[0] & ~stones[1]
    nothing, links, captures, opponent = empty ^ empty, surveyor.links, surveyor.captures, 1 - mover
    joined, own_groups = link(links[mover], board, mover, stones[mover], empty)
    if joined:
        return WON, nothing, nothing
    joined, their_groups = link(links[opponent], board, opponent, stones[opponent], empty)
    if joined:
        return LOST, nothing, nothing

    found, region, carrier = surveyor.connections, empty, nothing
    for side in (mover, opponent) if hope > 0.5 else (opponent, mover):
        find_captures(captures[side], links[1 - side], board, empty)
        if side == opponent:
            region, carrier = _must_play(surveyor, board, opponent, their_groups, empty)
            if not region:
                return LOST, nothing, carrier
        elif hope > LEAST_HOPE and find_threats(
            found, links[mover], captures[mover], board, empty, own_groups, 1
        ):
            key, threat = found.keys[0], found.threats[0]
            return WON, board.bit[lowest(threat) if key == NO_KEY else key], threat
    moves, carrier = _prune(surveyor, board, mover, empty, region, carrier)
    return OPEN if moves else LOST, moves, carrier


@lean_kernel
def _prune(
    surveyor: Surveyor, board: Board, mover: int, empty: Bits, region: Bits, carrier: Bits
) -> tuple[Bits, Bits]:
    """Drop the moves of `region` that others do as well as. The carrier grows by the reasons."""
    bit, moves, waiting = board.bit, region, region
    while waiting:
        cell = lowest(waiting)
        waiting = without_lowest(waiting)
        killers = surveyor.killers[mover, cell]
        if killers:
            moves &= ~bit[cell]
            carrier |= bit[cell] | bit[lowest(killers & carrier if killers & carrier else killers)]

    # A move gives way to one that is still in, or to one that is known to lose.
    waiting = moves
    while waiting:
        cell = lowest(waiting)
        waiting = without_lowest(waiting)
        rivals = (moves | empty & ~region) & ~bit[cell]
        while rivals:
            rival = lowest(rivals)
            rivals = without_lowest(rivals)
            if surveyor.captures[mover, rival] & bit[cell]:
                moves &= ~bit[cell]
                break
            if blocks_as_well(rival, cell, surveyor.links[1 - mover], board, empty):
                moves &= ~bit[cell]
                carrier |= bit[rival]
                break
    return moves, carrier


@lean_kernel
def _must_play(
    surveyor: Surveyor, board: Board, opponent: int, groups: Bits, empty: Bits
) -> tuple[Bits, Bits]:
    """The cells outside which the mover loses, and the carrier of the threats that say so."""
    found, nothing = surveyor.connections, empty ^ empty
    count = find_threats(
        found,
        surveyor.links[opponent],
        surveyor.captures[opponent],
        board,
        empty,
        groups,
        MOST_THREATS,
    )
    if count and found.keys[count - 1] == NO_KEY:
        return nothing, found.threats[count - 1]

    # Later threats often make earlier ones needless. Pick few, since small carriers prune more.
    region, carrier = empty, nothing
    while True:
        best, least = -1, 1 << 30
        for index in range(count):
            threat = found.threats[index]
            cost = 2 * size(region & threat) + size(threat & ~carrier)
            if region & ~threat and cost < least:
                best, least = index, cost
        if best < 0:
            return region, carrier
        region &= found.threats[best]
        carrier |= found.threats[best]
