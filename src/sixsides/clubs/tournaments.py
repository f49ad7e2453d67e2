"""Tournaments in the store. The caller has locked the club, and a club runs one at a time."""

from random import Random
from typing import NamedTuple

from sqlalchemy import func, insert, select, update

from sixsides.clubs import clubs, members
from sixsides.clubs.clubs import Club
from sixsides.clubs.pairing import Outcome, Pairing, System, pair_round_robin, pair_swiss
from sixsides.hex import Colour
from sixsides.online import playing, rules
from sixsides.online.game import Player, Terms
from sixsides.online.names import new_id
from sixsides.online.ratings import NEWCOMER
from sixsides.online.refusals import ConflictError, NotFoundError
from sixsides.online.rows import columns_of, control_in
from sixsides.store.packing import Packed
from sixsides.store.store import Transaction
from sixsides.store.tables import games, pairings, tournaments
from sixsides.words import t

MAX_PLAYERS = {System.SWISS: 250, System.ROUND_ROBIN: 40}
"""Who are present for a round."""
MAX_ROUNDS = 60

_WINNERS = {Outcome.RED: Colour.RED, Outcome.BLUE: Colour.BLUE}


class Board(NamedTuple):
    round: int
    number: int
    pairing: Pairing
    game_id: str | None


class Tournament(NamedTuple):
    id: str
    number: int
    """Among its club's, from 1."""
    system: System
    terms: Terms
    is_finished: bool
    boards: list[Board]

    @property
    def rounds(self) -> int:
        return self.boards[-1].round if self.boards else 0

    @property
    def undecided(self) -> list[Board]:
        return [board for board in self.boards if not board.pairing.outcome]


def count_of(transaction: Transaction, club_id: str) -> int:
    counting = select(func.count()).where(tournaments.c.club_id == club_id)
    return transaction.connection.execute(counting).scalar_one()


def find(transaction: Transaction, club_id: str, number: int) -> Tournament:
    wanted = select(tournaments).filter_by(club_id=club_id, number=number)
    if not (row := transaction.connection.execute(wanted).first()):
        raise NotFoundError(t("the club has no such tournament"))
    control = control_in(row._asdict())
    terms = Terms(row.size, row.swap_rule, control=control, club_id=club_id, is_paired=True)
    boards = _boards(transaction, row.id)
    return Tournament(row.id, row.number, System(row.system), terms, row.is_finished, boards)


def latest(transaction: Transaction, club_id: str) -> Tournament | None:
    count = count_of(transaction, club_id)
    return find(transaction, club_id, count) if count else None


def start(transaction: Transaction, club: Club, number: int, system: System, terms: Terms) -> int:
    """With its first round. Gives the count of new games, which is 0 if it has begun already."""
    before = latest(transaction, club.id)
    if before and before.number == number:
        return 0
    if before and not before.is_finished:
        raise ConflictError(t("finish the running tournament first"))
    if number != (before.number if before else 0) + 1:
        raise ConflictError(t("another organiser has changed the tournament meanwhile"))
    row = {"id": new_id(), "club_id": club.id, "number": number, "system": system.value}
    row |= {"size": terms.size, "swap_rule": terms.swap_rule, "is_finished": False}
    transaction.connection.execute(insert(tournaments), row | columns_of(terms.control))
    return start_round(transaction, club, find(transaction, club.id, number), 1)


def start_round(transaction: Transaction, club: Club, tournament: Tournament, number: int) -> int:
    """For whoever is present, late arrivals included. Gives the count of new games."""
    if number <= tournament.rounds:
        return 0
    if tournament.is_finished:
        raise ConflictError(t("the tournament is over"))
    if tournament.undecided or number > tournament.rounds + 1:
        raise ConflictError(t("some games of this round have no result yet"))
    if number > MAX_ROUNDS:
        raise ConflictError(t("a tournament may have {most} rounds at most", most=MAX_ROUNDS))
    everyone = members.all_of(transaction, club.id)
    people = {it.id: Player(it.id, it.name, NEWCOMER, club_id=club.id) for it in everyone}
    rows = []
    for board, (red, blue, outcome) in enumerate(_pair(tournament, everyone), start=1):
        game_id = blue and new_id()
        if game_id and blue:
            playing.begin(transaction, game_id, tournament.terms, people[red], people[blue])
        row = {"tournament_id": tournament.id, "round": number, "board": board, "game_id": game_id}
        rows.append(row | {"red_id": red, "blue_id": blue, "outcome": outcome and outcome.value})
    transaction.connection.execute(insert(pairings), rows)
    clubs.announce(transaction, club.id)
    return sum(row["game_id"] is not None for row in rows)


def decide(
    transaction: Transaction, tournament: Tournament, board: Board, outcome: Outcome
) -> None:
    """The organiser's word stands over the game's, and ends one that is still running."""
    if board.game_id and not board.pairing.outcome:
        winner, now = _WINNERS.get(outcome), transaction.now
        playing.change(transaction, board.game_id, lambda game: rules.decide(game, winner, now))
    place = {"tournament_id": tournament.id, "round": board.round, "board": board.number}
    transaction.connection.execute(
        update(pairings).filter_by(**place).values(outcome=outcome.value)
    )


def finish(transaction: Transaction, club: Club, tournament: Tournament) -> None:
    """Games that are still running count for neither player."""
    transaction.lock(games, *(board.game_id for board in tournament.undecided if board.game_id))
    for board in find(transaction, club.id, tournament.number).undecided:  # As it now stands.
        decide(transaction, tournament, board, Outcome.NEITHER)
    ending = update(tournaments).filter_by(id=tournament.id).values(is_finished=True)
    transaction.connection.execute(ending)
    clubs.announce(transaction, club.id)


def fix_outcomes(transaction: Transaction, club_id: str, member_id: str) -> None:
    """Before a member's games are deleted. One that is still running is lost."""
    own = pairings.c.tournament_id.in_(select(tournaments.c.id).filter_by(club_id=club_id))
    winner = select(games.c.winner).where(games.c.id == pairings.c.game_id).scalar_subquery()
    for seat, loss in ((pairings.c.red_id, Outcome.BLUE), (pairings.c.blue_id, Outcome.RED)):
        unfixed = update(pairings).where(own, seat == member_id, pairings.c.outcome.is_(None))
        transaction.connection.execute(unfixed.values(outcome=func.coalesce(winner, loss.value)))


def _pair(tournament: Tournament, everyone: list[members.Member]) -> list[Pairing]:
    present = [member.id for member in everyone if not member.is_absent]
    earlier = [board.pairing for board in tournament.boards]
    if len(present) < 2:
        raise ConflictError(t("a round needs two members who are present"))
    if len(present) > (most := MAX_PLAYERS[tournament.system]):
        raise ConflictError(t("this kind of tournament takes {most} players at most", most=most))
    if tournament.system is System.SWISS:
        return pair_swiss(present, earlier, Random())
    # Each keeps their seat in the circle, whoever comes or goes, since colours follow from it.
    seated = [(it.round, who) for it in tournament.boards for who in it.pairing[:2] if who]
    entrants = dict.fromkeys([*(who for _, who in sorted(seated)), *sorted(present)])
    if paired := pair_round_robin([*entrants], present, earlier):
        return paired
    raise ConflictError(t("all who are present have played each other"))


def _boards(transaction: Transaction, tournament_id: str) -> list[Board]:
    p = pairings.c
    outcome = func.coalesce(p.outcome, games.c.winner)
    rows = (
        select(Packed(p.round, p.board, p.red_id, p.blue_id, outcome, p.game_id))
        .select_from(pairings.outerjoin(games, games.c.id == p.game_id))
        .where(p.tournament_id == tournament_id)
        .order_by(p.round, p.board)
    )
    return [
        Board(in_round, number, Pairing(red, blue, found and Outcome(found)), game_id)
        for in_round, number, red, blue, found, game_id in transaction.connection.scalars(rows)
    ]
