"""The solver's verdict on one position without search, cheap enough for each move of self-play."""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import BitsArray, new_bits
from sixsides.engine.colours import BLUE, COLOURS, RED
from sixsides.engine.set_widths import set_width
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.graph import Board, board_of
from sixsides.solver.inferior import fill_in
from sixsides.solver.survey import Surveyor, new_surveyor, survey

EVEN_HOPE = 0.5
"""Both sides' connections are built, since the use of a glance is to find the network wrong."""


class Glancer:
    """For boards of one shape, and one caller at a time."""

    def __init__(self, width: int, height: int) -> None:
        self._board = board_of(width, height)
        self._surveyor = new_surveyor(self._board)
        self._sets = new_bits((2, COLOURS), set_width(width * height))

    def __call__(self, stones: NDArray[np.int8], mover: int) -> tuple[int, NDArray[np.bool_]]:
        """WON with a winning move, if one is needed; LOST; or OPEN with the moves worth trying."""
        moves = np.empty(stones.size, np.bool_)
        result = _glance(self._surveyor, self._board, self._sets, stones.ravel(), mover, moves)
        return result, moves


@lean_kernel
def _glance(
    surveyor: Surveyor,
    board: Board,
    sets: BitsArray,
    cells: NDArray[np.int8],
    mover: int,
    worth_trying: NDArray[np.bool_],
) -> int:
    stones, captured = sets[0], sets[1]
    stones[RED] = stones[BLUE] = board.bit[0] ^ board.bit[0]
    for cell in range(board.cells):
        if cells[cell]:
            stones[cells[cell]] |= board.bit[cell]
    fill_in(stones, captured, surveyor.killers, surveyor.links[mover], board, mover)
    result, moves, _ = survey(surveyor, board, stones, mover, EVEN_HOPE, 0)
    for cell in range(board.cells):
        worth_trying[cell] = bool(moves & board.bit[cell])
    return result
