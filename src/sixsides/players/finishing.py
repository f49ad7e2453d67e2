"""Choosing among moves when the result is no longer in doubt."""

from collections.abc import Callable, Iterable

from sixsides.engine.assessment import lead_after
from sixsides.engine.distances import stones_needed
from sixsides.hex import Cell, Position

Directness = Callable[[Cell], tuple[int, float]]


def directness_in(position: Position, *, is_winning: bool) -> Directness:
    """Rates a cell by how soon it connects, if that is the aim, and then by the lead it takes."""

    def rate(cell: Cell) -> tuple[int, float]:
        after = position.play(cell)
        needed = sum(stones_needed(after, position.to_move, bridges) for bridges in (False, True))
        return -needed if is_winning else 0, lead_after(position, cell)

    return rate


def quicker_win(
    position: Position, proved: Cell, cells: Iterable[Cell], wins: Callable[[Cell], bool]
) -> Cell:
    """The solver's move may dawdle. This takes the first more direct one that wins too."""
    directness = directness_in(position, is_winning=True)
    return next((c for c in cells if directness(c) > directness(proved) and wins(c)), proved)
