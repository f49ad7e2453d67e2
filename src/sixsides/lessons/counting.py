"""How many ways a game can begin, and how long it would take to look at them all."""

import math
from dataclasses import dataclass
from typing import Literal

from sixsides.errors import SixsidesError
from sixsides.hex import Position
from sixsides.words import t

Unit = Literal["second", "minute", "hour", "day", "year"]

GAMES_A_SECOND = 10**9
_YEAR = 31_557_600
_SPANS: dict[Unit, int] = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
    "year": _YEAR,
}
GAMES_IN_ALL_TIME = GAMES_A_SECOND * 13_800_000_000 * _YEAR
"""As many as could have been looked at since the universe began."""


@dataclass(frozen=True)
class Count:
    factors: range
    ways: int
    exact: bool
    """If not, some of these games would have been won before their last move."""


@dataclass(frozen=True)
class Duration:
    count: int
    """To the nearest, but 0 for anything less than a second."""
    unit: Unit


def count_games(size: int, depth: int) -> Count:
    cells = len(Position.empty(size).cells)
    if not 1 <= depth <= cells:
        raise SixsidesError(
            t(
                "a game on {size}x{size} has 1 to {cells} moves, not {depth}",
                size=size,
                cells=cells,
                depth=depth,
            )
        )
    factors = range(cells, cells - depth, -1)
    return Count(factors, math.prod(factors), exact=depth < 2 * size)


def time_to_look(ways: int) -> Duration | None:
    """At GAMES_A_SECOND. None is longer than the universe has existed."""
    if ways < GAMES_A_SECOND:
        return Duration(0, "second")
    if ways > GAMES_IN_ALL_TIME:
        return None
    spans = {unit: GAMES_A_SECOND * seconds for unit, seconds in _SPANS.items()}
    unit = max((unit for unit in spans if spans[unit] <= ways), key=spans.__getitem__)
    return Duration(round(ways / spans[unit]), unit)
