"""Finished online games, which a collection takes in when it is next read. No move waits for it."""

import math
import time
from collections.abc import Iterator
from functools import partial

from sqlalchemy import bindparam, or_, tuple_

from sixsides.collection import adding, shelves
from sixsides.collection.entries import Entry, Online
from sixsides.collection.shelves import AT_ONCE, LOCAL
from sixsides.online.game import OnlineGame, Status
from sixsides.online.rows import GAMES_WITH_PLAYERS, game_in, person_id
from sixsides.online.sgf import record_of
from sixsides.store.store import Store, Transaction
from sixsides.store.tables import games

SETTLING_SECONDS = 10
"""On PostgreSQL a game can commit after one that ended later. So the latest are read again."""

_ENDED = (
    GAMES_WITH_PLAYERS.where(
        games.c.ended_at >= bindparam("ended_at"),
        tuple_(games.c.ended_at, games.c.id) > tuple_(bindparam("ended_at"), bindparam("id")),
    )
    .order_by(games.c.ended_at, games.c.id)
    .limit(bindparam("most"))
)
_OF_A_PLAYER = _ENDED.where(
    or_(games.c.red_id == bindparam("owner"), games.c.blue_id == bindparam("owner"))
)


def are_waiting(transaction: Transaction, owner: str, since: float) -> bool:
    return bool(_ended_after(transaction, owner, since, most=1))


def take_in(store: Store, owner: str, settling: float = SETTLING_SECONDS) -> None:
    """Each comes once, so that a game which is removed stays removed. They need no quota."""
    until = time.time() - settling
    for batch in adding.batches(_entries(store, owner)):
        store.write(partial(adding.add_batch, owner=owner, entries=batch, quota=math.inf))

    def move_on(transaction: Transaction) -> None:
        since = shelves.hold(transaction, owner).online_until
        shelves.note(transaction, owner, online_until=max(since, until))

    store.write(move_on)


def _entries(store: Store, owner: str) -> Iterator[Entry]:
    since, last_id = store.read(lambda it: shelves.state_of(it, owner)).online_until, ""
    while ended := store.read(partial(_ended_after, owner=owner, since=since, last_id=last_id)):
        for game in ended:
            is_private = owner == LOCAL and game.terms.club_id
            if game.status is Status.FINISHED and game.board.moves and not is_private:
                online = Online(game.id, person_id(game.red), person_id(game.blue))
                yield Entry.of(record_of(game), online)
        since, last_id = ended[-1].ended_at or since, ended[-1].id


def _ended_after(
    transaction: Transaction, owner: str, since: float, last_id: str = "", most: int = AT_ONCE
) -> list[OnlineGame]:
    query = _ENDED if owner == LOCAL else _OF_A_PLAYER
    values = {"ended_at": since, "id": last_id, "owner": owner, "most": most}
    return [*map(game_in, transaction.connection.scalars(query, values))]
