"""Move lists, such as `a3 f6 d7`."""

from collections.abc import Iterable

from sixsides.errors import SixsidesError
from sixsides.hex import Game


def read_moves(text: str, size: int) -> Game:
    """Moves apart by spaces or commas. The swap rule is on only if the list uses it."""
    moves = text.replace(",", " ").split()
    swapped = any(move.lower().startswith("swap") for move in moves)
    return replay(Game.new(size, swap_rule=swapped), moves)


def replay(game: Game, moves: Iterable[str]) -> Game:
    """Play written moves. An error says which of them it is about."""
    for number, move in enumerate(moves, start=1):
        try:
            game = game.play(move)
        except SixsidesError as error:
            raise SixsidesError(f"move {number}: {error}") from error
    return game
