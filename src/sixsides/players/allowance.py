"""A budget that has begun to run, and can be spent in shares."""

import time

from sixsides.engine.searcher import Candidate, Searcher
from sixsides.hex import Cell
from sixsides.players.protocol import Budget
from sixsides.solver import Limits


class Allowance:
    """A share is a part of the visits. `until` is a point in the time, from 0 to 1."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._most_visits = budget.most_visits
        self._started = time.monotonic()
        self._seconds = budget.most_seconds()

    def is_past(self, until: float) -> bool:
        return time.monotonic() > self._deadline(until)

    def deduct(self, visits: int) -> None:
        """Later shares are of what is left."""
        self._most_visits = max(self._most_visits - visits, 1)

    def spend(
        self, searcher: Searcher, share: float, until: float, first_move: Cell | None = None
    ) -> None:
        searcher.search(
            visits=self._visits(share),
            deadline=self._deadline(until),
            stopped=self._budget.stop.is_set,
            threads=self._budget.threads,
            first_move=first_move,
        )

    def split(self, searcher: Searcher, cells: list[Cell], used: float) -> list[Candidate]:
        """Share what is left after `used` evenly among `cells`, and say how they fared."""
        for done, cell in enumerate(cells, start=1):
            share = (1 - used) / len(cells)
            self.spend(searcher, share, used + done * share, cell)
        return [candidate for candidate in searcher.candidates() if candidate.cell in cells]

    def for_solver(self, share: float, until: float) -> Limits:
        """A node of the solver's counts as a visit."""
        budget = self._budget
        return Limits(self._deadline(until), self._visits(share), budget.threads, budget.stop)

    def _visits(self, share: float) -> float:
        return share * self._most_visits if share else 0

    def _deadline(self, until: float) -> float:
        return self._started + until * self._seconds if until else self._started
