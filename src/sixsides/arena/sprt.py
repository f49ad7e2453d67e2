"""Wald's sequential test: play until the games tell two Elo gaps apart.

The two games of an opening are one trial, worth 0, 1 or 2 wins, since the opening sways both.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sixsides.arena.match import Outcome
from sixsides.arena.score import expected_share
from sixsides.errors import SixsidesError

ERROR_RATE = 0.05
"""The chance of the wrong verdict, when the true gap is either of the two."""
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
WIDEST_GAP = 1000

Pairs = tuple[int, int, int]
"""How many openings the first seat won no, one and both games of."""


@dataclass(frozen=True)
class Sprt:
    """Is the first seat ahead by `high` Elo, rather than by `low`?"""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not -WIDEST_GAP <= self.low < self.high <= WIDEST_GAP:
            raise SixsidesError(
                f"a sequential test needs a lower and a higher Elo gap within ±{WIDEST_GAP},"
                f" not {self.low:g} and {self.high:g}"
            )

    def log_likelihood_ratio(self, pairs: Pairs) -> float:
        low, high = (_best_fit(pairs, expected_share(gap)) for gap in (self.low, self.high))
        return high - low

    def verdict(self, pairs: Pairs) -> bool | None:
        """True for `high`, False for `low`, and None while more games are needed."""
        ratio = self.log_likelihood_ratio(pairs)
        return ratio > 0 if abs(ratio) >= BOUND else None

    def until_decided(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        tally = PairTally()
        for outcome in outcomes:
            yield outcome
            tally.add(outcome)
            if self.verdict(tally.pairs) is not None:
                return


class PairTally:
    """Openings whose two games are both over. One with a fault, or a repeat, is no evidence."""

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self._halves: dict[int, Outcome] = {}
        self._seen: set[object] = set()
        self._counts: Counter[int] = Counter()
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        other = self._halves.setdefault(outcome.number // 2, outcome)
        games = frozenset((o.number % 2, o.game) for o in (outcome, other))
        if other is not outcome and not (outcome.fault or other.fault or games in self._seen):
            self._seen.add(games)
            self._counts[(outcome.winner, other.winner).count(0)] += 1

    @property
    def pairs(self) -> Pairs:
        return self._counts[0], self._counts[1], self._counts[2]


def _best_fit(pairs: Pairs, share: float) -> float:
    """The log-likelihood of the likeliest chances for 0, 1 and 2 wins that average to `share`.

    They differ only in the chance of one win each, and the likelihood is concave in that.
    """

    def likelihood(split: float) -> float:
        chances = 1 - share - split / 2, split, share - split / 2
        return sum(count * math.log(chance) for count, chance in zip(pairs, chances, strict=True))

    low, high = 0.0, 2 * min(share, 1 - share)
    for _ in range(40):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (left, high) if likelihood(left) < likelihood(right) else (low, right)
    return likelihood((low + high) / 2)
