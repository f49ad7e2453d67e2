"""Smart Game Format, as HexGui reads it. Red is SGF's black."""

import re
from collections.abc import Mapping

from sixsides.hex import Action, Colour, Game

_LETTERS = {Colour.RED: "B", Colour.BLUE: "W"}


def write_sgf(game: Game, header: Mapping[str, str] | None = None) -> str:
    """One game on one line. `header` adds root properties, such as PB and PW for the players."""
    start = game.start
    size = str(start.width) if start.width == start.height else f"{start.width}:{start.height}"
    root = {"FF": "4", "GM": "11", "CA": "UTF-8", "AP": "Sixsides", "SZ": size, **(header or {})}
    if game.winner:
        root["RE"] = f"{_LETTERS[game.winner]}+{'Resign' if game.resigned else ''}"
    if start.to_move is Colour.BLUE:
        root["PL"] = _LETTERS[Colour.BLUE]
    nodes = ["".join(f"{name}[{_escaped(value)}]" for name, value in root.items())]
    for colour, letter in _LETTERS.items():
        if stones := start.cells_of(colour):
            nodes[0] += f"A{letter}" + "".join(f"[{cell}]" for cell in stones)

    for mover, move in game.turns():
        nodes.append(f"{_LETTERS[mover]}[{'swap-pieces' if move is Action.SWAP else move}]")
    if game.resigned:
        nodes.append(f"{_LETTERS[game.resigned]}[resign]")
    return f"(;{';'.join(nodes)})\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", text)
