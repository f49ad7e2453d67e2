"""The levels by name. Listing them loads no engine."""

import reprlib
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import cast

from sixsides.errors import SixsidesError
from sixsides.hex import Game
from sixsides.players.protocol import Budget, Player


class UnknownLevelError(SixsidesError):
    """No level has that name."""


@dataclass(frozen=True)
class Level:
    title: str
    description: str
    family: str
    """The module of `sixsides.players` whose `create(name)` builds this level."""
    takes_thinking_time: bool = False
    """Whether more time makes it stronger, so that the time is worth asking for."""


LEVELS = {
    "easy": Level("Easy", "A gentle first opponent.", "lookahead"),
    "medium": Level("Medium", "Blocks you and builds a path of its own.", "lookahead"),
    "hard": Level("Hard", "Knows bridges and looks ahead.", "lookahead"),
    "skilled": Level("Skilled", "Has a feel for the game, and often slips.", "ladder"),
    "advanced": Level("Advanced", "Plays good shapes, and sometimes slips.", "ladder"),
    "expert": Level("Expert", "Reads ahead, and slips now and then.", "ladder"),
    "champion": Level("Champion", "Reads deeply, and seldom slips.", "ladder"),
    "master": Level("Master", "Full strength.", "master", takes_thinking_time=True),
    "robo-50": Level("Robo 50", "Tries 50 random finishes for each cell.", "robo"),
    "robo-200": Level("Robo 200", "Tries 200 random finishes for each cell.", "robo"),
    "robo-800": Level("Robo 800", "Tries 800 random finishes for each cell.", "robo"),
}
DEFAULT_LEVEL = "medium"
STRONGEST_LEVEL = "master"


def find_level(name: str) -> Level:
    if name not in LEVELS:
        raise UnknownLevelError(
            f"there is no level {reprlib.repr(name)}: choose from {', '.join(LEVELS)}"
        )
    return LEVELS[name]


def create_player(name: str) -> Player:
    """A fresh player of the named level. Its kernels compile, or load, on its first move."""
    family = import_module(f"sixsides.players.{find_level(name).family}")
    return cast(Player, family.create(name))


@cache
def warm_up(name: str, width: int = 3, height: int = 3, *, waits_to_compile: bool = True) -> None:
    """Load or compile a level's kernels now, so that its first real move keeps its time.

    The board matters above 11x11, where Master's solver has kernels of its own.
    """
    from numpy.random import default_rng

    if name == STRONGEST_LEVEL:  # Its search first: nothing can load while the solver compiles.
        warm_up("champion")
    player, game, rng = create_player(name), Game.new(3), default_rng(0)
    budget = Budget(visits=20, waits_to_compile=waits_to_compile)
    while not game.is_over:
        game = game.play(player.choose(game, budget, rng).move)
    player.choose(Game.new(width, height), replace(budget, visits=1), rng)
