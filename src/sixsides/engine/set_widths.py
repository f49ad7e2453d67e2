"""The bits in a set of cells. Each width compiles on its own, so there are two."""

NARROW, WIDE = 128, 384


def set_width(cells: int) -> int:
    """With room for two edges as well. NARROW goes up to 11x11."""
    return NARROW if cells + 2 <= NARROW else WIDE
