"""The reviews of a collection's games. Each is stored when it is done, so any run can go on."""

import json
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from sqlalchemy import Text, cast, delete, func, insert, select

from sixsides.collection import shelves
from sixsides.collection.index import Array
from sixsides.collection.shelves import Shelf, Stored
from sixsides.records import Record
from sixsides.records.outcome import Outcome
from sixsides.review.game_review import review_game, steps_of
from sixsides.runtime.budget import Budget
from sixsides.store.store import Transaction
from sixsides.store.tables import collected, reviews

if TYPE_CHECKING:
    from sixsides.review.analysis import Analyst

VISITS = 100
"""For each position, unless more are asked for."""


class Judged(NamedTuple):
    """One move of a review. It is stored as a list, so a change here needs a migration."""

    node: int
    """Its place in the main line, where the root is 0."""
    number: int
    ends_as: int
    """The colour that its maker ended the game with."""
    move: str
    better: str
    before: float
    after: float
    could_swap: bool

    @property
    def loss(self) -> float:
        return round(self.before - self.after, 3)


def judge(record: Record, analyst: "Analyst", budget: Budget) -> list[Judged] | None:
    """None if it was stopped. A record too long to be a game is judged as far as one can go."""
    steps = steps_of(record, Outcome(record).played_line[: record.width * record.height + 3])
    last = deque(review_game(steps, analyst, budget), 1)
    if not last or last[0].progress < 1:
        return None
    return [
        Judged(
            node=cost.index,
            number=cost.number,
            ends_as=cost.ends_as.value,
            move=str(steps[cost.index].choice or cost.move),
            better=str(cost.better.move),
            before=round(cost.before, 3),
            after=round(cost.after, 3),
            could_swap=steps[cost.index].before.can_swap,
        )
        for cost in last[0].costs
    ]


def judge_in_a_worker(game: Stored, visits: int) -> list[Judged]:
    from sixsides.review.analysis import Analyst

    return judge(game.record(), Analyst(), Budget(visits=visits)) or []


def save(
    transaction: Transaction, owner: str, game: Stored, visits: int, moves: list[Judged]
) -> None:
    """Unless the game has been removed, replaced or reviewed more deeply meanwhile."""
    shelves.hold(transaction, owner)
    connection, key = transaction.connection, {"owner": owner, "number": game.number}
    is_unchanged = connection.scalar(select(collected.c.sgf).filter_by(**key)) == game.sgf
    visits_before = connection.scalar(select(reviews.c.visits).filter_by(**key)) or 0
    if is_unchanged and visits >= visits_before:
        connection.execute(delete(reviews).filter_by(**key))
        row = {**key, "visits": visits, "moves": json.dumps(moves, separators=(",", ":"))}
        connection.execute(insert(reviews), row)


def are_reviewed(shelf: Shelf, games: Array) -> Array:
    return np.isin(shelf.index.numbers[games], [*reviewed(shelf)])


def reviewed(shelf: Shelf, visits: int = 0) -> set[int]:
    """The numbers of the games that have had at least so many visits a position."""
    numbers = select(func.aggregate_strings(cast(reviews.c.number, Text), " "))
    deep_enough = numbers.where(reviews.c.owner == shelf.owner, reviews.c.visits >= visits)
    return {*map(int, (shelf.transaction.connection.scalar(deep_enough) or "").split())}


def reviews_of(shelf: Shelf, numbers: Sequence[int]) -> dict[int, list[Judged]]:
    stored = select(reviews.c.number, reviews.c.moves).filter_by(owner=shelf.owner)
    rows = shelf.transaction.connection.execute(stored.where(reviews.c.number.in_(numbers)))
    return {number: [*map(Judged._make, json.loads(moves))] for number, moves in rows}
