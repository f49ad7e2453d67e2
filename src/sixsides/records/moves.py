"""Plain move lists: writing one, and playing one out."""

from collections.abc import Iterable

from sixsides.errors import SixsidesError
from sixsides.hex import Game
from sixsides.records.names import NAMES
from sixsides.records.nodes import SURRENDERS, Line, Special
from sixsides.records.plain import flatten
from sixsides.records.tree import Record
from sixsides.words import t

_UNWRITTEN = {Special.SWAP_SIDES, *SURRENDERS}


def write_moves(record: Record, line: Line | None = None) -> str:
    """A line, the main one by default, as PlayHex reads it: cells, `swap-pieces` and `pass`.

    The other moves change neither the stones nor the turn. The list does not give the board's size.
    """
    turns = flatten(record, line).turns
    return " ".join([NAMES[move] for _, move in turns if move not in _UNWRITTEN])


def replay(game: Game, moves: Iterable[str]) -> Game:
    """Play written moves. An error says which of them it is about."""
    for number, move in enumerate(moves, start=1):
        try:
            game = game.play(move)
        except SixsidesError as error:
            raise SixsidesError(t("move {number}: {cause}", number=number, cause=error)) from error
    return game
