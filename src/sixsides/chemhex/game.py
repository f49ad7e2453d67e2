"""A game of ChemHex: a seed and its moves, and all that follows from them."""

from __future__ import annotations

import string
from dataclasses import dataclass, field
from typing import NamedTuple

from sixsides.chemhex.atoms import Atom, Element
from sixsides.chemhex.board import Board, PlacementError, Reaction
from sixsides.chemhex.deal import OPENING_WEIGHTS, Weights, deal, favouring, parse_seed
from sixsides.chemhex.grid import CELLS, SIDES
from sixsides.errors import SixsidesError
from sixsides.words import t

MAX_MOVES = 10_000
MIDSIZED_POINTS, LARGE_POINTS = 25, 100

_CELL_CODES = string.ascii_letters + string.digits


class Move(NamedTuple):
    cell: int
    turns: int = 0
    """Sixths of a circle, clockwise, from the way that the atom was dealt."""

    def __str__(self) -> str:
        """Two characters. A game's moves are written one after another, with nothing between."""
        return f"{_CELL_CODES[self.cell]}{self.turns % 6}"


_MOVES = {str(move): move for move in (Move(cell, turns) for cell in CELLS for turns in SIDES)}


def favoured_by(points: int) -> Element:
    """The element that a completed molecule makes likelier."""
    if points < MIDSIZED_POINTS:
        return Element.CHEMICAL_X
    return Element.CARBON if points < LARGE_POINTS else Element.NITROGEN


@dataclass(frozen=True)
class Game:
    """An immutable game. Begin one with `Game.new`."""

    seed: str
    held: Atom
    board: Board = field(default_factory=Board)
    weights: Weights = OPENING_WEIGHTS
    score: int = 0
    placed: int = 0
    """How many atoms have been played."""
    last: Reaction | None = None
    largest: Reaction | None = None
    """The molecule that paid most."""

    @classmethod
    def new(cls, code: str) -> Game:
        seed = parse_seed(code)
        return cls(seed, deal(seed, 0, OPENING_WEIGHTS))

    @classmethod
    def replay(cls, code: str, moves: str) -> Game:
        if len(moves) > 2 * MAX_MOVES:
            raise SixsidesError(t("a game may have {most:,} moves at most", most=MAX_MOVES))
        game = cls.new(code)
        for at in range(0, len(moves), 2):
            written = moves[at : at + 2]
            try:
                if written not in _MOVES:
                    raise PlacementError(
                        t("{move} is not a cell and a number of turns", move=repr(written))
                    )
                game = game.play(_MOVES[written])
            except PlacementError as error:
                raise PlacementError(
                    t("move {number}: {cause}", number=game.placed + 1, cause=error)
                ) from error
        return game

    @property
    def is_over(self) -> bool:
        """Whether the held atom fits nowhere, however it is turned."""
        return next(self.board.placements(self.held), None) is None

    def legal_moves(self) -> list[Move]:
        return [Move(*placement) for placement in self.board.placements(self.held)]

    def play(self, move: Move) -> Game:
        """Place the held atom, score, shift the odds, and deal. Raises PlacementError."""
        board, reaction = self.board.place(self.held.turned(move.turns), move.cell)
        points, weights, largest = reaction.points, self.weights, self.largest
        if reaction.is_molecule:
            weights = favouring(weights, favoured_by(points))
            if largest is None or points > largest.points:
                largest = reaction
        placed = self.placed + 1
        held = deal(self.seed, placed, weights)
        return Game(self.seed, held, board, weights, self.score + points, placed, reaction, largest)
