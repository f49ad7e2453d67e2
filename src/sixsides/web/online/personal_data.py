"""All that the store holds on one player, as a JSON file. It is read a piece at a time."""

import json
from collections.abc import AsyncIterator
from functools import partial

from sixsides.clubs.leaving import held_on
from sixsides.online import accounts, lists
from sixsides.store.store import Transaction
from sixsides.web.online.database import Access
from sixsides.web.online.views import OnlineSummary, PlayerView, RatingView, summaries

_ROWS_AT_ONCE = 100


async def personal_data(database: Access, player_id: str) -> AsyncIterator[str]:
    head = await database.read(partial(_head, player_id=player_id))
    yield f'{{"format": "sixsides-player", "version": 1, "player": {head},\n"ratings": ['
    async for piece in _with_commas(_ratings(database, player_id)):
        yield piece
    yield '],\n"games": ['
    async for piece in _with_commas(_games(database, player_id)):
        yield piece
    yield '],\n"collection": ['
    async for piece in _with_commas(_collection(database, player_id)):
        yield piece
    yield "]}\n"


def _head(transaction: Transaction, player_id: str) -> str:
    devices, has_link = accounts.access_to(transaction, player_id)
    fields = PlayerView.of(accounts.find(transaction, player_id)).model_dump()
    fields["created_at"] = accounts.creation_time(transaction, player_id)
    fields["clubs"] = held_on(transaction, player_id)
    return json.dumps(fields | {"devices": devices, "has_link": has_link}, ensure_ascii=False)


async def _ratings(database: Access, player_id: str) -> AsyncIterator[list[str]]:
    read, after = partial(lists.rating_points, player_id=player_id), 0
    while points := await database.read(partial(read, after=after)):
        yield [RatingView.of(point).model_dump_json() for point in points]
        after = points[-1].number


async def _games(database: Access, player_id: str) -> AsyncIterator[list[str]]:
    running = await database.read(lambda it: summaries(it, lists.unfinished(it, player_id)))
    yield [game.model_dump_json() for game in running]

    def read(transaction: Transaction, before: str | None) -> list[OnlineSummary]:
        return summaries(transaction, lists.history(transaction, player_id, before, _ROWS_AT_ONCE))

    before = None
    while ended := await database.read(partial(read, before=before)):
        yield [game.model_dump_json() for game in ended]
        before = ended[-1].id


async def _collection(database: Access, player_id: str) -> AsyncIterator[list[str]]:
    from sixsides.collection.held import held_games

    read, after = partial(held_games, owner=player_id, count=_ROWS_AT_ONCE), 0
    while games := await database.read(partial(read, after=after)):
        yield [json.dumps(game, ensure_ascii=False) for game in games]
        after = games[-1]["number"]


async def _with_commas(batches: AsyncIterator[list[str]]) -> AsyncIterator[str]:
    comma = ""
    async for batch in batches:
        if batch:
            yield comma + "\n" + ",\n".join(batch)
            comma = ","
