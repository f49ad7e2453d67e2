"""Players and games, to and from the rows of the store."""

from functools import cache
from typing import Any

from sqlalchemy import Row, select

from sixsides.hex import Colour, Game, Reason, Result, parse_move
from sixsides.online.clocks import Clock, Control, DaysAMove, Fischer
from sixsides.online.game import Handicap, OnlineGame, Phrase, Player, Status, Terms
from sixsides.online.ratings import Rating
from sixsides.store.packing import Packed
from sixsides.store.tables import games, players

_PLAYER_FIELDS = ("name", "rating", "deviation", "rated_games")
_RED, _BLUE = players.alias("red"), players.alias("blue")
_COLOURS: dict[str | None, Colour] = {str(colour): colour for colour in Colour}
_NAMES: dict[Colour | None, str] = {colour: str(colour) for colour in Colour}

# Only legal moves are stored, so these stay small.
_parsed, _spelt = cache(parse_move), cache(str)

_COLUMNS = {column.name: column for column in games.c} | {
    f"{seat.name}_{field}": seat.c[field] for seat in (_RED, _BLUE) for field in _PLAYER_FIELDS
}
GAMES_WITH_PLAYERS = (
    select(Packed(*_COLUMNS.values()))
    .select_from(games)
    .outerjoin(_RED, _RED.c.id == games.c.red_id)
    .outerjoin(_BLUE, _BLUE.c.id == games.c.blue_id)
)


def player_in(row: Row[Any]) -> Player:
    return Player(
        row.id, row.name, Rating(row.rating, row.deviation), row.rated_games, club_id=row.club_id
    )


def game_in(values: list[Any]) -> OnlineGame:
    """From what GAMES_WITH_PLAYERS selects."""
    row = dict(zip(_COLUMNS, values, strict=True))
    stones = row["handicap_stones"]
    terms = Terms(
        size=row["size"],
        swap_rule=bool(row["swap_rule"]),
        host_colour=_COLOURS.get(row["host_colour"]),
        control=control_in(row),
        rated=bool(row["rated"]),
        listed=bool(row["listed"]),
        level=row["level"],
        handicap=Handicap(stones, _COLOURS[row["handicap_colour"]]) if stones else None,
        club_id=row["club_id"],
        is_paired=bool(row["is_paired"]),
    )
    moves = [*map(_parsed, row["moves"].split())]
    board = Game.restored(terms.start, moves, swap_rule=terms.swap_rule)
    if row["reason"] not in (None, Reason.CONNECTION):
        board = board.end(Result(_COLOURS[row["winner"]], Reason(row["reason"])))
    said = (entry.split(":") for entry in row["phrases"].split())
    return OnlineGame(
        id=row["id"],
        terms=terms,
        red=_seat_in(row, "red"),
        blue=_seat_in(row, "blue"),
        board=board,
        clock=Clock(row["red_seconds"], row["blue_seconds"], row["since"]),
        created_at=row["created_at"],
        ended_at=row["ended_at"],
        status=Status(row["status"]),
        version=row["version"],
        takebacks=row["takebacks"],
        takeback_by=_COLOURS.get(row["takeback_by"]),
        takeback_refused=bool(row["takeback_refused"]),
        rematch_by=_COLOURS.get(row["rematch_by"]),
        rematch_id=row["rematch_id"],
        phrases=tuple((_COLOURS[colour], Phrase(phrase)) for colour, phrase in said),
        gains=None if row["red_gain"] is None else (row["red_gain"], row["blue_gain"]),
    )


def row_of(game: OnlineGame) -> dict[str, Any]:
    terms = game.terms
    result = game.board.result if game.status is Status.FINISHED else None
    return {
        "id": game.id,
        "size": terms.size,
        "swap_rule": terms.swap_rule,
        "host_colour": _NAMES.get(terms.host_colour),
        **columns_of(terms.control),
        "rated": terms.rated,
        "listed": terms.listed,
        "level": terms.level,
        "handicap_stones": terms.handicap.stones if terms.handicap else None,
        "handicap_colour": _NAMES[terms.handicap.colour] if terms.handicap else None,
        "club_id": terms.club_id,
        "is_paired": terms.is_paired,
        "red_id": person_id(game.red),
        "blue_id": person_id(game.blue),
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "status": game.status.value,
        "version": game.version,
        "moves": " ".join(map(_spelt, game.board.moves)),
        "winner": _NAMES[result.winner] if result else None,
        "reason": result.reason.value if result else None,
        "red_seconds": game.clock.red,
        "blue_seconds": game.clock.blue,
        "since": game.clock.since,
        "deadline": game.deadline,
        "takebacks": game.takebacks,
        "takeback_by": _NAMES.get(game.takeback_by),
        "takeback_refused": game.takeback_refused,
        "rematch_by": _NAMES.get(game.rematch_by),
        "rematch_id": game.rematch_id,
        "phrases": " ".join(f"{colour}:{phrase}" for colour, phrase in game.phrases),
        "red_gain": game.gains[0] if game.gains else None,
        "blue_gain": game.gains[1] if game.gains else None,
    }


def person_id(seat: Player | None) -> str | None:
    return seat.id if seat and not seat.is_computer else None


def columns_of(control: Control | None) -> dict[str, Any]:
    return {
        "clock_seconds": control.seconds if isinstance(control, Fischer) else None,
        "clock_increment": control.increment if isinstance(control, Fischer) else None,
        "clock_days": control.days if isinstance(control, DaysAMove) else None,
    }


def control_in(row: dict[str, Any]) -> Control | None:
    if row["clock_days"]:
        return DaysAMove(row["clock_days"])
    return Fischer(row["clock_seconds"], row["clock_increment"]) if row["clock_seconds"] else None


def _seat_in(row: dict[str, Any], seat: str) -> Player | None:
    if row[f"{seat}_id"] is None:
        return Player.of_level(row["level"]) if row["level"] else None
    name, rating, deviation, rated_games = (row[f"{seat}_{field}"] for field in _PLAYER_FIELDS)
    return Player(
        row[f"{seat}_id"], name, Rating(rating, deviation), rated_games, club_id=row["club_id"]
    )
