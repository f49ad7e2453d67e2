import shutil

import numpy as np
import pytest
from hypothesis import given

import sixsides
from boards import positions
from sixsides import Colour, Game, Position, Record, SixsidesError, evaluate
from sixsides.engine.network import LADDER_NETWORK, SHIPPED_NETWORK, load_network
from sixsides.engine.searcher import Searcher
from sixsides.engine.tuning import Tuning
from sixsides.library import evaluation


def scattered(count, rng, width=6, height=4):
    board = Position.empty(width, height)
    orders = (rng.permutation(width * height)[: rng.integers(width * height)] for _ in range(count))
    return [board.filled(board.cells[index] for index in order) for order in orders]


@given(positions())
def test_the_policy_is_on_empty_cells_and_a_connection_decides(position):
    found = evaluate([position])
    assert found.policy.shape == (1, position.height, position.width)
    assert found.policy.dtype == found.win_rate.dtype == np.float32
    if position.winner:
        assert not found.policy.any()
        assert found.win_rate[0] == (position.winner is position.to_move)
    else:
        assert (found.policy.ravel() > 0).tolist() == [not stone for stone in position.stones]
        assert found.policy.sum() == pytest.approx(1, abs=1e-5)
        assert 0 <= found.win_rate[0] <= 1


@pytest.mark.parametrize("moves", ["c2", "c2 d3", "c2 d3 f1"])
@pytest.mark.parametrize("shape", [(7, 7), (7, 5), (6, 9)])
def test_it_agrees_with_the_first_thought_of_the_search(shape, moves):
    position = Game.new(*shape).play(*moves.split()).position
    answers = []

    def overheard(features):
        answers.append(load_network()(features))
        return answers[-1]

    tree = Searcher(overheard, 2**20, Tuning(temperature=1))
    tree.move_to(position)
    tree.glance()
    found = evaluate([position])
    for cell, prior in tree.priors().items():
        assert found.policy[0, cell.row, cell.column] == pytest.approx(prior, abs=1e-5)
    assert 2 * found.win_rate[0] - 1 == pytest.approx(answers[0][1][0], abs=1e-5)


def test_neither_the_batch_nor_the_threads_change_an_answer(rng, monkeypatch):
    monkeypatch.setattr(evaluation, "CELLS_AT_ONCE", 7 * 24)
    boards = scattered(100, rng)
    alone = [evaluate([board]) for board in boards]
    for threads in (1, 2, None):
        together = evaluate(iter(boards), threads=threads)
        assert np.allclose(together.policy, [found.policy[0] for found in alone], atol=1e-6)
        assert together.win_rate.tolist() == [found.win_rate[0] for found in alone]


def test_games_positions_and_records_are_alike_but_for_a_result():
    game = Game.new(5).play("c3", "a1")
    lost = game.resign()
    found = evaluate([game, game.position, Record.from_game(game), lost, Record.from_game(lost)])
    assert (found.policy == found.policy[0]).all()
    assert found.win_rate[0] > 0.5
    assert found.win_rate.tolist() == [found.win_rate[0]] * 3 + [0, 0]


def test_the_swap_rule():
    empty = Game.new(7, swap_rule=True)
    games = [empty.play("d4"), empty.play("a1"), empty.play("d4", "swap"), empty]
    found, plain = evaluate(games), evaluate(game.position for game in games)
    assert (found.swap.tolist(), plain.swap.any()) == ([True, False, False, False], False)
    assert found.win_rate[:3] == pytest.approx([1 - plain.win_rate[0], *plain.win_rate[1:3]])
    assert evaluate(map(Record.from_game, games)).win_rate.tolist() == found.win_rate.tolist()
    replies = evaluate(empty.play(cell) for cell in empty.legal_moves()).win_rate
    assert found.win_rate[3] == pytest.approx(1 - replies.min(), abs=1e-6)
    assert found.policy[3].argmax() == replies.argmin() != plain.policy[3].argmax()
    assert found.policy[3].sum() == pytest.approx(1)
    assert evaluate([Game.new(1, swap_rule=True)]).win_rate[0] == 1


def test_an_empty_batch():
    found = evaluate([])
    assert (found.policy.shape, found.win_rate.shape, found.swap.shape) == ((0, 0, 0), (0,), (0,))


def test_another_network_is_read_again_when_it_changes(tmp_path):
    path, games = tmp_path / "mine.onnx", [Game.new(7).play("a4")]
    shutil.copy(LADDER_NETWORK, path)
    assert evaluate(games, network=path).win_rate != evaluate(games).win_rate
    shutil.copy(SHIPPED_NETWORK, path)
    assert evaluate(games, network=str(path)).win_rate == evaluate(games).win_rate


@pytest.mark.parametrize(
    ("batch", "options", "cause"),
    [
        ([Game.new(5), Game.new(5, 7)], {}, "position 1 is 5x7 and those before it are 5x5"),
        ([Position(2, 2, bytes(3))], {}, "one byte of 0, 1 or 2"),
        ([Position(1, 1, b"\7", Colour.BLUE)], {}, "one byte of 0, 1 or 2"),
        ([Position(30, 30, bytes(900))], {}, "1 to 19 cells"),
        (list(sixsides.read_records("(;GM[11]SZ[3];B[a1];W[a1])")), {}, "a1"),
        ([], {"network": "nowhere.onnx"}, "cannot read the network nowhere.onnx"),
        ([], {"threads": 0}, "threads must be above 0"),
    ],
)
def test_bad_input_is_named(batch, options, cause):
    with pytest.raises(SixsidesError, match=cause):
        evaluate(batch, **options)


@pytest.mark.parametrize(("batch", "advice"), [(Game.new(3), "in a list"), (["a1"], "read_record")])
def test_a_wrong_type_gets_advice(batch, advice):
    with pytest.raises(TypeError, match=advice):
        evaluate(batch)
