"""The computer's levels, behind one small protocol."""

from sixsides.players.levels import (
    DEFAULT_LEVEL,
    LEVELS,
    STRONGEST_LEVEL,
    create_player,
    find_level,
    warm_up,
)
from sixsides.players.protocol import DEFAULT_SECONDS, Budget, Decision, Player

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
    "warm_up",
]
