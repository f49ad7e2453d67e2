"""A position: the stones on a board, and whose turn it is."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from sixsides.errors import SixsidesError
from sixsides.hex.board import DEFAULT_SIZE, Cell, Colour, Geometry, geometry
from sixsides.words import t

EMPTY = 0


class IllegalMoveError(SixsidesError):
    """The move is well written, but the rules do not allow it here."""


@dataclass(frozen=True)
class Position:
    """An immutable position. Any stones may stand on it, with either colour to move."""

    width: int
    height: int
    stones: bytes
    """EMPTY or a Colour for each cell, row by row."""
    to_move: Colour = Colour.RED

    @classmethod
    def empty(cls, width: int = DEFAULT_SIZE, height: int | None = None) -> Position:
        """An empty board, square unless `height` is given."""
        height = width if height is None else height
        return cls(width, height, bytes(len(geometry(width, height).cells)))

    @property
    def geometry(self) -> Geometry:
        return geometry(self.width, self.height)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in the order of `stones`."""
        return self.geometry.cells

    def index(self, cell: Cell) -> int:
        """Where `cell` is in `stones`."""
        if not (0 <= cell.column < self.width and 0 <= cell.row < self.height):
            raise IllegalMoveError(
                t(
                    "{cell} is off the {width}x{height} board",
                    cell=cell,
                    width=self.width,
                    height=self.height,
                )
            )
        return cell.row * self.width + cell.column

    def __getitem__(self, cell: Cell) -> Colour | None:
        stone = self.stones[self.index(cell)]
        return None if stone == EMPTY else Colour(stone)

    def empty_cells(self) -> list[Cell]:
        return self._cells_holding(EMPTY)

    def cells_of(self, colour: Colour) -> list[Cell]:
        return self._cells_holding(colour)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.cells[index] for index in self.geometry.neighbours[self.index(cell)]]

    def with_stone(self, cell: Cell, colour: Colour | None) -> Position:
        """Set up or clear one cell, whatever it holds. The turn does not pass."""
        return Position(self.width, self.height, self._stones_with(cell, colour), self.to_move)

    def with_turn(self, colour: Colour) -> Position:
        return replace(self, to_move=colour)

    def play(self, cell: Cell) -> Position:
        """Put the mover's stone on an empty cell, and pass the turn."""
        if owner := self[cell]:
            raise IllegalMoveError(
                t("{cell} is already taken by {colour}", cell=cell, colour=owner)
            )
        stones = self._stones_with(cell, self.to_move)
        return Position(self.width, self.height, stones, self.to_move.opponent)

    def filled(self, cells: Iterable[Cell]) -> Position:
        """Play the cells in turn, without checking that they are empty."""
        stones, mover, waiter = bytearray(self.stones), self.to_move, self.to_move.opponent
        for column, row in cells:
            stones[row * self.width + column] = mover
            mover, waiter = waiter, mover
        return Position(self.width, self.height, bytes(stones), mover)

    def mirrored(self) -> Position:
        """The same struggle with the colours exchanged: stones, edges and turn."""
        columns = (self.stones[column :: self.width] for column in range(self.width))
        stones = b"".join(columns).translate(bytes.maketrans(b"\1\2", b"\2\1"))
        return Position(self.height, self.width, stones, self.to_move.opponent)

    def half_turned(self) -> Position:
        """The same position, seen from the other side of the table."""
        return Position(self.width, self.height, self.stones[::-1], self.to_move)

    def opposite(self, cell: Cell) -> Cell:
        """Where a half turn of the board takes `cell`."""
        return self.cells[-1 - self.index(cell)]

    @property
    def winner(self) -> Colour | None:
        """The colour that has joined its two edges."""
        return self[self.winning_chain[0]] if self.winning_chain else None

    @cached_property
    def winning_chain(self) -> tuple[Cell, ...]:
        """A shortest chain from the winner's first edge to the other, or nothing."""
        return self._chain(Colour.RED) or self._chain(Colour.BLUE)

    def __str__(self) -> str:
        from sixsides.drawing.text import draw_text

        return draw_text(self)

    def __repr__(self) -> str:
        sides = (" ".join(map(str, [colour, *self.cells_of(colour)])) for colour in Colour)
        return f"<Position {self.width}x{self.height}, {self.to_move} to move: {'; '.join(sides)}>"

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        from sixsides.drawing.svg import draw_svg

        return draw_svg(self)

    def _chain(self, colour: Colour) -> tuple[Cell, ...]:
        cells, neighbours, edges = self.geometry
        near, far = edges[colour]
        stones = self.stones
        # Flood from the far edge, so that following `reached_from` runs from near to far.
        reached_from: dict[int, int | None] = {i: None for i in far if stones[i] == colour}
        frontier = deque(reached_from)
        while frontier:
            index = frontier.popleft()
            if index in near:
                chain = [index]
                while (previous := reached_from[chain[-1]]) is not None:
                    chain.append(previous)
                return tuple(cells[link] for link in chain)
            for neighbour in neighbours[index]:
                if stones[neighbour] == colour and neighbour not in reached_from:
                    reached_from[neighbour] = index
                    frontier.append(neighbour)
        return ()

    def _cells_holding(self, content: int) -> list[Cell]:
        return [c for c, stone in zip(self.cells, self.stones, strict=True) if stone == content]

    def _stones_with(self, cell: Cell, colour: Colour | None) -> bytes:
        stones = bytearray(self.stones)
        stones[self.index(cell)] = colour or EMPTY
        return bytes(stones)
