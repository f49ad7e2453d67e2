import json
from dataclasses import replace
from statistics import median

import numpy as np
import pytest

from processes import in_process
from sixsides.chemhex import Atom, Game
from sixsides.chemhex.best import best_move
from sixsides.chemhex.deal import DEALT_ELEMENTS
from sixsides.chemhex.features import CROWDING, FILLED, JUST_FAVOURED, features_after, rule_of_thumb
from sixsides.chemhex.learning import _costs, _play, learn
from sixsides.chemhex.players import PLAYERS, bonds_opened, greedy, play_out


@pytest.fixture(scope="module")
def stages():
    """Each position of a few games."""
    rng, found = np.random.default_rng(0), []
    for seed in "ABC":
        game = Game.new(seed)
        while not game.is_over:
            found.append(game)
            game = game.play(greedy(game, rng))
    return found


def open_bonds(board):
    return sum(board.open_bonds(cell).bit_count() for cell in board.atoms)


def test_greedy_counts_open_bonds_as_the_rules_do(stages):
    for game in stages[::3]:
        for move in game.legal_moves()[::5]:
            change = open_bonds(game.play(move).board) - open_bonds(game.board)
            assert bonds_opened(game, move.cell) == change


def test_the_kernel_agrees_with_the_plain_rules(stages):
    for game in stages:
        moves = [greedy(game, np.random.default_rng(0)), *game.legal_moves()[::25]]
        for move, counts in zip(moves, features_after(game, moves), strict=True):
            after = game.play(move)
            room = {cell for cell, _ in after.board.placements(Atom.parse("X01234"))}
            odds = counts[JUST_FAVOURED - len(DEALT_ELEMENTS) : JUST_FAVOURED]
            assert round(61 * counts[FILLED]) == len(after.board.atoms)
            assert round(1 / counts[CROWDING]) == 1 + len(room)
            assert (odds * sum(after.weights)).round().tolist() == list(after.weights)


def test_the_hint_does_not_depend_on_future_deals(stages):
    assert all(best_move(game) == best_move(replace(game, seed="0THER")) for game in stages)


def test_best_scores_well(rng):
    games = (play_out(PLAYERS["best"], Game.new(f"TEST{number}"), rng) for number in range(11))
    assert median(game.score for game in games) > 1000


def test_learning_moves_the_weights_and_repeats_with_a_seed():
    [first], [second] = (learn(1, np.random.default_rng(0), moves=300) for _ in range(2))
    assert np.array_equal(first.weights, second.weights)
    assert 0.01 < np.abs(first.weights - rule_of_thumb()).max() < 100


def test_learning_goes_the_way_in_which_moves_cost_less(rng):
    """Scores are too noisy to show so little learning, and so is the gap to the start."""

    def cost(weights):
        episodes = [_play(weights.astype(np.float32), rng) for _ in range(10)]
        return np.concatenate([_costs(episode.boards) for episode in episodes]).mean()

    *_, last = learn(3, rng, moves=1500)
    start = rule_of_thumb()
    step = last.weights - start
    assert cost(start + step) < cost(start - step)


@pytest.mark.parametrize(("player", "atoms", "error"), [("random", 64, 4), ("greedy", 145, 15)])
def test_simulate_reproduces_the_rule_books_medians(player, atoms, error):
    done = in_process(
        "chemhex", "simulate", "--player", player, "--games", 200, "--seed", 0, "--json"
    )
    assert json.loads(done.stdout)["median_atoms"] == pytest.approx(atoms, abs=error)
