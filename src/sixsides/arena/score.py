"""What a match shows, and how surely."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from sixsides.arena.match import Outcome

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Score:
    """Shares and Elo gaps are the first seat's. Games with a fault count for neither seat.

    Nor does a game that repeats another move for move, seats and all: it is no new evidence.
    """

    wins: tuple[int, int]
    faults: tuple[int, int]
    mean_seconds: tuple[float, float]
    longest_seconds: tuple[float, float]
    repeats: int = 0

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Score":
        finished = [outcome for outcome in outcomes if not outcome.fault]
        winners = list({(o.number % 2, o.game.moves): o.winner for o in finished}.values())
        culprits = [outcome.fault[0] for outcome in outcomes if outcome.fault]
        first, second = (
            [seconds for outcome in outcomes for seconds in outcome.thinking[seat]] or [0.0]
            for seat in (0, 1)
        )
        return cls(
            (winners.count(0), winners.count(1)),
            (culprits.count(0), culprits.count(1)),
            (fmean(first), fmean(second)),
            (max(first), max(second)),
            len(finished) - len(winners),
        )

    @property
    def share(self) -> float:
        """NaN if no game was finished."""
        return self.wins[0] / sum(self.wins) if any(self.wins) else math.nan

    @property
    def share_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        won, lost = self.wins
        games = won + lost
        if not games:
            return 0.0, 1.0
        centre = (won + _Z**2 / 2) / (games + _Z**2)
        radius = _Z * math.sqrt(won * lost / games + _Z**2 / 4) / (games + _Z**2)
        return centre - radius if won else 0.0, centre + radius if lost else 1.0


def expected_share(gap: float) -> float:
    return 1 / (1 + math.pow(10, -gap / 400))


def elo_gap(share: float) -> float:
    """The rating gap that predicts this share of wins. A clean sweep has no finite one."""
    if share in (0, 1):
        return math.inf if share else -math.inf
    return 400 * math.log10(share / (1 - share))
