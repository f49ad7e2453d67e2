from boards import diagram
from sixsides.drawing.text import draw_text
from sixsides.hex import Cell


def test_each_row_stands_half_a_cell_to_the_right_of_the_one_above():
    drawn = draw_text(diagram("R . .\n. . B"), [Cell.parse("c2")], {Cell.parse("b1"): "x"})
    assert drawn.splitlines() == [
        "   a   b   c",
        " 1  R   x   .  1",
        "   2  .   .  (B) 2",
        "       a   b   c",
    ]
