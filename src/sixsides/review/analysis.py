"""Live analysis: the tree search and the solver take turns on a position, in short slices.

>>> from sixsides import Game
>>> *_, last = Analyst().analyse(Game.new(3).play("b1", "a3", "b2", "c1"))
>>> print(last.proven, last.candidates[0].move, last.finished)
red b3 True
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.hex import Cell, Game, Position, Result
from sixsides.review.snapshot import SLICE_SECONDS, SLICE_VISITS, Candidate, Snapshot, by_win_rate
from sixsides.review.viewpoint import Viewpoint
from sixsides.runtime.budget import Budget
from sixsides.solver.maps import proven_openings
from sixsides.thinking.thinker import Thinker

MEMORY = 192 * 2**20
"""Bytes at most: two thirds for the tree, and a third for the solver's table."""
FIRST_SLICE_SECONDS, FIRST_SLICE_VISITS = 0.04, 100
LINES = 12
"""How many of the best moves get their expected line."""
LINE_LENGTH = 16
ENOUGH_VISITS = 1000
"""In a solved position, the search only has to rank the moves and draw their lines."""
SURVEY_VISITS = 8
"""What a move gets at a time when all are searched alike: one batch for the network."""

RIVALS, RIVAL_SHARE = 6, 0.04
"""A reader compares this many moves, so each gets at least this share of the visits."""

SOLVER_SHARE, HOPELESS_SOLVER_SHARE = 0.5, 0.1
"""The solver's part of the time, where a position is worth proving and where it is not."""


class Analyst:
    """Keeps its tree and its proofs from one position to the next. For one caller at a time."""

    def __init__(
        self, evaluator: Evaluator | None = None, memory: int = MEMORY, *, seed: int | None = None
    ) -> None:
        """Each `seed` gives another opinion of the same worth. No seed is seed 0."""
        evaluator = evaluator or load_network()
        self._evaluator = Viewpoint(evaluator, seed) if seed else evaluator
        self._memory = memory
        self.forget()

    def forget(self) -> None:
        """Drop the tree and the proofs, so that what comes next does not depend on them."""
        self._thinker = Thinker(self._evaluator, self._memory * 2 // 3, self._memory // 3)
        self._game = Game.new(1)
        self._result: Result | None = None
        self._every_move = False
        self._rivals = 0
        self._search_is_spent = False
        self._solver_seconds = 0.0
        """Owed to the solver. It can overrun its turn, and then waits the longer for the next."""

    def analyse(
        self, game: Game, budget: Budget | None = None, *, every_move: bool = False
    ) -> Iterator[Snapshot]:
        """Ever deeper snapshots, at least one, until the budget ends or all is known.

        Work is done only while the next one is awaited. For a bare position, pass
        `Game.from_position(position)`. With visits and no seconds, no clock is consulted.
        """
        thinker, budget = self._thinker, budget or Budget()
        self.move_to(game, every_move=every_move, rivals=RIVALS)
        thinker.can_prove(budget)  # So that loading it takes none of the time.
        budget, length, visits = budget.start(), FIRST_SLICE_SECONDS, FIRST_SLICE_VISITS
        goal = thinker.tree.visits + budget.most_visits
        while True:
            part = budget.at_most(visits) if budget.replays_exactly else budget.for_next(length)
            snapshot = self.think(part.at_most(goal - thinker.tree.visits))
            yield snapshot
            reached = thinker.tree.visits >= goal or (self._search_is_spent and goal < math.inf)
            if snapshot.finished or reached or budget.has_ended:
                return
            length, visits = SLICE_SECONDS, SLICE_VISITS
            if self._search_is_spent and not thinker.can_prove(budget):
                budget.stop.wait(min(length, budget.seconds_left))  # Nothing is left to do yet.

    def move_to(self, game: Game, *, every_move: bool = False, rivals: int = 0) -> None:
        """Turn to the game's last position.

        With `every_move`, all moves are searched alike. Else the best `rivals` are not neglected.
        """
        position = game.position
        if position != self._game.position:
            self._solver_seconds = 0.0
        self._game, self._result = game.reopened(), game.result
        self._every_move = every_move or game.next_stone_can_be_swapped
        self._rivals = rivals
        self._search_is_spent = False
        self._thinker.turn_to(position)
        if position == Position.empty(position.width):
            for cell, winner in proven_openings(position.width).items():
                self._thinker.record(cell, winner)

    def think(self, budget: Budget, *, prove: bool = True) -> Snapshot:
        """One slice of work. Without `prove`, the search gets all of it."""
        thinker, position = self._thinker, self._game.position
        if winner := position.winner:
            rate = float(winner is position.to_move)
            return Snapshot(position.to_move, rate, winner, finished=True, result=self._result)
        can_prove = prove and thinker.can_prove(budget)
        budget, goal = budget.start(), thinker.tree.visits + budget.most_visits
        thinker.tree.glance()
        share = self._solver_share() if can_prove else 0
        (self._survey if self._every_move else self._search)(budget.part(1, 1 - share), goal)
        if share and not budget.stop.is_set():
            self._prove(budget, share)
        return self._snapshot()

    def _prove(self, budget: Budget, share: float) -> None:
        """The solver's turn in a slice. With no clock, it examines as much as the search may."""
        if budget.replays_exactly:
            self._thinker.prove_all(budget.at_most(budget.most_visits * share / SOLVER_SHARE))
            return
        self._solver_seconds += (budget.seconds or 0) * share
        if self._solver_seconds > 0:
            turn = replace(budget, seconds=self._solver_seconds, visits=None, began=None).start()
            self._thinker.prove_all(turn)
            self._solver_seconds = min(0, turn.seconds_left)

    def _solver_share(self) -> float:
        if self._thinker.is_all_proved:
            return 0
        if self._search_is_spent:
            return 1
        return SOLVER_SHARE if self._thinker.is_worth_proving else HOPELESS_SOLVER_SHARE

    def _search(self, budget: Budget, goal: float) -> None:
        tree = self._thinker.tree
        # The solver's move needs a line too, even if the search would never try it.
        tried = {found.cell: found.visits for found in tree.candidates()}
        if (move := self._thinker.winning_move) and tried.get(move, 0) < ENOUGH_VISITS / 10:
            tree.search(Budget(visits=min(goal - tree.visits, SURVEY_VISITS * 2)), move)
        priors = tree.priors()
        likeliest = sorted(priors, key=lambda cell: (-tried.get(cell, 0), -priors[cell]))
        for cell in likeliest[: self._rivals]:
            owed = max(RIVAL_SHARE * tree.visits, SURVEY_VISITS) - tried.get(cell, 0)
            tree.search(replace(budget, visits=min(owed, goal - tree.visits), threads=1), cell)
        tree.search(budget.at_most(goal - tree.visits))
        self._search_is_spent |= tree.visits < goal and not budget.has_ended

    def _survey(self, budget: Budget, goal: float) -> None:
        """Search the moves in turn, the least visited first."""
        thinker, tree = self._thinker, self._thinker.tree
        cells = [
            cell
            for cell in self._game.position.empty_cells()
            if cell not in thinker.winners and cell <= thinker.image_of(cell)
        ]
        while not self._search_is_spent:
            tried = {found.cell: found.visits for found in tree.candidates()}
            before = tree.visits
            for cell in sorted(cells, key=lambda cell: tried.get(cell, 0)):
                budget.give_way()
                if budget.has_ended or tree.visits >= goal:
                    return
                tree.search(Budget(visits=SURVEY_VISITS if cell in tried else 1), cell)
            self._search_is_spent = tree.visits == before

    def _snapshot(self) -> Snapshot:
        thinker, tree, mover = self._thinker, self._thinker.tree, self._game.to_move
        thinker.gather_proofs()
        found = tree.candidates()
        rated = {c.cell: Candidate(c.cell, (1 + c.value) / 2, c.visits, (c.cell,)) for c in found}
        if self._every_move:
            for cell, candidate in list(rated.items()):
                image = thinker.image_of(cell)
                if image not in rated or rated[image].visits < candidate.visits:
                    rated[image] = replace(candidate, move=image, line=(image,))
        for cell, winner in thinker.winners.items():
            candidate = rated.get(cell) or Candidate(cell, 0, line=(cell,))
            rated[cell] = replace(candidate, win_rate=float(winner is mover), proven=winner)

        order = {mover: 0, None: 1, mover.opponent: 2}
        ranked = [*rated.values()]
        # Visits that were handed out say little about a move.
        alike = slice(None) if self._every_move else slice(1, self._rivals)
        ranked[alike] = by_win_rate(ranked[alike])
        candidates = sorted(ranked, key=lambda candidate: order[candidate.proven])
        for rank, candidate in enumerate(candidates[:LINES]):
            assert isinstance(candidate.move, Cell)
            line = tuple(tree.line(candidate.move, LINE_LENGTH))
            candidates[rank] = replace(candidate, line=line)
        searched_enough = self._search_is_spent or tree.visits >= ENOUGH_VISITS
        snapshot = Snapshot(
            mover,
            candidates[0].win_rate,
            thinker.winner,
            tuple(candidates),
            tree.visits,
            tree.priors(),
            finished=thinker.is_all_proved and searched_enough,
        )
        return snapshot.under_swap_rule(self._game).with_result(self._result)
