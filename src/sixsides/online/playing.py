"""Games in the store: each act of the rules, as one transaction on one locked game."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, bindparam, func, insert, select, update

from sixsides.errors import SixsidesError
from sixsides.hex import Colour
from sixsides.online import accounts, rules
from sixsides.online.game import OnlineGame, Player, Status, Terms
from sixsides.online.names import ID, new_id
from sixsides.online.ratings import after_game
from sixsides.online.refusals import ConflictError, ForbiddenError, NotFoundError
from sixsides.online.rows import GAMES_WITH_PLAYERS, game_in, row_of
from sixsides.store.changes import Change
from sixsides.store.store import Transaction
from sixsides.store.tables import games, players, ratings
from sixsides.words import t

MAX_UNFINISHED_GAMES = 200
MAX_POSTED_GAMES = 3
GAME = "game"
"""A kind of Change."""
LOBBY = "lobby"
"""A kind of Change, and its topic."""

_GAME = GAMES_WITH_PLAYERS.where(games.c.id == bindparam("game_id"))
_TIMED = select(games.c.id).where(games.c.deadline.is_not(None)).order_by(games.c.deadline)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))


@dataclass(frozen=True, eq=False)
class Sighting:
    """A game, and the uptime at which it stood so."""

    game: OnlineGame
    now: float


def topic_of(game_id: str) -> str:
    return f"game {game_id}"


def look(transaction: Transaction, game_id: str) -> Sighting:
    if game := _load(transaction, game_id):
        return Sighting(game, transaction.now)
    raise NotFoundError(t("there is no such game"))


def watch(transaction: Transaction, shown: list[str], game_id: str) -> Sighting:
    """For whoever has shown these tokens."""
    sighting = look(transaction, game_id)
    accounts.check_may_see(transaction, shown, sighting.game.terms.club_id)
    return sighting


def create(transaction: Transaction, token: str | None, terms: Terms, key: str | None) -> Sighting:
    """The same `key` from the same device gives the same game again."""
    host = accounts.hold(transaction, token)
    if host.club_id and (terms.rated or terms.listed):
        raise ForbiddenError(
            t("a club's games stay in the club, so they are not rated or in the lobby")
        )
    terms = replace(terms, club_id=host.club_id)
    game_id = new_id(f"{token} {key}" if key else None)
    if made := _load(transaction, game_id):
        return Sighting(made, transaction.now)
    guest = Player.of_level(terms.level) if terms.level else None
    is_posted = games.c.listed & (games.c.status == Status.OPEN.value)
    if terms.listed and _count_unfinished(transaction, host, is_posted) >= MAX_POSTED_GAMES:
        raise ConflictError(
            t("a player may have {most} games waiting in the lobby", most=MAX_POSTED_GAMES)
        )
    return begin(transaction, game_id, terms, host, guest)


def join(transaction: Transaction, token: str | None, game_id: str) -> Sighting:
    accounts.identify(transaction, token)

    def sit(game: OnlineGame) -> OnlineGame:
        guest = accounts.hold(transaction, token)
        if guest.club_id != game.terms.club_id:
            raise ForbiddenError(t("a club's members play only each other"))
        joined = rules.join(game, guest, transaction.now, _lot())
        if joined is not game:
            _check_room(transaction, guest)
        return joined

    return change(transaction, game_id, sit)


def act(
    transaction: Transaction,
    token: str | None,
    game_id: str,
    rule: Callable[[OnlineGame, Colour, float], OnlineGame],
) -> Sighting:
    """Apply a rule for the token's player, who must be in the game."""
    player_id = accounts.identify(transaction, token)
    return change(
        transaction, game_id, lambda game: rule(game, game.colour_of(player_id), transaction.now)
    )


def rematch(transaction: Transaction, token: str | None, game_id: str, wanted: bool) -> Sighting:
    """When both want one, it begins, with the colours exchanged unless there is a handicap."""

    def agree(game: OnlineGame, colour: Colour, _: float) -> OnlineGame:
        agreed = rules.want_rematch(game, colour, wanted, new_id())
        if agreed.rematch_id and not game.rematch_id and game.red and game.blue:
            transaction.lock(players, *(player.id for player in game.people))
            terms = replace(game.terms, host_colour=Colour.RED)
            red, blue = (game.red, game.blue) if terms.handicap else (game.blue, game.red)
            begin(transaction, agreed.rematch_id, terms, red, blue)
        return agreed

    return act(transaction, token, game_id, agree)


def change(
    transaction: Transaction,
    game_id: str,
    rule: Callable[[OnlineGame], OnlineGame] = lambda game: game,
) -> Sighting:
    """Let the time take its course, and then apply `rule`."""
    if ID.fullmatch(game_id):
        transaction.lock(games, game_id)
    stored = look(transaction, game_id).game
    game = rules.lapse(stored, transaction.now)
    try:
        game = rule(game)
    except SixsidesError as refusal:
        if game is stored:
            raise
        transaction.refusal = refusal  # Whoever is told that their time is up must find it so.
    if game is stored:
        return Sighting(game, transaction.now)
    return _save(transaction, stored, game)


def has_deadlines(transaction: Transaction) -> bool:
    return transaction.connection.scalar(_TIMED.limit(1)) is not None


def due_games(transaction: Transaction) -> list[str]:
    return [*transaction.connection.scalars(_TIMED.where(games.c.deadline <= transaction.now))]


def _load(transaction: Transaction, game_id: str) -> OnlineGame | None:
    if not ID.fullmatch(game_id):
        return None
    row = transaction.connection.scalar(_GAME, {"game_id": game_id})
    return game_in(row) if row else None


def _date() -> float:
    return round(time.time(), 4)  # SQLite's JSON keeps 15 digits.


def _lot() -> Colour:
    return Colour.RED if secrets.randbits(1) else Colour.BLUE


def begin(
    transaction: Transaction, game_id: str, terms: Terms, host: Player, guest: Player | None
) -> Sighting:
    game = rules.offer(game_id, terms, host, transaction.now, _date())
    if guest:
        game = rules.join(game, guest, transaction.now, _lot())
    for player in () if terms.is_paired else game.people:
        _check_room(transaction, player)
    transaction.connection.execute(insert(games), row_of(game))
    return _announce(transaction, game, has_new_status=True)


def _count_unfinished(transaction: Transaction, player: Player, *also: ColumnElement[bool]) -> int:
    unfinished = select(func.count()).where(games.c.ended_at.is_(None), *also)
    return sum(
        transaction.connection.execute(unfinished.where(seat == player.id)).scalar_one()
        for seat in (games.c.red_id, games.c.blue_id)
    )


def _check_room(transaction: Transaction, player: Player) -> None:
    if _count_unfinished(transaction, player) >= MAX_UNFINISHED_GAMES:
        raise ConflictError(
            t("a player may have {most} unfinished games at most", most=MAX_UNFINISHED_GAMES)
        )


def _save(transaction: Transaction, stored: OnlineGame, game: OnlineGame) -> Sighting:
    if game.has_ended and not stored.has_ended:
        game = replace(game, ended_at=_date())
        if game.counts_for_rating:
            game = _rate(transaction, game)
    game = replace(game, version=stored.version + 1)
    before = row_of(stored)
    # SQLite rewrites the index of every column that is set, even to the same value.
    changed = {name: value for name, value in row_of(game).items() if value != before[name]}
    transaction.connection.execute(_UPDATE, {"game_id": game.id, **changed})
    return _announce(transaction, game, has_new_status=game.status is not stored.status)


def _announce(transaction: Transaction, game: OnlineGame, has_new_status: bool) -> Sighting:
    sighting = Sighting(game, transaction.now)
    topics = (topic_of(game.id), *(accounts.topic_of(player.id) for player in game.people))
    transaction.changes.append(Change(GAME, game.id, topics, sighting))
    if has_new_status and game.terms.listed:
        transaction.changes.append(Change(LOBBY, topics=(LOBBY,)))
    return sighting


def _rate(transaction: Transaction, game: OnlineGame) -> OnlineGame:
    transaction.lock(players, *(player.id for player in game.people))
    # Read again, since another of their games may have been rated while this waited for the lock.
    current = look(transaction, game.id).game
    if not (current.red and current.blue):
        return game
    if game.board.winner is Colour.RED:
        red, blue = after_game(current.red.rating, current.blue.rating)
    else:
        blue, red = after_game(current.blue.rating, current.red.rating)
    seats = []
    for player, rating in ((current.red, red), (current.blue, blue)):
        if not player.is_computer:
            player = player._replace(rating=rating, rated_games=player.rated_games + 1)
            _record_rating(transaction, player, game)
        seats.append(player)
    gains = (
        seats[0].rating.mean - current.red.rating.mean,
        seats[1].rating.mean - current.blue.rating.mean,
    )
    return replace(game, red=seats[0], blue=seats[1], gains=gains)


def _record_rating(transaction: Transaction, player: Player, game: OnlineGame) -> None:
    values = {"rating": player.rating.mean, "deviation": player.rating.deviation}
    point = {"player_id": player.id, "number": player.rated_games, "game_id": game.id}
    transaction.connection.execute(insert(ratings), values | point | {"rated_at": game.ended_at})
    standing = {"rated_games": player.rated_games, "standing": player.rating.standing}
    transaction.connection.execute(update(players).filter_by(id=player.id), values | standing)
