import pickle
from functools import partial

import numpy as np
import pytest

from exhaustive import perfect_winner, random_positions
from sixsides.engine.grid import stones_of
from sixsides.engine.network import load_network
from sixsides.engine.search import know_nothing
from sixsides.hex import Colour, Position
from sixsides.solver.glance import Glancer
from sixsides.training.actor import by_kernel, work_shift
from sixsides.training.games import Ending, SelfPlayGame, Verdict
from sixsides.training.plans import PLANS
from sixsides.training.roster import Roster
from sixsides.training.samples import Window, pack, unpack
from sixsides.training.selfplay import Table
from sixsides.training.settings import Settings, parse_sizes
from training_games import self_play


def game_with(values, proven=(), ending=Ending.RESIGNED):
    game = SelfPlayGame(Position.empty(4), ending)
    for ply, value in enumerate(values):
        game.add(Verdict(ply, value, int(ply in proven)), *np.zeros((2, 16), np.float32))
    return game


def test_samples_are_in_the_movers_view(rng):
    """Whoever has the shorter way across a rectangle wins, whichever colour they are."""
    wide, tall = sorted(self_play(6, 3, 80, rng), key=lambda part: part.shape)
    assert wide.values.mean() > 0.7
    assert tall.values.mean() < -0.7
    for part in (wide, tall):
        assert part.policies.sum((1, 2)) == pytest.approx(1, abs=0.01)
        assert not part.policies[part.boards != 0].any()
        assert np.isnan(part.move_values[part.boards != 0]).all()


def test_a_network_that_knows_nothing_still_gets_true_targets(rng):
    def knows_nothing(features):
        return np.zeros((len(features), 16), np.float32), np.zeros(len(features), np.float32)

    [part] = self_play(4, 4, 60, rng, knows_nothing)
    exact = [i for i, value in enumerate(part.values) if abs(value) == 1]
    late = [i for i in exact if (part.boards[i] == 0).sum() <= 13]
    assert len(late) > 20
    for index in late[:25]:
        position = Position(4, 4, part.boards[index].tobytes())
        assert (perfect_winner(position) is Colour.RED) == (part.values[index] == 1)


@pytest.mark.parametrize("ending", Ending)
@pytest.mark.parametrize("size", [4, 11])
def test_an_only_move_that_wins_ends_the_game(size, ending, rng):
    position = Position.empty(size)
    for cell in position.cells[: size * (size - 1) : size]:
        position = position.with_stone(cell, Colour.RED)
    table = Table((size, size), 1, 1, rng, [SelfPlayGame(position, ending)])
    table.step(know_nothing)
    _, [[part]] = table.step(know_nothing)
    assert (part.values.tolist(), part.policies[0, -1, 0]) == ([1], 1)


def test_a_glance_is_never_wrong_and_keeps_a_winning_move():
    for position in random_positions(150, seed=3, most_empty=11):
        mover, winner = position.to_move, perfect_winner(position)
        proof, moves = Glancer(position.width, position.height)(stones_of(position), int(mover))
        assert proof in (0, 1 if winner is mover else -1)
        if winner is mover and (moves.any() or not proof):
            kept = [cell for cell, keeps in zip(position.cells, moves, strict=True) if keeps]
            assert any(perfect_winner(position.play(cell)) is mover for cell in kept)


def test_a_value_leans_on_later_ones_unless_it_is_proven():
    red, blue = game_with([0.2, 0.1, 0.5, -0.5], proven=[1]).samples()
    first = 0.2 / 4 - 3 / 4
    assert [*red.values, *blue.values] == pytest.approx([first, 0.5, 1, -0.5], abs=0.001)


def test_a_replay_starts_where_the_game_was_most_misjudged():
    game = game_with([0, 0, 0.9, 0.8, -0.8, 0.8])
    assert game.most_misjudged() == game.position(2) == Position(4, 4, bytes([1, 2] + [0] * 14))


def test_the_opening_lasts_as_many_stones_as_the_board_is_wide():
    assert [game_with([0] * plies).is_in_opening for plies in (0, 3, 4)] == [True, True, False]
    assert not SelfPlayGame(game_with([0] * 4).position(), Ending.RESIGNED).is_in_opening


def test_only_uneven_openings_are_left(rng):
    left = [sum(game_with([v]).is_decided(rng) for _ in range(200)) for v in (0.2, -0.65, 1)]
    assert left == [0, pytest.approx(100, abs=25), 200]


def test_a_proof_ends_a_game_only_once_the_search_sees_it_too(rng):
    ended = [game_with([0, value], proven=[1]).is_decided(rng) for value in (-0.9, 0.3, 0.9)]
    assert ended == [False, False, True]


def test_a_game_that_must_be_proved_is_not_resigned(rng):
    sure = [0.99, -0.99]
    assert game_with(sure).is_decided(rng)
    assert not game_with(sure[:1], ending=Ending.PROVED).is_decided(rng)
    assert not game_with(sure, ending=Ending.PROVED).is_decided(rng)
    assert game_with([*sure, 0.99], proven=[2], ending=Ending.PROVED).is_decided(rng)


def test_a_blind_spot_is_a_proof_against_a_sure_search():
    found = [game_with([0, value], proven=[1]).has_blind_spot for value in (-0.9, -0.3, 0.9)]
    assert found == [True, False, False]
    assert not game_with([0, -0.9]).has_blind_spot


def test_games_go_on_from_one_shift_to_the_next(rng):
    roster = Roster(Settings(1, parse_sizes("9:3,5")), PLANS["cpu"], rng)
    shapes, opener = [], partial(by_kernel, load_network().content)
    for _ in range(8):
        shift = pickle.loads(pickle.dumps(roster.next_shift(opener, 0.02, 1)))
        before = pickle.loads(shift.unfinished) if shift.unfinished else []
        assert len(before) == (shift.table_size if shift.shape in shapes else 0)
        harvest = work_shift(shift)
        roster.take_back(shift.shape, harvest)
        kept = [
            (new.start, new.verdicts[: len(old.verdicts)]) == (old.start, old.verdicts)
            for new, old in zip(pickle.loads(harvest.unfinished), before, strict=False)
        ]
        assert kept.count(False) <= harvest.finished_games
        shapes.append(shift.shape)
    assert (shapes.count((9, 9)), roster.games_in_flight) == (6, 2 * PLANS["cpu"].largest_table)


def test_packed_samples_come_back_nearly_whole(rng):
    [part] = self_play(7, 7, 10, rng)
    [back] = unpack(pack([part]))
    for old, new in zip(part, back, strict=True):
        np.testing.assert_allclose(new, old, atol=0.006)


@pytest.mark.parametrize("size", [200, 512])
def test_the_window_forgets_the_oldest_and_turns_targets_with_their_boards(rng, size):
    window, [old], [new] = Window(), self_play(4, 4, 5, rng), self_play(7, 7, 20, rng)
    for part in (old, new):
        window.add([part], len(new.values))
    batch = window.draw(size, rng)
    assert (len(window), batch.boards.shape) == (len(new.values), (size, 7, 7))

    def contents(part, step):
        planes = (field[:, ::step, ::step] for field in part[:3])
        rows = zip(*planes, part.values, strict=True)
        return {b"".join(field.tobytes() for field in row) for row in rows}

    upright, turned = contents(new, 1), contents(new, -1)
    assert contents(batch, 1) <= upright | turned
    assert contents(batch, 1) - upright
    assert contents(batch, 1) - turned
