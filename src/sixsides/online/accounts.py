"""Players in the store: a name, and a token for each of their devices."""

import time

from sqlalchemy import bindparam, delete, func, insert, select, update

from sixsides.online.game import Player
from sixsides.online.names import ID, checked_name, hashed, new_id, new_token
from sixsides.online.ratings import NEWCOMER
from sixsides.online.refusals import ConflictError, NotFoundError, StrangerError
from sixsides.online.rows import player_in
from sixsides.store.changes import Change
from sixsides.store.store import Transaction
from sixsides.store.tables import players, tokens

MAX_DEVICES = 20
SIGNED_OUT = "signed-out"
"""A kind of Change: some of a player's tokens no longer hold."""

_HOLDER = select(tokens.c.player_id).where(
    tokens.c.hash == bindparam("hash"), tokens.c.device.is_not(None)
)


def topic_of(player_id: str) -> str:
    """Apart from the games' topics, since anyone may know a player's id."""
    return f"player {player_id}"


def signing_out(player_id: str) -> Change:
    return Change(SIGNED_OUT, topics=(topic_of(player_id),))


def register(transaction: Transaction, name: str) -> tuple[Player, str]:
    """A new player, and their token. Only its hash is kept."""
    player = Player(new_id(), checked_name(name), NEWCOMER)
    row = {"id": player.id, "name": player.name, "created_at": time.time(), "rated_games": 0}
    row |= {"rating": NEWCOMER.mean, "deviation": NEWCOMER.deviation}
    transaction.connection.execute(insert(players), row)
    return player, _issue(transaction, player.id, device=0)


def holder_of(transaction: Transaction, token: str | None) -> str | None:
    """A player's id."""
    found = transaction.connection.scalar(_HOLDER, {"hash": hashed(token)}) if token else None
    return str(found) if found else None


def identify(transaction: Transaction, token: str | None) -> str:
    if player_id := holder_of(transaction, token):
        return player_id
    raise StrangerError("this token is no player's" if token else "give your name first")


def hold(transaction: Transaction, token: str | None) -> Player:
    """The token's player, whom nobody else can change or delete until the transaction ends."""
    transaction.lock(players, identify(transaction, token))
    return find(transaction, identify(transaction, token))  # They may have gone meanwhile.


def find(transaction: Transaction, player_id: str) -> Player:
    wanted = select(players).where(players.c.id == player_id)
    if ID.fullmatch(player_id) and (row := transaction.connection.execute(wanted).first()):
        return player_in(row)
    raise NotFoundError("there is no such player")


def rename(transaction: Transaction, token: str | None, name: str) -> Player:
    player = hold(transaction, token)._replace(name=checked_name(name))
    renaming = update(players).where(players.c.id == player.id).values(name=player.name)
    transaction.connection.execute(renaming)
    return player


def make_link(transaction: Transaction, token: str | None) -> str:
    """The key of a private link. The one before stops working, and its devices stay."""
    player = hold(transaction, token)
    own = tokens.c.player_id == player.id
    transaction.connection.execute(delete(tokens).where(own, tokens.c.device.is_(None)))
    return _issue(transaction, player.id, device=None)


def owner_of_link(transaction: Transaction, key: str) -> Player:
    link = select(tokens.c.player_id).where(tokens.c.hash == hashed(key), tokens.c.device.is_(None))
    if player_id := transaction.connection.scalar(link):
        return find(transaction, player_id)
    raise NotFoundError("this private link has been revoked or replaced")


def use_link(transaction: Transaction, key: str) -> tuple[Player, str]:
    """The link's player, and a token for one more device."""
    transaction.lock(players, owner_of_link(transaction, key).id)
    player = owner_of_link(transaction, key)  # It may have been revoked meanwhile.
    devices = select(func.count(tokens.c.device), func.max(tokens.c.device))
    count, last = transaction.connection.execute(devices.filter_by(player_id=player.id)).one()
    if count >= MAX_DEVICES:
        raise ConflictError(f"this player has {MAX_DEVICES} devices: revoke the link on the first")
    return player, _issue(transaction, player.id, device=(last or 0) + 1)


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


def _issue(transaction: Transaction, player_id: str, device: int | None) -> str:
    token = new_token()
    row = {"hash": hashed(token), "player_id": player_id, "device": device}
    transaction.connection.execute(insert(tokens), row)
    return token
