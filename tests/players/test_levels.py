import numpy as np
import pytest

from boards import diagram
from sixsides.hex import Action, Cell, Colour, Game, IllegalMoveError
from sixsides.players import LEVELS, Budget, create_player

QUICK = Budget(visits=40)
THINKERS = [name for name in LEVELS if not name.startswith("robo")]


def choice(level, game, seed=0, budget=QUICK):
    return create_player(level).choose(game, budget, np.random.default_rng(seed))


def self_play(level, game, seed):
    player, rng = create_player(level), np.random.default_rng(seed)
    while not game.is_over:
        game = game.play(player.choose(game, QUICK, rng).move)
    return game


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (2, 2), (3, 3), (7, 4), (19, 2)])
def test_every_level_finishes_a_game_on_any_board(level, shape):
    finished = self_play(level, Game.new(*shape, swap_rule=True), 0)
    assert finished.position.winner
    with pytest.raises(IllegalMoveError, match="the game is over"):
        choice(level, finished)


@pytest.mark.parametrize("level", LEVELS)
def test_games_repeat_with_a_seed_and_vary_without(level):
    # On a smaller board Master may find only one even opening, and prove all the rest.
    games = [self_play(level, Game.new(8, swap_rule=True), seed).moves for seed in (0, 0, 1, 2, 3)]
    assert games[0] == games[1]
    assert len(set(games)) > 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_stopped_player_still_answers(level):
    budget = Budget(seconds=3600)
    budget.stop.set()
    assert choice(level, Game.new(19), budget=budget).move in Game.new(19).legal_moves()


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("mover", Colour)
def test_a_one_move_win_is_taken_and_blocked(level, mover):
    position = diagram(
        """
        . . R . .
         . B R . .
          . B . B .
           . . R . .
            . . R . .
        """,
        mover,
    )
    for seed in range(5):
        assert choice(level, Game.from_position(position), seed).move == Cell.parse("c3")


@pytest.mark.parametrize("level", [*THINKERS, "robo-800"])
def test_the_centre_is_swapped_and_the_acute_corner_is_not(level):
    start = Game.new(7, swap_rule=True)
    assert choice(level, start.play("d4")).move is Action.SWAP
    assert choice(level, start.play("a1")).move is not Action.SWAP


@pytest.mark.parametrize(
    ("moves", "save"),
    [
        ("f6 a1 g4 f5", "g5"),
        ("f6 a1 g4 g5", "f5"),
        ("f2 f1", "g1"),
        ("a1 j6 k5", "k6"),
        ("a1 f6 a2 h5 g5", "g6"),
    ],
)
def test_hard_answers_a_cut_into_its_bridge(moves, save):
    for seed in range(5):
        assert choice("hard", Game.new().play(*moves.split()), seed).move == Cell.parse(save)


def test_hard_would_rather_win_than_mend_a_bridge():
    start = diagram("R . . .\nR . . R\nR . . .\n. . . .", Colour.BLUE)
    assert choice("hard", Game.from_position(start).play("c1")).move == Cell.parse("a4")
    start = diagram("R . . . .\nR . R . .\nR . . . .\n. . . . .", Colour.BLUE)
    assert choice("hard", Game.from_position(start).play("d1")).move == Cell.parse("a4")


@pytest.mark.parametrize("finishes", [50, 200, 800])
def test_robo_rates_every_cell_and_plays_the_best(finishes):
    game = Game.new(6).play("c3")
    decision = choice(f"robo-{finishes}", game)
    assert list(decision.win_rates) == game.position.empty_cells()
    assert decision.win_rates[decision.move] == max(decision.win_rates.values())
    assert decision.visits == 35 * finishes
    wins = [rate * finishes for rate in decision.win_rates.values()]
    assert wins == pytest.approx([round(count) for count in wins])
