"""A club's members. Each is a player who exists only in that club."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from sixsides.clubs import clubs
from sixsides.clubs.clubs import Club
from sixsides.clubs.codes import MEMBER_CODE_LENGTH, new_code, tidied
from sixsides.online import accounts
from sixsides.online.names import ID, checked_name, likeness
from sixsides.online.refusals import ConflictError, NotFoundError, StrangerError
from sixsides.store.packing import Packed
from sixsides.store.store import Transaction
from sixsides.store.tables import members, players, tokens
from sixsides.words import t

MAX_MEMBERS = 1000

_MEMBERS = (
    select(
        Packed(players.c.id, players.c.name, players.c.club_id, members.c.code, members.c.is_absent)
    )
    .select_from(players.join(members))
    .order_by(players.c.created_at, players.c.id)
)


class Member(NamedTuple):
    id: str
    name: str
    club_id: str
    code: str
    """Their own, which brings them back on any device."""
    is_absent: bool


def all_of(transaction: Transaction, club_id: str) -> list[Member]:
    """In the order that they joined."""
    return _where(transaction, players.c.club_id == club_id)


def find(transaction: Transaction, club: Club, member_id: str) -> Member:
    is_wanted = (players.c.id == member_id) & (players.c.club_id == club.id)
    if ID.fullmatch(member_id) and (found := _where(transaction, is_wanted)):
        return found[0]
    raise NotFoundError(t("the club has no such member"))


def holder_of(transaction: Transaction, token: str | None) -> Member | None:
    player_id = accounts.holder_of(transaction, token)
    return next(iter(_where(transaction, players.c.id == player_id)), None) if player_id else None


def identify(transaction: Transaction, token: str | None) -> Member:
    if member := holder_of(transaction, token):
        return member
    raise StrangerError(t("you are in no club on this device"))


def enter(transaction: Transaction, code: str, name: str, key: str | None) -> tuple[Member, str]:
    """By a club's code, as a new member, or by a member's own code. Gives a token too."""
    for member in _where(transaction, members.c.code == tidied(code)):
        transaction.lock(players, member.id)
        if _where(transaction, members.c.code == member.code):  # It may have gone meanwhile.
            return member, accounts.add_device(transaction, member.id)
    if not (club := clubs.with_code(transaction, code)):
        raise NotFoundError(t("no club or member has that code"))
    club = clubs.hold(transaction, club.id)
    secret = f"member {club.id} {key}" if key else None
    if again := accounts.registered_by(transaction, secret):
        return find(transaction, club, again[0].id), again[1]
    if not club.is_open:
        raise ConflictError(t("the organiser has closed joining"))
    everyone = all_of(transaction, club.id)
    if len(everyone) >= MAX_MEMBERS:
        raise ConflictError(t("a club may have {most:,} members at most", most=MAX_MEMBERS))
    player, token = accounts.register(transaction, _free_name(everyone, name), club.id, secret)
    row = {"player_id": player.id, "code": _free_code(transaction), "is_absent": False}
    transaction.connection.execute(insert(members), row)
    return find(transaction, club, player.id), token


def rename(transaction: Transaction, member: Member, name: str) -> None:
    others = [other for other in all_of(transaction, member.club_id) if other.id != member.id]
    renaming = update(players).filter_by(id=member.id).values(name=_free_name(others, name))
    transaction.connection.execute(renaming)
    clubs.announce(transaction, member.club_id)


def mark_absent(transaction: Transaction, member: Member, is_absent: bool) -> None:
    marking = update(members).filter_by(player_id=member.id).values(is_absent=is_absent)
    transaction.connection.execute(marking)


def change_code(transaction: Transaction, member: Member) -> None:
    """For one that others have seen. It signs the member out everywhere."""
    run = transaction.connection.execute
    transaction.lock(players, member.id)
    run(update(members).filter_by(player_id=member.id).values(code=_free_code(transaction)))
    run(delete(tokens).filter_by(player_id=member.id))
    transaction.changes.append(accounts.signing_out(member.id))


def _free_name(others: list[Member], typed: str) -> str:
    name = checked_name(typed)
    if any(likeness(other.name) == likeness(name) for other in others):
        raise ConflictError(
            t(
                "the club has a member called {name} already. If that is you, type your own code. "
                "If not, add a letter to your name",
                name=name,
            )
        )
    return name


def _free_code(transaction: Transaction) -> str:
    while _where(transaction, members.c.code == (code := new_code(MEMBER_CODE_LENGTH))):
        pass
    return code


def _where(transaction: Transaction, is_wanted: ColumnElement[bool]) -> list[Member]:
    rows = transaction.connection.scalars(_MEMBERS.where(is_wanted))
    return [Member._make([*fields, bool(is_absent)]) for *fields, is_absent in rows]
