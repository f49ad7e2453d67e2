"""Whose collection a request is about, and working on it off the event loop."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from fastapi import Request

from sixsides.collection.shelves import LOCAL, Shelf
from sixsides.online import accounts
from sixsides.online.refusals import StrangerError
from sixsides.store.store import Store
from sixsides.web.http.pool import Result, pool_of
from sixsides.web.http.visitors import Site
from sixsides.web.listening import is_shared
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import token_of
from sixsides.words import t

if TYPE_CHECKING:
    from sixsides.collection.collection import Collection

_KEPT_OPEN = 16
"""Each holds its index, which is a quarter of a quota at most."""


@lru_cache(_KEPT_OPEN)
def _opened(store: Store, owner: str) -> Collection:
    from sixsides.collection.collection import Collection  # The first page must not wait for NumPy.

    return Collection(store, owner)


def is_for_many(request: Request) -> bool:
    """Then each player has a collection, and no request reaches the machine's own."""
    site: Site = request.app.state.site
    return site.public_origin is not None or is_shared(site.host)


def quota_of(request: Request) -> float:
    site: Site = request.app.state.site
    return site.collection_bytes if is_for_many(request) else math.inf


async def collection_of(request: Request) -> Collection:
    """This makes the database, if there is none yet."""
    database, token, is_personal = database_of(request), token_of(request), is_for_many(request)
    if is_personal and not (token and database.exists):
        raise StrangerError(t("give your name first"))

    def find(store: Store) -> Collection:
        owner = store.read(partial(accounts.identify, token=token)) if is_personal else LOCAL
        return _opened(store, owner)

    return await database.use(find, writes=False)


async def read(
    request: Request, work: Callable[[Shelf], Result], empty: Result | None = None
) -> Result:
    """Merely looking makes no database: with none, the answer is `empty`."""
    if empty is not None and not (is_for_many(request) or database_of(request).exists):
        return empty
    return await use(request, lambda collection: collection.read(work))


async def use(request: Request, work: Callable[[Collection], Result]) -> Result:
    """Not in the database's own threads, where live games would queue behind it."""
    collection = await collection_of(request)
    return await (await pool_of(request)).run(request, lambda _: work(collection))
