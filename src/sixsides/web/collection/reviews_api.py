"""Requests about reviewing a collection's games, a player's report, and their deck."""

import time
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Annotated, ClassVar

from fastapi import Request
from pydantic import BaseModel, Field

from sixsides.collection.shelves import Shelf
from sixsides.hex import MAX_SIZE, Position
from sixsides.runtime.budget import Budget
from sixsides.thinking.engines import ENGINES
from sixsides.web.collection import owners
from sixsides.web.collection.filters import Filter
from sixsides.web.collection.games_api import GameNumber
from sixsides.web.collection.views import DeckView, PlayerReport
from sixsides.web.http.intake import MAX_BODY_BYTES
from sixsides.web.http.pool import Lane, Pool
from sixsides.web.http.schema import Input
from sixsides.web.online.database import database_of
from sixsides.web.online.players_api import Done
from sixsides.web.online.routing import online_router, refuse_help
from sixsides.web.study.streams import new_analyst

_LISTED = 100

router = online_router("/collection", MAX_BODY_BYTES)


class Unreviewed(BaseModel):
    count: int = 0
    numbers: list[int] = []
    """The latest of them. Ask again for more."""


class Attempt(Input):
    example: ClassVar = {"game": 1, "node": 1, "passed": False}
    game: GameNumber
    node: Annotated[int, Field(ge=1, le=MAX_SIZE**2 + 2)]
    passed: bool
    waived: bool = False
    """A closer look found nothing to mend, so the card never comes back."""


@router.post("/unreviewed")
async def unreviewed(asked: Filter, request: Request) -> Unreviewed:
    """The games that match and have no review."""
    from sixsides.collection import reviews
    from sixsides.collection.search import find

    wanted = asked.search()

    def look(shelf: Shelf) -> Unreviewed:
        games = find(shelf, wanted)
        games = games[~reviews.are_reviewed(shelf, games)]
        return Unreviewed(count=len(games), numbers=shelf.index.latest_numbers(games, _LISTED))

    return await owners.read(request, look, Unreviewed())


@router.post("/games/{number}/review")
async def review(number: int, request: Request, pool: Pool) -> Done:
    """Review one game and store that, unless it has a review. It takes a few seconds."""
    from sixsides.collection import reviews

    collection = await owners.collection_of(request)
    game = await owners.read(request, lambda shelf: shelf.game(number))
    if game.is_reviewed:
        return Done()
    record = await pool.run(request, lambda _: game.record())
    await refuse_help(request, islice(record.positions(), MAX_SIZE**2 + 2))

    def judge(budget: Budget) -> list[reviews.Judged] | None:
        board = Position.empty(record.width, record.height)
        with ENGINES.lend("reviewer", board, new_analyst) as analyst:
            return reviews.judge(record, analyst, replace(budget, visits=reviews.VISITS))

    if (moves := await pool.run(request, judge, Lane.STREAM)) is not None:
        save = partial(reviews.save, game=game, visits=reviews.VISITS, moves=moves)
        await database_of(request).add(partial(save, owner=collection.owner))
    return Done()


@router.post("/report")
async def report(asked: Filter, request: Request) -> PlayerReport:
    """Of the filter's player. Accuracy needs reviewed games."""
    from sixsides.collection.career import Career
    from sixsides.collection.report import Report

    wanted = asked.search()
    return await owners.read(request, lambda it: PlayerReport.of(Report.of(Career(it, wanted))))


@router.post("/deck")
async def cards(asked: Filter, request: Request) -> DeckView:
    """The costliest mistakes of the filter's player, to try again."""
    from sixsides.collection import deck
    from sixsides.collection.career import Career

    wanted = asked.search()
    return await owners.read(
        request, lambda it: DeckView.of(deck.deck_of(Career(it, wanted), time.time())), DeckView()
    )


@router.post("/attempts")
async def attempt(asked: Attempt, request: Request) -> Done:
    """Say how a card went at the first try. One that was failed comes back."""
    from sixsides.collection import deck

    owner = (await owners.collection_of(request)).owner
    note = partial(deck.note_attempt, owner=owner, now=time.time(), **asked.model_dump())
    await database_of(request).add(note)
    return Done()
