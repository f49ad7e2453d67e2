"""The API of the book's painted boards: chains, floods and the boundary walk."""

from random import Random
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field

from sixsides.hex import MAX_SIZE, Cell, Colour, Game, Position
from sixsides.lessons import chains, coast
from sixsides.web.games import COLOURS, ColourName, GameView, name_of
from sixsides.web.http.intake import api_router
from sixsides.web.http.schema import CellName, Cells, Input, Seed

Size = Annotated[int, Field(ge=1, le=MAX_SIZE)]
Point = tuple[float, float]

router = api_router("/learn")


def view_of(position: Position) -> GameView:
    return GameView.of(Game.from_position(position))


class Painting(Input):
    example: ClassVar = {"size": 3, "stones": {"b1": "red", "b2": "red"}}
    size: Size
    stones: dict[str, ColourName] = Field(default_factory=dict, max_length=MAX_SIZE**2)

    def position(self) -> Position:
        position = Position.empty(self.size)
        for name, colour in self.stones.items():
            position = position.with_stone(Cell.parse(name), COLOURS[colour])
        return position


class PaintingView(BaseModel):
    view: GameView
    winner_on_squares: ColourName | None


class FillRequest(Input):
    example: ClassVar = {"size": 7, "wall": True}
    size: Size
    wall: bool = False
    """One red chain, and all else blue."""
    seed: Seed = None


class Step(BaseModel):
    to: Point
    """The corner where it ends, in columns and rows."""
    hands: list[str]
    """The cells on either hand, unless that is an edge."""
    ahead: ColourName | None


class FilledView(BaseModel):
    view: GameView
    waves: list[list[str]]
    """The blue stones that are joined to the left edge, the nearest first."""
    start: Point
    walk: list[Step]
    chain: list[str]
    """The winning chain that the walk followed. The view's may be another."""

    @classmethod
    def of(cls, position: Position) -> "FilledView":
        strides, _ = coast.walk_coast(position)
        walk = [
            Step(
                to=_between(stride.red, stride.blue, stride.ahead),
                hands=[str(cell) for cell in (stride.red, stride.blue) if cell in position.cells],
                ahead=name_of(coast.colour_at(position, stride.ahead)),
            )
            for stride in strides
        ]
        return cls(
            view=view_of(position),
            waves=[[str(cell) for cell in wave] for wave in chains.flood(position, Colour.BLUE)],
            start=_between(strides[0].red, strides[0].blue, strides[0].behind),
            walk=walk,
            chain=[str(cell) for cell in coast.chain_followed(position)],
        )


class TraceRequest(Painting):
    example: ClassVar = Painting.example | {"chosen": ["b1"], "cell": "b2"}
    chosen: Cells
    cell: CellName


class TraceReply(BaseModel):
    finding: chains.Finding
    chosen: list[str]
    chain: list[str]


@router.post("/paint")
async def paint(painting: Painting) -> PaintingView:
    """Who has won with these stones, on hexagons and on squares."""
    position = painting.position()
    on_squares = name_of(chains.winner_on_squares(position))
    return PaintingView(view=view_of(position), winner_on_squares=on_squares)


@router.post("/fill")
async def fill(asked: FillRequest) -> FilledView:
    """A full board at random, with its flood and its boundary walk."""
    filler = chains.wall_at_random if asked.wall else chains.fill_at_random
    return FilledView.of(filler(asked.size, Random(asked.seed)))


@router.post("/trace")
async def trace(asked: TraceRequest) -> TraceReply:
    """Judge one more cell of a search for the winning chain."""
    chosen = [Cell.parse(name) for name in asked.chosen]
    found = chains.trace(asked.position(), chosen, Cell.parse(asked.cell))
    return TraceReply(
        finding=found.finding, chosen=[*map(str, found.chosen)], chain=[*map(str, found.chain)]
    )


def _between(*cells: Cell) -> Point:
    return point_of(sum(complex(*cell) for cell in cells) / len(cells))


def point_of(point: complex) -> Point:
    return round(point.real, 5), round(point.imag, 5)
