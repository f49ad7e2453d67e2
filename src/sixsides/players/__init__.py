"""The computer's levels, behind one small protocol."""

from sixsides.players.levels import (
    DEFAULT_LEVEL,
    LEVELS,
    STRONGEST_LEVEL,
    create_player,
    find_level,
)
from sixsides.players.protocol import Decision, Player
from sixsides.runtime.budget import DEFAULT_SECONDS, Budget

__all__ = [
    "DEFAULT_LEVEL",
    "DEFAULT_SECONDS",
    "LEVELS",
    "STRONGEST_LEVEL",
    "Budget",
    "Decision",
    "Player",
    "create_player",
    "find_level",
]
