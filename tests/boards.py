"""Positions for tests: drawn as diagrams, or generated."""

from hypothesis import strategies as st

from sixsides.hex import Colour, Position


def diagram(text, to_move=Colour.RED):
    """Read rows of `R`, `B` and `.`. Spaces only show the slant."""
    rows = [line.split() for line in text.strip().splitlines()]
    stones = bytes(".RB".index(mark) for row in rows for mark in row)
    return Position(len(rows[0]), len(rows), stones, to_move)


def with_stones(position, cells, colour):
    for cell in cells:
        position = position.with_stone(cell, colour)
    return position


@st.composite
def positions(draw, max_side=9, contents=(0, 0, 1, 2)):
    """Any stones on any board, with either colour to move."""
    width, height = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    chance = draw(st.randoms(use_true_random=True))
    stones = bytes(chance.choices(contents, k=width * height))
    return Position(width, height, stones, draw(st.sampled_from(Colour)))
