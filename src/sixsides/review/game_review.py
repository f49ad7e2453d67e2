"""The review of a game: every position analysed within one budget, and the moves graded."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sixsides.errors import SixsidesError
from sixsides.hex import Colour, Game, Result
from sixsides.records.nodes import Line, Node, Special, swaps_sides
from sixsides.records.outcome import Outcome
from sixsides.records.tree import Record
from sixsides.review.grading import (
    Cost,
    Mistake,
    Point,
    Slide,
    Step,
    cost_of,
    costliest,
    slide,
    turning_point,
)
from sixsides.review.snapshot import SLICE_SECONDS, SLICE_VISITS, Snapshot
from sixsides.runtime.budget import Budget
from sixsides.thinking.engines import ENGINES, solver_for
from sixsides.words import t

if TYPE_CHECKING:
    from sixsides.review.analysis import Analyst

MAX_STEPS = 1000
"""More than the largest board has cells."""
SECONDS_A_POSITION = 0.18
LEAST_SECONDS, MOST_SECONDS = 2.0, 50.0
GLANCE_VISITS = 8
GLANCES_A_REPORT = 16
QUICK_PROOF_SECONDS, QUICK_PROOF_VISITS = 0.02, 16
"""A first slice this short settles most endgame positions, which leaves more for the rest."""
SECOND_LOOK_SHARE = 0.35
"""The part of the time that is kept for the moves that look like mistakes."""
MOST_FOR_A_SECOND_LOOK = 1.0
"""In seconds, unless every position had more than this the first time."""
SECOND_LOOK_VISITS = 3
"""Times the visits of the first look. It starts a new tree, so as many again would add nothing."""


@dataclass(frozen=True)
class Review:
    points: list[Point | None]
    """One for each node of the line. None has not been looked at yet."""
    costs: list[Cost]
    """One for each graded move. Those that earn a grade are of the class `Mistake`."""
    turning_point: Mistake | None
    slide: Slide | None
    """Where the loser's chance went, if no one move explains it."""
    progress: float
    """From 0 to 1. Only the last review has 1, and only that one names the turning point."""
    result: Result | None
    """How the line ends, if the game does so there."""

    @property
    def mistakes(self) -> list[Mistake]:
        return [cost for cost in self.costs if isinstance(cost, Mistake)]

    @property
    def costliest(self) -> list[Cost]:
        """The game's three costliest moves, mistakes or not, the worst first."""
        return costliest(self.costs)

    def costliest_of(self, player: Colour) -> list[Cost]:
        """The same for the player who ends the game with this colour."""
        return costliest(cost for cost in self.costs if cost.ends_as is player)


def steps_of(record: Record, line: Line | None = None, *, swap_rule: bool = False) -> list[Step]:
    """The steps of a line, the main one by default. A swap in it shows that the rule was on."""
    line = line or record.main_line()
    if len(line) > MAX_STEPS + 1:
        raise SixsidesError(
            t(
                "a review takes at most {most:,} moves, not {moves:,}",
                most=MAX_STEPS,
                moves=len(line) - 1,
            )
        )
    swap_rule = swap_rule or record.shows_swap_rule(line)
    steps: list[Step] = []
    number, outcome = 0, Outcome(record)
    for index, (node, position) in enumerate(zip(line, record.positions(line), strict=True)):
        number += node.move is not None
        so_far, after = line[: index + 1], Game.from_position(position)
        if number <= 1 and swap_rule:  # Only so early does it matter how the position arose.
            after = record.game(so_far, swap_rule=True).reopened()
        before, result = steps[-1].after if steps else after, outcome.at(so_far, position)
        steps.append(Step(index, number, node, before, after, result, swaps_sides(line[index:])))
    return steps


def review_game(
    steps: list[Step], analyst: Analyst, budget: Budget, *, waits_for_solver: bool = True
) -> Iterator[Review]:
    """Ever fuller reviews, each after a short slice of work. If stopped, none has progress 1.

    The seconds are for the whole game, and the visits for each position. With visits alone and
    one thread the reviews are the same every time, whatever the analyst did before.
    """
    if waits_for_solver:
        ENGINES.load(solver_for(steps[0].after.position), stop=budget.stop)
    if budget.replays_exactly:
        analyst.forget()
    yield from _Reviewer(steps, analyst, budget).run(_mistakes_and_costliest)


def judge_last_move(
    steps: list[Step], analyst: Analyst, budget: Budget
) -> Iterator[Mistake | None]:
    """Ever surer grades of the last move alone. None finds nothing wrong with it."""
    last = steps[-1]
    alone = [Step(0, last.number - 1, Node(), last.before, last.before), replace(last, index=1)]
    for review in _Reviewer(alone, analyst, budget).run(lambda so_far: so_far.mistakes):
        yield replace(review.mistakes[0], index=last.index) if review.mistakes else None


def _mistakes_and_costliest(review: Review) -> list[Cost]:
    named = [*review.mistakes, *(cost for side in Colour for cost in review.costliest_of(side))]
    return [cost for cost in review.costs if cost in named]


class _Reviewer:
    def __init__(self, steps: list[Step], analyst: Analyst, budget: Budget) -> None:
        self._steps, self._analyst, self._budget, self._stop = steps, analyst, budget, budget.stop
        self._known: dict[Game, Snapshot] = {}
        self._searched: set[Game] = set()
        self._spent = 0.0
        """Seconds of work. The clock stands still while the caller has a review in hand."""

    def run(self, suspects_in: Callable[[Review], Sequence[Cost]]) -> Iterator[Review]:
        games = list(dict.fromkeys(step.after for step in self._steps))
        usual = min(max(SECONDS_A_POSITION * len(games), LEAST_SECONDS), MOST_SECONDS)
        seconds, visits = self._budget.or_else(usual).seconds or math.inf, self._budget.most_visits

        def so_far(done: float = 0) -> Review:
            """Without a limit on visits, the positions that are `done` say nothing of the end."""
            return self._report(min(max(self._spent / seconds, done * (visits < math.inf)), 0.99))

        # 1. A glance at each position draws the whole graph at once.
        glance_seconds = min(seconds * (1 - SECOND_LOOK_SHARE) / len(games), SLICE_SECONDS)
        for count, game in enumerate(games, start=1):
            if self._stop.is_set():
                return
            if game.next_stone_can_be_swapped:
                self._think(game, SLICE_SECONDS, len(game.position.cells), prove=False)
            else:
                self._think(game, glance_seconds, min(GLANCE_VISITS, visits), prove=False)
            if count % GLANCES_A_REPORT == 0 or count == len(games):
                yield so_far()

        # 2. From the end backwards, so that each proof helps with the one before.
        for done in self._share(games[::-1], seconds * (1 - SECOND_LOOK_SHARE), visits):
            yield so_far(done * (1 - SECOND_LOOK_SHARE))

        # 3. A second look on both sides of each move that is blamed, which clears the innocent.
        suspects = [self._steps[cost.index] for cost in suspects_in(self._report(0))]
        doubtful = list(dict.fromkeys(g for s in suspects[::-1] for g in (s.after, s.before)))
        enough = max(MOST_FOR_A_SECOND_LOOK, seconds / len(games)) * len(doubtful)
        until = min(seconds, self._spent + enough)
        for done in self._share(doubtful, until, SECOND_LOOK_VISITS * visits):
            yield so_far(1 - (1 - done) * SECOND_LOOK_SHARE)
        if not self._stop.is_set():
            yield self._report(1)

    def _share(self, games: list[Game], until: float, visits: float) -> Iterator[float]:
        """Split the time evenly. What one position does not need goes to the rest.

        Each gets `visits` at most. After each slice, this gives the share of them that is done.
        """
        games = [game for game in games if not self._is_settled(game)]
        for done, game in enumerate(games):
            end, left = self._spent + (until - self._spent) / (len(games) - done), visits
            length, most = QUICK_PROOF_SECONDS, QUICK_PROOF_VISITS
            while self._spent < end and left > 0:
                if self._stop.is_set() or self._is_settled(game):
                    break
                part = min(left, most) if visits < math.inf else math.inf
                self._think(game, min(end - self._spent, length), part, prove=True)
                left -= min(left, most)
                length, most = SLICE_SECONDS, SLICE_VISITS
                yield done / len(games)
            self._searched.add(game)

    def _think(self, game: Game, seconds: float, visits: float, *, prove: bool) -> None:
        started = time.perf_counter()
        self._analyst.move_to(game)
        limit = None if self._budget.replays_exactly else seconds
        budget = replace(self._budget, seconds=limit, visits=visits, began=None)
        found = self._analyst.think(budget, prove=prove)
        if found.proven or found.visits >= self._known.get(game, found).visits:
            self._known[game] = found
        self._spent += time.perf_counter() - started

    def _is_settled(self, game: Game) -> bool:
        return self._known[game].proven is not None

    def _report(self, progress: float) -> Review:
        steps, known = self._steps, self._known
        points = [Point.of(known[step.after]) if step.after in known else None for step in steps]
        self._carry_proofs(points)
        costs = []
        for step, outcome in zip(steps, points, strict=True):
            # A glance is too little to blame anyone on.
            ready = all(
                game in self._searched
                or (game in known and self._is_settled(game))
                or progress == 1
                for game in (step.before, step.after)
            )
            if ready and outcome and step.is_graded:
                cost = cost_of(step, known[step.before].candidates[0], outcome)
                costs += [cost] if cost else []
        # Only now, since a move is graded on the stones and not on who gave up after it.
        shown = [p and p.with_result(step.result) for step, p in zip(steps, points, strict=True)]
        review = Review(shown, costs, None, None, progress, steps[-1].result)
        if progress < 1:
            return review
        filled = [point for point in points if point]
        loser = self._loser(filled[-1])
        turn = turning_point(filled, review.mistakes, loser)
        return replace(review, turning_point=turn, slide=slide(steps, filled, loser, turn))

    def _carry_proofs(self, points: list[Point | None]) -> None:
        """A position is won if the move made from it wins, and a lost one stays lost."""
        moves = [
            step
            for step in self._steps
            if step.is_graded and step.choice and step.node.move is not Special.SWAP_SIDES
        ]
        for step in moves:
            before, winner = points[step.index - 1], step.before.to_move.opponent
            if before and before.proven is winner:
                points[step.index] = before
        for step in reversed(moves):
            after, mover = points[step.index], step.before.to_move
            if after and after.proven is mover:
                points[step.index - 1] = Point.won_by(mover)

    def _loser(self, end: Point) -> Colour:
        """Whoever lost, or else stands worse at the end."""
        if result := self._steps[-1].result:
            return result.loser
        return Colour.BLUE if end.red_win_rate >= 0.5 else Colour.RED
