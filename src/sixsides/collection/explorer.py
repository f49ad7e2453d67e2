"""The opening explorer: what was played in a position, and how it scored."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sixsides.collection.index import Index
from sixsides.collection.listing import Listed, listed
from sixsides.collection.search import Search, find_visits, games_of
from sixsides.collection.shelves import Shelf
from sixsides.collection.visits import ENDED, SWAPPED, Place, Visits
from sixsides.hex import Action, Cell, Move

LISTED_GAMES = 8


class Score(NamedTuple):
    games: int = 0
    wins: int = 0
    losses: int = 0
    """The rest have no result."""

    @property
    def rate(self) -> float | None:
        return self.wins / decided if (decided := self.wins + self.losses) else None


@dataclass(frozen=True)
class NextMove:
    move: Move
    score: Score
    """Of the person who made it."""
    twin: Cell | None
    """Its image, if a half turn leaves the position as it is. That counts as the same move."""


@dataclass(frozen=True)
class Exploration:
    games: int
    """That reached the position."""
    moves: list[NextMove]
    latest: list[Listed]


def explore(shelf: Shelf, search: Search, place: Place, count: int = LISTED_GAMES) -> Exploration:
    visits = find_visits(shelf, search, place)
    games = games_of(visits, place)
    latest = listed(shelf.transaction, shelf.owner, shelf.index.latest_numbers(games, count))
    return Exploration(len(games), next_moves(shelf.index, visits, place), latest)


def next_moves(index: Index, visits: Visits, place: Place) -> list[NextMove]:
    """The most played first."""
    winners = index.winners.take(visits.games)
    outcomes = (winners > 0).view(np.uint8) + (winners == visits.movers).view(np.uint8)
    counts = np.bincount(3 * visits.moves + outcomes, minlength=3 * (SWAPPED + 1)).reshape(-1, 3)
    counts[ENDED] = 0
    cells, is_symmetric, found = place.position.cells, place.is_symmetric, []
    for move in np.flatnonzero(counts.any(axis=1)).tolist():
        undecided, losses, wins = counts[move].tolist()
        score = Score(undecided + losses + wins, wins, losses)
        if move == SWAPPED:
            found.append(NextMove(Action.SWAP, score, None))
        else:
            has_twin = is_symmetric and cells[move] != cells[~move]
            found.append(NextMove(cells[move], score, cells[~move] if has_twin else None))
    return sorted(found, key=lambda next_move: -next_move.score.games)
