"""The levels by name. Listing them loads no engine."""

import reprlib
from dataclasses import dataclass
from importlib import import_module
from typing import cast

from sixsides.errors import SixsidesError
from sixsides.players.protocol import Player
from sixsides.thinking.engines import (
    ENGINES,
    HEURISTICS,
    PLAYOUTS,
    SOLVERS,
    THINKING,
    TREE_UPKEEP,
)
from sixsides.words import t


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
    "easy": Level(t("Easy"), t("A gentle first opponent."), "lookahead"),
    "medium": Level(t("Medium"), t("Blocks you and builds a path of its own."), "lookahead"),
    "hard": Level(t("Hard"), t("Knows bridges and looks ahead."), "lookahead"),
    "skilled": Level(t("Skilled"), t("Has a feel for the game, and often slips."), "ladder"),
    "advanced": Level(t("Advanced"), t("Plays good shapes, and sometimes slips."), "ladder"),
    "expert": Level(t("Expert"), t("Reads ahead, and slips now and then."), "ladder"),
    "champion": Level(t("Champion"), t("Reads deeply, and seldom slips."), "ladder"),
    "master": Level(t("Master"), t("Full strength."), "master", takes_thinking_time=True),
    "robo-50": Level(t("Robo 50"), t("Tries 50 random finishes for each cell."), "robo"),
    "robo-200": Level(t("Robo 200"), t("Tries 200 random finishes for each cell."), "robo"),
    "robo-800": Level(t("Robo 800"), t("Tries 800 random finishes for each cell."), "robo"),
}
DEFAULT_LEVEL = "medium"
STRONGEST_LEVEL = "master"
KERNELS = {"lookahead": (HEURISTICS,), "robo": (PLAYOUTS,), "ladder": THINKING, "master": THINKING}
"""What each family cannot move without."""


def find_level(name: str) -> Level:
    if name not in LEVELS:
        raise UnknownLevelError(
            t(
                "there is no level {name}: choose from {levels}",
                name=reprlib.repr(name),
                levels=", ".join(LEVELS),
            )
        )
    return LEVELS[name]


def create_player(name: str) -> Player:
    """A fresh player of the named level, with its kernels loaded."""
    family = find_level(name).family
    ENGINES.load(*KERNELS[family])
    return cast(Player, import_module(f"sixsides.players.{family}").create(name))


def kernels_of(name: str) -> tuple[str, ...]:
    """What to compile ahead for a level, the most urgent first."""
    later = (TREE_UPKEEP, *SOLVERS.values()) if name == STRONGEST_LEVEL else ()
    return *KERNELS[find_level(name).family], *later
