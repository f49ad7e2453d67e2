"""A game as one line of JSON, for scripts."""

import json

from sixsides.hex import Colour, Position
from sixsides.records.names import NAMES
from sixsides.records.nodes import Line
from sixsides.records.tree import Record


def write_json(record: Record, line: Line | None = None) -> str:
    """The stones at the end of a line, the main one by default, with its moves and the players."""
    line = line or record.main_line()
    position = record.position(line)
    winner = record.winner(line, position)
    players = record.players(line)
    return json.dumps(
        {
            "width": position.width,
            "height": position.height,
            "red": _names(position, Colour.RED),
            "blue": _names(position, Colour.BLUE),
            "to_move": str(position.to_move),
            "winner": winner and str(winner),
            "moves": [NAMES[node.move] for node in line if node.move],
            "red_player": players[Colour.RED] or None,
            "blue_player": players[Colour.BLUE] or None,
        }
    )


def _names(position: Position, colour: Colour) -> list[str]:
    return sorted([NAMES[cell] for cell in position.cells_of(colour)])
