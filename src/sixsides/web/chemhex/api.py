"""The ChemHex API. Each request carries a seed and moves, and gets back all that the page draws."""

from typing import ClassVar

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from sixsides.chemhex import Game, Move
from sixsides.chemhex.deal import random_seed
from sixsides.chemhex.game import MAX_MOVES
from sixsides.chemhex.lesson import LESSON_SEED
from sixsides.chemhex.molecules import REAL_MOLECULES
from sixsides.errors import SixsidesError
from sixsides.runtime.budget import Budget
from sixsides.web.chemhex.views import ChemView
from sixsides.web.http import pages
from sixsides.web.http.intake import api_router
from sixsides.web.http.pool import EnginePool, Lane, Pool
from sixsides.web.http.schema import Input
from sixsides.words import t

SHORT_GAME = 1000
"""So many moves replay in about 10 ms, and few games are longer."""

router = api_router("/chemhex")


class ChemRecord(Input):
    example: ClassVar = {"seed": "K7M2QX", "moves": "P220"}
    seed: str | None = None
    """Left out, the server picks one."""
    moves: str = Field(
        "", json_schema_extra={"maxLength": 2 * MAX_MOVES, "pattern": "^([a-zA-Z0-9][0-5])*$"}
    )


class Hint(BaseModel):
    cell: int
    turns: int


@pages.router.get("/chemhex")
def page() -> HTMLResponse:
    return pages.render_page(
        "chemhex.html", lesson_seed=LESSON_SEED, real_molecules=len(REAL_MOLECULES)
    )


@router.post("/view")
async def view(record: ChemRecord, request: Request, pool: Pool) -> ChemView:
    """Check a game against the rules, and describe it."""
    return ChemView.of(await replay(record, request, pool))


@router.post("/hint")
async def hint(record: ChemRecord, request: Request, pool: Pool) -> Hint:
    """Where the `best` player would put the held atom."""
    game = await replay(record, request, pool)
    if game.is_over:
        raise SixsidesError(t("the game is over"))

    def think(_: Budget) -> Move:
        from sixsides.chemhex.best import best_move

        return best_move(game)

    move = await pool.run(request, think)
    return Hint(cell=move.cell, turns=move.turns)


async def replay(record: ChemRecord, request: Request, pool: EnginePool) -> Game:
    seed = random_seed() if record.seed is None else record.seed
    if len(record.moves) <= 2 * SHORT_GAME:
        return Game.replay(seed, record.moves)
    return await pool.run(request, lambda _: Game.replay(seed, record.moves), Lane.BULK)
