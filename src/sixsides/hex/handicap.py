"""Free stones for the weaker side."""

from sixsides.errors import SixsidesError
from sixsides.hex.board import Cell, Colour
from sixsides.hex.position import Position
from sixsides.words import t

MAX_FREE_STONES = 6


def most_free_stones(size: int) -> int:
    """With more, the game is won before it begins."""
    return min(MAX_FREE_STONES, (size - 1) // 2)


def handicap_position(size: int, stones: int, colour: Colour) -> Position:
    """The stones are spread along the middle of their owner's way across. Red still moves first.

    >>> print(*handicap_position(11, 3, Colour.RED).cells_of(Colour.RED))
    g3 f6 e9
    """
    position = Position.empty(size)
    if not 0 <= stones <= (most := most_free_stones(size)):
        raise SixsidesError(
            t("a {size}x{size} board takes no more free stones than {most}", size=size, most=most)
        )
    middle = (size - 1) / 2
    for number in range(1, stones + 1):
        row = round(number * (size + 1) / (stones + 1)) - 1
        cell = Cell(round(middle - (row - middle) / 2.5), row)
        position = position.with_stone(cell if colour is Colour.RED else cell.mirrored(), colour)
    return position
