"""Deleting a member, a club or an organiser, and what clubs hold on a player."""

from sqlalchemy import delete, select

from sixsides.clubs import clubs, members, progress, tournaments
from sixsides.clubs.clubs import Club
from sixsides.online import accounts
from sixsides.online.erasing import erase_player
from sixsides.store import tables
from sixsides.store.changes import Change
from sixsides.store.store import Transaction


def remove_member(transaction: Transaction, club: Club, member_id: str) -> None:
    """Their results stay in the standings, without their name."""
    tournaments.fix_outcomes(transaction, club.id, member_id)
    erase_player(transaction, member_id)
    clubs.announce(transaction, club.id)


def erase_club(transaction: Transaction, club: Club) -> None:
    games, players, run = tables.games, tables.players, transaction.connection.execute
    own = select(players.c.id).filter_by(club_id=club.id)
    # Every member's socket hears the club's topic, and an organiser's may be watching a game.
    watchers = (accounts.topic_of(it.id) for it in clubs.organisers_of(transaction, club.id))
    transaction.changes.append(
        Change(accounts.SIGNED_OUT, topics=(clubs.topic_of(club.id), *watchers))
    )
    their_games = delete(games).where(games.c.red_id.in_(own) | games.c.blue_id.in_(own))
    run(their_games)  # Games are always locked before their players.
    transaction.lock(players, *transaction.connection.scalars(own))
    run(their_games)  # One may have begun meanwhile.
    run(delete(players).filter_by(club_id=club.id))
    run(delete(tables.clubs).filter_by(id=club.id))


def erase_self(transaction: Transaction, token: str | None) -> None:
    """An organiser cannot leave a club without one."""
    player = accounts.find(transaction, accounts.identify(transaction, token))
    if player.club_id:
        remove_member(transaction, clubs.hold(transaction, player.club_id), player.id)
        return
    for club in clubs.organised_by(transaction, player.id):
        clubs.dismiss(transaction, clubs.hold(transaction, club.id), player.id)
    erase_player(transaction, player.id)


def held_on(transaction: Transaction, player_id: str) -> dict[str, object]:
    held: dict[str, object] = {
        "organises": [c.name for c in clubs.organised_by(transaction, player_id)]
    }
    if club_id := accounts.find(transaction, player_id).club_id:
        club = clubs.find(transaction, club_id)
        works = progress.of_member(transaction, player_id)
        held["member_of"] = club.name
        held["is_absent"] = members.find(transaction, club, player_id).is_absent
        held["progress"] = {task: work._asdict() for task, work in works.items()}
    return held
