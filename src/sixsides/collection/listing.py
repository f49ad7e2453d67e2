"""A collection's games and players, as lists show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sixsides.collection.dates import date_in, date_name
from sixsides.collection.entries import name_key, tidy_name
from sixsides.collection.shelves import Shelf, Stored, numbered
from sixsides.hex import Colour, Result
from sixsides.records.nodes import SURRENDERS
from sixsides.records.outcome import Outcome
from sixsides.store.store import Transaction

MOST_REGULARS = 500


@dataclass(frozen=True)
class Listed:
    number: int
    red: str
    blue: str
    width: int
    height: int
    moves: int
    result: Result | None
    date: str | None
    is_online: bool
    is_reviewed: bool


def listed(transaction: Transaction, owner: str, numbers: Sequence[int]) -> list[Listed]:
    return [*map(_listing_of, numbered(transaction, owner, numbers))]


def regulars(shelf: Shelf, count: int = MOST_REGULARS) -> list[tuple[str, int]]:
    """Those with the most games, and how many."""
    seats = shelf.index.regulars[:count]
    games = {game.number: game for game in shelf.games({number for _, number, _ in seats})}
    found: dict[int, tuple[str, int]] = {}
    for played, number, colour in seats:
        # One name may be a player of this server, and stand in files too.
        if number in games and (name := games[number].record().players()[Colour(colour)]):
            spelling, others = found.get(name_key(name), (tidy_name(name), 0))
            found[name_key(name)] = spelling, played + others
    return sorted(found.values(), key=lambda regular: -regular[1])


def _listing_of(game: Stored) -> Listed:
    record = game.record()
    line = Outcome(record).played_line
    red, blue = map(tidy_name, record.players(line).values())
    return Listed(
        number=game.number,
        red=red,
        blue=blue,
        width=record.width,
        height=record.height,
        moves=sum(node.move is not None and node.move not in SURRENDERS for node in line),
        result=record.result(),
        date=date_name(date_in(record.header("DT"))),
        is_online=game.online_id is not None,
        is_reviewed=bool(game.is_reviewed),
    )
