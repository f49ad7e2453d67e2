"""Ratings on Elo's scale, with their uncertainty, and the computer's levels as fixed points."""

import math
from typing import NamedTuple

from openskill.models import BradleyTerryFull


class Rating(NamedTuple):
    mean: float
    deviation: float

    @property
    def standing(self) -> float:
        """What the player is very likely to be at least, so that one lucky game tops no list."""
        return self.mean - 2 * self.deviation


NEWCOMER = Rating(1000, 500)
ANCHORS = {
    "robo-50": 150,
    "easy": 200,
    "robo-200": 675,
    "medium": 900,
    "robo-800": 925,
    "hard": 1575,
    "skilled": 1900,
    "advanced": 2125,
    "expert": 2325,
    "champion": 2550,
    "master": 2900,
}
"""From the matches in docs/strength.md. Changing one moves everyone who plays that level."""
MIN_ANCHOR_SIZE = 7
"""On a smaller board a beginner who moves first can beat any level."""
MASTER_VISITS = 2000
"""In place of a thinking time, so that a slow or busy server's Master is no weaker."""

_MODEL = BradleyTerryFull(
    beta=400 / math.log(10) / math.sqrt(2),  # A lead of 400 is odds of ten to one.
    tau=15,  # People improve, so a rating never quite settles.
    gamma=lambda *_: 1,  # As in Glicko. The default stays unsure for hundreds of games.
)


def after_game(winner: Rating, loser: Rating) -> tuple[Rating, Rating]:
    [won], [lost] = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return Rating(won.mu, won.sigma), Rating(lost.mu, lost.sigma)


def level_for(rating: Rating) -> str:
    """The level that makes the most even game. Robo is a lesson more than an opponent."""
    ladder = [level for level in ANCHORS if not level.startswith("robo")]
    return min(ladder, key=lambda level: abs(ANCHORS[level] - rating.mean))
