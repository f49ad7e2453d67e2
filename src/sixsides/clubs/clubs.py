"""Clubs in the store, and their organisers. Every change to a club locks its row first."""

import time
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from sixsides.clubs.codes import CLUB_CODE_LENGTH, new_code, tidied
from sixsides.online import accounts
from sixsides.online.game import Player
from sixsides.online.names import ID, checked_name, hashed, new_id, new_token
from sixsides.online.refusals import ConflictError, ForbiddenError, NotFoundError
from sixsides.online.rows import player_in
from sixsides.store.changes import Change
from sixsides.store.store import Transaction
from sixsides.store.tables import clubs, organisers, players
from sixsides.words import t

MAX_CLUBS = 50
"""Of one organiser."""
MAX_ORGANISERS = 20
CLUB = "club"
"""A kind of Change, which the members hear of."""


class Club(NamedTuple):
    id: str
    name: str
    code: str
    is_open: bool
    tasks: tuple[str, ...]


def topic_of(club_id: str) -> str:
    return f"club {club_id}"


def announce(transaction: Transaction, club_id: str) -> None:
    transaction.changes.append(Change(CLUB, topics=(topic_of(club_id),)))


def found(transaction: Transaction, founder: Player, name: str, key: str | None) -> Club:
    """The same `key` from the same founder gives the same club again."""
    club_id = new_id(f"club {founder.id} {key}" if key else None)
    if made := _where(transaction, clubs.c.id == club_id):
        _check_role(transaction, founder.id, made)
        return made
    row = {"id": club_id, "name": checked_name(name), "created_at": time.time(), "tasks": ""}
    row |= {"code": free_code(transaction), "is_open": True}
    transaction.connection.execute(insert(clubs), row)
    _appoint(transaction, founder, club_id)
    return find(transaction, club_id)


def find(transaction: Transaction, club_id: str) -> Club:
    if ID.fullmatch(club_id) and (club := _where(transaction, clubs.c.id == club_id)):
        return club
    raise NotFoundError(t("there is no such club"))


def with_code(transaction: Transaction, code: str) -> Club | None:
    return _where(transaction, clubs.c.code == tidied(code))


def hold(transaction: Transaction, club_id: str) -> Club:
    transaction.lock(clubs, find(transaction, club_id).id)
    return find(transaction, club_id)


def as_organiser(transaction: Transaction, token: str | None, club_id: str, writes: bool) -> Club:
    player_id = accounts.identify(transaction, token)
    club = hold(transaction, club_id) if writes else find(transaction, club_id)
    _check_role(transaction, player_id, club)
    return club


def amend(transaction: Transaction, club: Club, **values: Any) -> None:
    transaction.connection.execute(update(clubs).filter_by(id=club.id).values(values))
    announce(transaction, club.id)


def free_code(transaction: Transaction) -> str:
    while with_code(transaction, code := new_code(CLUB_CODE_LENGTH)):
        pass
    return code


def organised_by(transaction: Transaction, player_id: str) -> list[Club]:
    own = select(clubs).join(organisers).where(organisers.c.player_id == player_id)
    return [*map(_club_in, transaction.connection.execute(own.order_by(clubs.c.created_at)))]


def organisers_of(transaction: Transaction, club_id: str) -> list[Player]:
    theirs = select(players).join(organisers).where(organisers.c.club_id == club_id)
    return [*map(player_in, transaction.connection.execute(theirs.order_by(players.c.created_at)))]


def make_link(transaction: Transaction, club: Club) -> str:
    """The key of a link that makes one more organiser. It works once, and replaces any other."""
    amend(transaction, club, link_hash=hashed(key := new_token()))
    return key


def with_link(transaction: Transaction, key: str) -> Club:
    if club := _where(transaction, clubs.c.link_hash == hashed(key)):
        return club
    raise NotFoundError(t("this link has been used or replaced"))


def use_link(transaction: Transaction, player: Player, key: str) -> Club:
    hold(transaction, with_link(transaction, key).id)
    club = with_link(transaction, key)  # Somebody else may have used it meanwhile.
    if not accounts.organises(transaction, player.id, club.id):
        _appoint(transaction, player, club.id)
        amend(transaction, club, link_hash=None)
    return club


def dismiss(transaction: Transaction, club: Club, player_id: str) -> None:
    others = [player.id for player in organisers_of(transaction, club.id)]
    if others == [player_id]:
        raise ConflictError(t("a club needs an organiser: add another first, or delete the club"))
    if player_id in others:
        role = delete(organisers).filter_by(club_id=club.id, player_id=player_id)
        transaction.connection.execute(role)
        amend(transaction, club, link_hash=None)  # They may have made it.
        transaction.changes.append(accounts.signing_out(player_id))


def _appoint(transaction: Transaction, player: Player, club_id: str) -> None:
    if len(organised_by(transaction, player.id)) >= MAX_CLUBS:
        raise ConflictError(t("one person may organise {most} clubs at most", most=MAX_CLUBS))
    if len(organisers_of(transaction, club_id)) >= MAX_ORGANISERS:
        raise ConflictError(t("a club may have {most} organisers at most", most=MAX_ORGANISERS))
    transaction.connection.execute(insert(organisers), {"player_id": player.id, "club_id": club_id})


def _check_role(transaction: Transaction, player_id: str, club: Club) -> None:
    if not accounts.organises(transaction, player_id, club.id):
        raise ForbiddenError(t("only the club's organisers may do that"))


def _where(transaction: Transaction, is_wanted: ColumnElement[bool]) -> Club | None:
    row = transaction.connection.execute(select(clubs).where(is_wanted)).first()
    return _club_in(row) if row else None


def _club_in(row: Any) -> Club:
    return Club(row.id, row.name, row.code, row.is_open, tuple(row.tasks.split()))
