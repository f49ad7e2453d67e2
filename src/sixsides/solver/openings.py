"""Who wins after each first move, without the swap rule."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from sixsides.engine.network import load_network
from sixsides.engine.searcher import Searcher
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Position
from sixsides.runtime.budget import Budget
from sixsides.runtime.files import write_atomically
from sixsides.runtime.workers import THIS_PROCESS, Workers, share_out
from sixsides.solver.solver import Solver
from sixsides.words import t

FORMAT = 1
ORDERING_VISITS = 32


def prove_openings(
    size: int, budget: Budget, progress: Path, workers: Workers = THIS_PROCESS
) -> Iterator[tuple[Cell, Colour]]:
    """Give each first move with its winner, until the budget runs out.

    Results are kept in the file `progress`, and a later call goes on from them.
    """
    budget = budget.start()
    board, known = Position.empty(size), read_progress(progress, size)
    yield from known.items()
    if len(known) == len(board.cells):
        return
    # A half turn of the board changes nothing, so each opening is proved along with its image.
    unproved: list[Cell] = []
    for cell in _clearest_first(board, budget):
        if cell not in known and board.opposite(cell) not in unproved:
            unproved.append(cell)
    for cell, winner in share_out(_Prover(board, budget), unproved, workers, budget.deadline):
        if winner:
            proved = {twin: winner for twin in (cell, board.opposite(cell)) if twin not in known}
            known |= proved
            _write_progress(progress, size, known)
            yield from proved.items()


class _Prover:
    """Keeps one solver, so that each proof serves the later ones."""

    def __init__(self, board: Position, budget: Budget) -> None:
        self._board, self._budget = board, budget

    def __call__(self, opening: Cell) -> Colour | None:
        return self._solver.solve(self._board.play(opening), self._budget).winner

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to a worker, it becomes that worker's own, which lasts from task to task.

        The deadline and the stop flag stay behind: leaving the workers' block ends a proof.
        """
        return _workers_prover, (self._board, self._budget.visits, self._budget.threads)

    @cached_property
    def _solver(self) -> Solver:
        return Solver()


@lru_cache(maxsize=1)
def _workers_prover(board: Position, visits: float | None, threads: int) -> _Prover:
    return _Prover(board, Budget(visits=visits, threads=threads))


def _clearest_first(board: Position, budget: Budget) -> list[Cell]:
    """The most one-sided openings are the quickest to prove, and their proofs serve the others."""
    searcher, tilts = Searcher(load_network()), {}
    for cell in board.cells:
        searcher.move_to(board.play(cell))
        searcher.search(replace(budget, visits=ORDERING_VISITS, threads=1))
        tilts[cell] = abs(searcher.value)
    return sorted(tilts, key=lambda cell: -tilts[cell])


def read_progress(path: Path, size: int) -> dict[Cell, Colour]:
    if not path.exists():
        return {}
    try:
        saved = json.loads(path.read_bytes())
        if (saved["format"], saved["size"]) == (FORMAT, size):
            return {Cell.parse(cell): Colour[name] for cell, name in saved["winners"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise SixsidesError(
        t("{path} does not hold progress on the {size}x{size} openings", path=path, size=size)
    )


def _write_progress(path: Path, size: int, known: dict[Cell, Colour]) -> None:
    winners = {str(cell): winner.name for cell, winner in known.items()}
    saved = {"format": FORMAT, "size": size, "winners": winners}
    write_atomically(path, json.dumps(saved).encode())
