"""Lists of games and players. Each reads a short run of one index, however much is stored."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, func, select, tuple_, union_all

from sixsides.online.game import OnlineGame, Player, Status
from sixsides.online.ratings import Rating
from sixsides.online.rows import GAMES_WITH_PLAYERS, game_in, player_in
from sixsides.store.store import Transaction
from sixsides.store.tables import games, players, ratings

LOBBY_ROWS = 50
HISTORY_ROWS = 20
LEADERS = 50
GRAPH_POINTS = 300

_SEARCHED_FOR_PUBLIC = 200
_SEATS = (games.c.red_id, games.c.blue_id)


class RatingPoint(NamedTuple):
    number: int
    rated_at: float
    rating: Rating


def lobby(transaction: Transaction, status: Status) -> list[OnlineGame]:
    """The newest first."""
    listed = GAMES_WITH_PLAYERS.filter(games.c.status == status.value, games.c.listed)
    newest = listed.order_by(games.c.created_at.desc()).limit(LOBBY_ROWS)
    return _games(transaction, newest)


def unfinished(transaction: Transaction, player_id: str) -> list[OnlineGame]:
    running = GAMES_WITH_PLAYERS.where(games.c.ended_at.is_(None))
    found = [g for seat in _SEATS for g in _games(transaction, running.where(seat == player_id))]
    return sorted(found, key=lambda game: game.created_at)


def history(
    transaction: Transaction, player_id: str, before: str | None = None, count: int = HISTORY_ROWS
) -> list[OnlineGame]:
    """Games that have ended, the latest first, from after the game with the id `before`."""
    is_wanted: ColumnElement[bool] = games.c.ended_at.is_not(None)
    if before:
        ended_at = transaction.connection.scalar(select(games.c.ended_at).filter_by(id=before))
        if ended_at is None:
            return []
        is_earlier = tuple_(games.c.ended_at, games.c.id) < (ended_at, before)
        is_wanted = (games.c.ended_at <= ended_at) & is_earlier
    return _games(transaction, _latest(player_id, is_wanted, count).limit(count))


def public_history(transaction: Transaction, player_id: str) -> list[OnlineGame]:
    latest = _latest(player_id, games.c.ended_at.is_not(None), _SEARCHED_FOR_PUBLIC)
    return _games(transaction, latest.where(games.c.listed).limit(HISTORY_ROWS))


def leaders(transaction: Transaction) -> list[Player]:
    rated = select(players).where(players.c.standing.is_not(None))
    best = rated.order_by(players.c.standing.desc()).limit(LEADERS)
    return [*map(player_in, transaction.connection.execute(best))]


def rank_of(transaction: Transaction, player: Player) -> int | None:
    if not player.rated_games:
        return None
    ahead = select(func.count()).where(players.c.standing > player.rating.standing)
    return 1 + transaction.connection.execute(ahead).scalar_one()


def rating_points(
    transaction: Transaction, player_id: str, after: int, count: int = GRAPH_POINTS
) -> list[RatingPoint]:
    """The player's rating after each rated game, from the one whose number follows `after`."""
    later = select(ratings).where(ratings.c.player_id == player_id, ratings.c.number > after)
    return [
        RatingPoint(row.number, row.rated_at, Rating(row.rating, row.deviation))
        for row in transaction.connection.execute(later.order_by(ratings.c.number).limit(count))
    ]


def _games(transaction: Transaction, query: Select[Any]) -> list[OnlineGame]:
    return [*map(game_in, transaction.connection.scalars(query))]


def _latest(player_id: str, is_wanted: ColumnElement[bool], count: int) -> Select[Any]:
    """So many in each colour, since each has its own index."""
    order = games.c.ended_at.desc(), games.c.id.desc()
    ids = select(games.c.id).where(is_wanted).order_by(*order).limit(count)
    either = union_all(*(ids.where(seat == player_id).subquery().select() for seat in _SEATS))
    return GAMES_WITH_PLAYERS.where(games.c.id.in_(either)).order_by(*order)
