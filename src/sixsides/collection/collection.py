"""One owner's collection: the way in for the commands and for the server."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from threading import Lock
from typing import TypeVar

import numpy as np

from sixsides.collection import adding, online_games, shelves
from sixsides.collection.adding import Tally
from sixsides.collection.entries import Entry
from sixsides.collection.index import Index
from sixsides.collection.listing import Listed, listed
from sixsides.collection.search import Search, find
from sixsides.collection.shelves import AT_ONCE, LOCAL, Shelf, State, Stored
from sixsides.records import Record, RecordError
from sixsides.records.nodes import attempt
from sixsides.records.reading import fault_in
from sixsides.store.store import Store, Transaction

Result = TypeVar("Result")


class Collection:
    """It keeps its index for as long as no process changes the games. Any thread may use it."""

    def __init__(self, store: Store, owner: str = LOCAL) -> None:
        self.store, self.owner = store, owner
        self._loaded = "", Index()
        self._loading = Lock()

    def read(self, work: Callable[[Shelf], Result]) -> Result:
        def read(transaction: Transaction, state: State) -> Result:
            with self._loading:
                if self._loaded[0] != state.edition:
                    self._loaded = state.edition, Index.load(transaction.connection, self.owner)
                index = self._loaded[1]
            return work(Shelf(transaction, self.owner, index))

        return self._read_current(read)

    def state(self) -> State:
        return self._read_current(lambda _, state: state)

    def add(
        self,
        records: Iterable[Record | RecordError],
        on_bad: Callable[[RecordError], None],
        quota: float = math.inf,
    ) -> Iterator[Tally]:
        """The tally so far, each time that more games are safely stored, and at the end."""
        total = Tally()

        def entries() -> Iterator[Entry]:
            for record in records:
                found = attempt(partial(Entry.of, record)) if isinstance(record, Record) else record
                if isinstance(found, Entry):
                    yield found
                else:
                    total.bad += 1
                    on_bad(fault_in(record, found) if isinstance(record, Record) else found)

        self.state()  # Online games come first, so that their downloads are known for duplicates.
        for batch in adding.batches(entries()):
            self.store.check_room()
            work = partial(adding.add_batch, owner=self.owner, entries=batch, quota=quota)
            tally = self.store.write(work)
            total.added += tally.added
            total.duplicates += tally.duplicates
            total.bytes += tally.bytes
            total.is_full = tally.is_full
            if total.is_full:
                break
            yield total
        yield total

    def remove(self, numbers: Sequence[int]) -> Iterator[int]:
        """How many have gone, each time that some have."""
        online_games.take_in(self.store, self.owner, settling=0)
        for batch in _in_batches(sorted(numbers)):
            work = partial(adding.remove_batch, owner=self.owner, numbers=batch)
            yield self.store.write_in_turn(work)
        self.store.forget_old_pages()

    def numbers(
        self, search: Search, count: int | None = None, among: Sequence[int] | None = None
    ) -> list[int]:
        """Of the games that are found, the latest first. All of `among` must exist."""

        def read(shelf: Shelf) -> list[int]:
            games, numbers = find(shelf, search), shelf.index.numbers
            if among:
                if missing := {*among}.difference(numbers.tolist()):
                    raise shelves.no_such_game(min(missing))
                games = games[np.isin(numbers[games], among)]
            return shelf.index.latest_numbers(games, count)

        return self.read(read)

    def listed(self, numbers: Sequence[int]) -> Iterator[Listed]:
        for batch in _in_batches(numbers):
            yield from self.store.read(partial(listed, owner=self.owner, numbers=batch))

    def games(self, numbers: Sequence[int]) -> Iterator[Stored]:
        """However many, with no transaction left open between them."""
        for batch in _in_batches(numbers):
            yield from self.store.read(partial(shelves.numbered, owner=self.owner, numbers=batch))

    def _read_current(self, work: Callable[[Transaction, State], Result]) -> Result:
        """With the online games that have ended since the last time."""

        def read(transaction: Transaction, checks: bool) -> list[Result]:
            state = shelves.state_of(transaction, self.owner)
            if checks and online_games.are_waiting(transaction, self.owner, state.online_until):
                return []
            return [work(transaction, state)]

        if found := self.store.read(partial(read, checks=True)):
            return found[0]
        online_games.take_in(self.store, self.owner)
        return self.store.read(partial(read, checks=False))[0]


def _in_batches(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    return (numbers[start : start + AT_ONCE] for start in range(0, len(numbers), AT_ONCE))
