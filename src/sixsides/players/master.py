"""Master: a thinker, with good manners."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sixsides.engine.assessment import lead_after
from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.engine.searcher import MEMORY_CAP, Candidate
from sixsides.engine.tree import LOST, UNPROVEN
from sixsides.engine.tuning import MASTERS_TUNING, Tuning
from sixsides.hex import Action, Cell, Game, Position
from sixsides.hex.swap import Value, should_swap, value_of_cell, value_of_game
from sixsides.players import book
from sixsides.players.finishing import Directness, directness_in, quicker_win
from sixsides.players.protocol import Decision
from sixsides.runtime.budget import DEFAULT_SECONDS, Budget
from sixsides.thinking.thinker import Thinker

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
    def __init__(
        self,
        evaluator: Evaluator,
        tuning: Tuning,
        table_memory: int = SOLVER_MEMORY,
        *,
        has_book: bool = False,
    ) -> None:
        self._has_book = has_book
        self._thinker = Thinker(evaluator, MEMORY_CAP, table_memory, tuning)
        self._won: Position | None = None

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        game.check_running()
        if self._has_book and (opening := book.first_move(game)):
            return opening
        if self._has_book and (advice := book.swap_advice(game)):
            return advice.swap or self._think(replace(game, swap_rule=False), budget, rng)
        return self._think(game, budget, rng)

    def _think(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        thinker, tree = self._thinker, self._thinker.tree
        thinker.turn_to(game.position)
        can_prove = thinker.can_prove(budget)
        budget = budget.or_else(DEFAULT_SECONDS).start()
        examined_before, cell = thinker.examined, None
        tree.glance()
        if game.next_stone_can_be_swapped:
            cell = self._even_opening(budget, rng)
        elif can_prove:
            cell = self._proved_cell(game.position, budget)
            budget = budget.at_most(max(budget.most_visits - thinker.examined + examined_before, 1))
        cell = cell or self._best_cell(game, budget, rng)
        candidates, proven = tree.candidates(), thinker.winner
        rates = {candidate.cell: (1 + candidate.value) / 2 for candidate in candidates}
        examined = thinker.examined - examined_before
        if game.next_stone_can_be_swapped:
            rates = {c: value_of_cell(game, c, Value(rate)).win_rate for c, rate in rates.items()}
            return Decision(cell, rates, examined, game.play(cell).winner)
        if not proven and tree.proof != UNPROVEN:
            proven = game.to_move.opponent if tree.proof == LOST else game.to_move
        if proven is game.to_move:
            rates[cell] = 1.0
        elif proven:
            rates = dict.fromkeys(rates, 0.0)
        plain = Value((1 + candidates[0].value) / 2, proven)
        move = Action.SWAP if should_swap(game, plain) else cell
        return Decision(move, rates, examined, value_of_game(game, plain).proven)

    def ranking(self) -> list[Cell]:
        """The cells of its last search, the best first."""
        searched = [candidate.cell for candidate in self._thinker.tree.candidates()]
        return list(dict.fromkeys(searched + self._likeliest()))

    def _likeliest(self) -> list[Cell]:
        priors = self._thinker.tree.priors()
        return sorted(priors, key=lambda cell: -priors[cell])

    def _proved_cell(self, position: Position, budget: Budget) -> Cell | None:
        """A proven win. Without one, the search gets only the moves that are still open."""
        thinker = self._thinker
        share = thinker.tuning.solver_share if thinker.is_worth_proving else 0
        if self._won and _follows(position, self._won):
            share = 1 - MANNERS_SHARE  # A reply that the proof had no need to try takes a moment.
        thinker.prove(budget.part(share, share))
        thinker.narrow_search()
        self._won = position if thinker.winning_move else None
        if not thinker.winning_move:
            return None
        cells = self._most_direct(directness_in(position, is_winning=True), budget)
        each = MANNERS_SHARE / MANNERS_CANDIDATES

        def wins(cell: Cell) -> bool:
            trial = budget.part(each, share + (1 + cells.index(cell)) * each)
            return not budget.has_ended and thinker.prove_move(cell, trial) is position.to_move

        return quicker_win(position, thinker.winning_move, cells, wins)

    def _best_cell(self, game: Game, budget: Budget, rng: Generator) -> Cell:
        tree = self._thinker.tree
        if len(tree.priors()) > 1:  # A forced move needs no thought.
            tree.search(budget.part(1 - MANNERS_SHARE, 1 - MANNERS_SHARE))
            best = tree.candidates()[0]
            if best.proof == UNPROVEN and abs(best.value) > SETTLED:
                return self._purposeful_cell(game, budget, best)
            tree.search(budget.part(MANNERS_SHARE, 1))
        best = tree.candidates()[0]
        if best.proof == LOST:  # Of the longest defences, take the one that looks like a defence.
            longest = [c.cell for c in tree.candidates() if c.plies == best.plies]
            return max(longest, key=lambda cell: lead_after(game.position, cell))
        if best.proof == UNPROVEN and len(game.moves) < VARIED_MOVES:
            equals = [
                c.cell
                for c in tree.candidates()
                if c.visits > best.visits / 2 and c.value > best.value - AS_GOOD
            ]
            return equals[rng.integers(len(equals))]
        return best.cell

    def _purposeful_cell(self, game: Game, budget: Budget, best: Candidate) -> Cell:
        """In a settled game: the quickest way to connect or the best fight, if it is as good."""
        directness = directness_in(game.position, is_winning=best.value > 0)
        cells = self._most_direct(directness, budget)
        checked = self._thinker.compare(cells, budget, used=1 - MANNERS_SHARE)
        if (proven := self._thinker.tree.candidates()[0]).proof != UNPROVEN:
            return proven.cell
        sound = [c.cell for c in checked if c.proof != LOST and c.value > best.value - AS_GOOD]
        return max([best.cell, *sound], key=directness)

    def _most_direct(self, directness: Directness, budget: Budget) -> list[Cell]:
        """The most direct few cells. Rating all of a large board can outlast a short budget."""
        rated, rating = {}, budget.part(1, 1 - MANNERS_SHARE / 2)
        for cell in self._likeliest():
            rated[cell] = directness(cell)
            if rating.has_ended:
                break
        return sorted(rated, key=lambda cell: rated[cell], reverse=True)[:MANNERS_CANDIDATES]

    def _even_opening(self, budget: Budget, rng: Generator) -> Cell:
        """A first move that is neither worth swapping nor worth leaving."""
        tree, one_visit = self._thinker.tree, Budget(visits=1, give_way=budget.give_way)
        for cell in tree.priors():
            tree.search(one_visit, cell)
        glanced = sorted(tree.candidates(), key=lambda candidate: abs(candidate.value))
        cells = [candidate.cell for candidate in glanced[:OPENING_CANDIDATES]]
        checked = self._thinker.compare(cells, budget, used=0)
        tilts = np.abs([candidate.value for candidate in checked])
        return checked[int(rng.choice(np.flatnonzero(tilts <= tilts.min() + BALANCED)))].cell


def _follows(later: Position, earlier: Position) -> bool:
    """Whether it is two moves on. A player may be asked about any game."""
    if (later.width, later.height) != (earlier.width, earlier.height):
        return False
    return sum(now != then for now, then in zip(later.stones, earlier.stones, strict=True)) == 2


def create(name: str) -> Master:
    return Master(load_network(), MASTERS_TUNING, has_book=True)
