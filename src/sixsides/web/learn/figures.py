"""The API of the other figures: the crumpled map, counts, Robo's rates and opening maps."""

from typing import Annotated, ClassVar

from fastapi import Request
from pydantic import BaseModel, Field

from sixsides.hex import MAX_SIZE, Cell, Position
from sixsides.lessons import counting, crumpling
from sixsides.runtime.budget import Budget
from sixsides.web.games import ColourName, GameView, name_of
from sixsides.web.http.intake import api_router
from sixsides.web.http.pool import Pool
from sixsides.web.http.schema import CellName, Input, Seed
from sixsides.web.learn.boards import Point, Size, point_of, view_of

MOST_FINISHES = 20_000
ROBO_SIZE = 6
ARROWS_SIZE = 9

Share = Annotated[float, Field(ge=0, le=1)]

router = api_router("/learn")


class MapRequest(Input):
    example: ClassVar = {"size": 0.5, "degrees": 30, "crumple": 0.5, "across": 0.2, "down": 0.8}
    size: Annotated[float, Field(ge=0.1, le=crumpling.LARGEST)]
    degrees: Annotated[float, Field(ge=-360, le=360)]
    crumple: Share
    across: Share
    down: Share


class FacetView(BaseModel):
    home: list[Point]
    matrix: tuple[float, float, float, float, float, float]
    """As in SVG."""


class MapView(BaseModel):
    facets: list[FacetView]
    fixed_point: Point
    fixed_facet: int
    room: Point
    """How far the map slides as `across` and `down` go from 0 to 1."""
    view: GameView
    ways: dict[str, str]
    turnabout: list[str]


class CountRequest(Input):
    example: ClassVar = {"size": 11, "depth": 4}
    size: Size
    depth: int = Field(json_schema_extra={"minimum": 1, "maximum": MAX_SIZE**2})


class CountView(BaseModel):
    factors: list[int]
    ways: str
    """In digits, since JSON's numbers are too small."""
    exact: bool
    time: counting.Duration | None
    """To look at them all. Null is longer than the universe has existed."""


class FinishRequest(Input):
    example: ClassVar = {"cell": "c3"}
    cell: CellName
    seed: Seed = None


class FinishView(BaseModel):
    order: list[str]
    view: GameView


class RatesRequest(Input):
    example: ClassVar = {"finishes": 100}
    finishes: Annotated[int, Field(ge=1, le=MOST_FINISHES)]
    seed: Seed = None


class Rates(BaseModel):
    finishes: int
    rates: dict[str, float]
    best: str
    twin_gap: float


class OpeningMap(BaseModel):
    view: GameView
    winners: dict[str, ColourName | None]
    """After each first move. Null is not proved."""


@router.post("/crumple")
async def crumple(asked: MapRequest, request: Request, pool: Pool) -> MapView:
    """Drop a map on its twin, and find a point that lies above itself."""
    # A drag asks again and again, and a class of them would fill the event loop.
    return await pool.run(request, lambda _: _drop_map(asked))


@router.post("/count")
async def count(asked: CountRequest) -> CountView:
    """The ways that the first `depth` moves can go."""
    counted = counting.count_games(asked.size, asked.depth)
    return CountView(
        factors=[*counted.factors],
        ways=str(counted.ways),
        exact=counted.exact,
        time=counting.time_to_look(counted.ways),
    )


@router.post("/finish")
async def finish(asked: FinishRequest, request: Request, pool: Pool) -> FinishView:
    """One random finish of an empty 6x6 board, after Red plays `cell`."""

    def play(_: Budget) -> FinishView:
        from numpy.random import default_rng

        from sixsides.lessons.finishes import one_finish

        board, first = Position.empty(ROBO_SIZE), Cell.parse(asked.cell)
        order, end = one_finish(board, first, default_rng(asked.seed))
        return FinishView(order=[*map(str, order)], view=view_of(end))

    return await pool.run(request, play)


@router.post("/rates")
async def rates(asked: RatesRequest, request: Request, pool: Pool) -> list[Rates]:
    """Robo's rates on an empty 6x6 board, each time that the finishes have doubled."""

    def measure(_: Budget) -> list[Rates]:
        from numpy.random import default_rng

        from sixsides.lessons.finishes import settle, twin_gap

        board = Position.empty(ROBO_SIZE)
        return [
            Rates(
                finishes=done,
                rates={str(c): round(r, 4) for c, r in zip(board.cells, rates, strict=True)},
                best=str(board.cells[rates.index(max(rates))]),
                twin_gap=twin_gap(rates),
            )
            for done, rates in settle(board, asked.finishes, default_rng(asked.seed))
        ]

    return await pool.run(request, measure)


@router.post("/openings")
async def openings(request: Request, pool: Pool) -> list[OpeningMap]:
    """Every size of board on which Sixsides has proved a first move."""

    def read(_: Budget) -> list[OpeningMap]:
        from sixsides.solver.maps import proven_openings

        boards = [Position.empty(size) for size in range(1, MAX_SIZE + 1)]
        return [
            OpeningMap(
                view=view_of(board),
                winners={str(cell): name_of(proven.get(cell)) for cell in board.cells},
            )
            for board in boards
            if (proven := proven_openings(board.width))
        ]

    return await pool.run(request, read)


def _drop_map(asked: MapRequest) -> MapView:
    place = complex(asked.across, asked.down)
    facets = crumpling.drop_map(asked.size, asked.degrees, asked.crumple, place)
    arrows = crumpling.ArrowBoard.of(facets, ARROWS_SIZE)
    holder, point = crumpling.fixed_point(facets)
    return MapView(
        facets=[_facet_view(facet) for facet in facets],
        fixed_point=point_of(point),
        fixed_facet=facets.index(holder),
        room=point_of(crumpling.room_to_slide(facets)),
        view=view_of(arrows.position),
        ways={str(cell): way for cell, way in arrows.ways.items()},
        turnabout=[str(cell) for cell in arrows.turnabout],
    )


def _facet_view(facet: crumpling.Facet) -> FacetView:
    origin = facet.carry(0)
    across, down = facet.carry(1) - origin, facet.carry(1j) - origin
    return FacetView(
        home=[point_of(corner) for corner in facet.home],
        matrix=(*point_of(across), *point_of(down), *point_of(origin)),
    )
