"""Requests about one game. Each can be sent again without harm."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

from fastapi import Request, Response
from pydantic import Field

from sixsides.errors import SixsidesError
from sixsides.hex import Colour, parse_move
from sixsides.online import playing, rules
from sixsides.online.game import OnlineGame, Phrase, Status, Terms
from sixsides.online.playing import Sighting
from sixsides.online.ratings import MIN_ANCHOR_SIZE
from sixsides.online.refusals import ConflictError, NotFoundError
from sixsides.online.sgf import record_of
from sixsides.players import LEVELS, find_level
from sixsides.records import write_sgf
from sixsides.store.connecting import UnavailableError
from sixsides.web.games import COLOURS, ColourName, MoveName
from sixsides.web.http.schema import Input, Side
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import token_of, tokens_of
from sixsides.web.online.routing import Key, online_router, spend
from sixsides.web.online.sharing import SharedLink
from sixsides.web.online.steward import steward_of
from sixsides.web.online.views import ClockChoice, HandicapChoice, OnlineReport, reply_with
from sixsides.words import t

SGF = "application/x-go-sgf"

Count = Annotated[int, Field(ge=0, le=2**31)]

router = online_router("/online/games")
_GIVES_GAME: dict[str, Any] = {"response_model": OnlineReport}


class NewGame(Input):
    example: ClassVar = {"size": 11, "swap_rule": True, "clock": {"seconds": 300, "increment": 5}}
    size: Side
    swap_rule: bool = False
    colour: ColourName | Literal["random"] = "red"
    clock: ClockChoice | None = None
    rated: bool = False
    listed: bool = False
    """In the lobby, for anyone to join and watch."""
    level: str | None = Field(None, json_schema_extra={"enum": [*LEVELS, None]})
    """To play the computer, which joins at once."""
    handicap: HandicapChoice | None = None
    key: Key = None

    def terms(self) -> Terms:
        if self.level is not None:
            find_level(self.level)
        if self.level and self.listed:
            raise SixsidesError(t("a game against the computer cannot be listed in the lobby"))
        if self.level and self.rated and self.size < MIN_ANCHOR_SIZE:
            raise SixsidesError(
                t("the computer plays rated on boards of {size} or more", size=MIN_ANCHOR_SIZE)
            )
        if self.handicap and (self.rated or self.swap_rule or self.colour == "random"):
            raise SixsidesError(
                t("with free stones, a game has fixed colours, no swap and no rating")
            )
        return Terms(
            size=self.size,
            swap_rule=self.swap_rule,
            host_colour=None if self.colour == "random" else COLOURS[self.colour],
            control=self.clock.control() if self.clock else None,
            rated=self.rated,
            listed=self.listed,
            level=self.level,
            handicap=self.handicap.handicap() if self.handicap else None,
        )


class AtPly(Input):
    ply: Count
    """How many moves you have seen played."""
    takebacks: Count | None = None
    """The game's count, as you saw it. With it, a request from before a take-back is refused."""


class OnlineMove(AtPly):
    example: ClassVar = {"ply": 0, "move": "f6"}
    move: MoveName


class Takeback(AtPly):
    example: ClassVar = {"ply": 2, "act": "ask"}
    act: Literal["ask", "allow", "refuse"]


class Rematch(Input):
    example: ClassVar = {"wanted": True}
    wanted: bool


class Saying(Input):
    example: ClassVar = {"phrase": "good-game"}
    phrase: Phrase = Field(strict=False)


@router.post("", **_GIVES_GAME)
async def create(asked: NewGame, request: Request) -> Response:
    """Open a game, and wait in it for an opponent."""
    terms, token = asked.terms(), token_of(request)
    spend(request, "games")
    work = partial(playing.create, token=token, terms=terms, key=asked.key)
    return _reply(request, await database_of(request).add(work))


@router.get("/{game_id}", **_GIVES_GAME)
async def show(game_id: str, request: Request) -> Response:
    """Anyone who knows a game's id may watch it, unless it is a club's."""
    return _reply(request, await _look(request, game_id))


@router.post("/{game_id}/join", **_GIVES_GAME)
async def join(game_id: str, request: Request) -> Response:
    """Take the free seat. The clock starts."""
    work = partial(playing.join, token=token_of(request), game_id=game_id)
    return _reply(request, await database_of(request).write(work))


@router.post("/{game_id}/moves", **_GIVES_GAME)
async def move(game_id: str, asked: OnlineMove, request: Request) -> Response:
    """The answer comes once the move is on the disk."""
    played = parse_move(asked.move)
    return await _act(
        request,
        game_id,
        lambda game, colour, now: rules.play(game, colour, asked.ply, played, now, asked.takebacks),
    )


@router.post("/{game_id}/resign", **_GIVES_GAME)
async def resign(game_id: str, request: Request) -> Response:
    """Give the game up."""
    return await _act(request, game_id, rules.resign)


@router.post("/{game_id}/abort", **_GIVES_GAME)
async def abort(game_id: str, request: Request) -> Response:
    """Call the game off, before both players have moved."""
    return await _act(request, game_id, lambda game, _, now: rules.abort(game, now))


@router.post("/{game_id}/takeback", **_GIVES_GAME)
async def takeback(game_id: str, asked: Takeback, request: Request) -> Response:
    """Ask to take your last move back, or answer your opponent's asking."""

    def rule(game: OnlineGame, colour: Colour, now: float) -> OnlineGame:
        if asked.act == "ask":
            return rules.ask_takeback(game, colour, asked.ply, asked.takebacks)
        allows = asked.act == "allow"
        return rules.answer_takeback(game, colour, allows, asked.ply, asked.takebacks, now)

    return await _act(request, game_id, rule)


@router.post("/{game_id}/phrases", **_GIVES_GAME)
async def say(game_id: str, asked: Saying, request: Request) -> Response:
    """Say one of the fixed phrases."""
    return await _act(request, game_id, lambda game, who, _: rules.say(game, who, asked.phrase))


@router.post("/{game_id}/rematch", **_GIVES_GAME)
async def rematch(game_id: str, asked: Rematch, request: Request) -> Response:
    """Offer, accept, withdraw or decline one. Once both want it, `rematch_id` is the new game."""
    if asked.wanted:
        spend(request, "games")
    work = partial(playing.rematch, token=token_of(request), game_id=game_id, wanted=asked.wanted)
    sighting = await database_of(request).add(work)
    if next_id := sighting.game.rematch_id:
        with suppress(NotFoundError):  # It was called off, long ago.
            following = await _look(request, next_id)
            steward_of(request).prompt_computer(following.game, request.state.visitor)
    return reply_with(sighting)


@router.get("/{game_id}/link")
async def link(game_id: str, request: Request) -> SharedLink:
    """The game's page. Opening it takes no seat."""
    return SharedLink.to(request, f"#v=1&game={(await _look(request, game_id)).game.id}")


@router.get("/{game_id}/sgf", response_class=Response, responses={200: {"content": {SGF: {}}}})
async def sgf(game_id: str, request: Request) -> Response:
    """A finished game, with its players, clock and result."""
    game = (await _look(request, game_id)).game
    if game.status is not Status.FINISHED:
        raise ConflictError(t("only a finished game can be saved"))
    saving = {"Content-Disposition": f'attachment; filename="sixsides-{game.id[:6]}.sgf"'}
    return Response(write_sgf(record_of(game)), headers=saving, media_type=SGF)


async def _look(request: Request, game_id: str) -> Sighting:
    database = database_of(request)
    sighting = await database.read(
        partial(playing.watch, shown=tokens_of(request), game_id=game_id)
    )
    if rules.lapse(sighting.game, sighting.now) is not sighting.game:
        with suppress(UnavailableError):  # Then the game has not ended yet.
            return await database.write(partial(playing.change, game_id=game_id))
    return sighting


async def _act(
    request: Request, game_id: str, rule: Callable[[OnlineGame, Colour, float], OnlineGame]
) -> Response:
    work = partial(playing.act, token=token_of(request), game_id=game_id, rule=rule)
    return _reply(request, await database_of(request).write(work))


def _reply(request: Request, sighting: Sighting) -> Response:
    steward_of(request).prompt_computer(sighting.game, request.state.visitor)
    return reply_with(sighting)
