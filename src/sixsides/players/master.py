"""Master: the network, the tree search and the solver, with good manners."""

import numpy as np
from numpy.random import Generator

from sixsides.engine.assessment import lead_after
from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.engine.searcher import Candidate, Searcher
from sixsides.engine.tree import LOST, UNPROVEN
from sixsides.engine.tuning import MASTERS_TUNING, Tuning
from sixsides.hex import Action, Cell, Colour, Game, Position
from sixsides.hex.swap import Value, should_swap, value_of_cell, value_of_game
from sixsides.players.allowance import Allowance
from sixsides.players.finishing import Keenness, keener_win, keenness_in
from sixsides.players.protocol import Budget, Decision
from sixsides.solver import SOLVABLE_CELLS, Solver, is_ready, warm_up

SETTLED = 0.94
"""Past this value the network's moves all look alike, and manners choose among them."""
AS_GOOD = 0.01
"""The value that Master will give up for a better-mannered move."""
MANNERS_SHARE = 0.3
"""The part of the budget that is kept for checking such moves."""
MANNERS_CANDIDATES = 4
VARIED_MOVES = 6
"""For this many moves it picks at random among equals, so that games vary."""
OPENING_CANDIDATES = 12
BALANCED = 0.08
"""An opening this near to the most even one may be chosen instead, so that games vary."""
SOLVER_MEMORY = 32 * 2**20


class Master:
    def __init__(self, evaluator: Evaluator, tuning: Tuning, solver: Solver | None = None) -> None:
        self._searcher = Searcher(evaluator, tuning=tuning)
        self._tuning = tuning
        self._solver = solver
        self._won: Position | None = None

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        game.check_running()
        solver = self._ready_solver(game.position, budget)
        allowance, searcher = Allowance(budget), self._searcher
        proven = cell = None
        searcher.move_to(game.position)
        examined_before = self._examined
        allowance.spend(searcher, 0, 0)
        if game.next_stone_can_be_swapped:
            cell = self._even_opening(allowance, rng)
        elif solver:
            proven, cell = self._consult(solver, game.position, allowance)
            allowance.deduct(self._examined - examined_before)
        cell = cell or self._best_cell(game, allowance, rng)
        candidates = searcher.candidates()
        rates = {candidate.cell: (1 + candidate.value) / 2 for candidate in candidates}
        examined = self._examined - examined_before
        if game.next_stone_can_be_swapped:
            rates = {c: value_of_cell(game, c, Value(rate)).win_rate for c, rate in rates.items()}
            return Decision(cell, rates, examined, game.play(cell).winner)
        if not proven and searcher.proof != UNPROVEN:
            proven = game.to_move.opponent if searcher.proof == LOST else game.to_move
        if proven is game.to_move:
            rates[cell] = 1.0
        elif proven:
            rates = dict.fromkeys(rates, 0.0)
        plain = Value((1 + candidates[0].value) / 2, proven)
        move = Action.SWAP if should_swap(game, plain) else cell
        return Decision(move, rates, examined, value_of_game(game, plain).proven)

    def ranking(self) -> list[Cell]:
        """The cells of its last search, the best first."""
        priors = self._searcher.priors()
        searched = [candidate.cell for candidate in self._searcher.candidates()]
        return list(dict.fromkeys(searched + sorted(priors, key=lambda cell: -priors[cell])))

    @property
    def _examined(self) -> int:
        return self._searcher.visits + (self._solver.nodes if self._solver else 0)

    def _ready_solver(self, position: Position, budget: Budget) -> Solver | None:
        if self._solver and budget.waits_to_compile:
            warm_up(position)
        return self._solver if self._solver and is_ready(position) else None

    def _consult(
        self, solver: Solver, position: Position, allowance: Allowance
    ) -> tuple[Colour | None, Cell | None]:
        """The winner and a winning cell. If it is unknown, the search gets only the open moves."""
        is_solvable = len(position.empty_cells()) <= SOLVABLE_CELLS
        is_lopsided = abs(self._searcher.value) > self._tuning.lopsided
        share = self._tuning.solver_share if is_solvable or is_lopsided else 0
        if self._won and _follows(position, self._won):
            share = 1 - MANNERS_SHARE  # A reply that the proof had no need to try takes a moment.
        solution = solver.solve(position, allowance.for_solver(share, share))
        self._won = position if solution.winner is position.to_move else None
        self._searcher.confine_to(solver.open_moves(position))
        allowance.spend(self._searcher, 0, 0)
        if solution.move is None:
            return solution.winner, None

        part = MANNERS_SHARE / MANNERS_CANDIDATES
        keenest = self._keenest(keenness_in(position, is_winning=True), allowance)
        trials = (
            (cell, allowance.for_solver(part, share + done * part))
            for done, cell in enumerate(keenest, start=1)
            if not allowance.is_past(1)
        )
        return solution.winner, keener_win(solver, position, solution.move, trials)

    def _best_cell(self, game: Game, allowance: Allowance, rng: Generator) -> Cell:
        searcher = self._searcher
        if len(searcher.priors()) > 1:  # A forced move needs no thought.
            allowance.spend(searcher, 1 - MANNERS_SHARE, 1 - MANNERS_SHARE)
            best = searcher.candidates()[0]
            if best.proof == UNPROVEN and abs(best.value) > SETTLED:
                return self._purposeful_cell(game, allowance, best)
            allowance.spend(searcher, MANNERS_SHARE, 1)
        best = searcher.candidates()[0]
        if best.proof == LOST:  # Of the longest defences, take the one that looks like a defence.
            longest = [c.cell for c in searcher.candidates() if c.plies == best.plies]
            return max(longest, key=lambda cell: lead_after(game.position, cell))
        if best.proof == UNPROVEN and len(game.moves) < VARIED_MOVES:
            equals = [
                c.cell
                for c in searcher.candidates()
                if c.visits > best.visits / 2 and c.value > best.value - AS_GOOD
            ]
            return equals[rng.integers(len(equals))]
        return best.cell

    def _purposeful_cell(self, game: Game, allowance: Allowance, best: Candidate) -> Cell:
        """In a settled game: the quickest way to connect or the best fight, if it is as good."""
        keenness = keenness_in(game.position, is_winning=best.value > 0)
        keenest = self._keenest(keenness, allowance)
        checked = allowance.split(self._searcher, keenest, 1 - MANNERS_SHARE)
        if (proven := self._searcher.candidates()[0]).proof != UNPROVEN:
            return proven.cell
        sound = [c.cell for c in checked if c.proof != LOST and c.value > best.value - AS_GOOD]
        return max([best.cell, *sound], key=keenness)

    def _keenest(self, keenness: Keenness, allowance: Allowance) -> list[Cell]:
        """The keenest few cells. Rating all of a large board can outlast a short budget."""
        priors, rated = self._searcher.priors(), {}
        for cell in sorted(priors, key=lambda cell: -priors[cell]):
            rated[cell] = keenness(cell)
            if allowance.is_past(1 - MANNERS_SHARE / 2):
                break
        return sorted(rated, key=lambda cell: rated[cell], reverse=True)[:MANNERS_CANDIDATES]

    def _even_opening(self, allowance: Allowance, rng: Generator) -> Cell:
        """A first move that is neither worth swapping nor worth leaving."""
        searcher = self._searcher
        for cell in searcher.priors():
            searcher.search(visits=1, first_move=cell)
        glanced = sorted(searcher.candidates(), key=lambda candidate: abs(candidate.value))
        checked = allowance.split(searcher, [c.cell for c in glanced[:OPENING_CANDIDATES]], 0)
        tilts = np.abs([candidate.value for candidate in checked])
        return checked[int(rng.choice(np.flatnonzero(tilts <= tilts.min() + BALANCED)))].cell


def _follows(later: Position, earlier: Position) -> bool:
    """Whether it is two moves on. A server lends a player to many games."""
    if (later.width, later.height) != (earlier.width, earlier.height):
        return False
    return sum(now != then for now, then in zip(later.stones, earlier.stones, strict=True)) == 2


def with_network(network: Evaluator, tuning: Tuning) -> Master:
    return Master(network, tuning, Solver(network, SOLVER_MEMORY))


def create(name: str) -> Master:
    return with_network(load_network(), MASTERS_TUNING)
