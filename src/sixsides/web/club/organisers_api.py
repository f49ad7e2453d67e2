"""An organiser's requests about a club, its members and its tasks."""

from collections.abc import Callable
from typing import Annotated, ClassVar, TypeVar

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from sixsides.clubs import clubs, leaving, members
from sixsides.clubs.clubs import Club
from sixsides.hex import MAX_SIZE
from sixsides.online import accounts
from sixsides.online.game import Player
from sixsides.online.names import MAX_NAME_LENGTH, checked_name
from sixsides.online.refusals import ForbiddenError
from sixsides.store.store import Store, Transaction
from sixsides.web.club.spreadsheet import progress_csv
from sixsides.web.club.tasks import MAX_TASKS, find_task, learning_tasks
from sixsides.web.club.views import ClubView, Named
from sixsides.web.http import pages
from sixsides.web.http.schema import Input
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import Cookie, set_cookie, token_of
from sixsides.web.online.players_api import Done, LinkKey
from sixsides.web.online.routing import Secret, online_router, spend
from sixsides.web.online.sharing import SharedLink
from sixsides.words import t

Result = TypeVar("Result")

router = online_router("/clubs")


class Founding(Input):
    example: ClassVar = {"name": "Class 5", "organiser": "Ms Lee"}
    name: str
    organiser: str = ""
    """Your name, if you are no player yet."""
    key: Secret = None


class Accepting(LinkKey):
    organiser: str = ""
    secret: Secret = None


class Appointment(Named):
    token: str | None
    """If this has made you a player."""


class ClubChanges(Input):
    example: ClassVar = {"tasks": ["chapter-rules", "puzzle-3", "chemhex-K7M2QX"]}
    name: str | None = None
    is_open: bool | None = None
    new_code: bool = False
    tasks: Annotated[list[str], Field(max_length=MAX_TASKS)] | None = None


class MemberChanges(Input):
    example: ClassVar = {"is_absent": True}
    name: str | None = None
    is_absent: bool | None = None
    """From a tournament's next rounds."""
    new_code: bool = False
    """It signs the member out of every device."""


@pages.router.get("/club/{_}")
def page() -> HTMLResponse:
    chapters = [task for task in learning_tasks().values() if task.id.startswith("chapter-")]
    return pages.render_page(
        "club_organiser.html",
        chapters=chapters,
        puzzle_count=len(learning_tasks()) - len(chapters),
        max_tasks=MAX_TASKS,
        max_name_length=MAX_NAME_LENGTH,
        sizes=range(2, MAX_SIZE + 1),
    )


@pages.router.get("/club/{_}/projector")
def projector() -> HTMLResponse:
    return pages.render_page("club_projector.html")


@router.post("")
async def found(asked: Founding, request: Request, response: Response) -> Appointment:
    """Make a club, and organise it."""
    return await _appoint(
        request,
        response,
        asked.organiser,
        asked.key,
        lambda it, who: clubs.found(it, who, asked.name, asked.key),
    )


@router.post("/organise")
async def accept(asked: Accepting, request: Request, response: Response) -> Appointment:
    """Become an organiser, by another's link."""
    return await _appoint(
        request,
        response,
        asked.organiser,
        asked.secret,
        lambda it, who: clubs.use_link(it, who, asked.key),
    )


@router.get("/{club_id}")
async def show(club_id: str, request: Request) -> ClubView:
    """The club, with the grid of its members and tasks."""
    return await as_organiser(request, club_id, ClubView.of, writes=False)


@router.get(
    "/{club_id}/progress.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
async def export(club_id: str, request: Request) -> Response:
    """The grid, for a spreadsheet."""
    saving = {"Content-Disposition": 'attachment; filename="sixsides-progress.csv"'}
    return Response(progress_csv(await show(club_id, request)), 200, saving, "text/csv")


@router.post("/{club_id}/changes")
async def amend(club_id: str, asked: ClubChanges, request: Request) -> Done:
    """Rename it, open or close joining, replace its code, or set its tasks."""

    def work(transaction: Transaction, club: Club) -> None:
        tasks = club.tasks if asked.tasks is None else (find_task(task).id for task in asked.tasks)
        clubs.amend(
            transaction,
            club,
            name=club.name if asked.name is None else checked_name(asked.name),
            is_open=club.is_open if asked.is_open is None else asked.is_open,
            code=clubs.free_code(transaction) if asked.new_code else club.code,
            tasks=" ".join(dict.fromkeys(tasks)),
        )

    await as_organiser(request, club_id, work)
    return Done()


@router.delete("/{club_id}")
async def erase(club_id: str, request: Request) -> Done:
    """Delete the club, with its members and all their games and progress."""
    await as_organiser(request, club_id, leaving.erase_club)
    await database_of(request).use(Store.forget_old_pages)
    return Done()


@router.get("/{club_id}/link")
async def link(club_id: str, request: Request) -> SharedLink:
    """For joining."""
    code = await as_organiser(request, club_id, lambda _, club: club.code, writes=False)
    return SharedLink.to(request, f"club#v=1&code={code}")


@router.post("/{club_id}/members/{member_id}")
async def amend_member(
    club_id: str, member_id: str, asked: MemberChanges, request: Request
) -> Done:
    """Rename a member, mark them absent, or replace their code."""

    def work(transaction: Transaction, club: Club) -> None:
        member = members.find(transaction, club, member_id)
        if asked.name is not None:
            members.rename(transaction, member, asked.name)
        if asked.is_absent is not None:
            members.mark_absent(transaction, member, asked.is_absent)
        if asked.new_code:
            members.change_code(transaction, member)

    await as_organiser(request, club_id, work)
    return Done()


@router.delete("/{club_id}/members/{member_id}")
async def remove_member(club_id: str, member_id: str, request: Request) -> Done:
    """With their name and progress. A running game is lost."""

    def work(transaction: Transaction, club: Club) -> None:
        leaving.remove_member(transaction, club, members.find(transaction, club, member_id).id)

    await as_organiser(request, club_id, work)
    await database_of(request).use(Store.forget_old_pages)
    return Done()


@router.get("/{club_id}/members/{member_id}/link")
async def members_link(club_id: str, member_id: str, request: Request) -> SharedLink:
    """Gives a member their place back, on any device."""
    member = await as_organiser(
        request, club_id, lambda it, club: members.find(it, club, member_id), writes=False
    )
    return SharedLink.to(request, f"club#v=1&code={member.code}")


@router.post("/{club_id}/organisers")
async def invite_organiser(club_id: str, request: Request) -> SharedLink:
    """A link that makes one more organiser."""
    key = await as_organiser(request, club_id, clubs.make_link)
    return SharedLink.to(request, f"club#v=1&key={key}")


@router.delete("/{club_id}/organisers/{player_id}")
async def dismiss(club_id: str, player_id: str, request: Request) -> Done:
    """Any organiser may remove any, but for the last."""
    await as_organiser(request, club_id, lambda it, club: clubs.dismiss(it, club, player_id))
    return Done()


async def as_organiser(
    request: Request, club_id: str, work: Callable[[Transaction, Club], Result], writes: bool = True
) -> Result:
    def checked_work(transaction: Transaction) -> Result:
        _refuse_member(transaction, request)
        token = token_of(request, Cookie.OWN)
        return work(transaction, clubs.as_organiser(transaction, token, club_id, writes))

    database = database_of(request)
    return await (database.write if writes else database.read)(checked_work)


def _refuse_member(transaction: Transaction, request: Request) -> None:
    """Even on the organiser's own laptop."""
    if members.holder_of(transaction, token_of(request, Cookie.MEMBER)):
        raise ForbiddenError(t("a member has this device, so sign out on the club page first"))


async def _appoint(
    request: Request,
    response: Response,
    name: str,
    secret: str | None,
    appoint: Callable[[Transaction, Player], Club],
) -> Appointment:
    def work(transaction: Transaction) -> Appointment:
        _refuse_member(transaction, request)
        token = None
        if player_id := accounts.holder_of(transaction, token_of(request, Cookie.OWN)):
            club = appoint(transaction, accounts.find(transaction, player_id))
        elif (again := accounts.registered_by(transaction, secret)) and (
            made := clubs.organised_by(transaction, again[0].id)
        ):
            club, token = made[0], again[1]
        else:
            player, token = accounts.register(transaction, name, secret=secret)
            club = appoint(transaction, player)
        return Appointment(id=club.id, name=club.name, token=token)

    secret = secret and f"organiser {secret}"
    spend(request, "players")
    appointment = await database_of(request).add(work)
    if appointment.token:
        set_cookie(request, response, Cookie.OWN, appointment.token)
    return appointment
