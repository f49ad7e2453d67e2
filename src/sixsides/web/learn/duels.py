"""The API of the book's games: its exercises and its puzzles."""

from contextlib import AbstractContextManager
from datetime import date
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from fastapi import Request
from pydantic import BaseModel, Field

from sixsides.hex import Colour, Game
from sixsides.lessons.exercises import EXERCISES, find_exercise
from sixsides.lessons.puzzles import daily_number
from sixsides.players import Budget, create_player
from sixsides.records.moves import replay
from sixsides.thinking.engines import ENGINES
from sixsides.web.games import NAMES, ColourName, GameView, Moves, name_of
from sixsides.web.http.intake import api_router
from sixsides.web.http.pool import Pool
from sixsides.web.http.schema import Input, Seed

if TYPE_CHECKING:
    from sixsides.lessons.defender import Defender

router = api_router("/learn")


class Attempt(Input):
    example: ClassVar = {"exercise": "centre", "moves": ["c3"]}
    exercise: str = Field(json_schema_extra={"pattern": f"^({'|'.join(EXERCISES)}|puzzle-[0-9]+)$"})
    moves: Moves = Field(default_factory=list)

    def replay(self) -> Game:
        return replay(find_exercise(self.exercise).game, self.moves)


class ExerciseView(BaseModel):
    reader: ColourName
    attacks: list[str]
    """First moves for the opponent, of which a game begins with one."""
    marks: dict[str, str]
    view: GameView


class AnswerRequest(Attempt):
    robo: Literal[50, 200, 800] | None = None
    """Robo's finishes for each cell. Without it, the defender answers."""
    seed: Seed = None


class AnswerReply(BaseModel):
    move: str
    proved_winner: ColourName | None
    """With perfect play from before the move."""
    proved_after: ColourName | None
    """And from after it. They differ when Robo lets a win go."""
    rates: dict[str, float]
    """Robo's."""
    view: GameView
    """The game after the move."""


class Day(Input):
    example: ClassVar = {"day": "2027-01-31"}
    day: Annotated[date, Field(strict=False)]


class Daily(BaseModel):
    number: int


@router.post("/view")
async def view(attempt: Attempt) -> ExerciseView:
    """Describe an exercise after some moves."""
    exercise = find_exercise(attempt.exercise)
    return ExerciseView(
        reader=NAMES[exercise.reader],
        attacks=[str(cell) for cell in exercise.attacks],
        marks={str(cell): mark for cell, mark in exercise.marks.items()},
        view=GameView.of(attempt.replay()),
    )


@router.post("/answer")
async def answer(asked: AnswerRequest, request: Request, pool: Pool) -> AnswerReply:
    """Move for whoever is to move. On the reader's turn, that is a hint."""
    game, exercise = asked.replay(), find_exercise(asked.exercise)
    game.check_running()

    def think(budget: Budget) -> AnswerReply:
        from numpy.random import default_rng

        before: Colour | None = None
        after: Colour | None = None
        if asked.robo:
            robo = create_player(f"robo-{asked.robo}")
            decision = robo.choose(game, budget, default_rng(asked.seed))
            move, rates = decision.move, decision.win_rates
            if exercise.judged:
                with _defender(game) as defender:
                    before = defender.verdict(game, budget)
                    after = defender.verdict(game.play(move), budget)
        else:
            with _defender(game) as defender:
                found = defender.answer(game, budget, exercise.hints_in(game.position))
            move, rates = found.move, {}
            before = after = found.winner
        return AnswerReply(
            move=str(move),
            proved_winner=name_of(before),
            proved_after=name_of(after),
            rates={str(cell): round(rate, 4) for cell, rate in rates.items()},
            view=GameView.of(game.play(move)),
        )

    return await pool.run(request, think)


@router.post("/daily")
async def daily(asked: Day) -> Daily:
    """The puzzle for a date, such as 2027-01-31."""
    return Daily(number=daily_number(asked.day))


def _defender(game: Game) -> AbstractContextManager["Defender"]:
    from sixsides.lessons.defender import Defender

    return ENGINES.lend("defender", game.position, lambda: Defender(game.position))
