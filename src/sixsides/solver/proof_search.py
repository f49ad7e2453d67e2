"""Proof-number search over the table, one leaf at a time.

A step is `descend` and later `finish`, both under the table's lock. Between them the leaf belongs
to one thread, which surveys it and asks the network about it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import Bits, BitsArray, lowest, new_bits, size, without_lowest
from sixsides.engine.distances import Workspace, new_workspace
from sixsides.engine.features import PLANES, Features, encode, view_index
from sixsides.engine.search import Floats
from sixsides.kernels import lean_kernel
from sixsides.solver.graph import BLUE, RED, Board, set_width
from sixsides.solver.inferior import fill_in
from sixsides.solver.spinlock import acquire, release
from sixsides.solver.survey import LOST, OPEN, WON, Surveyor, survey
from sixsides.solver.table import (
    CARRIER,
    MOVES,
    NONE,
    STONE_KEYS,
    TURN_KEYS,
    Table,
    claim,
    find,
    key_of,
)

DOUBT_STEP = 0.1
"""The logits that one unit of the table's `doubts` stands for."""
SURPRISE_POWER = 0.7
"""An untried move's proof number is the odds against that result, to this power."""
DOUBT_ON_CHANCE = 0.5
DOUBT_ON_COST = 0.2
"""How far a move's doubt lowers its chance at first, and raises its proof number for good."""
PERSISTENCE = 1.3
"""A move is left only for one that looks this many times cheaper. Finished proofs prune others."""
FEW_MOVES = 2
"""With no more moves than this, asking the network costs more than it saves."""

_COST_FACTORS = np.exp(DOUBT_ON_COST * DOUBT_STEP * np.arange(256))
_ODDS_FACTORS = np.exp(-DOUBT_ON_CHANCE * DOUBT_STEP * np.arange(256))


class Line(NamedTuple):
    """One thread's way from the root to its leaf."""

    slots: NDArray[np.int64]  # [cells + 2]
    stones: BitsArray  # [sides] at its end.
    captured: BitsArray  # [sides] by the last fill-in.
    grid: NDArray[np.int8]  # [height, width]
    features: Features  # [cells, PLANES]
    workspace: Workspace


def new_line(width: int, height: int) -> Line:
    cells = width * height
    return Line(
        np.zeros(cells + 2, np.int64),
        new_bits(2, set_width(cells)),
        new_bits(2, set_width(cells)),
        np.zeros((height, width), np.int8),
        np.zeros((cells, PLANES), np.uint8),
        new_workspace(),
    )


@lean_kernel
def search(
    table: Table,
    board: Board,
    surveyor: Surveyor,
    line: Line,
    root: BitsArray,
    first: int,
    steps: int,
    waiting: int,
    logits: Floats,
    value: float,
) -> tuple[int, int, int, int]:
    """Search until the root is solved, a leaf needs the network, or `steps` are done.

    Returns the root's result and move, the new nodes, and the length of a line that waits for the
    network, or 0. Pass that back as `waiting`, with the network's answer about `line.features`.
    """
    if waiting:
        _absorb(table, board, line, line.slots[waiting - 1], first ^ waiting - 1 & 1, logits, value)
    length, is_new, nodes = waiting, True, 0
    for step in range(steps + 1):
        acquire(table.lock)
        result, move = (
            _finish(table, board, line, length, first, is_new) if length else (OPEN, NONE)
        )
        if result != OPEN or step == steps:
            release(table.lock)
            return result, move, nodes, 0
        length, is_new = _descend(table, board, surveyor, line, root, first)
        release(table.lock)
        nodes += is_new
        if is_new and _survey_leaf(table, board, surveyor, line, length, first ^ length - 1 & 1):
            break
    return OPEN, NONE, nodes, length


@lean_kernel
def _descend(
    table: Table, board: Board, surveyor: Surveyor, line: Line, root: BitsArray, mover: int
) -> tuple[int, bool]:
    """Follow the cheapest proof from the root, marking the line busy.

    Returns its length, and whether it ends in a new leaf. If not, it ends at a solved position or
    at one whose moves other threads have all taken.
    """
    entries, stones = table.entries, line.stones
    stones[RED], stones[BLUE] = root[RED], root[BLUE]
    key, length = key_of(stones, mover), 0
    while True:
        slot, _ = _look_up(table, key)
        is_new = False
        if slot == NONE:
            slot, is_new = _enter(table, board, surveyor, line, key, mover)
        entries[slot].busy += 1
        line.slots[length] = slot
        length += 1
        if not entries[slot].ready:
            return length, is_new
        _refresh(table, board, slot, mover)
        move = entries[slot].move
        if entries[slot].result != OPEN or move == NONE:
            return length, False
        stones[RED], stones[BLUE] = table.sets[slot, RED], table.sets[slot, BLUE]
        stones[mover] |= board.bit[move]
        key, mover = _key_after(entries[slot].key, mover, move), 1 - mover


@lean_kernel
def _survey_leaf(
    table: Table, board: Board, surveyor: Surveyor, line: Line, length: int, mover: int
) -> bool:
    """Solve the leaf, or find its moves. Returns whether it needs the network."""
    slot, stones = line.slots[length - 1], line.stones
    entry, sets = table.entries[slot], table.sets[slot]
    entry.chance = 0.5
    if length > 1:
        parent = table.entries[line.slots[length - 2]]
        entry.chance = 1 - parent.chance
    entry.result, sets[MOVES], sets[CARRIER] = survey(surveyor, board, stones, mover, entry.chance)
    if entry.result == WON and sets[MOVES]:
        entry.move = lowest(sets[MOVES])
    if entry.result != OPEN:
        return False
    if size(sets[MOVES]) <= FEW_MOVES:
        for cell in range(board.cells):
            table.doubts[slot, cell] = 0
        return False

    width = line.grid.shape[1]
    for cell in range(board.cells):
        red, blue = bool(stones[RED] & board.bit[cell]), bool(stones[BLUE] & board.bit[cell])
        line.grid[cell // width, cell % width] = red + 2 * blue
    encode(line.features, line.grid, mover + 1, line.workspace)
    return True


@lean_kernel
def _absorb(
    table: Table, board: Board, line: Line, slot: int, mover: int, logits: Floats, value: float
) -> None:
    """Take in the network's opinion of a leaf."""
    height, width = line.grid.shape
    table.entries[slot].chance = min(max((1 + value) / 2, 0.002), 0.998)
    best = -math.inf
    for cell in range(board.cells):
        if table.sets[slot, MOVES] & board.bit[cell]:
            best = max(best, logits[view_index(cell, width, height, mover + 1)])
    for cell in range(board.cells):
        doubt = (best - logits[view_index(cell, width, height, mover + 1)]) / DOUBT_STEP
        table.doubts[slot, cell] = min(max(doubt, 0), 255)


@lean_kernel
def _finish(
    table: Table, board: Board, line: Line, length: int, mover: int, is_new: bool
) -> tuple[int, int]:
    """Carry the news from the line's end up to the root. Returns the root's result and move."""
    for depth in range(length - 1, -1, -1):
        entry = table.entries[line.slots[depth]]
        entry.busy -= 1
        entry.work += is_new
        entry.ready = entry.ready or is_new
        if entry.ready:
            _refresh(table, board, line.slots[depth], mover ^ depth & 1)
    root = table.entries[line.slots[0]]
    return root.result if root.ready else OPEN, root.move


@lean_kernel
def carrier_of(table: Table, root: BitsArray, mover: int, into: BitsArray) -> bool:
    """Put a solved position's carrier in `into[0]`, if the table still has it."""
    slot, pointer = _look_up(table, key_of(root, mover))
    if slot == NONE or table.entries[slot].result == OPEN:
        return False
    into[0] = _carrier(table, slot, pointer, mover)
    return True


@lean_kernel
def _enter(
    table: Table, board: Board, surveyor: Surveyor, line: Line, key: np.uint64, mover: int
) -> tuple[int, bool]:
    """Fill in the line's position. Returns the slot of the result, and whether that is new."""
    stones = line.stones
    empty = board.everywhere[0] & ~stones[RED] & ~stones[BLUE]
    fill_in(stones, line.captured, surveyor.killers, surveyor.links[mover], board, empty, mover)
    filled_key = key_of(stones, mover)
    if filled_key != key and find(table, key) == NONE:
        pointer = claim(table, key, filled_key)
        table.sets[pointer, RED], table.sets[pointer, BLUE] = (
            line.captured[RED],
            line.captured[BLUE],
        )
    slot = find(table, filled_key)
    if slot != NONE:
        return slot, False
    slot = claim(table, filled_key, filled_key)
    table.sets[slot, RED], table.sets[slot, BLUE] = stones[RED], stones[BLUE]
    return slot, True


@lean_kernel
def _refresh(table: Table, board: Board, slot: int, mover: int) -> None:
    """Work out an entry from its children: its result, or its numbers and the move to try next."""
    entries, sets = table.entries, table.sets
    entry = entries[slot]
    if entry.result != OPEN:
        return
    odds = entry.chance / (1 - entry.chance)
    to_win, to_lose, best, best_cost = math.inf, 0.0, NONE, math.inf
    waiting = sets[slot, MOVES]
    while waiting:
        move = lowest(waiting)
        waiting = without_lowest(waiting)
        child, pointer = _look_up(table, _key_after(entry.key, mover, move))
        doubt = table.doubts[slot, move]
        if child == NONE or not entries[child].ready:
            its_odds = odds * _ODDS_FACTORS[doubt]
            cost, refutation = (
                (1 + 1 / its_odds) ** SURPRISE_POWER,
                (1 + its_odds) ** SURPRISE_POWER,
            )
        elif entries[child].result == OPEN:
            cost, refutation = entries[child].to_lose, entries[child].to_win
        elif entries[child].result == LOST:
            entry.result, entry.move = WON, move
            sets[slot, CARRIER] = _carrier(table, child, pointer, 1 - mover) | board.bit[move]
            return
        else:  # Refuted, and with it all moves outside the carrier. Count the rest afresh.
            carrier = _carrier(table, child, pointer, 1 - mover)
            sets[slot, CARRIER] |= carrier
            waiting = sets[slot, MOVES] = sets[slot, MOVES] & carrier
            to_win, to_lose, best, best_cost = math.inf, 0.0, NONE, math.inf
            continue

        cost *= _COST_FACTORS[doubt]
        to_win, to_lose = min(to_win, cost), to_lose + refutation
        if move == entry.move:
            cost /= PERSISTENCE
        if child != NONE and entries[child].busy:  # Spread the threads out.
            cost = cost * (1 + entries[child].busy) if entries[child].ready else math.inf
        if cost < best_cost:
            best, best_cost = move, cost
    entry.to_win, entry.to_lose, entry.move = min(to_win, 1e30), min(to_lose, 1e30), best
    if not sets[slot, MOVES]:
        entry.result = LOST


@lean_kernel
def _look_up(table: Table, key: np.uint64) -> tuple[int, int]:
    """The slot of a position after fill-in, and that of the pointer to it. Either may be NONE."""
    slot = find(table, key)
    if slot == NONE or table.entries[slot].filled_key == key:
        return slot, NONE
    return find(table, table.entries[slot].filled_key), slot


@lean_kernel
def _carrier(table: Table, slot: int, pointer: int, mover: int) -> Bits:
    """Before fill-in, a proof also needs the cells that its winner captured."""
    carrier: Bits = table.sets[slot, CARRIER]
    if pointer != NONE:
        carrier |= table.sets[pointer, mover if table.entries[slot].result == WON else 1 - mover]
    return carrier


@lean_kernel
def _key_after(key: np.uint64, mover: int, move: int) -> np.uint64:
    return np.uint64(key ^ STONE_KEYS[mover, move] ^ TURN_KEYS[RED] ^ TURN_KEYS[BLUE])
