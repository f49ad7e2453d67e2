"""A board as lines of text."""

from collections.abc import Collection, Mapping
from string import ascii_lowercase

from sixsides.hex import Cell, Colour, Position

MARKS = {None: ".", Colour.RED: "R", Colour.BLUE: "B"}


def draw_text(
    position: Position, marked: Collection[Cell | None] = (), labels: Mapping[Cell, str] = {}
) -> str:
    """The slanted board. `marked` cells stand in brackets, and `labels` replace what cells show."""
    letters = "".join(f" {letter}  " for letter in ascii_lowercase[: position.width]).rstrip()
    lines = [f"  {letters}"]
    for row in range(position.height):
        cells = (Cell(column, row) for column in range(position.width))
        marks = [
            ("({})" if c in marked else " {} ").format(labels.get(c) or MARKS[position[c]])
            for c in cells
        ]
        lines.append(f"{'  ' * row}{row + 1:>2} {' '.join(marks)} {row + 1}")
    lines.append(f"{'  ' * position.height}  {letters}")
    return "\n".join(lines)
