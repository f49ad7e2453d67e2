"""Putting games into a collection and taking them out, a short transaction at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import delete, insert, update

from sixsides.collection import index, shelves
from sixsides.collection.entries import Entry
from sixsides.collection.shelves import AT_ONCE, Stored
from sixsides.records import read_record
from sixsides.records.outcome import Outcome
from sixsides.store.store import Transaction
from sixsides.store.tables import collected

_BYTES_AT_ONCE = 500_000


@dataclass
class Tally:
    added: int = 0
    duplicates: int = 0
    bad: int = 0
    bytes: int = 0
    is_full: bool = False
    """The quota was reached, and the games from there on were not read."""


def batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.sgf)
        if len(batch) == AT_ONCE or size > _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def add_batch(
    transaction: Transaction, owner: str, entries: Sequence[Entry], quota: float
) -> Tally:
    """A game's row and its place in the index are written together, so each is whole or absent."""
    batch, tally = _Batch(transaction, owner, entries), Tally()
    bytes_before = batch.bytes
    for entry, fingerprints in zip(entries, batch.fingerprints, strict=True):
        number, is_news = batch.twin_of(entry, fingerprints)
        if is_news and batch.bytes + entry.stored_bytes > quota:
            tally.is_full = True
            break
        if is_news:
            batch.put(entry, fingerprints, number)
        tally.added += number is None
        tally.duplicates += number is not None
    tally.bytes = batch.bytes - bytes_before
    batch.write()
    return tally


def remove_batch(transaction: Transaction, owner: str, numbers: Sequence[int]) -> int:
    """Their reviews and cards go with them. Gives how many there were."""
    state = shelves.hold(transaction, owner)
    gone = delete(collected).where(collected.c.owner == owner, collected.c.number.in_(numbers))
    sizes = transaction.connection.scalars(gone.returning(collected.c.bytes)).all()
    index.rewrite(transaction.connection, owner, {}, numbers)
    shelves.note(transaction, owner, games=state.games - len(sizes), bytes=state.bytes - sum(sizes))
    return len(sizes)


class _Batch:
    """The stored games that some entries might be, and those that are about to be stored."""

    def __init__(self, transaction: Transaction, owner: str, entries: Sequence[Entry]) -> None:
        self._transaction, self._owner = transaction, owner
        self._state = shelves.hold(transaction, owner)
        self._last_number, self.bytes = self._state.last_number, self._state.bytes
        self.fingerprints = [entry.fingerprints() for entry in entries]
        marks = [mark for pair in self.fingerprints for mark in pair]
        kin = shelves.stored_where(transaction, owner, collected.c.fingerprint.in_(marks))
        if addresses := [entry.address for entry in entries if entry.address]:
            kin += shelves.stored_where(transaction, owner, collected.c.address.in_(addresses))
        self._stored: dict[int, Stored] = {game.number: game for game in kin}
        self._numbers = {
            mark: game.number for game in kin for mark in (game.fingerprint, game.address) if mark
        }
        """By fingerprint, and by address."""
        self._entry_of = cache(Stored.entry)
        self._new: dict[int, Entry] = {}
        self._rows: dict[int, dict[str, Any]] = {}

    def twin_of(self, entry: Entry, fingerprints: tuple[str, str]) -> tuple[int | None, bool]:
        """The number of the same game, if it is here, and whether the entry has anything to add."""
        for mark in (*fingerprints[::-1], entry.address or ""):
            if number := self._numbers.get(mark):
                known = self._new.get(number) or self._stored[number]
                if known.sgf == entry.sgf and not entry.online:
                    return number, False
                twin = self._entry_of(known) if isinstance(known, Stored) else known
                if mark == fingerprints[1] or entry.is_same_game(twin):
                    return number, entry.improves_on(twin)
        return None, True

    def put(self, entry: Entry, fingerprints: tuple[str, str], number: int | None) -> None:
        if number is None:
            number = self._last_number = self._last_number + 1
        else:
            replaced = self._rows.get(number) or self._stored[number]._asdict()
            self.bytes -= replaced["bytes"]
            del self._numbers[replaced["fingerprint"]]
        fingerprint = fingerprints[fingerprints[0] in self._numbers]
        self._numbers[fingerprint] = number
        # Some sites give all their games one address. Only the first keeps it, to bound the search.
        has_address = entry.address and self._numbers.setdefault(entry.address, number) == number
        online_id, red_id, blue_id = entry.online or (None, None, None)
        self._new[number] = entry
        self._rows[number] = row = {
            "owner": self._owner,
            "number": number,
            "fingerprint": fingerprint,
            "address": entry.address if has_address else None,
            "bytes": entry.stored_bytes,
            "swap_rule": entry.swap_rule,
            "online_id": online_id,
            "red_id": red_id,
            "blue_id": blue_id,
            "sgf": entry.sgf,
        }
        self.bytes += row["bytes"]  # type: ignore[operator]

    def write(self) -> None:
        if not self._rows:
            return
        connection, owner = self._transaction.connection, self._owner
        replaced = self._rows.keys() & self._stored.keys()
        kept = {n for n in replaced if _keeps_review(self._stored[n], self._new[n])}
        # First, since another may take such a game's fingerprint. Reviews and cards go with them.
        if gone := replaced - kept:
            own = delete(collected).filter_by(owner=owner)
            connection.execute(own.where(collected.c.number.in_(gone)))
        for number in kept:
            game = update(collected).filter_by(owner=owner, number=number)
            connection.execute(game, self._rows.pop(number))
        if self._rows:
            connection.execute(insert(collected), [*self._rows.values()])
        index.rewrite(connection, owner, self._new)
        shelves.note(
            self._transaction,
            owner,
            games=self._state.games + len(self._new) - len(replaced),
            bytes=self.bytes,
            last_number=self._last_number,
        )


def _keeps_review(old: Stored, new: Entry) -> bool:
    """A review and its cards go by the nodes of the line that was played."""

    def play(sgf: str) -> list[object]:
        line = Outcome(read_record(sgf)).played_line
        return [(node.colour, node.move, node.setup, node.turn) for node in line]

    return old.is_reviewed and old.swap_rule == new.swap_rule and play(old.sgf) == play(new.sgf)
