"""Live analysis: the tree search and the solver take turns on a position, in short slices.

>>> from sixsides import Game
>>> *_, last = Analyst().analyse(Game.new(3).play("b1", "a3", "b2", "c1"))
>>> print(last.proven, last.candidates[0].move, last.finished)
red b3 True
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Event

from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.engine.searcher import Searcher
from sixsides.engine.tree import LOST, WON
from sixsides.hex import Cell, Game, Position, Result
from sixsides.review.proofs import Proofs
from sixsides.review.snapshot import Candidate, Snapshot, by_win_rate
from sixsides.solver import SOLVABLE_CELLS, Limits, Solver, is_ready
from sixsides.solver import warm_up as warm_up_solver

MEMORY = 192 * 2**20
"""Bytes at most: two thirds for the tree, and a third for the solver's table."""
FIRST_SLICE_SECONDS = 0.04
SLICE_SECONDS = 0.2
LINES = 12
"""How many of the best moves get their expected line."""
LINE_LENGTH = 16
ENOUGH_VISITS = 1000
"""In a solved position, the search only has to rank the moves and draw their lines."""
SURVEY_VISITS = 8
"""What a move gets at a time when all are searched alike: one batch for the network."""

RIVALS, RIVAL_SHARE = 6, 0.04
"""A reader compares this many moves, so each gets at least this share of the visits."""

LOPSIDED = 0.8
SOLVER_SHARE, HOPELESS_SOLVER_SHARE = 0.5, 0.1
"""The solver's part of the time. It has hope with few empty cells, or a value past LOPSIDED."""


class Analyst:
    """Keeps its tree and its proofs from one position to the next. For one caller at a time."""

    def __init__(
        self,
        evaluator: Evaluator | None = None,
        memory: int = MEMORY,
        solver_is_ready: Callable[[Position], bool] = lambda _: True,
    ) -> None:
        """The solver rests until `solver_is_ready`, so that compiling it need hold nothing up."""
        evaluator = evaluator or load_network()
        self._solver_is_ready = solver_is_ready
        self._searcher = Searcher(evaluator, memory * 2 // 3)
        self._solver = Solver(evaluator, memory // 3)
        self._game = Game.new(1)
        self._result: Result | None = None
        self._proofs = Proofs(self._game.position)
        self._every_move = False
        self._rivals = 0
        self._search_is_spent = False
        self._solver_seconds = 0.0
        """Owed to the solver. It can overrun its turn, and then waits the longer for the next."""

    def analyse(
        self,
        game: Game,
        *,
        seconds: float = math.inf,
        visits: float = math.inf,
        stop: Event | None = None,
        threads: int = 1,
        every_move: bool = False,
    ) -> Iterator[Snapshot]:
        """Ever deeper snapshots, at least one, until a limit is reached or all is known.

        Work is done only while the next one is awaited. For a bare position, pass
        `Game.from_position(position)`.
        """
        deadline, stop = time.monotonic() + seconds, stop or Event()
        self.move_to(game, every_move=every_move, rivals=RIVALS)
        goal, length = self._searcher.visits + visits, FIRST_SLICE_SECONDS
        while True:
            length = min(length, deadline - time.monotonic())
            snapshot = self.think(length, goal - self._searcher.visits, stop, threads)
            yield snapshot
            reached = self._searcher.visits >= goal or (self._search_is_spent and goal < math.inf)
            if snapshot.finished or reached or time.monotonic() >= deadline or stop.is_set():
                return
            length = SLICE_SECONDS
            if self._search_is_spent and not self._solver_is_ready(game.position):
                stop.wait(min(length, deadline - time.monotonic()))  # Nothing is left to do yet.

    def move_to(self, game: Game, *, every_move: bool = False, rivals: int = 0) -> None:
        """Turn to the game's last position.

        With `every_move`, all moves are searched alike. Else the best `rivals` are not neglected.
        """
        if game.position != self._game.position:
            self._proofs, self._solver_seconds = Proofs(game.position), 0.0
        self._game, self._result = game.reopened(), game.result
        self._every_move = every_move or game.next_stone_can_be_swapped
        self._rivals = rivals
        self._search_is_spent = False
        self._searcher.move_to(game.position)

    def think(
        self,
        seconds: float,
        visits: float = math.inf,
        stop: Event | None = None,
        threads: int = 1,
        *,
        prove: bool = True,
    ) -> Snapshot:
        """One slice of work. Without `prove`, the search gets all of it."""
        position, stop = self._game.position, stop or Event()
        if winner := position.winner:
            rate = float(winner is position.to_move)
            return Snapshot(position.to_move, rate, winner, finished=True, result=self._result)
        started, goal = time.monotonic(), self._searcher.visits + visits
        self._searcher.search(visits=0)  # The network's first thought, and a move to offer.
        share = self._solver_share() if prove and self._solver_is_ready(position) else 0
        self._search(started + seconds * (1 - share), goal, stop, threads)
        self._solver_seconds += seconds * share
        if share and self._solver_seconds > 0 and not stop.is_set():
            begun = time.monotonic()
            limits = Limits(begun + self._solver_seconds, threads=threads, stop=stop)
            likeliest = [found.cell for found in self._searcher.candidates()]
            self._proofs.extend(self._solver, limits, likeliest)
            self._solver_seconds = min(0, self._solver_seconds - (time.monotonic() - begun))
        return self._snapshot()

    def _solver_share(self) -> float:
        if self._proofs.is_complete:
            return 0
        if self._search_is_spent:
            return 1
        few_cells = len(self._game.position.empty_cells()) <= SOLVABLE_CELLS
        hopeful = few_cells or self._proofs.winner or abs(self._searcher.value) > LOPSIDED
        return SOLVER_SHARE if hopeful else HOPELESS_SOLVER_SHARE

    def _search(self, deadline: float, goal: float, stop: Event, threads: int) -> None:
        searcher = self._searcher
        if self._every_move:
            self._survey(deadline, goal, stop)
            return
        # The solver's move needs a line too, even if the search would never try it.
        tried = {found.cell: found.visits for found in searcher.candidates()}
        if (move := self._proofs.winning_move) and tried.get(move, 0) < ENOUGH_VISITS / 10:
            searcher.search(visits=min(goal - searcher.visits, SURVEY_VISITS * 2), first_move=move)
        priors = searcher.priors()
        likeliest = sorted(priors, key=lambda cell: (-tried.get(cell, 0), -priors[cell]))
        for cell in likeliest[: self._rivals]:
            owed = max(RIVAL_SHARE * searcher.visits, SURVEY_VISITS) - tried.get(cell, 0)
            visits = min(owed, goal - searcher.visits)
            searcher.search(visits=visits, deadline=deadline, stopped=stop.is_set, first_move=cell)
        searcher.search(
            visits=goal - searcher.visits, deadline=deadline, stopped=stop.is_set, threads=threads
        )
        ended_early = time.monotonic() < deadline and searcher.visits < goal and not stop.is_set()
        self._search_is_spent |= ended_early

    def _survey(self, deadline: float, goal: float, stop: Event) -> None:
        """Search the moves in turn, the least visited first."""
        searcher, position = self._searcher, self._game.position
        cells = [
            cell
            for cell in position.empty_cells()
            if cell not in self._proofs.winners and cell <= self._proofs.twin_of(cell)
        ]
        while not self._search_is_spent:
            tried = {found.cell: found.visits for found in searcher.candidates()}
            before = searcher.visits
            for cell in sorted(cells, key=lambda cell: tried.get(cell, 0)):
                if time.monotonic() >= deadline or searcher.visits >= goal or stop.is_set():
                    return
                searcher.search(visits=SURVEY_VISITS if cell in tried else 1, first_move=cell)
            self._search_is_spent = searcher.visits == before

    def _snapshot(self) -> Snapshot:
        searcher, proofs, mover = self._searcher, self._proofs, self._game.to_move
        found = searcher.candidates()
        for cell, _, _, _, proof, _ in found:
            if proof in (WON, LOST):
                proofs.record(cell, mover if proof == WON else mover.opponent)
        priors = searcher.priors()
        if all(proofs.winners.get(cell) is mover.opponent for cell in priors):
            for cell in self._game.position.empty_cells():  # The others lose at once.
                proofs.record(cell, mover.opponent)
        rated = {c.cell: Candidate(c.cell, (1 + c.value) / 2, c.visits, (c.cell,)) for c in found}
        if self._every_move:
            for cell, candidate in list(rated.items()):
                twin = proofs.twin_of(cell)
                if twin not in rated or rated[twin].visits < candidate.visits:
                    rated[twin] = replace(candidate, move=twin, line=(twin,))
        for cell, winner in proofs.winners.items():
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
            line = tuple(searcher.line(candidate.move, LINE_LENGTH))
            candidates[rank] = replace(candidate, line=line)
        searched_enough = self._search_is_spent or searcher.visits >= ENOUGH_VISITS
        snapshot = Snapshot(
            mover,
            candidates[0].win_rate,
            proofs.winner,
            tuple(candidates),
            searcher.visits,
            priors,
            finished=proofs.is_complete and searched_enough,
        )
        return snapshot.under_swap_rule(self._game).with_result(self._result)


def warm_up(width: int, height: int, *, waits_to_compile: bool = True) -> None:
    """Load or compile the kernels for a board now, so that its analysis keeps its time."""
    analyst = Analyst(memory=2**22)
    analyst.move_to(Game.new(3).play("a1"))
    analyst.think(0, prove=False)  # First, since nothing else can load while the solver compiles.
    load_solver = warm_up_solver if waits_to_compile else is_ready
    load_solver(Position.empty(width, height))
