"""What every player is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from sixsides.hex import Cell, Colour, Game, Move
from sixsides.runtime.budget import Budget

if TYPE_CHECKING:
    from numpy.random import Generator


@dataclass(frozen=True)
class Decision:
    """A move, and what the player saw on the way to it."""

    move: Move
    win_rates: Mapping[Cell, float] = field(default_factory=dict)
    """The mover's chance, 0 to 1, after each cell that was rated."""
    visits: int = 0
    """Positions examined, or playouts finished."""
    proven: Colour | None = None
    """Who wins after the move, under the game's swap rule, if the player has proved that."""


class Player(Protocol):
    """One player serves one caller at a time. It may remember its last search, to go faster."""

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        """Pick a legal move for the side to move. Raises IllegalMoveError if the game is over."""
        ...
