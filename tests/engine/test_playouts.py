from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given

from boards import diagram, positions
from sixsides.engine.playouts import win_rates
from sixsides.hex import Colour, Position


def exact_rate(position, cell):
    """Over every way to fill the board in turns after `cell`, by the plain rules."""
    mover, after = position.to_move, position.play(cell)
    rest = [index for index, stone in enumerate(after.stones) if not stone]
    winners = []
    for own in combinations(rest, len(rest) // 2):
        stones = (s or (mover if i in own else mover.opponent) for i, s in enumerate(after.stones))
        winners.append(Position(after.width, after.height, bytes(stones)).winner)
    return winners.count(mover) / len(winners)


@pytest.mark.parametrize("finishes", [50, 200, 800])
@pytest.mark.parametrize(
    "position",
    [
        Position.empty(3),
        Position.empty(4, 3).with_turn(Colour.BLUE),
        diagram(". . B .\n. R . .\nB . . R\n. . B .", Colour.BLUE),
    ],
)
def test_fills_are_unbiased_and_no_noisier_than_independent_ones(position, finishes, rng):
    cells, repeats = position.empty_cells(), 400
    exact = np.array([exact_rate(position, cell) for cell in cells])
    estimates = np.array([win_rates(position, cells, finishes, rng) for _ in range(repeats)])
    variance = exact * (1 - exact) / finishes
    assert np.all(abs(estimates.mean(0) - exact) <= 4.5 * np.sqrt(variance / repeats))
    assert estimates.var(0).sum() == pytest.approx(variance.sum(), rel=0.15)


@given(positions(max_side=19, contents=(1, 2)))
def test_the_flood_agrees_with_the_plain_rules(full):
    assume(own := full.cells_of(full.to_move))
    rates = win_rates(full.with_stone(own[0], None), own[:1], 513, np.random.default_rng(0))
    assert rates == [float(full.winner is full.to_move)]


def test_the_flood_follows_a_chain_that_doubles_back_twice(rng):
    position = diagram("""
        R B B B B B B B B
         R B R R R B R R B
          R B R B R B R B R
           R B R B R B R R R
            R R B B . R B B R
             B B B B B B B B R
    """)
    assert win_rates(position, position.empty_cells(), 50, rng) == [1.0]
