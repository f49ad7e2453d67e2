"""Star points: the dots that help the eye to count on a large board."""

from sixsides.hex import Cell

SMALLEST_SIDE = 10
"""On a smaller board the four would crowd the centre."""
_INSET = 3


def star_points(width: int, height: int) -> list[Cell]:
    """The 4-4 cell of each corner, by which players name their openings. PlayHex marks the same."""
    if min(width, height) < SMALLEST_SIDE:
        return []
    columns, rows = (_INSET, width - 1 - _INSET), (_INSET, height - 1 - _INSET)
    return [Cell(column, row) for row in rows for column in columns]
