"""The rules against OpenSpiel's, move by move.

Two things are left out, where OpenSpiel 2.0.2 is not Hex. With a side of 1 it misses wins: it fills
1x1, 1x3 or 3x1 and is still not terminal. And its swap does not turn a rectangle.
"""

import random
from functools import cache
from itertools import product

import pyspiel

from sixsides.hex import MAX_SIZE, Action, Colour, Game

GAMES = 10_000
RETURNS = {None: [0, 0], Colour.RED: [1, -1], Colour.BLUE: [-1, 1]}


@cache
def theirs(width, height, swap_rule):
    return pyspiel.load_game("hex", {"num_cols": width, "num_rows": height, "swap": swap_rule})


def compare_a_game(width, height, rng):
    swap_rule = width == height and rng.random() < 0.5
    game = Game.new(width, height, swap_rule=swap_rule)
    state = theirs(width, height, swap_rule).new_initial_state()
    moves = [*game.position.cells, Action.SWAP]
    while True:
        actions = state.legal_actions()
        ours = game.legal_moves(), game.is_over, RETURNS[game.winner]
        assert ours == ([moves[a] for a in actions], state.is_terminal(), state.returns()), game
        if game.is_over:
            return game
        assert game.to_move - 1 == state.current_player()
        action = actions[-1] if game.can_swap and rng.random() < 0.5 else rng.choice(actions)
        state.apply_action(action)
        game = game.play(moves[action])


def test_ten_thousand_random_games_agree():
    """Every shape once. The rest are small, where edges and corners decide most."""
    rng = random.Random(0)
    shapes = list(product(range(2, MAX_SIZE + 1), repeat=2))
    shapes += rng.choices(list(product(range(2, 6), repeat=2)), k=GAMES - len(shapes))
    games = [compare_a_game(*shape, rng) for shape in shapes]
    assert sum(Action.SWAP in game.moves for game in games) > 500
    assert 4000 < sum(game.winner is Colour.RED for game in games) < 7000
