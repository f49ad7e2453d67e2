from threading import Event

import pytest

from exhaustive import perfect_winner, random_positions
from sixsides.hex import Action, Cell, Colour, Game
from sixsides.review.analysis import Analyst
from sixsides.runtime.budget import Budget


@pytest.fixture(scope="module")
def analyst():
    return Analyst(memory=2**23)


def last(snapshots):
    *_, snapshot = snapshots
    return snapshot


@pytest.mark.parametrize("position", list(random_positions(20, seed=7)))
def test_proofs_agree_with_trying_everything(analyst, position):
    snapshot = last(analyst.analyse(Game.from_position(position)))
    truth = {cell: perfect_winner(position.play(cell)) for cell in position.empty_cells()}
    assert {found.move: found.proven for found in snapshot.candidates} == truth
    assert snapshot.proven is snapshot.candidates[0].proven is perfect_winner(position)
    assert snapshot.win_rate == float(snapshot.proven is position.to_move)


def test_slices_resume_and_lines_are_legal(analyst):
    game = Game.new(11).play("f6", "d7")
    first = last(analyst.analyse(game, Budget(visits=60)))
    second = last(analyst.analyse(game, Budget(visits=60)))
    assert (first.visits, second.visits) == (60, 120)
    assert (second.proven, second.finished) == (None, False)
    assert len(second.candidates[0].line) > 1
    for candidate in second.candidates:
        assert game.play(*candidate.line).moves[2] == candidate.move


def test_a_stopped_analysis_still_names_a_move(analyst):
    stop = Event()
    stop.set()
    [snapshot] = analyst.analyse(Game.new(11).play("a1"), Budget(stop=stop))
    assert snapshot.candidates[0].visits == 1


def test_a_limit_on_visits_ends_it_even_if_the_search_cannot_use_them(analyst):
    moves = [name for row in range(1, 11) for name in (f"a{row}", f"k{row}")]
    snapshot = last(analyst.analyse(Game.new(11).play(*moves), Budget(visits=10**9)))
    assert (snapshot.proven, snapshot.candidates[0].move) == (Colour.RED, Cell.parse("a11"))


def test_it_goes_on_without_a_solver_that_is_compiling(request):
    game = Game.new(5).play("c3")
    assert last(Analyst(None, 2**22).analyse(game, Budget(60, 3))).proven is Colour.RED
    request.getfixturevalue("solver_is_compiling")
    assert last(Analyst(None, 2**22).analyse(game, Budget(60, 3))).proven is None


def test_a_finished_game_has_a_winner_and_no_moves(analyst):
    [snapshot] = analyst.analyse(Game.new(1).play("a1"))
    assert (snapshot.proven, snapshot.win_rate, snapshot.candidates) == (Colour.RED, 0, ())


@pytest.mark.parametrize(("opening", "swaps"), [("b2", True), ("a1", False)])
def test_the_swap_is_a_candidate(analyst, opening, swaps):
    snapshot = last(analyst.analyse(Game.new(3, swap_rule=True).play(opening)))
    assert snapshot.proven is Colour.BLUE
    assert (snapshot.candidates[0].move is Action.SWAP) == swaps
    assert snapshot.candidate(Action.SWAP).win_rate == swaps


def test_a_swap_that_loses_comes_after_every_winning_move(analyst):
    snapshot = last(analyst.analyse(Game.new(2, 3, swap_rule=True).play("a1")))
    moves = [candidate.move for candidate in snapshot.candidates]
    assert moves.index(Action.SWAP) == sum(c.proven is Colour.BLUE for c in snapshot.candidates) > 1


def test_under_the_swap_rule_the_most_even_opening_is_best(analyst):
    snapshot = last(analyst.analyse(Game.new(10, swap_rule=True), Budget(visits=80)))
    rates = [candidate.win_rate for candidate in snapshot.candidates]
    assert len(rates) == 100
    assert rates == sorted(rates, reverse=True)
    assert snapshot.win_rate == rates[0] <= 0.5


def test_a_small_swap_map_is_proven_and_a_large_one_estimated(analyst):
    small = last(analyst.analyse(Game.new(3, 3), Budget(seconds=60), every_move=True))
    winning = {str(found.move) for found in small.candidates if found.proven is Colour.RED}
    assert winning == {"c1", "a2", "b2", "c2", "a3"}
    wide = last(analyst.analyse(Game.new(4, 3), Budget(seconds=60), every_move=True))
    assert all(found.proven for found in wide.candidates)
    large = next(
        m
        for m in analyst.analyse(Game.new(11, 11), Budget(seconds=60), every_move=True)
        if len(m.candidates) == 121
    )
    assert not any(found.proven for found in large.candidates)
    assert large.candidate(Cell.parse("a3")).win_rate == large.candidate(Cell.parse("k9")).win_rate


def test_the_rivals_of_a_clear_favourite_are_searched_too():
    *_, last = Analyst().analyse(Game.new(11), Budget(visits=200))
    rivals = last.candidates[1:6]
    assert min(rival.visits for rival in rivals) >= 8
    assert sorted(rivals, key=lambda rival: -rival.win_rate) == [*rivals]
