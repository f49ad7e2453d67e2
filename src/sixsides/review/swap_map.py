"""The swap map: how Red stands after each first move, and so whether Blue should swap."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sixsides.hex import Cell, Game
from sixsides.hex.swap import is_swapped
from sixsides.review.snapshot import Snapshot
from sixsides.runtime.budget import Budget

if TYPE_CHECKING:
    from sixsides.review.analysis import Analyst


def swap_map(width: int, height: int, analyst: "Analyst", budget: Budget) -> Iterator[Snapshot]:
    """Ever better maps. Each candidate is a cell, with Red's chance if Blue does not swap."""
    return analyst.analyse(Game.new(width, height), budget, every_move=True)


def worth_swapping(width: int, height: int, found: Snapshot) -> list[Cell]:
    """The first moves that Blue should swap, by a map of that board."""
    game = Game.new(width, height, swap_rule=True)
    return sorted(
        opening.move
        for opening in found.candidates
        if isinstance(opening.move, Cell) and is_swapped(game, opening.move, opening.value)
    )
