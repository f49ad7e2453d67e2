"""The walk along the boundary between the colours, which proves that a full board has a winner."""

from dataclasses import dataclass

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Position
from sixsides.words import t


@dataclass(frozen=True)
class Stride:
    """A walk along one side of a hexagon. A cell beyond the board is a piece of an edge."""

    red: Cell
    """On the left hand."""
    blue: Cell
    """On the right hand."""
    behind: Cell

    @property
    def ahead(self) -> Cell:
        """The other cell that touches both."""
        red, blue, behind = self.red, self.blue, self.behind
        return Cell(red.column + blue.column - behind.column, red.row + blue.row - behind.row)


def walk_coast(position: Position) -> tuple[list[Stride], Colour]:
    """From the top left corner until the walk leaves the board, and the winner that it finds.

    It never looks for a chain. The cells on one hand are the chain.
    """
    if position.empty_cells():
        raise SixsidesError(t("the walk needs a full board"))
    on_board = set(position.cells)
    stride = Stride(red=Cell(0, -1), blue=Cell(-1, 0), behind=Cell(-1, -1))
    strides = [stride]
    while len(strides) == 1 or on_board & {stride.red, stride.blue}:
        if colour_at(position, stride.ahead) is Colour.RED:
            stride = Stride(stride.ahead, stride.blue, behind=stride.red)
        else:
            stride = Stride(stride.red, stride.ahead, behind=stride.blue)
        strides.append(stride)
    return strides, Colour.RED if stride.red.row == position.height else Colour.BLUE


def chain_followed(position: Position) -> list[Cell]:
    """The stones that the winner's hand passed from edge to edge, in order and without detours."""
    strides, winner = walk_coast(position)
    chain: list[Cell] = []
    for stride in strides:
        cell = stride.red if winner is Colour.RED else stride.blue
        if cell in chain:
            del chain[chain.index(cell) + 1 :]
        elif cell in position.cells:
            chain.append(cell)
        elif (cell.row if winner is Colour.RED else cell.column) < 0:
            chain.clear()  # The hand is back on the edge where it began.
        else:
            break
    return chain


def colour_at(position: Position, cell: Cell) -> Colour | None:
    """With the edges as lines of stones beyond the board."""
    if not 0 <= cell.row < position.height:
        return Colour.RED
    return position[cell] if 0 <= cell.column < position.width else Colour.BLUE
