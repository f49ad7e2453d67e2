"""The swap map is an analysis of every move on an empty board. It shows when Blue should swap."""

from sixsides.hex import Cell, Game
from sixsides.hex.swap import is_swapped
from sixsides.review.snapshot import Snapshot


def worth_swapping(width: int, height: int, found: Snapshot) -> list[Cell]:
    """The first moves that Blue should swap, by a map of that board."""
    game = Game.new(width, height, swap_rule=True)
    return sorted(
        opening.move
        for opening in found.candidates
        if isinstance(opening.move, Cell) and is_swapped(game, opening.move, opening.value)
    )
