"""Requests about players: becoming one, one's own data and devices, and what all may see."""

from functools import partial
from typing import Annotated, ClassVar

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from sixsides.clubs.leaving import erase_self
from sixsides.online import accounts, lists
from sixsides.online.game import Player
from sixsides.online.names import ID, MAX_NAME_LENGTH
from sixsides.online.ratings import level_for
from sixsides.store.store import Store, Transaction
from sixsides.web.http.schema import Input
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import Cookie, cookie_in_use, renew_cookie, set_cookie, token_of
from sixsides.web.online.personal_data import personal_data
from sixsides.web.online.routing import online_router, spend
from sixsides.web.online.sharing import SharedLink
from sixsides.web.online.views import OnlineSummary, PlayerView, summaries

router = online_router()


class Naming(Input):
    example: ClassVar = {"name": "Ann"}
    name: Annotated[str, Field(json_schema_extra={"maxLength": MAX_NAME_LENGTH})]


class LinkKey(Input):
    example: ClassVar = {"key": "0" * 48}
    key: str


class Admission(PlayerView):
    token: str
    """The server keeps only its hash, so it is shown this once."""


class Account(BaseModel):
    player: PlayerView | None
    """Null for a stranger."""
    level: str | None = None
    """The computer's level that suits the player, once they have a rating."""
    games: list[OnlineSummary] = []
    """The unfinished ones."""
    devices: int = 0
    has_link: bool = False
    is_member: bool = False
    """Of a club, whose organiser looks after the name and the devices."""


class Done(BaseModel):
    pass


@router.post("/players")
async def register(asked: Naming, request: Request, response: Response) -> Admission:
    """Become a player. A browser gets the token as a cookie too."""
    spend(request, "players")
    player, token = await database_of(request).add(partial(accounts.register, name=asked.name))
    return _admit(request, response, player, token)


@router.get("/me")
async def account(request: Request, response: Response) -> Account:
    """Who you are, and your unfinished games."""
    database, found = database_of(request), Account(player=None)

    def read(transaction: Transaction, token: str) -> Account:
        if not (player_id := accounts.holder_of(transaction, token)):
            return Account(player=None)
        player = accounts.find(transaction, player_id)
        devices, has_link = accounts.access_to(transaction, player_id)
        return Account(
            player=PlayerView.of(player),
            level=level_for(player.rating) if player.rated_games else None,
            games=summaries(transaction, lists.unfinished(transaction, player_id)),
            devices=devices,
            has_link=has_link,
            is_member=player.club_id is not None,
        )

    for cookie in Cookie:
        if not found.player and (token := token_of(request, cookie)) and database.exists:
            found = await database.read(partial(read, token=token))
            renew_cookie(request, response, cookie, holds=found.player is not None)
    return found


@router.post("/me/name")
async def rename(asked: Naming, request: Request) -> PlayerView:
    """Your old games take the new name too."""
    work = partial(accounts.rename, token=token_of(request), name=asked.name)
    return PlayerView.of(await database_of(request).write(work))


@router.get("/me/history")
async def history(
    request: Request, before: Annotated[str | None, Query(pattern=f"^{ID.pattern}$")] = None
) -> list[OnlineSummary]:
    """Your games that have ended, the latest first. For more, give the last one's id."""

    def read(transaction: Transaction) -> list[OnlineSummary]:
        player_id = accounts.identify(transaction, token_of(request))
        return summaries(transaction, lists.history(transaction, player_id, before))

    return await database_of(request).read(read)


@router.get("/me/data", responses={200: {"content": {"application/json": {"schema": {}}}}})
async def download(request: Request) -> StreamingResponse:
    """All that the server holds on you, but for the hashes of your tokens."""
    database = database_of(request)
    player_id = await database.read(partial(accounts.identify, token=token_of(request)))
    saving = {"Content-Disposition": 'attachment; filename="sixsides-player.json"'}
    return StreamingResponse(personal_data(database, player_id), 200, saving, "application/json")


@router.delete("/me")
async def erase(request: Request, response: Response) -> Done:
    """Delete your name, rating and tokens for good. Your running games are given up."""

    def work(store: Store) -> None:
        store.write(partial(erase_self, token=token_of(request)))
        store.forget_old_pages()

    await database_of(request).use(work)
    set_cookie(request, response, cookie_in_use(request), None)
    return Done()


@router.delete("/me/device")
async def sign_out(request: Request, response: Response) -> Done:
    """Make this token worthless."""
    await database_of(request).write(partial(accounts.sign_out, token=token_of(request)))
    set_cookie(request, response, cookie_in_use(request), None)
    return Done()


@router.post("/me/link")
async def make_link(request: Request) -> SharedLink:
    """A private link, with which another device becomes you. It replaces any earlier one."""
    key = await database_of(request).write(partial(accounts.make_link, token=token_of(request)))
    return SharedLink.to(request, f"#v=1&key={key}")


@router.delete("/me/link")
async def revoke_link(request: Request) -> Done:
    """Also signs out every device that joined after this one."""
    await database_of(request).write(partial(accounts.revoke_link, token=token_of(request)))
    return Done()


@router.post("/link/owner")
async def owner_of_link(asked: LinkKey, request: Request) -> PlayerView:
    """Whose private link this is."""
    work = partial(accounts.owner_of_link, key=asked.key)
    return PlayerView.of(await database_of(request).read(work))


@router.post("/link/use")
async def use_link(asked: LinkKey, request: Request, response: Response) -> Admission:
    """Become the link's player."""
    player, token = await database_of(request).write(partial(accounts.use_link, key=asked.key))
    return _admit(request, response, player, token)


def _admit(request: Request, response: Response, player: Player, token: str) -> Admission:
    set_cookie(request, response, Cookie.OWN, token)
    renew_cookie(request, response, Cookie.MEMBER, holds=False)
    return Admission(**PlayerView.of(player).model_dump(), token=token)
