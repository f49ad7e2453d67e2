"""Random finishes of a game, 512 boards at a time.

Each cell holds one bit for each board: whether the mover owns it there. One flood fill, made of
bitwise operations, then finds the winner of all 512.
"""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import VECTOR_WIDTH, Bits, BitsArray, bits_from, new_bits, size, words_of
from sixsides.engine.grid import (
    EMPTY,
    GRID_LENGTH,
    OWN,
    STRIDE,
    fill_grid,
    point_at,
    stones_of,
    view_point,
)
from sixsides.hex import Cell, Position
from sixsides.runtime.kernels import kernel, lean_kernel

BOARDS = VECTOR_WIDTH

_FIRST = bits_from([(1 << count) - 1 for count in range(BOARDS + 1)], BOARDS)
"""The first so many boards."""


def warm_up() -> None:
    board = Position.empty(3)
    win_rates(board, board.empty_cells(), 1, np.random.default_rng(0))


def win_rates(
    position: Position, cells: list[Cell], finishes: int, rng: np.random.Generator
) -> list[float]:
    """For each of the empty `cells`: if the mover plays there, the share of finishes they win.

    A finish fills the other empty cells at random, with the colours alternating.
    """
    grid, mover = np.empty(GRID_LENGTH, np.int8), int(position.to_move)
    shape = fill_grid(grid, stones_of(position), mover)
    points = _points_of(np.array([position.index(cell) for cell in cells]), position.width, mover)
    random_state = rng.integers(2**64, size=1, dtype=np.uint64)
    empties = np.flatnonzero(grid == EMPTY)
    owned, reached, pool = new_bits((3, GRID_LENGTH), BOARDS)
    owned[grid == OWN] = _FIRST[BOARDS]
    _colour_at_random(words_of(pool), len(empties) - 1, min(finishes, BOARDS), random_state)
    wins = _count_wins(
        points, empties, finishes, pool, owned, reached, _FIRST, *shape, random_state
    )
    rates: list[float] = (wins / finishes).tolist()
    return rates


@kernel
def _points_of(cells: NDArray[np.int64], width: int, own: int) -> NDArray[np.int64]:
    points = np.empty_like(cells)
    for place in range(len(cells)):
        points[place] = view_point(cells[place], width, own)
    return points


@lean_kernel
def _colour_at_random(
    pool: NDArray[np.uint64], cells: int, boards: int, random_state: NDArray[np.uint64]
) -> None:
    """Make `boards` independent choices of the mover's half of `cells` cells."""
    for board in range(boards):
        wanted = cells // 2  # The opponent moves next, and so gets the odd cell.
        for cell in range(cells):
            taken = _random_below(cells - cell, random_state) < wanted
            pool[cell, board // 64] |= np.uint64(taken) << np.uint64(board % 64)
            wanted -= taken


@kernel
def _count_wins(
    points: NDArray[np.int64],
    empties: NDArray[np.int64],
    finishes: int,
    pool: BitsArray,
    owned: BitsArray,
    reached: BitsArray,
    first: BitsArray,
    width: int,
    height: int,
    random_state: NDArray[np.uint64],
) -> NDArray[np.int64]:
    wins, rest = np.zeros(len(points), np.int64), len(empties) - 1
    for candidate, chosen in enumerate(points):
        for index in range(rest):
            if empties[index] == chosen:
                empties[index], empties[rest] = empties[rest], chosen
        owned[chosen] = first[BOARDS]
        for done in range(0, finishes, BOARDS):
            # A fresh shuffle makes each board exactly uniform, though the pool stays the same.
            _shuffle(empties, rest, random_state)
            for index in range(rest):
                owned[empties[index]] = pool[index]
            in_play = first[min(finishes - done, BOARDS)]
            wins[candidate] += size(_connected(owned, reached, width, height, in_play))
    return wins


@lean_kernel
def _connected(
    owned: BitsArray, reached: BitsArray, width: int, height: int, in_play: Bits
) -> Bits:
    """Those of the boards in play on which the owned cells join top to bottom."""
    nothing = in_play ^ in_play
    for column in range(width):
        reached[point_at(column, -1)] = in_play
        for row in range(height):
            reached[point_at(column, row)] = nothing

    while True:
        # Downwards, each row from left to right and back again.
        for row in range(height):
            first, carried = point_at(0, row), nothing
            own, here, above = owned[first:], reached[first:], reached[first - STRIDE :]
            for column in range(width):
                from_above = above[column] | above[column + 1]
                here[column] = carried = here[column] | own[column] & (carried | from_above)
            for column in range(width - 2, -1, -1):
                here[column] = carried = here[column] | own[column] & carried
        connected = nothing
        for column in range(width):
            connected |= reached[point_at(column, height - 1)]

        # Upwards, for chains that double back. If that adds nothing, the flood is complete.
        grown = nothing
        for row in range(height - 2, 0, -1):
            first, carried = point_at(0, row), nothing
            own, here, below = owned[first:], reached[first:], reached[first + STRIDE - 1 :]
            for column in range(width - 1, -1, -1):
                before, from_below = here[column], below[column] | below[column + 1]
                here[column] = carried = before | own[column] & (carried | from_below)
                grown |= carried ^ before
        if not grown & ~connected:
            return connected


@lean_kernel
def _shuffle(items: NDArray[np.int64], count: int, random_state: NDArray[np.uint64]) -> None:
    for index in range(1, count):
        other = _random_below(index + 1, random_state)
        items[index], items[other] = items[other], items[index]


@lean_kernel
def _random_below(bound: int, state: NDArray[np.uint64]) -> int:
    """SplitMix64, which inlines where a NumPy generator is a call. The bias is below 1e-13."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ state[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed >> np.uint64(10)) * np.uint64(bound) >> np.uint64(54)))
