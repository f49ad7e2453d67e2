"""The swap map is an analysis of every move on an empty board. It shows when Blue should swap."""

from sixsides.hex import Cell, Colour, Game, Position
from sixsides.hex.swap import is_swapped
from sixsides.review.snapshot import Candidate, Snapshot, by_win_rate
from sixsides.thinking.opening_maps import OpeningMap, shipped_map


def shipped_swap_map(board: Position) -> Snapshot | None:
    found = shipped_map(board)
    return snapshot_of(found) if found else None


def snapshot_of(found: OpeningMap) -> Snapshot:
    openings = sorted(found.openings.items())
    candidates = by_win_rate(
        Candidate(cell, opening.win_rate, opening.visits, opening.line)
        for cell, opening in openings
    )
    visits = sum(opening.visits for opening in found.searched)
    priors = {cell: opening.prior for cell, opening in openings}
    best_rate = candidates[0].win_rate
    return Snapshot(Colour.RED, best_rate, None, candidates, visits, priors, finished=True)


def worth_swapping(width: int, height: int, found: Snapshot) -> list[Cell]:
    """The first moves that Blue should swap, by a map of that board."""
    game = Game.new(width, height, swap_rule=True)
    return sorted(
        opening.move
        for opening in found.candidates
        if isinstance(opening.move, Cell) and is_swapped(game, opening.move, opening.value)
    )
