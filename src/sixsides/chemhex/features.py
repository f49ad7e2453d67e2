"""What the `best` player sees in a board: a count of each local pattern."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from sixsides.chemhex.atoms import Element
from sixsides.chemhex.board import MOLECULE_POINTS_PER_BOND
from sixsides.chemhex.deal import DEALT_ELEMENTS, WEIGHT_GAIN
from sixsides.chemhex.game import LARGE_POINTS, MIDSIZED_POINTS, Game, Move, favoured_by
from sixsides.chemhex.grid import CELLS, COORDINATES, NEIGHBOURS, RADIUS, SIDES
from sixsides.runtime.kernels import kernel

Counts = NDArray[np.float32]
"""[boards, FEATURES]"""

_CELL_COUNT = _OUTSIDE = len(CELLS)
_AROUND = np.array([[around.get(side, _OUTSIDE) for side in SIDES] for around in NEIGHBOURS])
_RINGS = np.array([max(abs(q), abs(r), abs(q + r)) for q, r in COORDINATES])
_FAVOURED = np.array([DEALT_ELEMENTS.index(favoured_by(p)) for p in range(LARGE_POINTS + 1)])

# What an empty cell has at one side: an empty cell, one that a bond points into, a bond, a wall.
_FREE, _CONTESTED, _BOND, _WALL = range(4)


def _pattern_numbers() -> NDArray[np.int64]:
    """A number for each way that the six sides can be, shared by its turns and reflections."""
    least = [
        min(way[turn:] + way[:turn] for way in (sides, sides[::-1]) for turn in SIDES)
        for sides in product(range(4), repeat=6)
    ]
    numbers = {pattern: number for number, pattern in enumerate(sorted(set(least)))}
    return np.array([numbers[pattern] for pattern in least])


_PATTERNS = _pattern_numbers()
# Chemical X has one blank side, and nearly every game ends when it finds no room.
_FITS_X = np.array(
    [s.count(_WALL) <= 1 and s.count(_BOND) < 6 for s in product(range(4), repeat=6)]
)
_MOST_OPEN, _SIZE_STEPS, _MOST_ROOM = 8, 6, 12

# The columns: the patterns; cells by ring and state; molecules by size and open bonds; the
# number of cells where Chemical X fits; the odds; the element that this move favoured.
_BY_RING = int(_PATTERNS.max()) + 1
_BY_MOLECULE = _BY_RING + 3 * (RADIUS + 1)
_BY_ROOM = _BY_MOLECULE + _MOST_OPEN * _SIZE_STEPS
_ODDS = _BY_ROOM + _MOST_ROOM + 1
JUST_FAVOURED = _ODDS + len(DEALT_ELEMENTS)
CROWDING = JUST_FAVOURED + len(DEALT_ELEMENTS)
"""1 when Chemical X fits nowhere, and falling with each cell where it does."""
FILLED = CROWDING + 1
FEATURES = FILLED + 1


def features_after(game: Game, moves: list[Move]) -> Counts:
    """What each of the legal `moves` would leave. The seed plays no part."""
    board = np.zeros(_CELL_COUNT + 1, np.int64)
    board[list(game.board.atoms)] = list(game.board.atoms.values())
    turned = np.array([game.held.turned(turns).bonds for turns in SIDES])
    cells, turns = (np.array(column) for column in zip(*moves, strict=True))
    counts = np.zeros((len(moves), FEATURES), np.float32)
    is_mystery = game.held.element is Element.MYSTERY
    _count_all(counts, board, cells, turned[turns], is_mystery, np.array(game.weights))
    return counts


def rule_of_thumb() -> NDArray[np.float64]:
    """Weights to start from: few atoms, few open bonds into few cells, and room for Chemical X."""
    weights = np.zeros(FEATURES)
    weights[_BY_RING:_BY_MOLECULE] = np.tile([0, -3.2, -0.6], RADIUS + 1)
    weights[_BY_MOLECULE:_BY_ROOM] = np.tile(-0.6 * np.arange(1, _MOST_OPEN + 1), _SIZE_STEPS)
    weights[CROWDING] = -20
    return weights


def similarity() -> NDArray[np.float64]:
    """A prior covariance for the features' weights, so that rare patterns learn from their kin."""
    families: dict[object, NDArray[np.float64]] = {}
    for pattern, sides in zip(_PATTERNS, product(range(4), repeat=6), strict=True):
        uncontested = [_FREE if side == _CONTESTED else side for side in sides]
        for family in (
            ("same bonds and walls", _PATTERNS[np.ravel_multi_index(uncontested, (4,) * 6)]),
            ("as many bonds and walls", sides.count(_BOND), sides.count(_WALL)),
            ("as contested", min(sides.count(_BOND), 2), sides.count(_CONTESTED)),
        ):
            families.setdefault(family, np.zeros(FEATURES))[pattern] = 1
    members = np.array(list(families.values()))
    # The last few features vary only by fractions, and so need far larger weights.
    own = np.repeat([0.5, 5, 1000], np.diff([0, _BY_RING, _ODDS, FEATURES]))
    return np.asarray(2 * members.T @ members + np.diag(own))


@kernel
def _count_all(
    counts: Counts,
    before: NDArray[np.int64],
    cells: NDArray[np.int64],
    bonds: NDArray[np.int64],
    is_mystery: bool,
    weights: NDArray[np.int64],
) -> None:
    board, wanted = np.empty_like(before), np.zeros(len(before), np.bool_)
    molecule, seen = np.empty_like(before), np.empty(len(before), np.bool_)
    for move, cell in enumerate(cells):
        for other in range(len(board)):
            board[other] = before[other]
        board[cell] = bonds[move]
        for side in range(6):
            if is_mystery and _points_back(board, cell, side):
                board[cell] |= 1 << side
        if board[cell] == 0:
            for side in range(6):
                board[_AROUND[cell, side]] = 0

        favoured = _count_molecules(counts[move], board, molecule, seen, wanted)
        _count_cells(counts[move], board, wanted)
        if favoured >= 0:
            counts[move, JUST_FAVOURED + favoured] = 1
        total = weights.sum() + WEIGHT_GAIN * (favoured >= 0)
        for element, weight in enumerate(weights):
            counts[move, _ODDS + element] = (weight + WEIGHT_GAIN * (element == favoured)) / total


@kernel
def _count_molecules(
    counts: Counts,
    board: NDArray[np.int64],
    molecule: NDArray[np.int64],
    seen: NDArray[np.bool_],
    wanted: NDArray[np.bool_],
) -> int:
    """Also marks the cells that bonds point into, and removes a complete molecule.

    Returns the element that it favours, or -1.
    """
    favoured = -1
    for cell in range(_CELL_COUNT):
        seen[cell] = wanted[cell] = False
    for start in range(_CELL_COUNT):
        if board[start] == 0 or seen[start]:
            continue
        molecule[0], seen[start] = start, True
        size, done, points, open_bonds = 1, 0, 0, 0
        while done < size:
            cell = molecule[done]
            done += 1
            for side in range(6):
                if board[cell] >> side & 1:
                    points += MOLECULE_POINTS_PER_BOND
                    partner = _AROUND[cell, side]
                    if board[partner] == 0:
                        open_bonds += 1
                        wanted[partner] = True
                    elif not seen[partner]:
                        molecule[size], seen[partner] = partner, True
                        size += 1
        if open_bonds:
            least = points + MOLECULE_POINTS_PER_BOND * open_bonds  # If hydrogen closed it.
            step = 0 if least < 16 else min(1 + least // MIDSIZED_POINTS, _SIZE_STEPS - 1)
            counts[_BY_MOLECULE + step * _MOST_OPEN + min(open_bonds, _MOST_OPEN) - 1] += 1
        else:
            favoured = _FAVOURED[min(points, LARGE_POINTS)]
            for member in range(size):
                board[molecule[member]] = 0
    return favoured


@kernel
def _count_cells(counts: Counts, board: NDArray[np.int64], wanted: NDArray[np.bool_]) -> None:
    room = 0
    for cell in range(_CELL_COUNT):
        counts[_BY_RING + 3 * _RINGS[cell] + (2 if board[cell] else int(wanted[cell]))] += 1
        if board[cell]:
            counts[FILLED] += 1 / _CELL_COUNT
            continue
        sides = 0
        for side in range(6):
            neighbour = _AROUND[cell, side]
            if neighbour == _OUTSIDE or board[neighbour]:
                sides = 4 * sides + (_BOND if _points_back(board, cell, side) else _WALL)
            else:
                sides = 4 * sides + (_CONTESTED if wanted[neighbour] else _FREE)
        counts[_PATTERNS[sides]] += 1
        room += _FITS_X[sides]
    counts[_BY_ROOM + min(room, _MOST_ROOM)] = 1
    counts[CROWDING] = 1 / (1 + room)


@kernel
def _points_back(board: NDArray[np.int64], cell: int, side: int) -> bool:
    return bool(board[_AROUND[cell, side]] >> (side + 3) % 6 & 1)
