"""A game as a path: a number for each stone, in the order that they were placed.

Every swap is told as a swap of sides, so that no stone ever moves. A game has then reached a
position of N stones if each of its first N steps is one of those stones.
"""

from array import array
from typing import NamedTuple

from sixsides.hex import MAX_SIZE, Cell, Colour, Position
from sixsides.hex.board import geometry
from sixsides.records import Line, Record, Special
from sixsides.records.nodes import SWAPS
from sixsides.records.plain import last_break

END = MAX_SIZE**2
"""The place of the last step, which only says whose turn it would be."""
SET_UP = 1024
"""Added to the step of a stone that nobody played."""
STEPS = 2 * SET_UP

_PLACES = {cell: place for place, cell in enumerate(geometry(MAX_SIZE, MAX_SIZE).cells)}
_STEPS: dict[Colour | None, dict[object, int]] = {
    colour: {cell: 2 * place + (colour is Colour.BLUE) for cell, place in _PLACES.items()}
    for colour in Colour
}
_MIRRORED_STEPS: dict[Colour | None, dict[object, int]] = {
    colour: {cell: _STEPS[colour.opponent][cell.mirrored()] for cell in _PLACES}
    for colour in Colour
}


class Path(NamedTuple):
    """A step is twice its place on the largest board, and 1 more for Blue."""

    width: int
    height: int
    steps: bytes
    """Of two bytes each."""
    swap: Special | None

    def leads_to(self, other: "Path") -> bool:
        """Whether the other is this game, or this game played on."""
        return self[:2] == other[:2] and other.steps.startswith(self.steps[:-2])


def path_of(record: Record, line: Line, end: Position) -> Path:
    """Passes leave no step, and neither does what came before the last setup."""
    width, height, steps = record.width, record.height, array("H")
    if (restart := last_break(line)) is not None:
        start, line = record.position(line[: restart + 1]), line[restart + 1 :]
        width, height = start.width, start.height
        steps.extend(SET_UP + _STEPS[c][cell] for c in Colour for cell in start.cells_of(c))
    table, swap, to_move = _STEPS, None, end.to_move
    for node in line:
        if type(move := node.move) is Cell:
            steps.append(table[node.colour][move])
        elif move in SWAPS:
            swap = Special(move)
            if swap is Special.SWAP_PIECES:
                table, to_move = _MIRRORED_STEPS, to_move.opponent
    steps.append(2 * END + (to_move is Colour.BLUE))
    return Path(width, height, steps.tobytes(), swap)
