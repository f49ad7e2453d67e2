"""The computer's levels, behind one small protocol."""

from sixsides.players.levels import DEFAULT_LEVEL, LEVELS, STRONGEST_LEVEL, create_player
from sixsides.players.protocol import Budget, Decision, Player

__all__ = [
    "DEFAULT_LEVEL",
    "LEVELS",
    "STRONGEST_LEVEL",
    "Budget",
    "Decision",
    "Player",
    "create_player",
]
