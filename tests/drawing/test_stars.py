from itertools import product

from sixsides.drawing.stars import star_points
from sixsides.drawing.svg import draw_svg
from sixsides.hex import MAX_SIZE, Cell, Position


def test_they_are_the_four_four_cells_of_large_boards():
    assert [*map(str, star_points(11, 11))] == ["d4", "h4", "d8", "h8"]
    assert [*map(str, star_points(13, 10))] == ["d4", "j4", "d7", "j7"]
    assert star_points(9, 9) == star_points(19, 5) == []


def test_they_have_the_symmetries_of_the_board():
    for width, height in product(range(1, MAX_SIZE + 1), repeat=2):
        stars = set(star_points(width, height))
        assert stars == {Cell(width - 1 - column, height - 1 - row) for column, row in stars}
        assert stars == {Cell(row, column) for column, row in star_points(height, width)}


def test_a_picture_has_a_dot_on_each_that_has_no_label():
    def dots(*arguments):
        return draw_svg(*arguments).partition('class="stars"')[2].partition("/>")[0].count("M")

    board = Position.empty(11)
    assert (dots(board), dots(board, {Cell(3, 3): "7"}), dots(Position.empty(9))) == (4, 3, 0)
