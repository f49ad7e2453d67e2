import pytest

from exhaustive import perfect_winner, random_positions
from sixsides.engine.search import know_nothing
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.runtime.budget import Budget
from sixsides.solver import Solver
from sixsides.thinking.thinker import Thinker

POSITIONS = [Position.empty(3), Position.empty(4, 2), *random_positions(60, seed=11, most_empty=8)]


@pytest.fixture
def thinker():
    return Thinker(know_nothing, 2**22, 2**20)


def truth_of(position):
    return {cell: perfect_winner(position.play(cell)) for cell in position.empty_cells()}


def test_the_solver_s_proofs_agree_with_trying_everything(thinker):
    for position in POSITIONS:
        thinker.turn_to(position)
        thinker.tree.glance()
        thinker.prove_all(Budget())
        assert (thinker.winners, thinker.winner) == (truth_of(position), perfect_winner(position))
        wins = [cell for cell, winner in thinker.winners.items() if winner is position.to_move]
        assert thinker.winning_move in (wins or [None])


def test_so_do_the_search_s_with_no_solver():
    thinker = Thinker(know_nothing, 2**24, table_memory=0)
    assert not thinker.can_prove(Budget(visits=1))
    for position in POSITIONS:
        thinker.turn_to(position)
        thinker.tree.search(Budget())
        thinker.gather_proofs()
        assert thinker.winner is perfect_winner(position)
        assert thinker.winners.items() <= truth_of(position).items()


def test_a_proof_serves_the_opposite_cell_and_lasts_until_the_position_changes(thinker):
    thinker.turn_to(Position.empty(3))
    assert thinker.prove_move(Cell.parse("a1"), Budget()) is Colour.BLUE
    thinker.turn_to(Position.empty(3))
    assert (set(map(str, thinker.winners)), thinker.winner) == ({"a1", "c3"}, None)
    thinker.turn_to(Game.new(3).play("a1").position)
    assert thinker.winners == {}


def test_the_search_is_narrowed_to_moves_that_keep_a_win(thinker):
    position = Game.new(5).play("a3", "b1").position
    thinker.turn_to(position)
    thinker.tree.glance()
    thinker.prove(Budget(visits=1))
    assert thinker.winner is None
    thinker.narrow_search()
    kept = thinker.tree.priors()
    assert len(kept) < len(position.empty_cells())
    winners = Solver(memory=2**23).solve_moves(position)
    assert position.to_move in {winners[cell] for cell in kept}


def test_moves_that_are_compared_share_what_is_left_evenly(thinker):
    thinker.turn_to(Position.empty(7))
    thinker.tree.search(Budget(visits=5), Cell.parse("d4"))
    cells = [Cell.parse("a1"), Cell.parse("b1")]
    compared = thinker.compare(cells, Budget(visits=80), used=0.5)
    assert {found.cell: found.visits for found in compared} == dict.fromkeys(cells, 20)
    assert thinker.examined == 45
