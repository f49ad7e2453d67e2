"""Running a tournament, and following one. Each is named by its number in its club."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, ClassVar

from fastapi import Path, Query, Request
from pydantic import BaseModel, Field

from sixsides.clubs import clubs, members, tournaments
from sixsides.clubs.clubs import Club
from sixsides.clubs.pairing import Outcome, System, standings
from sixsides.clubs.tournaments import MAX_ROUNDS, Tournament
from sixsides.online import accounts, playing
from sixsides.online.game import Terms
from sixsides.online.refusals import NotFoundError
from sixsides.store.store import Store, Transaction
from sixsides.web.club.organisers_api import as_organiser
from sixsides.web.games import GameView
from sixsides.web.http.schema import Input, Side
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import tokens_of
from sixsides.web.online.players_api import Done
from sixsides.web.online.routing import allowances_of, online_router
from sixsides.web.online.views import ClockChoice
from sixsides.words import t

MAX_TOURNAMENTS = 1000
MAX_LIVE_BOARDS = 12

Number = Annotated[int, Path(ge=1, le=MAX_TOURNAMENTS)]
Round = Annotated[int, Field(ge=1, le=MAX_ROUNDS + 1)]

router = online_router("/clubs")


class NewTournament(Input):
    example: ClassVar = {"system": "swiss", "size": 7, "clock": {"seconds": 300, "increment": 5}}
    system: System = Field(strict=False)
    size: Side
    swap_rule: bool = False
    clock: ClockChoice | None = None


class NewRound(Input):
    example: ClassVar = {"round": 2}
    round: Round


class Ruling(Input):
    example: ClassVar = {"round": 1, "board": 1, "outcome": "red"}
    round: Round
    board: int
    outcome: Outcome = Field(strict=False)


class PlaceView(BaseModel):
    rank: int
    id: str
    name: str | None
    """Null for a member who has gone."""
    points: int
    tie_breaks: tuple[int, int]


class BoardView(BaseModel):
    number: int
    red: str
    blue: str | None
    """Null for a bye."""
    outcome: Outcome | None
    game_id: str | None
    view: GameView | None = None
    """With `live`, for the first boards that are still running."""


class TournamentView(BaseModel):
    number: int
    system: System
    is_finished: bool
    rounds: int
    undecided: int
    standings: list[PlaceView]
    round: int
    boards: list[BoardView]
    """Of `round`."""


@router.get("/{club_id}/tournaments/{number}")
async def show(
    club_id: str,
    number: Number,
    request: Request,
    shown_round: Annotated[int | None, Query(alias="round")] = None,
    live: bool = False,
) -> TournamentView:
    """For the club: the standings, and the boards of one round, by default the last."""

    def read(transaction: Transaction) -> TournamentView:
        accounts.check_may_see(transaction, tokens_of(request), clubs.find(transaction, club_id).id)
        found = _view_of(
            transaction, club_id, tournaments.find(transaction, club_id, number), shown_round
        )
        running_first = sorted(found.boards, key=lambda board: board.outcome is not None)
        for board in running_first[:MAX_LIVE_BOARDS] if live else ():
            with suppress(NotFoundError):  # A bye, or both players have gone.
                board.view = GameView.of(playing.look(transaction, board.game_id or "").game.board)
        return found

    return await database_of(request).read(read)


@router.post("/{club_id}/tournaments/{number}")
async def start(club_id: str, number: Number, asked: NewTournament, request: Request) -> Done:
    """Begin the club's next tournament, with its first round."""
    terms = Terms(
        asked.size, asked.swap_rule, control=asked.clock.control() if asked.clock else None
    )
    return await _pair(
        request, club_id, lambda it, club: tournaments.start(it, club, number, asked.system, terms)
    )


@router.post("/{club_id}/tournaments/{number}/rounds")
async def start_round(club_id: str, number: Number, asked: NewRound, request: Request) -> Done:
    """Pair all who are present. Their games begin at once."""

    def work(transaction: Transaction, club: Club) -> int:
        tournament = tournaments.find(transaction, club.id, number)
        return tournaments.start_round(transaction, club, tournament, asked.round)

    return await _pair(request, club_id, work)


@router.post("/{club_id}/tournaments/{number}/results")
async def rule(club_id: str, number: Number, asked: Ruling, request: Request) -> Done:
    """Set or correct a result, in any round."""

    def work(transaction: Transaction, club: Club) -> None:
        tournament = tournaments.find(transaction, club.id, number)
        for board in tournament.boards:
            if (board.round, board.number) == (asked.round, asked.board) and board.pairing.blue:
                tournaments.decide(transaction, tournament, board, asked.outcome)
                return clubs.announce(transaction, club.id)
        raise NotFoundError(t("that round has no such game"))

    await as_organiser(request, club_id, work)
    return Done()


@router.post("/{club_id}/tournaments/{number}/finish")
async def finish(club_id: str, number: Number, request: Request) -> Done:
    """Games that are still running count for neither player."""
    await as_organiser(
        request,
        club_id,
        lambda it, club: tournaments.finish(it, club, tournaments.find(it, club.id, number)),
    )
    return Done()


async def _pair(request: Request, club_id: str, work: Callable[[Transaction, Club], int]) -> Done:
    allowances, visitor = allowances_of(request), request.state.visitor
    allowances.check(visitor, "games")
    await database_of(request).use(Store.check_room, writes=False)
    allowances.charge(visitor, "games", await as_organiser(request, club_id, work))
    return Done()


def _view_of(
    transaction: Transaction, club_id: str, tournament: Tournament, shown_round: int | None
) -> TournamentView:
    names = {member.id: member.name for member in members.all_of(transaction, club_id)}
    pairings, shown = (
        [board.pairing for board in tournament.boards],
        shown_round or tournament.rounds,
    )
    seated = {player for red, blue, _ in pairings for player in (red, blue) if player}
    players = sorted(seated, key=lambda player: (names.get(player, "").casefold(), player))
    return TournamentView(
        number=tournament.number,
        system=tournament.system,
        is_finished=tournament.is_finished,
        rounds=tournament.rounds,
        undecided=len(tournament.undecided),
        standings=[
            PlaceView(rank=rank, id=player, name=names.get(player), points=points, tie_breaks=ties)
            for rank, player, points, ties in standings(tournament.system, players, pairings)
        ],
        round=shown,
        boards=[
            BoardView(number=board.number, game_id=board.game_id, **board.pairing._asdict())
            for board in tournament.boards
            if board.round == shown
        ],
    )
