"""The Study API's records: opening, viewing and exporting. Each request carries its study."""

from itertools import islice
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from sixsides.drawing.svg import UNTITLED, draw_svg
from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Colour
from sixsides.records import (
    Line,
    Record,
    RecordError,
    parse_size,
    read_records,
    write_hexworld,
    write_moves,
    write_sgf,
)
from sixsides.records.captions import caption
from sixsides.records.outcome import PIN, Outcome
from sixsides.runtime.budget import Budget
from sixsides.thinking.engines import ENGINES, WIDE_SOLVER
from sixsides.web.games import GameRecord, GameView, ResultView
from sixsides.web.http import pages
from sixsides.web.http.intake import LARGE_BYTES, MAX_BODY_BYTES, api_router, by_size
from sixsides.web.http.pool import Lane, Pool
from sixsides.web.http.schema import TAKES_A_FILE, encodable
from sixsides.web.languages.catalogue import Catalogue, current
from sixsides.web.online.routing import refuse_help
from sixsides.web.study.records import Study
from sixsides.web.study.reports import InsightReport
from sixsides.words import t

MAX_LISTED_GAMES = 2000
MAX_STUDY_BYTES = 4 * MAX_BODY_BYTES
"""JSON is longer than SGF, and what can be opened must fit when it comes back."""

router = api_router("/study")
whole_tree_router = api_router("/study", MAX_STUDY_BYTES)


class Listing(BaseModel):
    """One game of a file."""

    red: str = ""
    blue: str = ""
    size: str = ""
    moves: int = 0
    result: ResultView | None = None
    error: str | None = None

    @classmethod
    def of(cls, record: Record | RecordError, language: Catalogue) -> "Listing":
        if isinstance(record, RecordError):
            return cls(error=language.translate(record))
        red, blue = record.players().values()
        return cls(
            red=red[:80],
            blue=blue[:80],
            size=f"{record.width}×{record.height}",
            moves=sum(node.move is not None for node in record.main_line()),
            result=ResultView.of(record.result()),
        )


class Opened(BaseModel):
    study: Study | None
    """Null if there are several games and none was chosen."""
    games: list[Listing]
    more: bool
    """Whether the file goes on beyond the games that are listed."""


class Players(BaseModel):
    """Who holds each colour. A player with no name is an empty string."""

    red: str
    blue: str

    @classmethod
    def of(cls, record: Record, line: Line | None = None) -> "Players":
        names = record.players(line)
        return cls(red=encodable(names[Colour.RED]), blue=encodable(names[Colour.BLUE]))


class WholeRecord(BaseModel):
    result: ResultView | None
    players: Players
    """By the colours that they ended with, as the result is."""
    pin: str | None
    """As the root's XE, this keeps the header's result where it is while the moves are edited."""

    @classmethod
    def of(cls, record: Record) -> "WholeRecord":
        Outcome(record).pin()
        pin = encodable(record.header(PIN)) or None
        return cls(result=ResultView.of(record.result()), players=Players.of(record), pin=pin)


class StudyView(BaseModel):
    board: GameView
    """It knows only of chains, since a reader may play on past a resignation."""
    result: ResultView | None
    """Set if the game ended at this very node."""
    players: Players
    record: WholeRecord
    numbers: dict[str, int]
    """The move that placed each stone."""
    game: GameRecord
    """The same position for /api/hex, to play on from."""

    @classmethod
    def of(cls, study: Study) -> "StudyView":
        record, line = study.read()
        game = record.game(line)
        return cls(
            board=GameView.of(game.reopened()),
            result=ResultView.of(game.result),
            players=Players.of(record, line),
            record=WholeRecord.of(record),
            numbers={str(cell): number for cell, number in record.move_numbers(line).items()},
            game=GameRecord.of(game.reopened()),
        )


class Exports(BaseModel):
    sgf: str
    hexworld: str
    moves: str
    svg: str

    @classmethod
    def of(cls, study: Study, language: Catalogue) -> "Exports":
        record, line = study.read()
        Outcome(record).unpin()
        whole = list(line)
        while whole[-1].children:
            whole.append(whole[-1].children[0])
        numbers = {cell: str(number) for cell, number in record.move_numbers(line).items()}
        title = language.translate(caption(record, line) or UNTITLED)
        return cls(
            sgf=encodable(write_sgf(record)),
            hexworld=write_hexworld(record, whole, len(line)),
            moves=write_moves(record, whole),
            svg=draw_svg(record.position(line), numbers, title),
        )


@pages.router.get("/study")
def page() -> HTMLResponse:
    sizes = range(MIN_SIZE, MAX_SIZE + 1)
    return pages.render_page(
        "study.html", most_bytes=MAX_BODY_BYTES, sizes=sizes, **pages.HEX_CHOICES
    )


@router.post("/open", response_model=Opened, openapi_extra=TAKES_A_FILE)
async def open_record(
    request: Request,
    pool: Pool,
    size: Annotated[str, Query(examples=["7x5"])] = str(DEFAULT_SIZE),
    game: Annotated[int | None, Query(ge=1, le=MAX_LISTED_GAMES)] = None,
) -> Response:
    """Read a file, a link or a move list. Only a move list needs `size`, such as 11 or 7x5."""
    content, board, language = await request.body(), parse_size(size), current()

    def read(_: Budget) -> str:
        return _open(content, board, game, language).model_dump_json(exclude_defaults=True)

    lane = Lane.BULK if len(content) > LARGE_BYTES else Lane.QUICK
    return Response(await pool.run(request, read, lane), media_type="application/json")


@whole_tree_router.post("/view")
async def view(study: Study, request: Request) -> StudyView:
    """Check a study against the rules, and describe the position at `at`."""
    return await by_size(request, lambda: StudyView.of(study))


@whole_tree_router.post("/export")
async def export(study: Study, request: Request) -> Exports:
    """The whole tree as SGF, the line through `at` as a link and a list, and a picture."""
    language = current()
    return await by_size(request, lambda: Exports.of(study, language))


@router.post("/insight")
async def insight(study: Study, request: Request, pool: Pool) -> InsightReport:
    """Safe connections, the must-play region, and dead and captured cells."""
    game = await by_size(request, study.game)
    await refuse_help(request, [game.position])

    def look(_: Budget) -> InsightReport:
        ENGINES.load(WIDE_SOLVER)
        from sixsides.solver.insight import look_into

        return InsightReport.of(look_into(game))

    return await pool.run(request, look)


def _open(content: bytes, size: tuple[int, int], game: int | None, language: Catalogue) -> Opened:
    records = read_records(content or "", size)
    listed = list(islice(records, game or MAX_LISTED_GAMES))
    if game and len(listed) < game:
        raise SixsidesError(
            t("there is no game {number}: the last is game {last}", number=game, last=len(listed))
        )
    if not game and len(listed) > 1:
        more = next(records, None) is not None
        return Opened(
            study=None, games=[Listing.of(record, language) for record in listed], more=more
        )
    if isinstance(chosen := listed[-1], RecordError):
        raise chosen
    return Opened(study=Study.of(chosen), games=[], more=False)
