"""All that a collection holds, for a player who asks for their data."""

import json
from typing import Any

from sqlalchemy import select

from sixsides.collection import shelves
from sixsides.collection.reviews import Judged
from sixsides.store.store import Transaction
from sixsides.store.tables import cards, collected, reviews


def held_games(
    transaction: Transaction, owner: str, after: int, count: int
) -> list[dict[str, Any]]:
    """So many games with their reviews and cards, from the one whose number follows `after`."""
    run = transaction.connection.execute
    later = select(collected.c.number).where(collected.c.owner == owner, collected.c.number > after)
    numbers = run(later.order_by(collected.c.number).limit(count)).scalars().all()
    held: dict[int, dict[str, Any]] = {
        game.number: {"number": game.number, "sgf": game.exported(), "review": None, "cards": []}
        for game in shelves.numbered(transaction, owner, numbers)
    }
    for row in run(select(reviews).where(reviews.c.owner == owner, reviews.c.number.in_(held))):
        held[row.number]["review"] = [Judged(*move)._asdict() for move in json.loads(row.moves)]
    for row in run(select(cards).where(cards.c.owner == owner, cards.c.number.in_(held))):
        card = {"node": row.node, "passes": row.passes, "due_at": row.due_at}
        held[row.number]["cards"].append(card)
    return [*held.values()]
