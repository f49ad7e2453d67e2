"""The Study API's long work, which streams back as lines of JSON."""

from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from fastapi import HTTPException, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from sixsides.hex import MAX_SIZE, Game, Position, parse_move
from sixsides.review import retry as retries
from sixsides.review.game_review import judge_last_move, review_game, steps_of
from sixsides.review.grading import Step
from sixsides.review.swap_map import shipped_swap_map
from sixsides.runtime.budget import Budget
from sixsides.thinking.engines import ENGINES, solver_for
from sixsides.web.games import MoveName
from sixsides.web.http.intake import api_router, by_size
from sixsides.web.http.pool import pool_of
from sixsides.web.http.schema import Input, Problem, Seconds, Side
from sixsides.web.languages.catalogue import translate
from sixsides.web.online.routing import refuse_help
from sixsides.web.study.records import Study
from sixsides.web.study.reports import (
    AnalysisReport,
    Judgement,
    RetryReport,
    ReviewReport,
    SwapMapReport,
)

if TYPE_CHECKING:
    from sixsides.review.analysis import Analyst

ANALYST_MEMORY = 128 * 2**20
"""For each at most."""
LINES = "application/x-ndjson"

router = api_router("/study")


class AnalysisRequest(Input):
    example: ClassVar = {"study": Study.example, "seconds": 0.1}
    study: Study
    seconds: Seconds = 10


class ReviewRequest(Input):
    example: ClassVar = AnalysisRequest.example
    study: Study
    seconds: Seconds | None = None
    """For the whole line. By default it grows with the line's length."""


class RetryRequest(Input):
    example: ClassVar = {"study": Study.example | {"swap_rule": True}, "move": "a2", "seconds": 0.1}
    study: Study
    """Its node `at` is the game's move."""
    move: MoveName
    better: MoveName | None = None
    """The move that the review advised."""
    loss: Annotated[float, Field(ge=0, le=1)] | None = None
    """What the review says that the move cost. If that is little, a try need gain only little."""
    seconds: Seconds = retries.SECONDS


class SwapMapRequest(Input):
    example: ClassVar = {"width": 5, "height": 5, "seconds": 0.1}
    width: Side
    height: Side
    seconds: Seconds = 10


def _streams(report: type[BaseModel]) -> dict[str, Any]:
    """For the schema. It has no word for lines, so it gives the shape of one."""
    description = "Lines of JSON. Each replaces the one before. If the server stops, a Problem."
    names = (report.__name__, Problem.__name__)
    line = {"anyOf": [{"$ref": f"#/components/schemas/{name}"} for name in names]}
    answer = {"description": description, "content": {LINES: {"schema": line}}}
    return {
        "response_class": StreamingResponse,
        "response_model": report,
        "responses": {200: answer},
    }


@router.post("/analysis", **_streams(AnalysisReport))
async def analysis(asked: AnalysisRequest, request: Request) -> StreamingResponse:
    """Ever deeper analysis of the position at `at`."""
    game = await by_size(request, asked.study.game)
    await refuse_help(request, [game.position])

    def analyse(analyst: "Analyst", budget: Budget) -> Iterator[BaseModel]:
        for snapshot in analyst.analyse(game, budget):
            has_solver = ENGINES.has_loaded(solver_for(game.position))
            yield AnalysisReport.of(snapshot, solver_is_compiling=not has_solver)

    return await _stream(request, game.position, asked.seconds, analyse)


@router.post("/swap-map", **_streams(SwapMapReport))
async def swap_map(asked: SwapMapRequest, request: Request) -> StreamingResponse:
    """Red's chance after each first move, if Blue does not swap.

    Square boards from 9x9 up were searched beforehand, and get one line at once.
    """
    game = Game.new(asked.width, asked.height)
    if shipped := shipped_swap_map(game.position):
        report = SwapMapReport.of_map(asked.width, asked.height, shipped)
        return StreamingResponse([report.model_dump_json() + "\n"], media_type=LINES)

    def survey(analyst: "Analyst", budget: Budget) -> Iterator[BaseModel]:
        for found in analyst.analyse(game, budget, every_move=True):
            yield SwapMapReport.of_map(asked.width, asked.height, found)

    return await _stream(request, game.position, asked.seconds, survey)


@router.post("/review", **_streams(ReviewReport))
async def review(asked: ReviewRequest, request: Request) -> StreamingResponse:
    """An ever fuller review of the line down to `at`."""

    def grade(steps: list[Step], analyst: "Analyst", budget: Budget) -> Iterator[BaseModel]:
        return map(ReviewReport.of, review_game(steps, analyst, budget, waits_for_solver=False))

    return await _along(request, asked, grade)


@router.post("/judge", **_streams(Judgement))
async def judge(asked: ReviewRequest, request: Request) -> StreamingResponse:
    """Grade the move at `at` alone. The last line is the verdict."""
    return await _along(request, asked, lambda *work: map(Judgement.of, judge_last_move(*work)))


@router.post("/retry", **_streams(RetryReport))
async def retry(asked: RetryRequest, request: Request) -> StreamingResponse:
    """Say whether another move would have mended the move at `at`."""
    move, advised = parse_move(asked.move), parse_move(asked.better) if asked.better else None

    def weigh(steps: list[Step], analyst: "Analyst", budget: Budget) -> Iterator[BaseModel]:
        retrial = retries.retry(steps[-1], move, analyst, budget, advised, asked.loss)
        yield RetryReport.of(steps[-1], retrial)

    return await _along(request, asked, weigh)


async def _along(
    request: Request,
    asked: ReviewRequest | RetryRequest,
    job: Callable[[list[Step], "Analyst", Budget], Iterator[BaseModel]],
) -> StreamingResponse:
    """Stream a job on the steps of the study's line."""
    record, line = await by_size(request, asked.study.bare_line)
    await refuse_help(request, islice(record.positions(line), MAX_SIZE**2 + 2))
    board = Position.empty(record.width, record.height)
    return await _stream(request, board, asked.seconds, lambda *w: job(steps_of(record, line), *w))


async def _stream(
    request: Request,
    board: Position,
    seconds: float | None,
    job: Callable[["Analyst", Budget], Iterator[BaseModel]],
) -> StreamingResponse:
    def write(budget: Budget) -> Iterator[str]:
        with ENGINES.lend("analyst", board, new_analyst) as analyst:
            for report in job(analyst, replace(budget, seconds=seconds)):
                yield report.model_dump_json() + "\n"

    written = (await pool_of(request)).stream(request, write)
    first = await anext(written)  # Bad input and a full queue still get their own status.

    async def lines() -> AsyncIterator[str]:
        yield first
        try:
            async for line in written:
                yield line
        except HTTPException as stopped:
            yield Problem(detail=translate(stopped.detail)).model_dump_json() + "\n"

    return StreamingResponse(lines(), media_type=LINES)


def new_analyst() -> "Analyst":
    from sixsides.review.analysis import Analyst

    return Analyst(memory=ANALYST_MEMORY)
