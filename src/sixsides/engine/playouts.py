"""Random finishes of a game, 512 boards at a time.

Each cell holds one bit for each board: whether the mover owns it there. One flood fill, made of
bitwise operations, then finds the winner of all 512.
"""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.grid import (
    EMPTY,
    GRID_LENGTH,
    OWN,
    STRIDE,
    fill_grid,
    point_at,
    stones_of,
)
from sixsides.engine.lanes import LANES, WORDS, count_set, load, store
from sixsides.hex import Cell, Colour, Position
from sixsides.kernels import kernel

Boards = NDArray[np.uint64]
"""[rows, WORDS]: a bit for each of the LANES boards."""

_NONE, _ALL = np.uint64(0), ~np.uint64(0)  # Beside a plain 0, Numba would make these floats.


def win_rates(
    position: Position, cells: list[Cell], finishes: int, rng: np.random.Generator
) -> list[float]:
    """For each of the empty `cells`: if the mover plays there, the share of finishes they win.

    A finish fills the other empty cells at random, with the colours alternating.
    """
    seen = cells if position.to_move is Colour.RED else [cell.mirrored() for cell in cells]
    columns, rows = (np.array(axis) for axis in zip(*seen, strict=True))
    seed = rng.integers(2**64, size=1, dtype=np.uint64)
    wins = _count_wins(stones_of(position), int(position.to_move), columns, rows, finishes, seed)
    rates: list[float] = (wins / finishes).tolist()
    return rates


@kernel
def _count_wins(
    stones: NDArray[np.int8],
    mover: int,
    columns: NDArray[np.int64],
    rows: NDArray[np.int64],
    finishes: int,
    random_state: NDArray[np.uint64],
) -> NDArray[np.int64]:
    grid = np.empty(GRID_LENGTH, np.int8)
    width, height = fill_grid(grid, stones, mover)
    owned = np.zeros((GRID_LENGTH, WORDS), np.uint64)
    reached = np.zeros((GRID_LENGTH, WORDS), np.uint64)
    empties, empty_count = np.empty(GRID_LENGTH, np.int64), 0
    for point in range(GRID_LENGTH):
        if grid[point] == EMPTY:
            empties[empty_count] = point
            empty_count += 1
        for word in range(WORDS):
            owned[point, word] = _ALL if grid[point] == OWN else _NONE

    # The opponent moves next, and so gets the odd cell.
    rest = empty_count - 1
    pool = _random_colourings(rest, rest // 2, min(finishes, LANES), random_state)
    wins = np.zeros(len(columns), np.int64)
    for candidate in range(len(columns)):
        chosen = point_at(columns[candidate], rows[candidate])
        for index in range(empty_count):
            if empties[index] == chosen:
                empties[index], empties[rest] = empties[rest], chosen
        for word in range(WORDS):
            owned[chosen, word] = _ALL
        for done in range(0, finishes, LANES):
            # A fresh shuffle makes each board exactly uniform, though the pool stays the same.
            _shuffle(empties, rest, random_state)
            for index in range(rest):
                store(owned, empties[index], load(pool, index))
            wins[candidate] += _count_connected(owned, reached, width, height, finishes - done)
    return wins


@kernel
def _random_colourings(
    cells: int, owned: int, boards: int, random_state: NDArray[np.uint64]
) -> Boards:
    """`boards` independent ways to own exactly `owned` of `cells` cells."""
    pool = np.zeros((cells, WORDS), np.uint64)
    for board in range(boards):
        wanted = owned
        for cell in range(cells):
            taken = _random_below(cells - cell, random_state) < wanted
            pool[cell, board // 64] |= np.uint64(taken) << np.uint64(board % 64)
            wanted -= taken
    return pool


@kernel
def _count_connected(owned: Boards, reached: Boards, width: int, height: int, boards: int) -> int:
    """On how many of the first `boards` boards the owned cells join top to bottom."""
    above = point_at(0, -1)
    for word in range(WORDS):
        bits = min(max(boards - 64 * word, 0), 64)
        reached[above, word] = _ALL >> np.uint64(64 - bits) if bits else _NONE
    in_play = load(reached, above)
    nothing = in_play ^ in_play
    for column in range(width):
        store(reached, above + column, in_play)
        for row in range(height):
            store(reached, point_at(column, row), nothing)

    while True:
        # Downwards, each row from left to right and back again.
        for row in range(height):
            first, carried = point_at(0, row), nothing
            for point in range(first, first + width):
                from_above = load(reached, point - STRIDE) | load(reached, point - STRIDE + 1)
                carried = load(reached, point) | load(owned, point) & (carried | from_above)
                store(reached, point, carried)
            for point in range(first + width - 2, first - 1, -1):
                carried = load(reached, point) | load(owned, point) & carried
                store(reached, point, carried)
        connected = nothing
        for column in range(width):
            connected = connected | load(reached, point_at(column, height - 1))

        # Upwards, for chains that double back. If that adds nothing, the flood is complete.
        grown = nothing
        for row in range(height - 2, 0, -1):
            first, carried = point_at(0, row), nothing
            for point in range(first + width - 1, first - 1, -1):
                from_below = load(reached, point + STRIDE) | load(reached, point + STRIDE - 1)
                before = load(reached, point)
                carried = before | load(owned, point) & (carried | from_below)
                store(reached, point, carried)
                grown = grown | carried ^ before
        if count_set(grown & (in_play ^ connected)) == 0:
            return int(count_set(connected))


@kernel
def _shuffle(items: NDArray[np.int64], count: int, random_state: NDArray[np.uint64]) -> None:
    for index in range(1, count):
        other = _random_below(index + 1, random_state)
        items[index], items[other] = items[other], items[index]


@kernel
def _random_below(bound: int, state: NDArray[np.uint64]) -> int:
    """SplitMix64, which inlines where a NumPy generator is a call. The bias is below 1e-13."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ state[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed >> np.uint64(10)) * np.uint64(bound) >> np.uint64(54)))
