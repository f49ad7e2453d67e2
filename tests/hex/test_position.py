from itertools import pairwise, product

import pytest
from hypothesis import given

from boards import diagram, positions
from sixsides.hex import BoardSizeError, Cell, Colour, IllegalMoveError, NotationError, Position


def only(position, colour):
    stones = bytes(stone if stone == colour else 0 for stone in position.stones)
    return Position(position.width, position.height, stones)


@given(positions(max_side=19, contents=(1, 2)))
def test_a_full_board_has_exactly_one_winner(position):
    assert [c for c in Colour if only(position, c).winner is c] == [position.winner]


@given(positions(contents=(0, 1, 1, 1, 2, 2, 2)))
def test_the_winning_chain_joins_the_winners_edges(position):
    chain = position.winning_chain
    assert bool(chain) == (position.winner is not None)
    if chain:
        near, far = position.geometry.edges[position.winner]
        assert position.index(chain[0]) in near
        assert position.index(chain[-1]) in far
        assert {position[cell] for cell in chain} == {position.winner}
        assert all(b in position.neighbours(a) for a, b in pairwise(chain))


@given(positions(contents=(1, 2)))
def test_mirroring_exchanges_the_winner(position):
    assert position.mirrored().winner is position.winner.opponent
    assert position.mirrored().mirrored() == position


def test_a_half_turn_takes_each_stone_to_the_opposite_cell():
    board, cell = Position.empty(5, 3), Cell.parse("b1")
    assert board.opposite(cell) == Cell.parse("d3")
    assert board.play(cell).half_turned() == board.play(board.opposite(cell))


@pytest.mark.parametrize(
    ("width", "height", "red_wins"), [(2, 2, 8), (3, 3, 256), (3, 1, 7), (1, 3, 1), (3, 2, 43)]
)
def test_wins_over_every_colouring(width, height, red_wins):
    boards = (Position(width, height, bytes(s)) for s in product((1, 2), repeat=width * height))
    assert sum(board.winner is Colour.RED for board in boards) == red_wins


def test_only_the_short_diagonal_connects():
    assert diagram(". R\nR .").winner is Colour.RED
    assert diagram("R .\n. R").winner is None


def test_corners_belong_to_both():
    assert diagram("R . .\nR . .\nR . .").winner is Colour.RED
    assert diagram("B B B\n. . .\n. . .").winner is Colour.BLUE


@pytest.mark.parametrize("side", [0, -1, 20, 10**12])
def test_sizes_out_of_range_are_refused(side):
    with pytest.raises(BoardSizeError, match=f"1 to 19 cells a side, not {side}"):
        Position.empty(5, side)


@pytest.mark.parametrize("text", ["", "a", "1a", "a0", "a1b", "é1", "a\u0661", "a" + "9" * 5000])
def test_bad_cell_names_are_refused(text):
    with pytest.raises(NotationError, match="is not a cell"):
        Cell.parse(text)


def test_bad_cells_name_their_cause():
    board = Position.empty(3).play(Cell.parse(" B2 "))
    with pytest.raises(IllegalMoveError, match="b2 is already taken by red"):
        board.play(Cell(1, 1))
    with pytest.raises(IllegalMoveError, match="d1 is off the 3x3 board"):
        board.play(Cell(3, 0))
