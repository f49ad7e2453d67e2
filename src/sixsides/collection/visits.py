"""Which games reached a position, and what was played there.

The order of the moves makes no difference, nor does a half turn of the board, nor the mirroring
that a swap brings. So a position can appear in four views, each of which has a bit in the tables.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from sixsides.collection.index import SWAP_CODES, Array, Index, shape_code
from sixsides.collection.paths import END, SET_UP, STEPS
from sixsides.hex import EMPTY, MAX_SIZE, Colour, Position
from sixsides.records import Line, Record, Special
from sixsides.records.nodes import SWAPS

ENDED, SWAPPED = END, END + 1
"""What a visit has in place of a cell."""

_VIEWS = [*product((False, True), repeat=2)]
_MIRRORING = SWAP_CODES[Special.SWAP_PIECES]


class Place(NamedTuple):
    """A position to look for."""

    position: Position
    may_swap: bool = False

    @classmethod
    def at(cls, record: Record, line: Line) -> "Place":
        """Few records state the swap rule, so the swap is listed after any first move."""
        position = record.position(line)
        is_second = sum(position.stones) == Colour.RED and position.to_move is Colour.BLUE
        return cls(position, is_second and not any(node.move in SWAPS for node in line))

    @property
    def stones(self) -> int:
        return len(self.position.stones) - self.position.stones.count(EMPTY)

    @property
    def is_symmetric(self) -> bool:
        return self.position == self.position.half_turned()


class Visits(NamedTuple):
    """A game that was swapped visits its first position twice: before the swap, and after it."""

    games: Array
    moves: Array
    """Each is an index of the position's cells, ENDED or SWAPPED."""
    movers: Array
    """The colour that the person to move ended the game with."""

    def where(self, is_wanted: Array) -> "Visits":
        return Visits(*(column[is_wanted] for column in self))


class _Tables:
    def __init__(self, place: Place) -> None:
        position = place.position
        self.shapes = np.zeros(shape_code(MAX_SIZE, MAX_SIZE) + 1, np.uint8)
        self.stones = np.zeros(STEPS, np.uint8)
        """The views in which a step is one of the position's stones."""
        self.replies = np.zeros(STEPS, np.uint8)
        """The views in which a step is by the side to move."""
        self.moves = np.full((2 ** len(_VIEWS), STEPS), ENDED, np.uint16)
        """What such a step is on the position's own board, by the views that are left."""

        stones = np.frombuffer(position.stones, np.uint8)
        cells = np.arange(len(stones))
        names = np.minimum(cells, cells[::-1]) if place.is_symmetric else cells
        for view, (is_mirrored, is_turned) in enumerate(_VIEWS):
            bit, size = 1 << view, (position.width, position.height)
            rows, columns = np.divmod(cells[::-1] if is_turned else cells, position.width)
            if is_mirrored:
                rows, columns, size = columns, rows, (position.height, position.width)
            red_steps = 2 * (MAX_SIZE * rows + columns)
            held = (red_steps + ((stones == Colour.BLUE) ^ is_mirrored))[stones > 0]
            mover = (position.to_move is Colour.BLUE) ^ is_mirrored
            self.shapes[shape_code(*size)] |= bit
            self.stones[np.append(held, held + SET_UP)] |= bit
            self.replies[np.append(red_steps, 2 * END) + mover] |= bit
            self.moves[bit :: 2 * bit, red_steps + mover] = names


def visits_to(index: Index, place: Place, is_wanted: Array | None = None) -> Visits:
    """Follows all games at once, and drops each at its first stone that the position lacks."""
    tables, stones = _Tables(place), place.stones
    views, steps = tables.shapes.take(index.shapes), index.first_steps
    if is_wanted is not None:
        views *= is_wanted
    games: Array = np.arange(len(index))
    for made in range(stones + 1):
        reached = games  # Whoever is to move.
        views &= (tables.stones if made < stones else tables.replies).take(steps)
        if not views.all():
            left = views.nonzero()[0]
            games, views, steps = games[left], views[left], steps[left]
        if made == stones or not len(games):
            break
        steps = index.paths[index.starts[games] + made + 1]

    swaps = index.swaps.take(games)
    is_mirrored = swaps == _MIRRORING
    # In a path, whoever is swapped goes on with the other colour.
    is_blue = (steps & 1).astype(bool) ^ is_mirrored ^ ((swaps > 0) & (stones == 0))
    movers = is_blue.view(np.uint8) + np.uint8(Colour.RED)
    visits = Visits(games, tables.moves.take(views.astype(np.intp) * STEPS + steps), movers)
    if not place.may_swap:
        return visits
    swapped = reached[index.swaps[reached] > 0] if made == stones else games
    swappers = np.where(index.swaps[swapped] == _MIRRORING, Colour.BLUE, Colour.RED).astype(
        np.uint8
    )
    swapping = Visits(swapped, np.full(len(swappers), SWAPPED, np.uint16), swappers)
    return Visits(*(np.concatenate(pair) for pair in zip(visits, swapping, strict=True)))
