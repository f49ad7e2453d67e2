"""Spotting a cut into a bridge."""

from sixsides.hex import Cell, Colour, Position
from sixsides.hex.board import DIRECTIONS


def bridge_saves(position: Position, cut: Cell) -> list[Cell]:
    """The cells that mend a bridge of the mover's, now that the opponent has played `cut`."""
    around = [Cell(cut.column + across, cut.row + down) for across, down in DIRECTIONS]
    return [
        middle
        for before, middle, after in zip(
            around, around[1:] + around[:1], around[2:] + around[:2], strict=True
        )
        if middle in position.cells
        and position[middle] is None
        and _is_held(position, before)
        and _is_held(position, after)
        and after not in _group(position, before)
    ]


def _is_held(position: Position, cell: Cell) -> bool:
    """Whether the mover has a stone there, taking the lines beyond their edges as stones."""
    along, inward = cell if position.to_move is Colour.RED else cell.mirrored()
    length, depth = position.width, position.height
    if position.to_move is Colour.BLUE:
        length, depth = depth, length
    if inward in (-1, depth):
        return -1 <= along <= length
    return 0 <= along < length and 0 <= inward < depth and position[cell] is position.to_move


def _group(position: Position, start: Cell) -> set[Cell]:
    group, frontier = {start}, [start]
    while frontier:
        column, row = frontier.pop()
        for across, down in DIRECTIONS:
            cell = Cell(column + across, row + down)
            if cell not in group and _is_held(position, cell):
                group.add(cell)
                frontier.append(cell)
    return group
