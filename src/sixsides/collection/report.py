"""A player's report: accuracy by phase and over time, openings, and swap decisions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from sixsides.collection.career import Career, Played
from sixsides.collection.dates import date_name
from sixsides.collection.explorer import Score, next_moves
from sixsides.collection.index import shape_of
from sixsides.collection.reviews import Judged
from sixsides.collection.visits import Place, visits_to
from sixsides.hex import Colour, Move, Position
from sixsides.review.grading import LOSSES, Grade

PERIODS = 20
ROWS = 10
"""Of openings, of swap decisions and of mistakes."""
SLIP = LOSSES[Grade.INACCURACY]


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    END = "end"

    @classmethod
    def of(cls, move_number: int, cells: int) -> "Phase":
        filled = move_number / cells
        return cls.OPENING if filled <= 0.1 else cls.MIDDLE if filled <= 0.25 else cls.END


class Accuracy(NamedTuple):
    moves: int
    """That were made with something still to lose. Any move is perfect once the game is lost."""
    rate: float | None
    """The share of those that were not even an inaccuracy."""
    mean_loss: float | None

    @classmethod
    def of(cls, moves: Iterable[Judged]) -> "Accuracy":
        if not (losses := [move.loss for move in moves if move.before >= SLIP]):
            return cls(0, None, None)
        count = len(losses)
        return cls(count, sum(loss < SLIP for loss in losses) / count, sum(losses) / count)


class Period(NamedTuple):
    games: int
    first: str | None
    last: str | None
    accuracy: Accuracy


class Opening(NamedTuple):
    """The player's own first move."""

    size: tuple[int, int]
    move: Move
    score: Score
    swapped: int


class SwapDecision(NamedTuple):
    """The opponent's first move, and the player's score with each answer to it."""

    size: tuple[int, int]
    move: Move
    swapped: Score
    stayed: Score


@dataclass(frozen=True)
class Report:
    score: Score
    reviewed: int
    accuracy: Accuracy
    phases: dict[Phase, Accuracy]
    periods: list[Period]
    """Of equally many games, the earliest first."""
    openings: list[Opening]
    swaps: list[SwapDecision]
    swap_accuracy: Accuracy
    mistakes: list[tuple[int, Judged]]
    """The costliest, each with its game's number."""

    @classmethod
    def of(cls, career: Career) -> "Report":
        played, winners = career.reviewed, career.shelf.index.winners[career.games]
        wins = int(np.count_nonzero(winners & career.colours[career.games]))
        by_phase: dict[Phase, list[Judged]] = {phase: [] for phase in Phase}
        for game in played:
            for move in game.moves:
                by_phase[Phase.of(move.number, game.cells)].append(move)
        first_moves = [*_first_moves(career)]
        openings = [row for row in first_moves if isinstance(row, Opening)]
        swaps = [row for row in first_moves if isinstance(row, SwapDecision)]
        return cls(
            score=Score(len(winners), wins, int(np.count_nonzero(winners)) - wins),
            reviewed=len(career.reviewed_games),
            accuracy=Accuracy.of(_moves_of(played)),
            phases={phase: Accuracy.of(moves) for phase, moves in by_phase.items()},
            periods=_periods(played),
            openings=sorted(openings, key=lambda row: -row.score.games)[:ROWS],
            swaps=sorted(swaps, key=lambda row: -row.swapped.games - row.stayed.games)[:ROWS],
            swap_accuracy=Accuracy.of(move for move in _moves_of(played) if move.could_swap),
            mistakes=career.mistakes()[:ROWS],
        )


def _moves_of(games: list[Played]) -> Iterator[Judged]:
    return (move for game in games for move in game.moves)


def _periods(played: list[Played]) -> list[Period]:
    count, periods = min(len(played), PERIODS), []
    for part in range(count):
        games = played[part * len(played) // count : (part + 1) * len(played) // count]
        first, last = date_name(games[0].date), date_name(games[-1].date)
        periods.append(Period(len(games), first, last, Accuracy.of(_moves_of(games))))
    return periods


def _first_moves(career: Career) -> Iterator[Opening | SwapDecision]:
    index = career.shelf.index
    for shape in np.unique(index.shapes[career.games]).tolist():
        is_wanted = np.zeros(len(index), bool)
        is_wanted[career.games] = True
        size = shape_of(shape)
        empty = Place(Position.empty(*size))
        visits = visits_to(index, empty, is_wanted & (index.shapes == shape))
        answers = visits._replace(movers=Colour.RED + Colour.BLUE - visits.movers)
        colours, was_swapped = career.colours[visits.games], index.swaps[visits.games] > 0
        opened, answered = colours & visits.movers > 0, colours & answers.movers > 0
        own, lost_to_swap, swapped, stayed = (
            {found.move: found.score for found in next_moves(index, chosen, empty)}
            for chosen in (
                visits.where(opened),
                visits.where(opened & was_swapped),
                answers.where(answered & was_swapped),
                answers.where(answered & ~was_swapped),
            )
        )
        for move, score in own.items():
            yield Opening(size, move, score, lost_to_swap.get(move, Score()).games)
        for move in swapped | stayed:
            yield SwapDecision(size, move, swapped.get(move, Score()), stayed.get(move, Score()))
