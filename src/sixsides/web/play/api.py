"""The Hex API. Each request carries its game, and gets back all that a page draws."""

from dataclasses import replace
from typing import ClassVar

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from sixsides.hex import MAX_SIZE, Game
from sixsides.hex.handicap import MAX_FREE_STONES, handicap_position, most_free_stones
from sixsides.online.names import MAX_NAME_LENGTH
from sixsides.players import (
    DEFAULT_SECONDS,
    LEVELS,
    STRONGEST_LEVEL,
    Budget,
    Decision,
)
from sixsides.web.games import COLOURS, ColourName, GameRecord, GameView, Start, name_of
from sixsides.web.http import pages
from sixsides.web.http.intake import api_router
from sixsides.web.http.pool import Pool
from sixsides.web.http.schema import Input, Seconds, Seed, Side
from sixsides.web.online.routing import refuse_help
from sixsides.web.play.engines import decide, lane_of

router = api_router("/hex")


class MoveRequest(Input):
    example: ClassVar = {"game": GameRecord.example, "level": "robo-200", "seed": 0}
    game: GameRecord
    level: str = Field(STRONGEST_LEVEL, json_schema_extra={"enum": [*LEVELS]})
    seconds: Seconds | None = None
    seed: Seed = None


class MoveReply(BaseModel):
    move: str
    win_rates: dict[str, float]
    """The mover's chance after each cell that the level rated."""
    proven: ColourName | None
    """Who wins after the move with perfect play, if the level has proved that."""
    view: GameView
    """The game after the move."""

    @classmethod
    def of(cls, game: Game, decision: Decision) -> "MoveReply":
        return cls(
            move=str(decision.move),
            win_rates={str(cell): round(rate, 4) for cell, rate in decision.win_rates.items()},
            proven=name_of(decision.proven),
            view=GameView.of(game.play(decision.move)),
        )


class HandicapRequest(Input):
    example: ClassVar = {"size": 11, "stones": 3, "colour": "red"}
    size: Side
    stones: int = Field(ge=0, json_schema_extra={"maximum": MAX_FREE_STONES})
    colour: ColourName


@pages.router.get("/")
def page() -> HTMLResponse:
    return pages.render_page(
        "play.html",
        default_seconds=DEFAULT_SECONDS,
        most_free_stones={size: most_free_stones(size) for size in range(2, MAX_SIZE + 1)},
        stone_counts=range(1, MAX_FREE_STONES + 1),
        max_name_length=MAX_NAME_LENGTH,
        **pages.HEX_CHOICES,
    )


@router.post("/view")
async def view(game: GameRecord) -> GameView:
    """Check a game against the rules, and describe it."""
    return GameView.of(game.replay())


@router.post("/handicap")
async def handicap(asked: HandicapRequest) -> Start:
    """Place a side's free stones. The reply is a game's `start`."""
    return Start.of(handicap_position(asked.size, asked.stones, COLOURS[asked.colour]))


@router.post("/move")
async def move(asked: MoveRequest, request: Request, response: Response, pool: Pool) -> MoveReply:
    """Ask a level for its move. From the strongest level, that is a hint."""
    game = asked.game.replay()
    game.check_running()
    await refuse_help(request, [game.position])

    def think(budget: Budget) -> MoveReply:
        budget = replace(budget, seconds=asked.seconds)
        return MoveReply.of(game, decide(asked.level, game, budget, asked.seed))

    reply = await pool.run(request, think, lane_of(asked.level))
    response.headers["Server-Timing"] = f"engine;dur={1000 * request.state.work_seconds:.1f}"
    return reply
