"""What anyone may see: the lobby, the leaderboard and a player's page."""

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from sixsides.online import accounts, lists
from sixsides.online.game import Player, Status
from sixsides.online.names import MAX_NAME_LENGTH
from sixsides.online.ratings import ANCHORS
from sixsides.players import LEVELS
from sixsides.store.store import Transaction
from sixsides.web.http import pages
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import tokens_of
from sixsides.web.online.routing import online_router
from sixsides.web.online.views import OnlineSummary, PlayerView, RatingView, summaries

router = online_router()


class Lobby(BaseModel):
    open: list[OnlineSummary]
    playing: list[OnlineSummary]


class Leaderboard(BaseModel):
    players: list[PlayerView]
    """By their rating less twice its deviation."""
    levels: list[PlayerView]


class Profile(BaseModel):
    player: PlayerView
    rank: int | None
    ratings: list[RatingView]
    """The latest, from the oldest on."""
    games: list[OnlineSummary]
    """Those of the latest that were listed in the lobby."""


@pages.router.get("/lobby")
def lobby_page() -> HTMLResponse:
    return pages.render_page("play_lobby.html")


@pages.router.get("/players/{_}")
def player_page() -> HTMLResponse:
    return pages.render_page(
        "play_player.html",
        max_name_length=MAX_NAME_LENGTH,
        history_rows=lists.HISTORY_ROWS,
        levels=LEVELS,
    )


@router.get("/lobby")
async def lobby(request: Request) -> Lobby:
    """The newest listed games: those with a free seat, and those to watch."""

    def read(transaction: Transaction) -> Lobby:
        waiting, playing = (
            summaries(transaction, lists.lobby(transaction, status))
            for status in (Status.OPEN, Status.PLAYING)
        )
        return Lobby(open=waiting, playing=playing)

    return await database_of(request).read(read)


@router.get("/leaderboard")
async def leaderboard(request: Request) -> Leaderboard:
    """The best players, and the computer's fixed ratings."""
    players = await database_of(request).read(lists.leaders)
    levels = map(Player.of_level, reversed(ANCHORS))
    return Leaderboard(players=[*map(PlayerView.of, players)], levels=[*map(PlayerView.of, levels)])


@router.get("/players/{player_id}")
async def profile(player_id: str, request: Request) -> Profile:
    """A player's rating over time. Games by invitation stay private."""

    def read(transaction: Transaction) -> Profile:
        player = accounts.find(transaction, player_id)
        accounts.check_may_see(transaction, tokens_of(request), player.club_id)
        after = player.rated_games - lists.GRAPH_POINTS
        return Profile(
            player=PlayerView.of(player),
            rank=lists.rank_of(transaction, player),
            ratings=[*map(RatingView.of, lists.rating_points(transaction, player_id, after))],
            games=summaries(transaction, lists.public_history(transaction, player_id)),
        )

    return await database_of(request).read(read)
