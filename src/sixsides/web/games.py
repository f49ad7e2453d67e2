"""A game of Hex as requests carry it, and as the pages draw it."""

from functools import cache
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field

from sixsides.drawing.stars import star_points
from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, MAX_SIZE, Cell, Colour, Game, Position, Reason, Result
from sixsides.records.moves import replay
from sixsides.web.http.schema import Cells, Input, Side, spelt
from sixsides.words import t

ColourName = Literal["red", "blue"]
NAMES: dict[Colour, ColourName] = {Colour.RED: "red", Colour.BLUE: "blue"}
COLOURS = {name: colour for colour, name in NAMES.items()}
MoveName = Annotated[str, spelt("swap")]
Moves = Annotated[list[MoveName], Field(max_length=MAX_SIZE**2 + 1, fail_fast=True)]
"""Every cell, and a swap."""

spelling_of = cache(str)  # Spelling cells was half of the work of a view.


def name_of(colour: Colour | None) -> ColourName | None:
    return NAMES[colour] if colour else None


class ResultView(BaseModel):
    winner: ColourName
    reason: Reason

    @classmethod
    def of(cls, result: Result | None) -> "ResultView | None":
        return cls(winner=NAMES[result.winner], reason=result.reason) if result else None


class Start(Input):
    """Any board but an empty square one with Red to move. Its width is the game's `size`."""

    height: Side
    red: Cells = Field(default_factory=list)
    blue: Cells = Field(default_factory=list)
    to_move: ColourName = "red"

    @classmethod
    def of(cls, position: Position) -> "Start":
        red, blue = ([str(cell) for cell in position.cells_of(colour)] for colour in Colour)
        return cls(height=position.height, red=red, blue=blue, to_move=NAMES[position.to_move])

    def position(self, width: int) -> Position:
        position = Position.empty(width, self.height)
        try:
            for colour, names in zip(Colour, (self.red, self.blue), strict=True):
                for name in names:
                    position = position.with_turn(colour).play(Cell.parse(name))
        except SixsidesError as error:
            raise SixsidesError(t("the starting position: {cause}", cause=error)) from error
        return position.with_turn(COLOURS[self.to_move])


class GameRecord(Input):
    example: ClassVar = {"size": 5, "swap_rule": True, "moves": ["c3", "swap"]}
    size: Side = DEFAULT_SIZE
    swap_rule: bool = False
    moves: Moves = Field(default_factory=list)
    resigned: ColourName | None = None
    out_of_time: ColourName | None = None
    start: Start | None = None

    @classmethod
    def of(cls, game: Game) -> "GameRecord":
        start, ending = game.start, game.ending
        return cls(
            size=start.width,
            swap_rule=game.swap_rule,
            moves=[str(move) for move in game.moves],
            resigned=NAMES[ending.loser] if ending else None,
            start=None if start == Position.empty(start.width) else Start.of(start),
        )

    def replay(self) -> Game:
        start = self.start.position(self.size) if self.start else Position.empty(self.size)
        game = replay(Game.from_position(start, swap_rule=self.swap_rule), self.moves)
        if self.out_of_time:
            game = game.end(Result(COLOURS[self.out_of_time].opponent, Reason.TIME))
        return game.resign(COLOURS[self.resigned]) if self.resigned else game


class Turn(BaseModel):
    colour: ColourName
    move: str


@cache
def _frame_of(width: int, height: int) -> tuple[list[list[str]], dict[ColourName, list[str]]]:
    position = Position.empty(width, height)
    names = [*map(spelling_of, position.cells)]
    edges = {
        NAMES[colour]: [names[index] for index in sorted({*near, *far})]
        for colour, (near, far) in position.geometry.edges.items()
    }
    return [names[at : at + width] for at in range(0, len(names), width)], edges


class GameView(BaseModel):
    rows: list[list[str]]
    """The names of the cells."""
    edges: dict[ColourName, list[str]]
    stars: list[str]
    """The cells that have a dot."""
    stones: dict[str, ColourName]
    history: list[Turn]
    last_stone: str | None
    to_move: ColourName
    legal_moves: list[str]
    """Cells, and `swap` when it is allowed."""
    winner: ColourName | None
    result: ResultView | None
    winning_chain: list[str]

    @classmethod
    def of(cls, game: Game) -> "GameView":
        position = game.position
        rows, edges = _frame_of(position.width, position.height)
        return cls(
            rows=rows,
            edges=edges,
            stars=[*map(spelling_of, star_points(position.width, position.height))],
            stones={spelling_of(cell): NAMES[c] for c in Colour for cell in position.cells_of(c)},
            history=[
                Turn(colour=NAMES[colour], move=spelling_of(move)) for colour, move in game.turns()
            ],
            last_stone=str(game.last_stone) if game.last_stone else None,
            to_move=NAMES[game.to_move],
            legal_moves=[*map(spelling_of, game.legal_moves())],
            winner=name_of(game.winner),
            result=ResultView.of(game.result),
            winning_chain=[str(cell) for cell in position.winning_chain],
        )
