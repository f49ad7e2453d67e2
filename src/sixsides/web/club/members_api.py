"""A member's requests: coming, going, and reporting progress."""

from functools import partial
from typing import Annotated, ClassVar

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from sixsides.chemhex.game import MAX_MOVES
from sixsides.clubs import clubs, members, progress
from sixsides.clubs.codes import MEMBER_CODE_LENGTH
from sixsides.clubs.progress import Work
from sixsides.errors import SixsidesError
from sixsides.hex import MAX_SIZE, Cell, parse_move
from sixsides.lessons.exercises import find_exercise
from sixsides.online import accounts
from sixsides.online.names import MAX_NAME_LENGTH
from sixsides.online.refusals import ConflictError, NotFoundError
from sixsides.store.store import Transaction
from sixsides.web.chemhex.api import ChemRecord, replay
from sixsides.web.club.tasks import CHEMHEX, find_task, ticks
from sixsides.web.club.views import Membership, Named
from sixsides.web.games import MoveName
from sixsides.web.http import pages
from sixsides.web.http.pool import Pool
from sixsides.web.http.schema import Input
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import Cookie, renew_cookie, set_cookie, token_of
from sixsides.web.online.players_api import Done
from sixsides.web.online.routing import MAX_BODY_BYTES, Secret, allowances_of, online_router, spend
from sixsides.words import t

router = online_router("/clubs", MAX_BODY_BYTES + 2 * MAX_MOVES)


class Entering(Input):
    example: ClassVar = {"code": "K7M2QX", "name": "Ann"}
    code: Annotated[str, Field(max_length=100)]
    """The club's, to join it, or a member's own, to come back."""
    name: str = ""
    key: Secret = None


class Entry(Membership):
    token: str


class Belonging(BaseModel):
    membership: Membership | None = None
    organises: list[Named] = []
    has_player: bool = False
    """Whether the browser has a player of its own, and so needs no name to organise."""


class Slip(Input):
    ply: Annotated[int, Field(ge=0, le=MAX_SIZE**2)]
    move: MoveName


class ProgressReport(Input):
    """That a task is done, unless it has a `slip`. For ChemHex, `moves` say how far it is."""

    example: ClassVar = {"task": "puzzle-1"}
    task: Annotated[str, Field(max_length=100)]
    slip: Slip | None = None
    moves: str = ""
    member: str | None = None
    """Who did it, so that a page left open on a shared device cannot credit the next child."""


@pages.router.get("/club")
def page() -> HTMLResponse:
    return pages.render_page(
        "club.html", max_name_length=MAX_NAME_LENGTH, member_code_length=MEMBER_CODE_LENGTH
    )


@router.get("/mine")
async def mine(request: Request, response: Response) -> Belonging:
    """The club that you are a member of on this device, and those that you organise."""
    database = database_of(request)
    own, as_member = token_of(request, Cookie.OWN), token_of(request, Cookie.MEMBER)

    def read(transaction: Transaction) -> Belonging:
        member, player_id = (
            members.holder_of(transaction, as_member),
            accounts.holder_of(transaction, own),
        )
        organised = clubs.organised_by(transaction, player_id) if player_id and not member else []
        return Belonging(
            membership=member and Membership.of(transaction, member),
            organises=[Named(id=club.id, name=club.name) for club in organised],
            has_player=player_id is not None,
        )

    found = await database.read(read) if (own or as_member) and database.exists else Belonging()
    renew_cookie(request, response, Cookie.MEMBER, holds=found.membership is not None)
    renew_cookie(request, response, Cookie.OWN, holds=found.has_player)
    return found


@router.post("/enter")
async def enter(asked: Entering, request: Request, response: Response) -> Entry:
    """Join a club, or come back to your place. The device is then yours, whoever had it before."""
    allowances, visitor = allowances_of(request), request.state.visitor
    allowances.check(visitor, "wrong codes")
    spend(request, "players")
    before = None if "authorization" in request.headers else token_of(request, Cookie.MEMBER)

    def work(transaction: Transaction) -> Entry:
        member, token = members.enter(transaction, asked.code, asked.name, asked.key)
        if before and members.holder_of(transaction, before):
            accounts.sign_out(transaction, before)
        return Entry(**dict(Membership.of(transaction, member)), token=token)

    try:
        entry = await database_of(request).add(work)
    except NotFoundError:
        allowances.charge(visitor, "wrong codes")
        raise
    set_cookie(request, response, Cookie.MEMBER, entry.token)
    return entry


@router.delete("/mine/device")
async def hand_on(request: Request, response: Response) -> Done:
    """Leave this device to the next person. Your own code brings you back."""

    def work(transaction: Transaction) -> None:
        if members.holder_of(transaction, token := token_of(request, Cookie.MEMBER)):
            accounts.sign_out(transaction, token)

    await database_of(request).write(work)
    set_cookie(request, response, Cookie.MEMBER, None)
    return Done()


@router.post("/progress")
async def report(asked: ProgressReport, request: Request, pool: Pool) -> Done:
    """Ticks are always kept. Wrong moves and games of ChemHex are, only in a task that was set."""
    token, database = token_of(request, Cookie.MEMBER), database_of(request)
    member = await database.read(partial(members.identify, token=token))
    if asked.member not in (None, member.id):
        raise ConflictError(t("somebody else has this device now"))
    part = asked.task
    if part.startswith(CHEMHEX):
        part = find_task(part).id
        game = await replay(
            ChemRecord(seed=part.removeprefix(CHEMHEX), moves=asked.moves), request, pool
        )
        news = Work(game.is_over, game.score)
    elif asked.slip:
        position, move = find_exercise(part).game.position, parse_move(asked.slip.move)
        if isinstance(move, Cell):
            position.play(move)  # Refuses one that is off the board, or on a stone.
        news = Work(slips=((asked.slip.ply, str(move)),))
    elif part not in ticks():
        raise SixsidesError(t("the book has no such activity"))
    else:
        news = Work(is_done=True)

    def work(transaction: Transaction) -> None:
        club = clubs.find(transaction, accounts.hold(transaction, token).club_id or "")
        if news == Work(is_done=True) or any(part in find_task(task).parts for task in club.tasks):
            progress.record(transaction, member.id, part, news)

    await database.write(work)
    return Done()
