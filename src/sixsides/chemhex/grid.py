"""The 61 cells. A cell is its index here, in reading order."""

from sixsides.hex.board import DIRECTIONS
from sixsides.words import t

RADIUS = 4
SIDES = range(6)
"""Clockwise on screen from the east. Side `d` faces a neighbour's side `opposite(d)`."""

_SPAN = range(-RADIUS, RADIUS + 1)
COORDINATES = tuple((q, r) for r in _SPAN for q in _SPAN if abs(q + r) <= RADIUS)
CELLS = range(len(COORDINATES))
CELL_AT = {place: cell for cell, place in enumerate(COORDINATES)}

NEIGHBOURS = tuple(
    {
        side: CELL_AT[q + across, r + down]
        for side, (across, down) in enumerate(DIRECTIONS)
        if (q + across, r + down) in CELL_AT
    }
    for q, r in COORDINATES
)
"""For each cell, the neighbour at each side that does not face off the board."""


def opposite(side: int) -> int:
    return (side + 3) % 6


def cell_name(cell: int) -> str:
    """As a person would count it, from the top and from the left."""
    row = COORDINATES[cell][1]
    place = sum(r == row for _, r in COORDINATES[: cell + 1])
    return t("row {row}, cell {place}", row=row + RADIUS + 1, place=place)
