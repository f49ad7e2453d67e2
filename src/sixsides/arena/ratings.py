"""Elo ratings that fit everybody's games at once (Bradley and Terry's model), with intervals.

An interval holds the gaps to the anchor that a score test does not reject. For two players that is
Wilson's interval, and like it, it stays sound when a player wins every game.

>>> rating = fit_ratings([[0, 10], [1, 0]], anchor=1)[0]
>>> [round(value) for value in rating]
[400, 87, 713]
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_Z = NormalDist().inv_cdf(0.975)
_ELO = 400 / math.log(10)
"""Inside this module a rating is in natural log-odds, each of which is so many Elo."""
_PRECISION = 0.1 / _ELO
_TRACE = 1e-7
"""Of a win, for each side of a pair: it keeps the sums finite, and moves no figure."""
_MOST_STEPS = 500


class Rating(NamedTuple):
    """All three are NaN if no chain of games leads to the anchor. A bound may be infinite."""

    elo: float
    low: float
    high: float


def fit_ratings(wins: Sequence[Sequence[int]], anchor: int) -> list[Rating]:
    """`wins[a][b]` is how often a beat b. The anchor's rating is 0."""
    table = np.array(wins, float)
    linked = np.flatnonzero(_reach(table + table.T > 0)[anchor]).tolist()
    found = _fit_linked(table[np.ix_(linked, linked)], linked.index(anchor))
    by_player = dict(zip(linked, found, strict=True))
    unknown = Rating(math.nan, math.nan, math.nan)
    return [by_player.get(player, unknown) for player in range(len(table))]


def middle_player(wins: Sequence[Sequence[int]]) -> int:
    """Whose score is nearest to even. Gaps to that player are the best measured."""
    table = np.array(wins)
    won, played = table.sum(1), (table + table.T).sum(1)
    return int(np.argmin(np.where(played, abs(won / np.maximum(played, 1) - 0.5), 1)))


def _fit_linked(wins: Floats, anchor: int) -> list[Rating]:
    reach, others = _reach(wins > 0), np.arange(len(wins)) != anchor
    best = _likeliest(wins + _upsets(wins, reach), np.zeros(len(wins)), others)
    traced = wins + _TRACE * (wins + wins.T > 0)
    ratings = []
    for player in range(len(wins)):
        low = high = 0.0
        if player != anchor:
            low = _bound(traced, best, player, others, -1) if reach[player, anchor] else -math.inf
            high = _bound(traced, best, player, others, 1) if reach[anchor, player] else math.inf
        ratings.append(Rating(float(best[player]) * _ELO, low * _ELO, high * _ELO))
    return ratings


def _reach(edges: Flags) -> Flags:
    """Whether a chain of edges leads from one player to another."""
    reach = edges | np.eye(len(edges), dtype=bool)
    for _ in range(len(edges).bit_length()):
        reach = reach @ reach
    return reach


def _upsets(wins: Floats, reach: Flags) -> Floats:
    """A group that never lost to the next below has no finite lead, so it is lent half a loss."""
    above, together = reach & ~reach.T, reach & reach.T
    sweeps = wins * (above & ~(above @ above))
    upsets: Floats = (0.5 * sweeps / np.maximum(together @ sweeps @ together, 1)).T
    return upsets


def _slopes(wins: Floats, ratings: Floats) -> tuple[Floats, Floats]:
    """The log-likelihood's gradient, and its information matrix."""
    chances = 1 / (1 + np.exp(np.clip(ratings - ratings[:, None], -30, 30)))
    weights = (wins + wins.T) * chances * chances.T
    gradient = (wins * chances.T - wins.T * chances).sum(1)
    return gradient, np.diag(weights.sum(1) + 1e-12) - weights


def _likeliest(wins: Floats, start: Floats, free: Flags) -> Floats:
    """Newton's method on the `free` ratings, in steps short enough not to overshoot."""
    ratings = start.copy()
    for _ in range(_MOST_STEPS if free.any() else 0):
        gradient, information = _slopes(wins, ratings)
        step = np.linalg.solve(information[free][:, free], gradient[free])
        longest = abs(step).max()
        ratings[free] += step / max(longest, 1)
        if longest < _PRECISION:
            break
    return ratings


def _bound(wins: Floats, best: Floats, player: int, others: Flags, direction: int) -> float:
    """Move the player's rating, and refit the rest, until its wins become too surprising."""
    rest = others & (np.arange(len(wins)) != player)
    place, ratings = int(others[:player].sum()), best.copy()

    def is_rejected(distance: float) -> bool:
        ratings[player] = best[player] + direction * distance
        ratings[:] = _likeliest(wins, ratings, rest)
        gradient, information = _slopes(wins, ratings)
        variance = np.linalg.inv(information[others][:, others])[place, place]
        return bool(-direction * gradient[player] * math.sqrt(abs(variance)) > _Z)

    near, far = 0.0, 1.0
    while far < _MOST_STEPS and not is_rejected(far):
        near, far = far, far + 1
    while far - near > _PRECISION:
        middle = (near + far) / 2
        near, far = (near, middle) if is_rejected(middle) else (middle, far)
    return float(best[player]) + direction * (near + far) / 2
