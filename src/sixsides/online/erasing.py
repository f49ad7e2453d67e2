"""Deleting a player, and games that never were."""

import time

from sqlalchemy import delete

from sixsides.online import accounts, lists, playing, rules
from sixsides.online.clocks import DAY
from sixsides.online.game import OnlineGame, Status
from sixsides.store.store import Transaction
from sixsides.store.tables import games, players

KEPT_ABORTED_SECONDS = 7 * DAY
"""So that an old invitation still says what became of it."""


def erase_player(transaction: Transaction, player_id: str) -> None:
    """Opponents keep their games, with no name in the other seat. Running ones are given up."""
    running = lists.unfinished(transaction, player_id)
    transaction.lock(games, *(game.id for game in running))  # Always before their players.
    transaction.lock(players, player_id)

    def leave(game: OnlineGame) -> OnlineGame:
        return rules.leave(game, game.colour_of(player_id), transaction.now)

    for game in lists.unfinished(transaction, player_id):
        playing.change(transaction, game.id, leave)
    for own, other in ((games.c.red_id, games.c.blue_id), (games.c.blue_id, games.c.red_id)):
        transaction.connection.execute(delete(games).where(own == player_id, other.is_(None)))
    transaction.connection.execute(delete(players).filter_by(id=player_id))
    # What was noted above still has the name in it, so each of those games is read again.
    transaction.changes[:] = [change._replace(value=None) for change in transaction.changes]
    transaction.changes.append(accounts.signing_out(player_id))


def erase_aborted_games(transaction: Transaction) -> None:
    is_old = games.c.ended_at < time.time() - KEPT_ABORTED_SECONDS
    transaction.connection.execute(
        delete(games).where(games.c.status == Status.ABORTED.value, is_old)
    )
