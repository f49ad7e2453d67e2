"""Positions that one fight along an edge decides: a ladder and its escapes, or a template.

Games seldom hang on so long a line of play, so self-play alone teaches these slowly.
"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sixsides.engine.colours import BLUE, RED
from sixsides.hex import EMPTY, Colour, Position

SMALLEST_SIDE = 9
LADDER_ROWS, TEMPLATE_ROWS = (2, 3, 4), (4, 5)
"""Where the attacker's chain ends. The rim is the first row."""
SHARE_OF_LADDERS = 0.75
HIGHEST_ROOF = 8
STRAYS = 2.5
"""The mean number of stones near the edge: escapes, and things in the way."""

Stones = NDArray[np.int8]


def random_edge_fight(width: int, height: int, rng: Generator) -> Position:
    """On any of the four edges."""
    is_ladder = rng.random() < SHARE_OF_LADDERS
    make, rows = (ladder, LADDER_ROWS) if is_ladder else (template, TEMPLATE_ROWS)
    row, is_reds = int(rng.choice(rows)), rng.random() < 0.5
    fight = make(width, height, row, rng) if is_reds else make(height, width, row, rng).mirrored()
    return random_edge_fight(width, height, rng) if fight.winner else fight


def ladder(width: int, height: int, row: int, rng: Generator) -> Position:
    """Red has begun to push along `row`, the longer way, and Blue is to move."""
    start, way = int(rng.integers(1, width // 3)), int(rng.choice((-1, 1)))
    start = start if way == 1 else width - 1 - start
    head = start + way * int(rng.integers(1, 3))
    ahead = slice(head + 2, None) if way == 1 else slice(head - 1)
    grid = np.zeros((height, width), np.int8)
    _scatter(grid[-row - 2 :, ahead], int(rng.poisson(STRAYS)), 0.7, rng)
    roof_row = _pierce_roof(grid, start, row, rng)
    grid[roof_row:, start - way] = BLUE
    pushed = slice(min(start, head), max(start, head) + 1)
    grid[-row, pushed], grid[1 - row, pushed] = RED, BLUE
    # Of the two cells under the head, Blue has still to take the one further on.
    grid[1 - row, head if way == 1 else head - 1] = EMPTY
    return _either_way_up(grid, rng)


def template(width: int, height: int, row: int, rng: Generator) -> Position:
    """Red must link a stone on `row` to the edge, past a few stones nearby. Blue is to move."""
    tip = int(rng.integers(2, width - 2))
    grid = np.zeros((height, width), np.int8)
    _scatter(grid[-row:, max(tip - row - 1, 0) : tip + row], int(rng.poisson(STRAYS)), 0.2, rng)
    _pierce_roof(grid, tip, row, rng)
    return _either_way_up(grid, rng)


def _pierce_roof(grid: Stones, column: int, row: int, rng: Generator) -> int:
    """Bring a red chain from the top to `row`, through a blue roof that bars any other way down.

    Returns where in `grid` they cross.
    """
    height, width = grid.shape
    tip_row, roof_row = height - row, height - int(rng.integers(row + 1, HIGHEST_ROOF + 1))
    above = grid[: height - HIGHEST_ROOF]
    _scatter(above, int(rng.integers(above.size // 3 + 1)), 0.5, rng)
    for way, columns in ((-1, range(column - 1, -1, -1)), (1, range(column + 1, width))):
        roof = _roof(roof_row, range(height - HIGHEST_ROOF, tip_row), way, rng)
        for across, rows in zip(columns, roof, strict=False):
            grid[rows, across] = BLUE
        grid[roof_row:tip_row, column + way] = BLUE
    grid[: tip_row + 1, column], grid[tip_row + 1 :, column] = RED, EMPTY
    return int(roof_row)


def _roof(row: int, allowed: range, way: int, rng: Generator) -> Iterator[slice]:
    """The rows of an uneven, unbroken wall in each column, going left (-1) or right (1)."""
    while True:
        step = int(rng.choice((-1, 0, 0, 0, 0, 1)))
        onward = row + step if row + step in allowed else row
        # A cell touches the one above it to the right, and the one below it to the left.
        yield slice(min(row, onward), max(row, onward) + 1) if step == way else slice(row, row + 1)
        row = onward


def _scatter(part: Stones, count: int, red_share: float, rng: Generator) -> None:
    places = rng.choice(part.size, min(count, part.size), replace=False)
    part.flat[places] = np.where(rng.random(len(places)) < red_share, RED, BLUE)


def _either_way_up(grid: Stones, rng: Generator) -> Position:
    height, width = grid.shape
    upright = Position(width, height, grid.tobytes(), Colour.BLUE)
    return upright.half_turned() if rng.integers(2) else upright
