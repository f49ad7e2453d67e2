from collections import Counter

import pytest

from boards import with_stones
from sixsides.hex import Colour
from sixsides.runtime.budget import Budget
from sixsides.solver import Solver
from sixsides.training.edge_fights import HIGHEST_ROOF, ladder, random_edge_fight, template
from sixsides.training.games import Ending
from sixsides.training.selfplay import Table


@pytest.mark.parametrize("shape", [(9, 9), (11, 10), (19, 19)])
def test_a_fight_is_unfinished_on_a_board_of_that_shape(shape, rng):
    fights = [random_edge_fight(*shape, rng) for _ in range(300)]
    assert {(fight.width, fight.height, fight.winner) for fight in fights} == {(*shape, None)}
    assert {fight.to_move for fight in fights} == {*Colour}


@pytest.mark.parametrize(("make", "row"), [(ladder, 2), (ladder, 4), (template, 5)])
def test_only_the_cells_by_one_edge_matter(make, row, rng):
    """Whoever gets all of those wins, even if the opponent gets the rest."""

    def decides(fight, rows):
        near = [cell for cell in fight.empty_cells() if cell.row in rows]
        rest = [cell for cell in fight.empty_cells() if cell.row not in rows]
        return all(
            with_stones(with_stones(fight, near, c), rest, c.opponent).winner is c for c in Colour
        )

    for _ in range(30):
        fight = make(19, 19, row, rng)
        assert decides(fight, range(HIGHEST_ROOF)) or decides(fight, range(19 - HIGHEST_ROOF, 19))


@pytest.mark.parametrize(("make", "row"), [(ladder, 2), (ladder, 3), (template, 4)])
def test_either_side_may_win(make, row, rng):
    solver = Solver(memory=2**22)
    fights = (make(11, 11, row, rng) for _ in range(40))
    winners = Counter(solver.solve(fight, Budget(visits=50)).winner for fight in fights)
    assert min(winners[colour] for colour in Colour) >= 5


@pytest.mark.parametrize(("size", "has_fights"), [(8, False), (9, True)])
def test_self_play_takes_up_fights_where_they_fit(size, has_fights, rng):
    games = Table((size, size), 60, 1, rng).games
    assert any(game.ending is Ending.PROVED for game in games) == has_fights
