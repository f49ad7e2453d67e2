"""All that can be said of a position without search: who has won, or which moves are left.

Every proof comes with its carrier: the empty cells that the winner needs. The winner still wins if
the loser is given all the others, so one proof refutes every move outside its carrier. A threat is
a semi-connection between a side's edges. The must-play region is the cells in all the opponent's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import Bits, BitsArray, lowest, new_bits, size, without_lowest
from sixsides.engine.colours import BLUE, COLOURS, RED, opponent_of
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.carriers import (
    MOST_THREATS,
    NO_KEY,
    Connections,
    Seeds,
    new_connections,
    new_seeds,
)
from sixsides.solver.connections import expected_replies, find_threats
from sixsides.solver.graph import Board, link
from sixsides.solver.inferior import blocks_as_well, find_captures
from sixsides.solver.regions import find_settled

LEAST_HOPE = 0.35
"""Below this chance the mover so seldom has a winning connection that looking costs more."""
MOST_RECALLED = 192

OPEN, WON, LOST = 0, 1, -1
"""For the side to move."""


class Surveyor(NamedTuple):
    """One thread's scratch space."""

    links: BitsArray  # [COLOURS, vertices]
    captures: BitsArray  # [COLOURS, vertices]
    killers: BitsArray  # [COLOURS, cells]
    connections: Connections
    threats: BitsArray  # [MOST_RECALLED + MOST_THREATS]: from lemmas, and then from H-search.
    keys: NDArray[np.int64]  # [MOST_RECALLED]
    replies: NDArray[np.int64]  # [cells]: how many each move is likely to leave the opponent.
    seeds: Seeds


def new_surveyor(board: Board) -> Surveyor:
    width = board.set_width
    links, captures, killers = new_bits((3, COLOURS, board.cells + 2), width)
    threats, keys = new_bits(MOST_RECALLED + MOST_THREATS, width), np.zeros(MOST_RECALLED, np.int64)
    found, replies = new_connections(board), np.zeros(board.cells, np.int64)
    return Surveyor(links, captures, killers, found, threats, keys, replies, new_seeds(board))


@lean_kernel
def survey(
    surveyor: Surveyor, board: Board, stones: BitsArray, mover: int, hope: float, recalled: int
) -> tuple[int, Bits, Bits]:
    """For a position that has just been filled in: its result, its moves, and a carrier.

    If it is won, the moves are a winning one, or none if the mover is already connected. If it is
    open, the mover loses if all of the moves do, on their carriers together with this one.
    `hope`, the mover's likely chance, only says which side's connections are worth building.
    The first `recalled` of the surveyor's threats are known already. A region that turns out to be
    settled is added to `stones`.
    """
    empty = board.everywhere[0] & ~stones[RED] & ~stones[BLUE]
    nothing, links, captures, opponent = (
        empty ^ empty,
        surveyor.links,
        surveyor.captures,
        opponent_of(mover),
    )
    joined, own_groups = link(links[mover], board, mover, stones[mover], empty)
    if joined:
        return WON, nothing, nothing
    joined, their_groups = link(links[opponent], board, opponent, stones[opponent], empty)
    if joined:
        return LOST, nothing, nothing

    found, region, carrier = surveyor.connections, empty, nothing
    owner, captured, dead = mover, nothing, nothing
    for cell in range(board.cells):
        surveyor.replies[cell] = 0
    for side in (mover, opponent) if hope > 0.5 else (opponent, mover):
        find_captures(captures[side], links[opponent_of(side)], board, empty)
        if side == mover and hope <= LEAST_HOPE:
            continue
        groups, enough = (own_groups, 1) if side == mover else (their_groups, MOST_THREATS)
        count = find_threats(
            found,
            links[side],
            captures[side],
            board,
            empty,
            groups,
            enough,
            surveyor.seeds,
            side,
            False,
        )
        if side == opponent:
            region, carrier = _must_play(surveyor, count, recalled, empty)
            if not region:
                return LOST, nothing, carrier
        elif count:
            key, threat = found.keys[0], found.threats[0]
            return WON, board.bit[lowest(threat) if key == NO_KEY else key], threat
        else:
            for cell in range(board.cells):
                surveyor.replies[cell] = expected_replies(found, board, cell, empty)
        if not captured:
            owner, (captured, dead) = side, find_settled(found, links[side], board, empty, groups)

    settled = captured | dead if region & ~captured & ~dead else nothing
    stones[owner] |= captured & settled
    stones[opponent_of(owner)] |= dead & settled
    moves, carrier = _prune(surveyor, board, mover, empty, settled, region, carrier)
    return OPEN if moves else LOST, moves, carrier


@lean_kernel
def threats_of(
    surveyor: Surveyor,
    board: Board,
    stones: BitsArray,
    side: int,
    may_capture: bool,
    is_thorough: bool,
) -> tuple[int, Bits, Bits]:
    """One side's H-search alone: its threats' count, their must-play region, and its carrier."""
    empty = board.everywhere[0] & ~stones[RED] & ~stones[BLUE]
    links, captures, opponent = surveyor.links, surveyor.captures[side], opponent_of(side)
    link(links[opponent], board, opponent, stones[opponent], empty)
    _, groups = link(links[side], board, side, stones[side], empty)
    find_captures(captures, links[opponent], board, empty if may_capture else empty ^ empty)
    found, seeds = surveyor.connections, surveyor.seeds
    count = find_threats(
        found, links[side], captures, board, empty, groups, MOST_THREATS, seeds, side, is_thorough
    )
    region, carrier = _must_play(surveyor, count, 0, empty)
    return count, region, carrier


@lean_kernel
def narrow(threats: BitsArray, count: int, region: Bits, carrier: Bits) -> tuple[Bits, Bits]:
    """Cut `region` down to what is in all the threats, using few: small carriers prune more."""
    while True:
        best, least = -1, 1 << 30
        for index in range(count):
            cost = 2 * size(region & threats[index]) + size(threats[index] & ~carrier)
            if region & ~threats[index] and cost < least:
                best, least = index, cost
        if best < 0:
            return region, carrier
        region &= threats[best]
        carrier |= threats[best]


@lean_kernel
def _must_play(surveyor: Surveyor, count: int, recalled: int, empty: Bits) -> tuple[Bits, Bits]:
    """The cells outside which the mover loses, and the carrier of the threats that say so."""
    found, nothing = surveyor.connections, empty ^ empty
    if count and found.keys[count - 1] == NO_KEY:
        return nothing, found.threats[count - 1]
    for index in range(count):
        surveyor.threats[recalled + index] = found.threats[index]
    return narrow(surveyor.threats, recalled + count, empty, nothing)


@lean_kernel
def _prune(
    surveyor: Surveyor,
    board: Board,
    mover: int,
    empty: Bits,
    settled: Bits,
    region: Bits,
    carrier: Bits,
) -> tuple[Bits, Bits]:
    """Drop the moves of `region` that others do as well as. The carrier grows by the reasons."""
    bit, moves, waiting = board.bit, region & ~settled, region & ~settled
    while waiting:
        cell = lowest(waiting)
        waiting = without_lowest(waiting)
        killers = surveyor.killers[mover, cell] & ~settled
        if killers:
            moves &= ~bit[cell]
            carrier |= bit[cell] | bit[lowest(killers & carrier if killers & carrier else killers)]

    # A move gives way to one that is still in, or to one that is known to lose.
    waiting = moves
    while waiting:
        cell = lowest(waiting)
        waiting = without_lowest(waiting)
        rivals = (moves | empty & ~region) & ~settled & ~bit[cell]
        while rivals:
            rival = lowest(rivals)
            rivals = without_lowest(rivals)
            if surveyor.captures[mover, rival] & bit[cell]:
                moves &= ~bit[cell]
                break
            if blocks_as_well(rival, cell, surveyor.links[opponent_of(mover)], board, empty):
                moves &= ~bit[cell]
                carrier |= bit[rival]
                break
    return moves, carrier
