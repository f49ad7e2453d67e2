"""Players in the store: a name, and a token for each of their devices."""

import time
from collections.abc import Iterable

from sqlalchemy import bindparam, delete, func, insert, select, update

from sixsides.online.game import Player
from sixsides.online.names import ID, checked_name, hashed, new_id, new_token
from sixsides.online.ratings import NEWCOMER
from sixsides.online.refusals import ConflictError, ForbiddenError, NotFoundError, StrangerError
from sixsides.online.rows import player_in
from sixsides.store.changes import Change
from sixsides.store.store import Transaction
from sixsides.store.tables import organisers, players, tokens
from sixsides.words import t

MAX_DEVICES = 20
SIGNED_OUT = "signed-out"
"""A kind of Change: some of a player's tokens no longer hold."""

_RESENDING_SECONDS = 300
_HOLDER = select(tokens.c.player_id).where(
    tokens.c.hash == bindparam("hash"), tokens.c.device.is_not(None)
)


def topic_of(player_id: str) -> str:
    """Apart from the games' topics, since anyone may know a player's id."""
    return f"player {player_id}"


def signing_out(player_id: str) -> Change:
    return Change(SIGNED_OUT, topics=(topic_of(player_id),))


def register(
    transaction: Transaction, name: str, club_id: str | None = None, secret: str | None = None
) -> tuple[Player, str]:
    """A new player, and their token. Only its hash is kept."""
    is_spent = transaction.connection.scalar(select(players.c.id).filter_by(id=new_id(secret)))
    player = Player(
        new_id(None if is_spent else secret), checked_name(name), NEWCOMER, club_id=club_id
    )
    row = {"id": player.id, "name": player.name, "created_at": time.time(), "rated_games": 0}
    row |= {"rating": NEWCOMER.mean, "deviation": NEWCOMER.deviation, "club_id": club_id}
    transaction.connection.execute(insert(players), row)
    return player, _issue(transaction, player.id, device=0)


def registered_by(transaction: Transaction, secret: str | None) -> tuple[Player, str] | None:
    """For a request that is sent again: the player that it has just made, and another token."""
    is_new = players.c.created_at > time.time() - _RESENDING_SECONDS
    made = select(players).where(players.c.id == new_id(secret), is_new)
    row = transaction.connection.execute(made).first()
    return (player_in(row), add_device(transaction, row.id)) if row else None


def holder_of(transaction: Transaction, token: str | None) -> str | None:
    """A player's id."""
    found = transaction.connection.scalar(_HOLDER, {"hash": hashed(token)}) if token else None
    return str(found) if found else None


def identify(transaction: Transaction, token: str | None) -> str:
    if player_id := holder_of(transaction, token):
        return player_id
    raise StrangerError(t("this token is no player's") if token else t("give your name first"))


def hold(transaction: Transaction, token: str | None) -> Player:
    """The token's player, whom nobody else can change or delete until the transaction ends."""
    transaction.lock(players, identify(transaction, token))
    return find(transaction, identify(transaction, token))  # They may have gone meanwhile.


def find(transaction: Transaction, player_id: str) -> Player:
    wanted = select(players).where(players.c.id == player_id)
    if ID.fullmatch(player_id) and (row := transaction.connection.execute(wanted).first()):
        return player_in(row)
    raise NotFoundError(t("there is no such player"))


def rename(transaction: Transaction, token: str | None, name: str) -> Player:
    player = _hold_outside_clubs(transaction, token)._replace(name=checked_name(name))
    renaming = update(players).where(players.c.id == player.id).values(name=player.name)
    transaction.connection.execute(renaming)
    return player


def make_link(transaction: Transaction, token: str | None) -> str:
    """The key of a private link. The one before stops working, and its devices stay."""
    player = _hold_outside_clubs(transaction, token)
    own = tokens.c.player_id == player.id
    transaction.connection.execute(delete(tokens).where(own, tokens.c.device.is_(None)))
    return _issue(transaction, player.id, device=None)


def owner_of_link(transaction: Transaction, key: str) -> Player:
    link = select(tokens.c.player_id).where(tokens.c.hash == hashed(key), tokens.c.device.is_(None))
    if player_id := transaction.connection.scalar(link):
        return find(transaction, player_id)
    raise NotFoundError(t("this private link has been revoked or replaced"))


def use_link(transaction: Transaction, key: str) -> tuple[Player, str]:
    """The link's player, and a token for one more device."""
    transaction.lock(players, owner_of_link(transaction, key).id)
    player = owner_of_link(transaction, key)  # It may have been revoked meanwhile.
    if access_to(transaction, player.id)[0] >= MAX_DEVICES:
        raise ConflictError(
            t("this player has {most} devices: revoke the link on the first", most=MAX_DEVICES)
        )
    return player, add_device(transaction, player.id)


def add_device(transaction: Transaction, player_id: str) -> str:
    """Its token. If there are too many, the oldest is signed out."""
    own = tokens.c.player_id == player_id
    number = (transaction.connection.scalar(select(func.max(tokens.c.device)).where(own)) or 0) + 1
    kept = select(tokens.c.device).where(own, tokens.c.device.is_not(None))
    kept = kept.order_by(tokens.c.device.desc()).limit(MAX_DEVICES - 1)
    transaction.connection.execute(delete(tokens).where(own, tokens.c.device.not_in(kept)))
    return _issue(transaction, player_id, number)


def revoke_link(transaction: Transaction, token: str | None) -> None:
    """Also signs out the devices that came after this one, so a thief cannot evict the owner."""
    player = hold(transaction, token)
    own_number = select(tokens.c.device).filter_by(hash=hashed(token or ""))
    is_later = tokens.c.device > transaction.connection.execute(own_number).scalar_one()
    transaction.connection.execute(
        delete(tokens).where(tokens.c.player_id == player.id, tokens.c.device.is_(None) | is_later)
    )
    transaction.changes.append(signing_out(player.id))


def sign_out(transaction: Transaction, token: str | None) -> None:
    player = hold(transaction, token)
    transaction.connection.execute(delete(tokens).filter_by(hash=hashed(token or "")))
    transaction.changes.append(signing_out(player.id))


def creation_time(transaction: Transaction, player_id: str) -> float:
    created_at = select(players.c.created_at).filter_by(id=player_id)
    return float(transaction.connection.execute(created_at).scalar_one())


def access_to(transaction: Transaction, player_id: str) -> tuple[int, bool]:
    """How many devices the player has, and whether there is a private link."""
    counts = select(func.count(tokens.c.device), func.count()).where(
        tokens.c.player_id == player_id
    )
    devices, every = transaction.connection.execute(counts).one()
    return devices, every > devices


def check_may_see(transaction: Transaction, shown: Iterable[str], club_id: str | None) -> None:
    """What is a club's is for its members and organisers. A browser may hold a token of each."""
    if club_id is None:
        return
    for token in shown:
        if (player_id := holder_of(transaction, token)) and (
            find(transaction, player_id).club_id == club_id
            or organises(transaction, player_id, club_id)
        ):
            return
    raise ForbiddenError(t("this is for the members of its club only"))


def organises(transaction: Transaction, player_id: str, club_id: str) -> bool:
    role = select(organisers.c.club_id).filter_by(player_id=player_id, club_id=club_id)
    return transaction.connection.scalar(role) is not None


def _hold_outside_clubs(transaction: Transaction, token: str | None) -> Player:
    if (player := hold(transaction, token)).club_id:
        raise ForbiddenError(t("in a club, the organiser looks after your name and your devices"))
    return player


def _issue(transaction: Transaction, player_id: str, device: int | None) -> str:
    token = new_token()
    row = {"hash": hashed(token), "player_id": player_id, "device": device}
    transaction.connection.execute(insert(tokens), row)
    return token
