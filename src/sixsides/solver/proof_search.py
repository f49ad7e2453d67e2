"""Proof-number search over the table, one leaf at a time.

A step is `descend` and later `finish`, both under the table's lock. Between them the leaf belongs
to one thread, which surveys it and asks the network about it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import BitsArray, lowest, new_bits, size, without_lowest
from sixsides.engine.colours import BLUE, COLOURS, RED, mover_after, opponent_of
from sixsides.engine.distances import Workspace, new_workspace
from sixsides.engine.features import PLANES, Features, encode, view_index
from sixsides.engine.inference import Floats
from sixsides.engine.set_widths import set_width
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.graph import Board
from sixsides.solver.inferior import fill_in
from sixsides.solver.spinlock import acquire, release
from sixsides.solver.survey import OPEN, Surveyor, survey, threats_of
from sixsides.solver.table import (
    CARRIER,
    MOVES,
    NONE,
    SETTLED,
    Table,
    claim,
    find,
    key_after,
    key_of,
    look_up,
)
from sixsides.solver.templates import sow
from sixsides.solver.verdicts import DOUBT_STEP, apply_lemmas, conclude, refresh

FEW_MOVES = 2
"""With no more moves than this, asking the network costs more than it saves."""
FORLORN, FEW_FORLORN_MOVES = 0.25, 8
"""Likewise below this chance, where every move will have to be refuted anyway."""
THOROUGH_WORK, THOROUGH_GROWTH = 100, 4
"""A position gets a thorough H-search after so many nodes, and again as they multiply."""
THOROUGH_CELLS = 150
"""With more empty cells, one would hold up a search that is short of time."""


class Line(NamedTuple):
    """One thread's way from the root to its leaf."""

    slots: NDArray[np.int64]  # [cells + 2]
    stones: BitsArray  # [COLOURS] at its end.
    played: BitsArray  # [COLOURS]: the same without fill-in, as the network is used to them.
    captured: BitsArray  # [COLOURS] by the last fill-in.
    grid: NDArray[np.int8]  # [height, width]
    features: Features  # [cells, PLANES]
    scores: Floats  # [cells]
    workspace: Workspace


def new_line(width: int, height: int) -> Line:
    cells = width * height
    return Line(
        np.zeros(cells + 2, np.int64),
        new_bits(COLOURS, set_width(cells)),
        new_bits(COLOURS, set_width(cells)),
        new_bits(COLOURS, set_width(cells)),
        np.zeros((height, width), np.int8),
        np.zeros((cells, PLANES), np.uint8),
        np.zeros(cells, np.float32),
        new_workspace(),
    )


@lean_kernel
def search(
    table: Table,
    board: Board,
    surveyor: Surveyor,
    line: Line,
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
        leaf = waiting - 1
        _absorb(table, surveyor, line, line.slots[leaf], mover_after(first, leaf), logits, value)
    length, is_new, nodes = waiting, True, 0
    for step in range(steps + 1):
        acquire(table.lock)
        result, move = (
            _finish(table, board, surveyor, line, length, first, is_new) if length else (OPEN, NONE)
        )
        if result != OPEN or step == steps:
            release(table.lock)
            return result, move, nodes, 0
        length, is_new, is_stubborn = _descend(table, board, surveyor, line, first)
        release(table.lock)
        nodes, mover = nodes + (is_new or is_stubborn), mover_after(first, length - 1)
        if is_stubborn:
            _survey_thoroughly(table, board, surveyor, line.slots[length - 1], mover)
        elif is_new and _survey_leaf(table, board, surveyor, line, length, mover):
            break
    return OPEN, NONE, nodes, length


@lean_kernel
def _descend(
    table: Table, board: Board, surveyor: Surveyor, line: Line, mover: int
) -> tuple[int, bool, bool]:
    """Follow the cheapest proof from the root, marking the line busy.

    Returns its length, whether it ends in a new leaf, and whether it ends where a thorough survey
    is due. Else it ends at a solved position, or at one whose moves other threads have all taken.
    """
    entries, stones = table.entries, line.stones
    for side in (RED, BLUE):
        stones[side] = line.played[side] = table.root[side]
    key, length = key_of(stones, mover), 0
    while True:
        slot, _ = look_up(table, key)
        is_new = False
        if slot == NONE:
            slot, is_new = _enter(table, board, surveyor, line, key, mover)
        entry = entries[slot]
        entry.busy += 1
        line.slots[length] = slot
        length += 1
        if not entry.ready:
            return length, is_new, False
        refresh(table, board, surveyor, slot, mover)
        move = entry.move
        if entry.result != OPEN or move == NONE:
            return length, False, False
        if entry.work >= entry.thorough_at and entry.hope < 0.5:
            entry.thorough_at = entry.work * THOROUGH_GROWTH
            return length, False, True
        stones[RED], stones[BLUE] = table.sets[slot, RED], table.sets[slot, BLUE]
        stones[mover] |= board.bit[move]
        line.played[mover] |= board.bit[move]
        key, mover = key_after(entry.onward_key, mover, move), opponent_of(mover)


@lean_kernel
def _survey_leaf(
    table: Table, board: Board, surveyor: Surveyor, line: Line, length: int, mover: int
) -> bool:
    """Solve the leaf, or find its moves. Returns whether it needs the network."""
    slot, parent, stones = line.slots[length - 1], line.slots[max(length - 2, 0)], line.stones
    entry, sets = table.entries[slot], table.sets[slot]
    entry.chance = entry.hope = _unsure(1 - table.entries[parent].hope if length > 1 else 0.5)
    entry.thorough_at = THOROUGH_WORK
    empty = board.everywhere[0] & ~stones[RED] & ~stones[BLUE]
    sets[MOVES], sets[CARRIER], sets[SETTLED] = empty, empty ^ empty, empty ^ empty
    acquire(table.lock)
    recalled = apply_lemmas(table, board, surveyor, slot, mover)
    if entry.result == OPEN:
        for side in (RED, BLUE):
            sow(table.templates, board, side, stones, surveyor.seeds)
    release(table.lock)
    if entry.result != OPEN:
        return False

    result, moves, sets[CARRIER] = survey(surveyor, board, stones, mover, entry.chance, recalled)
    sets[RED], sets[BLUE], sets[MOVES] = stones[RED], stones[BLUE], moves
    sets[SETTLED] = empty & (stones[RED] | stones[BLUE])
    entry.onward_key = key_of(stones, mover)
    if result != OPEN:
        acquire(table.lock)
        conclude(table, board, slot, mover, result, lowest(moves) if moves else NONE, True)
        release(table.lock)
        return False
    if size(moves) <= (FEW_FORLORN_MOVES if entry.chance < FORLORN else FEW_MOVES):
        inherits = length > 1 and size(moves) > FEW_MOVES  # A cell that suits one suits the other.
        for cell in range(board.cells):
            table.doubts[slot, cell] = table.doubts[parent, cell] // 2 if inherits else 0
        return False

    width, played = line.grid.shape[1], line.played
    for cell in range(board.cells):
        red, blue = bool(played[RED] & board.bit[cell]), bool(played[BLUE] & board.bit[cell])
        line.grid[cell // width, cell % width] = RED * red + BLUE * blue
    encode(line.features, line.grid, mover, line.workspace)
    return True


@lean_kernel
def _survey_thoroughly(
    table: Table, board: Board, surveyor: Surveyor, slot: int, mover: int
) -> None:
    """Look for threats of the likely winner's that the first survey was too hasty to find."""
    sets, side = table.sets[slot], opponent_of(mover)
    if board.cells - size(sets[RED] | sets[BLUE]) > THOROUGH_CELLS:
        return
    acquire(table.lock)
    sow(table.templates, board, side, sets, surveyor.seeds)
    release(table.lock)
    _, region, carrier = threats_of(surveyor, board, sets, side, True, True)
    acquire(table.lock)
    if table.entries[slot].result == OPEN and sets[MOVES] & ~region:
        sets[CARRIER] = sets[CARRIER] | carrier if region else carrier
        sets[MOVES] &= region
    release(table.lock)


@lean_kernel
def _unsure(chance: float) -> float:
    return min(max(chance, 0.002), 0.998)


@lean_kernel
def _absorb(
    table: Table,
    surveyor: Surveyor,
    line: Line,
    slot: int,
    mover: int,
    logits: Floats,
    value: float,
) -> None:
    """Take in the network's opinion of a leaf."""
    height, width = line.grid.shape
    table.entries[slot].chance = table.entries[slot].hope = _unsure((1 + value) / 2)
    for cell in range(height * width):
        # To the network all wins are alike. Those that leave few replies are the quickest to prove.
        burden = math.log(2 + surveyor.replies[cell]) * max(value, 0)
        line.scores[cell] = logits[view_index(cell, width, height, mover)] - burden
    best, moves = -math.inf, table.sets[slot, MOVES]
    while moves:
        best, moves = max(best, line.scores[lowest(moves)]), without_lowest(moves)
    for cell in range(height * width):
        table.doubts[slot, cell] = min(max((best - line.scores[cell]) / DOUBT_STEP, 0), 255)


@lean_kernel
def _finish(
    table: Table,
    board: Board,
    surveyor: Surveyor,
    line: Line,
    length: int,
    mover: int,
    is_new: bool,
) -> tuple[int, int]:
    """Carry the news from the line's end up to the root. Returns the root's result and move."""
    for depth in range(length - 1, -1, -1):
        entry = table.entries[line.slots[depth]]
        entry.busy -= 1
        entry.work += is_new
        entry.ready = entry.ready or is_new
        if entry.ready:
            refresh(table, board, surveyor, line.slots[depth], mover_after(mover, depth))
    root = table.entries[line.slots[0]]
    return root.result if root.ready else OPEN, root.move


@lean_kernel
def _enter(
    table: Table, board: Board, surveyor: Surveyor, line: Line, key: np.uint64, mover: int
) -> tuple[int, bool]:
    """Fill in the line's position. Returns the slot of the result, and whether that is new."""
    stones = line.stones
    fill_in(stones, line.captured, surveyor.killers, surveyor.links[mover], board, mover)
    filled_key = key_of(stones, mover)
    if filled_key != key and find(table, key) == NONE:
        pointer = claim(table, key, filled_key)
        for side in (RED, BLUE):
            table.sets[pointer, side] = line.captured[side]
    slot = find(table, filled_key)
    if slot != NONE:
        return slot, False
    slot = claim(table, filled_key, filled_key)
    table.sets[slot, RED], table.sets[slot, BLUE] = stones[RED], stones[BLUE]
    return slot, True
