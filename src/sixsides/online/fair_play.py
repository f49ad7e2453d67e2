"""Keeping the engines from a player's own running games."""

from sixsides.hex import Position
from sixsides.online import accounts, lists
from sixsides.online.game import OnlineGame, Status
from sixsides.online.refusals import ForbiddenError
from sixsides.store.store import Transaction

_MOST_STONES_APART = 4


def refuse_help(transaction: Transaction, token: str | None, position: Position) -> None:
    player_id = accounts.holder_of(transaction, token)
    running = lists.unfinished(transaction, player_id) if player_id else []
    if any(_is_near(game, position) for game in running):
        raise ForbiddenError("you are playing this position online, so the engines keep silent")


def _is_near(game: OnlineGame, asked: Position) -> bool:
    """Many games begin alike, so the fewer the stones, the more alike the two must be."""
    played = game.board.position
    if game.status is not Status.PLAYING or not game.have_both_moved:
        return False
    if (played.width, played.height) != (asked.width, asked.height):
        return False
    apart = sum(a != b for a, b in zip(played.stones, asked.stones, strict=True))
    return apart <= min(_MOST_STONES_APART, len(game.board.moves) // 3)
