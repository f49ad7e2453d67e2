"""A rule of thumb for first moves, which needs no search."""

from sixsides.hex import Cell, Position


def is_strong_opening(board: Position, cell: Cell) -> bool:
    """On the solved boards the inner cells win, and so does the short diagonal."""
    inner = 1 <= cell.column < board.width - 1 and 2 <= cell.row < board.height - 2
    return inner or cell.column + cell.row == board.width - 1


def is_worth_swapping(board: Position, cell: Cell) -> bool:
    """On a rectangle, the side with the shorter way to go wins, wherever the first stone is."""
    if board.width != board.height:
        return board.height < board.width
    return is_strong_opening(board, cell)


def modest_openings(board: Position) -> list[Cell]:
    """The cells that just fall short of strong."""
    return [
        cell
        for cell in board.cells
        if not is_strong_opening(board, cell)
        and any(is_strong_opening(board, neighbour) for neighbour in board.neighbours(cell))
    ]
