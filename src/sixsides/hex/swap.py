"""What the swap rule does to a value. The engines know only plain positions, and come here.

A swap hands the opponent the very position that the mover had, with the colours exchanged. So the
second player takes the better side, and the first is left with the worse.

>>> game = Game.new(3, swap_rule=True).play("b2")
>>> plain = Value(0.0, Colour.RED)
>>> should_swap(game, plain), str(value_of_game(game, plain).proven)
(True, 'blue')
"""

from __future__ import annotations

from typing import NamedTuple

from sixsides.hex.board import Cell, Colour
from sixsides.hex.game import Game


class Value(NamedTuple):
    """How the side to move stands. A `plain` value is one that leaves the swap rule out."""

    win_rate: float = 0.5
    proven: Colour | None = None

    @classmethod
    def proven_for(cls, winner: Colour | None, mover: Colour) -> Value:
        """With no winner, nothing is known."""
        return cls(float(winner is mover), winner) if winner else cls()


def value_of_swap(plain: Value) -> Value:
    """What swapping is worth, in a position whose plain value is given."""
    return Value(1 - plain.win_rate, plain.proven and plain.proven.opponent)


def should_swap(game: Game, plain: Value) -> bool:
    """Whether the swap is allowed, and beats the best cell."""
    is_behind = plain.proven is not game.to_move if plain.proven else plain.win_rate < 0.5
    return game.can_swap and is_behind


def value_of_game(game: Game, plain: Value) -> Value:
    """The value of a game that has had its first move. Before that, take the best cell's."""
    return value_of_swap(plain) if should_swap(game, plain) else plain


def is_swapped(game: Game, cell: Cell, plain: Value) -> bool:
    """Whether the opponent does best to swap after `cell`, whose plain value is the mover's."""
    if not game.next_stone_can_be_swapped:
        return False
    return should_swap(game.play(cell), Value(1 - plain.win_rate, plain.proven))


def value_of_cell(game: Game, cell: Cell, plain: Value) -> Value:
    """What playing `cell` is worth to the mover, given what it would be worth with no swap."""
    return value_of_swap(plain) if is_swapped(game, cell, plain) else plain


def winner_after_opening(game: Game, cell: Cell) -> Colour:
    """Who wins with perfect play after a first stone under the swap rule. This needs no search.

    The opponent wins by staying or by swapping, unless that one stone has ended the game.
    """
    return game.play(cell).winner or game.to_move.opponent
