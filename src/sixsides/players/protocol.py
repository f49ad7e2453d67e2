"""What every player is given, and what it gives back."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING, Protocol

from sixsides.hex import Cell, Colour, Game, Move

if TYPE_CHECKING:
    from numpy.random import Generator

DEFAULT_SECONDS = 1.0
"""How long a level that can use more time thinks, when it is given no budget."""
MAX_SECONDS = 1_000_000
MAX_VISITS = 1_000_000_000


@dataclass(frozen=True)
class Budget:
    """Upper bounds on one move. A level that needs less uses less."""

    seconds: float | None = None
    visits: int | None = None
    threads: int = 1
    stop: Event = field(default_factory=Event)
    """Once this is set, the player answers at once with the best move that it has."""
    waits_to_compile: bool = True
    """If not, Master plays without the solver until that has compiled in the background."""

    @property
    def most_visits(self) -> float:
        return self.visits or math.inf

    def most_seconds(self, default: float = DEFAULT_SECONDS) -> float:
        """A budget in visits alone has no clock, so that it replays exactly."""
        return self.seconds or (math.inf if self.visits else default)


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
