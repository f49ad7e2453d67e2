"""Playing a record's nodes out on a board."""

from __future__ import annotations

from collections.abc import Iterable

from sixsides.errors import SixsidesError
from sixsides.hex import EMPTY, Cell, Colour, Position
from sixsides.records.nodes import Node, Special
from sixsides.records.places import at_move, in_setup

_OPPONENTS = {colour: colour.opponent for colour in Colour}


class Replay:
    """A position that changes in place, since a new one for each move is several times slower."""

    def __init__(self, position: Position, moves_made: int = 0) -> None:
        self.moves_made = moves_made
        self._take(position)

    @property
    def position(self) -> Position:
        return Position(self._width, self._height, bytes(self._stones), self._to_move)

    def copy(self) -> Replay:
        return Replay(self.position, self.moves_made)

    def follow(self, nodes: Iterable[Node], in_variation: bool = False) -> None:
        for node in nodes:
            if node.setup or node.turn:
                self._set_up(node, in_variation)
            move, colour = node.move, node.colour
            if move is None or colour is None:
                continue
            self.moves_made += 1
            if isinstance(move, Cell):
                column, row = move
                index = row * self._width + column
                if column >= self._width or row >= self._height or self._stones[index]:
                    self._refuse(move, in_variation)
                self._stones[index] = colour
                self._to_move = _OPPONENTS[colour]
            elif move is Special.SWAP_PIECES:
                self._take(self.position.with_turn(colour).mirrored())
            elif move is Special.SWAP_SIDES:
                self._to_move = colour
            elif move is Special.PASS:
                self._to_move = colour.opponent

    def _take(self, position: Position) -> None:
        self._width, self._height = position.width, position.height
        self._stones, self._to_move = bytearray(position.stones), position.to_move

    def _set_up(self, node: Node, in_variation: bool) -> None:
        index = self.position.index
        try:
            for cell, colour in node.setup.items():
                self._stones[index(cell)] = colour or EMPTY
        except SixsidesError as error:
            raise in_setup(self.moves_made + 1, error, in_variation) from None
        self._to_move = node.turn or self._to_move

    def _refuse(self, cell: Cell, in_variation: bool) -> None:
        """Let the rules say what is wrong with the move."""
        try:
            self.position.play(cell)
        except SixsidesError as error:
            raise at_move(self.moves_made, error, in_variation) from None
