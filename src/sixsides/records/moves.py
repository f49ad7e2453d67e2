"""Move lists, such as `a3 f6 d7` or `1. A3, 2. swap`."""

import re
from collections.abc import Iterable, Iterator

from sixsides.errors import SixsidesError
from sixsides.hex import Game
from sixsides.records.names import MOVES, NAMES, not_a_move
from sixsides.records.nodes import SURRENDERS, SWAPS, Line, RecordError, Special
from sixsides.records.plain import Turn, build_record, flatten
from sixsides.records.tree import Record

_TOKEN = re.compile(
    r"""(?P<move> [a-z][0-9]+ | swap (?:[-_ ]?(?:pieces|sides))? | pass | resign | forfeit)
          (?: (?<=resign)s\b | (?<=forfeit)s\b )?
      | (?P<number> [0-9]{1,6}) (?P<stop> \ ?[.):])?
      | (?P<gap> [-\s,;."'\[\]]++)
      | (?P<other> [^\s,;]{1,41})
    """,
    re.VERBOSE,
)
_SWAPS = {"swap": Special.SWAP_PIECES} | {
    swap.replace("-", joint): swap for swap in SWAPS for joint in ("", "_", " ")
}
_MOVES = MOVES | _SWAPS
_MOST_FILLERS = 10_000
"""Characters of numbers and punctuation between two moves."""
_UNWRITTEN = {Special.SWAP_SIDES, *SURRENDERS}


def read_moves(text: str, width: int, height: int) -> Record:
    return build_record(width, height, _turns(text))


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
            raise SixsidesError(f"move {number}: {error}") from error
    return game


def _turns(text: str) -> Iterator[Turn]:
    made = fillers = 0
    for token in _TOKEN.finditer(text.lower()):
        if move := _MOVES.get(token["move"]):
            made, fillers = made + 1, 0
            yield None, move
            continue
        # A bare number that counts neither moves nor pairs is a cell that lost its letter.
        counts = token["stop"] or token["number"] in (str(made + 1), str(made // 2 + 1))
        if not (counts or token["gap"]):
            raise not_a_move(token[0])
        fillers += len(token[0].strip())
        if fillers > _MOST_FILLERS:
            raise RecordError("there are only numbers and punctuation here")
