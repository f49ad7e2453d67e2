"""The search that makes a map of openings. It consults no clock, so it repeats exactly."""

from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import sha256

from sixsides.engine.network import load_network
from sixsides.engine.searcher import Searcher
from sixsides.hex import Cell, Position
from sixsides.runtime.budget import Budget
from sixsides.runtime.workers import Workers, share_out
from sixsides.thinking.opening_maps import Opening, OpeningMap

CLOSE = 0.1
"""Within this of an even value, a little more search may change whether to swap."""
CLOSE_EFFORT = 4
LINE_LENGTH = 8


def cells_to_search(size: int) -> tuple[Cell, ...]:
    """One of each two that a half turn exchanges."""
    return Position.empty(size).cells[: (size * size + 1) // 2]


def search_openings(size: int, visits: int, workers: Workers) -> Iterator[Opening]:
    """In the order in which they end."""
    searches = share_out(partial(_search, size, visits), cells_to_search(size), workers)
    return (opening for _, opening in searches)


def map_of(size: int, visits: int, openings: Iterable[Opening]) -> OpeningMap:
    return OpeningMap(size, _network_digest(), visits, tuple(sorted(openings)))


def is_as_deep(known: OpeningMap, size: int, visits: int) -> bool:
    """Whether a new search would add nothing to it."""
    return (known.size, known.network) == (size, _network_digest()) and known.visits >= visits


def _network_digest() -> str:
    return sha256(load_network().content).hexdigest()


def _search(size: int, visits: int, cell: Cell) -> Opening:
    board, searcher = Position.empty(size), Searcher(load_network())
    searcher.move_to(board)
    searcher.glance()
    prior = searcher.priors()[cell]
    searcher.move_to(board.play(cell))
    searcher.search(Budget(visits=visits))
    if abs(searcher.candidates()[0].value) < CLOSE:
        searcher.search(Budget(visits=(CLOSE_EFFORT - 1) * visits))
    reply = searcher.candidates()[0]
    line = (cell, *searcher.line(reply.cell, LINE_LENGTH - 1))
    return Opening(line, (1 - reply.value) / 2, searcher.visits, prior)
