"""A player's costliest mistakes as cards to try again. One that is failed comes back."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from sixsides.collection import shelves
from sixsides.collection.career import Career
from sixsides.collection.reviews import Judged
from sixsides.online.clocks import DAY
from sixsides.store.store import Transaction
from sixsides.store.tables import cards

CARDS = 20
"""At a time. The next costliest follow as these are learnt."""
PAUSES = (60, DAY, 4 * DAY)
"""Until a failed card is due, by how often it has been passed since. After that it is learnt."""


class Standing(NamedTuple):
    passes: int = 0
    due_at: float | None = None
    """None once it is learnt."""


class Card(NamedTuple):
    game: int
    mistake: Judged
    was_failed: bool


class Deck(NamedTuple):
    cards: list[Card]
    """Those that are due, then new ones, then those that have just been failed."""
    resting: int
    """Will come back on a later day."""
    learnt: int


def after_attempt(standing: Standing | None, passed: bool, now: float) -> Standing:
    """A card that is passed at first sight is learnt. Passing a resting one changes nothing."""
    if not passed:
        return Standing(0, now + PAUSES[0])
    if standing is None or standing.due_at is None:
        return standing or Standing()
    if standing.passes and standing.due_at > now:
        return standing
    passes = standing.passes + 1
    return Standing(passes, now + PAUSES[passes] if passes < len(PAUSES) else None)


def deck_of(career: Career, now: float) -> Deck:
    rows = select(cards).filter_by(owner=career.shelf.owner)
    standings = {
        (row.number, row.node): Standing(row.passes, row.due_at)
        for row in career.shelf.transaction.connection.execute(rows)
    }
    ranked: list[tuple[int, float, Card]] = []
    resting = learnt = 0
    for game, move in career.mistakes():
        if (standing := standings.get((game, move.node))) is None:
            ranked.append((1, -move.loss, Card(game, move, was_failed=False)))
        elif standing.due_at is None:
            learnt += 1
        elif standing.passes and standing.due_at > now:
            resting += 1
        else:
            turn = 0 if standing.due_at <= now else 2
            ranked.append((turn, standing.due_at, Card(game, move, was_failed=True)))
    return Deck([card for *_, card in sorted(ranked)[:CARDS]], resting, learnt)


def note_attempt(
    transaction: Transaction,
    owner: str,
    game: int,
    node: int,
    passed: bool,
    now: float,
    waived: bool = False,
) -> None:
    """A card is waived if a closer look finds nothing to mend. It then counts as learnt."""
    shelves.hold(transaction, owner)
    if not shelves.numbered(transaction, owner, [game]):
        raise shelves.no_such_game(game)
    key = {"owner": owner, "number": game, "node": node}
    taken = delete(cards).filter_by(**key).returning(cards.c.passes, cards.c.due_at)
    row = transaction.connection.execute(taken).first()
    standing = Standing() if waived else after_attempt(Standing(*row) if row else None, passed, now)
    transaction.connection.execute(insert(cards), key | standing._asdict())
