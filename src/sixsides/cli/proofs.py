"""What the solver's commands share."""

from collections.abc import Mapping

from sixsides.drawing.text import draw_text
from sixsides.hex import Cell, Colour, Move, Position

Winners = Mapping[Cell, Colour | None] | Mapping[Move, Colour | None]


def sort_moves(position: Position, winners: Winners) -> dict[str, list[str]]:
    kinds = {"winning": position.to_move, "losing": position.to_move.opponent, "unknown": None}
    moves = _by_move(position, winners)
    return {
        f"{kind}_moves": [str(move) for move in moves if moves[move] is winner]
        for kind, winner in kinds.items()
    }


def _by_move(position: Position, winners: Winners) -> dict[Move, Colour | None]:
    """Every empty cell in order, and then the swap if there is one."""
    moves: dict[Move, Colour | None] = dict.fromkeys(position.empty_cells())
    moves.update(winners.items())
    return moves


def draw_moves(position: Position, winners: Winners) -> str:
    marks = {position.to_move: "W", position.to_move.opponent: ".", None: "?"}
    labels = {cell: marks[winners.get(cell)] for cell in position.empty_cells()}
    key = f"W wins for {position.to_move}, . loses, and ? is unknown."
    winning = " ".join(sort_moves(position, winners)["winning_moves"]) or "none found"
    return f"{draw_text(position, labels=labels)}\n{key}\nWinning moves: {winning}"
