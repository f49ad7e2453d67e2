"""What a tournament's games add up to."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sixsides.arena.match import Outcome
from sixsides.arena.ratings import Rating, fit_ratings, middle_player
from sixsides.arena.score import Score
from sixsides.arena.tournament import Pair, Slot


@dataclass(frozen=True)
class Standing:
    player: str
    rating: Rating
    wins: int
    games: int
    faults: int
    mean_seconds: float


@dataclass(frozen=True)
class Standings:
    """Games count as they do in a Score: not those with a fault, nor repeats."""

    rows: list[Standing]
    """The best first."""
    wins: list[list[int]]
    """How often one row's player beat another's."""
    anchor: str
    repeats: int

    @classmethod
    def of(
        cls, players: Sequence[str], outcomes: Mapping[Slot, Outcome], anchor: str | None = None
    ) -> "Standings":
        players = sorted(players)
        by_pair: dict[Pair, list[Outcome]] = defaultdict(list)
        for (pair, _), outcome in outcomes.items():
            by_pair[pair].append(outcome)
        wins, faults, repeats = [[0] * len(players) for _ in players], [0] * len(players), 0
        thinking: list[list[float]] = [[] for _ in players]
        for pair, played in by_pair.items():
            score, places = Score.of(played), [players.index(name) for name in pair]
            repeats += score.repeats
            for seat, place in enumerate(places):
                wins[place][places[1 - seat]] = score.wins[seat]
                faults[place] += score.faults[seat]
                thinking[place] += (each for outcome in played for each in outcome.thinking[seat])
        anchor = anchor or players[middle_player(wins)]
        ratings = fit_ratings(wins, players.index(anchor))
        rows = [
            Standing(
                name,
                ratings[place],
                sum(wins[place]),
                sum(wins[place]) + sum(row[place] for row in wins),
                faults[place],
                math.fsum(thinking[place]) / max(len(thinking[place]), 1),
            )
            for place, name in enumerate(players)
        ]
        order = sorted(range(len(rows)), key=lambda place: _rank(rows[place]))
        table = [[wins[one][other] for other in order] for one in order]
        return cls([rows[place] for place in order], table, anchor, repeats)


def _rank(row: Standing) -> float:
    return math.inf if math.isnan(row.rating.elo) else -round(row.rating.elo, 3)
