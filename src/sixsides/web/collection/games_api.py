"""Requests about a collection's games: finding, exploring, opening, exporting and removing them."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, ClassVar

from fastapi import Query, Request
from fastapi.responses import HTMLResponse, StreamingResponse
from pydantic import BaseModel, Field

from sixsides.collection.shelves import AT_ONCE, LARGEST_NUMBER, Shelf
from sixsides.errors import SixsidesError
from sixsides.hex import MAX_SIZE, MIN_SIZE, Cell
from sixsides.online.names import MAX_NAME_LENGTH
from sixsides.online.refusals import StrangerError
from sixsides.records import write_hexworld
from sixsides.runtime.budget import Budget
from sixsides.runtime.cores import core_count
from sixsides.web.collection import owners
from sixsides.web.collection.filters import Filter
from sixsides.web.collection.uploads import MAX_UPLOAD_BYTES
from sixsides.web.collection.views import CollectedGame, ExploredMove
from sixsides.web.http import pages
from sixsides.web.http.intake import MAX_BODY_BYTES, by_size
from sixsides.web.http.pool import MOST_CORES, Lane, Pool
from sixsides.web.http.schema import Input
from sixsides.web.online.database import database_of
from sixsides.web.online.games_api import SGF
from sixsides.web.online.routing import online_router
from sixsides.web.study.records import Study
from sixsides.words import t

GameNumber = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]

router = online_router("/collection", MAX_BODY_BYTES)


class CollectionState(BaseModel):
    is_personal: bool
    """On a shared server each player has their own. Else there is one, the commands' too."""
    needs_player: bool = False
    """If so, every other request is refused until `POST /api/online/players`."""
    games: int = 0
    bytes: int = 0
    quota: int | None
    most_upload_bytes: int = MAX_UPLOAD_BYTES
    reviews_at_once: int


class Regular(BaseModel):
    name: str
    games: int


class Looking(Input):
    example: ClassVar = {"filter": Filter.example}
    filter: Filter = Filter()
    skip: Annotated[int, Field(ge=0, le=LARGEST_NUMBER)] = 0
    count: Annotated[int, Field(ge=0, le=100)] = 20


class Found(BaseModel):
    total: int = 0
    games: list[CollectedGame] = []
    """The latest first."""


class Exploring(Input):
    example: ClassVar = {"study": Study.example}
    study: Study
    filter: Filter = Filter()
    """Its `position` is not used."""


class Explored(BaseModel):
    games: int = 0
    """That reached the position."""
    collected: int = 0
    """In the whole collection."""
    moves: list[ExploredMove] = []
    """The most played first."""
    latest: list[CollectedGame] = []
    position: str
    """For a filter."""
    stones: int
    """For opening one of the games at this position."""


class Removing(Input):
    """Give one of the two. An empty filter removes every game."""

    example: ClassVar = {"filter": Filter.example}
    numbers: Annotated[list[GameNumber], Field(min_length=1, max_length=1000)] | None = None
    filter: Filter | None = None


class Removed(BaseModel):
    removed: int


@pages.router.get("/collection")
def page() -> HTMLResponse:
    sizes = range(MIN_SIZE, MAX_SIZE + 1)
    return pages.render_page(
        "collection.html", sizes=sizes, max_name_length=MAX_NAME_LENGTH, **pages.HEX_CHOICES
    )


@router.get("")
async def state(request: Request) -> CollectionState:
    """How much the collection holds, and may hold."""
    is_personal = owners.is_for_many(request)
    found = CollectionState(
        is_personal=is_personal,
        quota=int(owners.quota_of(request)) if is_personal else None,
        reviews_at_once=1 if is_personal else min(core_count(), MOST_CORES // 2),
    )
    try:
        if is_personal or database_of(request).exists:
            _, _, found.games, found.bytes, _ = await owners.use(request, lambda it: it.state())
    except StrangerError:
        found.needs_player = True
    return found


@router.get("/players")
async def players(request: Request) -> list[Regular]:
    """Those with the most games."""
    from sixsides.collection import listing

    regulars: list[tuple[str, int]] = await owners.read(request, listing.regulars, [])
    return [Regular(name=name, games=games) for name, games in regulars]


@router.post("/search")
async def search(asked: Looking, request: Request) -> Found:
    """One page of the games that match."""
    from sixsides.collection import listing
    from sixsides.collection.search import find

    wanted = asked.filter.search()

    def look(shelf: Shelf) -> Found:
        games = find(shelf, wanted)
        numbers = shelf.index.latest_numbers(games, asked.skip + asked.count)[asked.skip :]
        listed = listing.listed(shelf.transaction, shelf.owner, numbers)
        return Found(total=len(games), games=[*map(CollectedGame.of, listed)])

    return await owners.read(request, look, Found())


@router.post("/explore")
async def explore(asked: Exploring, request: Request) -> Explored:
    """What was played in the position at `at`, how it scored, and the latest games to reach it."""
    from sixsides.collection import explorer
    from sixsides.collection.visits import Place

    record, line = await by_size(request, asked.study.bare_line)
    place, wanted = Place.at(record, line), asked.filter.search()
    here = Explored(position=write_hexworld(record, line), stones=place.stones)

    def look(shelf: Shelf) -> Explored:
        found = explorer.explore(shelf, wanted, place)
        here.games, here.collected = found.games, len(shelf.index)
        here.moves = [*map(ExploredMove.of_move, found.moves)]
        here.latest = [*map(CollectedGame.of, found.latest)]
        return here

    return await owners.read(request, look, here)


@router.get("/games/{number}")
async def open_game(
    number: int, request: Request, stones: Annotated[int | None, Query(ge=0)] = None
) -> Study:
    """The game, at its end or once so many stones are down. Its main line's nodes come first."""

    def look(shelf: Shelf) -> Study:
        record = shelf.game(number).record()
        study, placed = Study.of(record), 0
        for at, node in enumerate(record.main_line() if stones is not None else ()):
            placed += sum(map(bool, node.setup.values())) + isinstance(node.move, Cell)
            study.at = at
            if placed >= (stones or 0):
                break
        return study

    return await owners.read(request, look)


@router.post("/export", response_class=StreamingResponse, responses={200: {"content": {SGF: {}}}})
async def export(asked: Filter, request: Request) -> StreamingResponse:
    """The games that match as one SGF file, in the order that they were added."""
    wanted, collection = asked.search(), await owners.collection_of(request)
    numbers = await owners.use(request, lambda it: sorted(it.numbers(wanted)))

    def pieces() -> Iterator[str]:
        games = (game.exported() for game in collection.games(numbers))
        while piece := "".join(islice(games, AT_ONCE)):
            yield piece

    saving = {"Content-Disposition": 'attachment; filename="collection.sgf"'}
    return StreamingResponse(pieces(), headers=saving, media_type=SGF)


@router.post("/remove")
async def remove(asked: Removing, request: Request, pool: Pool) -> Removed:
    """Remove games for good, with their reviews."""
    if (asked.numbers is None) == (asked.filter is None):
        raise SixsidesError(t("give either the games' numbers or a filter"))
    wanted = asked.filter.search() if asked.filter else None
    collection = await owners.collection_of(request)

    def work(budget: Budget) -> Removed:
        removed = 0
        for count in collection.remove(
            collection.numbers(wanted) if wanted else asked.numbers or []
        ):
            removed += count
            budget.give_way()
            if budget.has_ended:
                break
        return Removed(removed=removed)

    return await pool.run(request, work, Lane.BULK)
