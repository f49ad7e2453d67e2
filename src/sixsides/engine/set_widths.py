"""The bits in a set of cells. Each width compiles on its own, so there are few."""

NARROW, MIDDLE, WIDE = 128, 192, 384
"""Up to 11x11, 13x13 and 19x19."""


def set_width(cells: int) -> int:
    """With room for two edges as well."""
    return next(width for width in (NARROW, MIDDLE, WIDE) if cells + 2 <= width)
