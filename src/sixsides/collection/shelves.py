"""A collection's rows: whose it is, how much it holds, and its games as records again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, exists, insert, select, union, update

from sixsides.collection.entries import Entry, Online
from sixsides.online import accounts
from sixsides.online.names import new_id
from sixsides.online.refusals import NotFoundError
from sixsides.records import Record, read_record, write_sgf
from sixsides.store.packing import Packed
from sixsides.store.store import Transaction
from sixsides.store.tables import collected, collections, players, reviews
from sixsides.words import t

if TYPE_CHECKING:
    from sixsides.collection.index import Index

LOCAL = "local"
"""The owner of the machine's own collection. Any other owner is a player's id."""
AT_ONCE = 250
"""Games in one transaction or query. Live games may have to wait for that much."""
LARGEST_NUMBER = 2**31 - 1


class State(NamedTuple):
    edition: str = ""
    last_number: int = 0
    games: int = 0
    bytes: int = 0
    online_until: float = 0


class Stored(NamedTuple):
    number: int
    fingerprint: str
    address: str | None
    bytes: int
    swap_rule: bool
    online_id: str | None
    red_id: str | None
    blue_id: str | None
    sgf: str
    red_name: str | None
    blue_name: str | None
    is_reviewed: bool

    def record(self) -> Record:
        record = read_record(self.sgf)
        record.swap_rule = bool(self.swap_rule)
        for header, name in (("PB", self.red_name), ("PW", self.blue_name)):
            if name:
                record.root.properties[header] = [name]
        return record

    def exported(self) -> str:
        """As SGF, with today's names."""
        return write_sgf(self.record()) if self.online_id else self.sgf

    def entry(self) -> Entry:
        online = Online(self.online_id, self.red_id, self.blue_id) if self.online_id else None
        return Entry.of(self.record(), online)


@dataclass(frozen=True)
class Shelf:
    """A collection, open for reading."""

    transaction: Transaction
    owner: str
    index: "Index"

    def games(self, numbers: Iterable[int]) -> list[Stored]:
        return numbered(self.transaction, self.owner, list(numbers))

    def game(self, number: int) -> Stored:
        if not (0 < number <= LARGEST_NUMBER and (found := self.games([number]))):
            raise no_such_game(number)
        return found[0]

    def online_names(self) -> dict[str, str]:
        """By id, of everyone in its online games."""
        is_online = (collected.c.owner == self.owner) & collected.c.online_id.is_not(None)
        ids = union(*(select(collected.c[seat]).where(is_online) for seat in _SEATS))
        names = select(players.c.id, players.c.name).where(players.c.id.in_(ids))
        return {row.id: row.name for row in self.transaction.connection.execute(names)}


_SEATS = ("red_id", "blue_id")
_STATE = select(*collections.c[*State._fields]).where(collections.c.id == bindparam("owner"))
_NAMES = [
    select(players.c.name).where(players.c.id == collected.c[seat]).scalar_subquery()
    for seat in _SEATS
]
_IS_REVIEWED = exists().where(
    reviews.c.owner == collected.c.owner, reviews.c.number == collected.c.number
)
_COLUMNS = (collected.c[name] for name in Stored._fields if name in collected.c)
_STORED = select(Packed(*_COLUMNS, *_NAMES, _IS_REVIEWED))


def no_such_game(number: int) -> NotFoundError:
    return NotFoundError(t("the collection has no game {number}", number=number))


def state_of(transaction: Transaction, owner: str) -> State:
    return State(*transaction.connection.execute(_STATE, {"owner": owner}).first() or ())


def stored_where(transaction: Transaction, owner: str, is_it: ColumnElement[bool]) -> list[Stored]:
    rows = transaction.connection.scalars(_STORED.where(collected.c.owner == owner, is_it))
    return [Stored(*row) for row in rows]


def numbered(transaction: Transaction, owner: str, numbers: Sequence[int]) -> list[Stored]:
    """In that order, without any that have been removed."""
    games = stored_where(transaction, owner, collected.c.number.in_(numbers))
    found = {game.number: game for game in games}
    return [found[number] for number in numbers if number in found]


def hold(transaction: Transaction, owner: str) -> State:
    """Nobody else can change the collection until the transaction ends. It is made if need be."""
    transaction.lock(collections, owner)
    if row := transaction.connection.execute(_STATE, {"owner": owner}).first():
        return State(*row)
    transaction.lock(players, owner)
    accounts.find(transaction, owner)
    if not transaction.connection.execute(_STATE, {"owner": owner}).first():
        empty = {"id": owner, "player_id": owner, **State()._asdict()}
        transaction.connection.execute(insert(collections), empty)
    return hold(transaction, owner)


def note(transaction: Transaction, owner: str, **values: Any) -> None:
    """Change the state. If `games` is given, they have changed, and indexes are out of date."""
    if "games" in values:
        values["edition"] = new_id()
    transaction.connection.execute(update(collections).filter_by(id=owner).values(values))
