"""Keeping the engines from a player's own running games."""

from collections.abc import Iterable

from sixsides.hex import EMPTY, Position
from sixsides.online import accounts, lists
from sixsides.online.game import OnlineGame, Status
from sixsides.online.refusals import ForbiddenError
from sixsides.store.store import Transaction
from sixsides.words import t

_MOST_STONES_APART = 4


def refuse_help(transaction: Transaction, token: str | None, asked: Iterable[Position]) -> None:
    player_id = accounts.holder_of(transaction, token)
    unfinished = lists.unfinished(transaction, player_id) if player_id else []
    guarded = [game for game in unfinished if _is_guarded(game)]
    if guarded and any(_is_near(game, position) for position in asked for game in guarded):
        raise ForbiddenError(t("you are playing this position online, so the engines keep silent"))


def _is_guarded(game: OnlineGame) -> bool:
    """The first positions are those of too many other games, unless a swap hangs on one."""
    return game.status is Status.PLAYING and (game.have_both_moved or game.board.can_swap)


def _is_near(game: OnlineGame, asked: Position) -> bool:
    """Many games begin alike, so the fewer the stones, the more alike the two must be."""
    played, most_apart = game.board.position, min(_MOST_STONES_APART, len(game.board.moves) // 3)
    return (
        (played.width, played.height) == (asked.width, asked.height)
        and abs(played.stones.count(EMPTY) - asked.stones.count(EMPTY)) <= most_apart
        and sum(a != b for a, b in zip(played.stones, asked.stones, strict=True)) <= most_apart
    )
