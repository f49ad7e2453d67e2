"""One player's games and their own moves in them, which the report and the deck are made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sixsides.collection import reviews
from sixsides.collection.index import Array, shape_of
from sixsides.collection.reviews import Judged
from sixsides.collection.search import Search, colours_of, find
from sixsides.collection.shelves import Shelf
from sixsides.errors import SixsidesError
from sixsides.review.retry import LEAST_GAIN
from sixsides.words import t

MOST_REVIEWS = 1000
"""The latest so many reviewed games count."""
MOST_OF_ONE_GAME = 3
"""Where both sides overlook the same move, a game has one mistake many times over."""


class Played(NamedTuple):
    number: int
    date: int
    cells: int
    moves: list[Judged]
    """The player's own."""


@dataclass(frozen=True)
class Career:
    shelf: Shelf
    search: Search

    def __post_init__(self) -> None:
        if not self.search.player:
            raise SixsidesError(t("a report needs a player"))

    @cached_property
    def games(self) -> Array:
        return find(self.shelf, self.search)

    @cached_property
    def colours(self) -> Array:
        return colours_of(self.shelf, self.search.player)

    @cached_property
    def reviewed_games(self) -> Array:
        return self.games[reviews.are_reviewed(self.shelf, self.games)]

    @cached_property
    def reviewed(self) -> list[Played]:
        """From the earliest to the latest."""
        index = self.shelf.index
        games = index.latest(self.reviewed_games, MOST_REVIEWS)[::-1]
        judged = reviews.reviews_of(self.shelf, index.numbers[games].tolist())
        columns = (column[games].tolist() for column in (index.numbers, index.dates, index.shapes))
        found = []
        for number, date, shape, colours in zip(
            *columns, self.colours[games].tolist(), strict=True
        ):
            width, height = shape_of(shape)
            own = [move for move in judged.get(number, ()) if move.ends_as & colours]
            found.append(Played(number, date, width * height, own))
        return found

    def mistakes(self) -> list[tuple[int, Judged]]:
        """The costliest first, each with its game's number."""
        worst = [
            (game.number, move)
            for game in self.reviewed
            for move in sorted(game.moves, key=lambda move: -move.loss)[:MOST_OF_ONE_GAME]
            if move.loss >= LEAST_GAIN
        ]
        return sorted(worst, key=lambda mistake: -mistake[1].loss)
