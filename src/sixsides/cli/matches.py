"""What the commands `match` and `tournament` share."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli import options
from sixsides.hex import DEFAULT_SIZE
from sixsides.words import printable

if TYPE_CHECKING:
    from sixsides.arena.match import Outcome
    from sixsides.hex import Game

PLAYER_HELP = "A level, gtp:COMMAND, py:FILE.py:FUNCTION, py:MODULE:FUNCTION or network:FILE."

Size = Annotated[
    int | None,
    typer.Option(help=f"Cells along a side of the board: {DEFAULT_SIZE}, or that of the openings."),
]
Swap = Annotated[
    bool,
    typer.Option("--swap", help="Play with the swap rule, from the empty board or --openings."),
]
Openings = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Records to start from, or an opening a line: a3 f6."),
]
Resign = Annotated[
    bool, typer.Option("--resign", help="Master gives up a game that it has proved lost.")
]
Timeout = Annotated[
    float,
    typer.Option(
        callback=options.positive, help="Seconds until a silent engine or agent has hung."
    ),
]


def board_and_openings(
    size: int | None, file: str | None, swap: bool
) -> tuple[int, tuple["Game", ...]]:
    if file is None:
        return DEFAULT_SIZE if size is None else size, ()
    from sixsides.arena.openings import read_openings

    openings = read_openings(file, size, swap=swap)
    return openings[0].start.width, openings


class FaultLog:
    """Tells each fault on stderr. The same traceback is shown once, and not for every game."""

    def __init__(self) -> None:
        self._told: set[tuple[str, str]] = set()

    def tell(self, game: str, names: tuple[str, str], outcome: "Outcome") -> None:
        if not outcome.fault:
            return
        name, fault = names[outcome.fault[0]], outcome.fault[1]
        if (name, fault) in self._told:
            fault = fault.partition("\n")[0].removesuffix(". Its stderr ended with:")
        else:
            self._told.add((name, fault))
            fault += f"\n  The moves so far: {' '.join(map(str, outcome.game.moves)) or 'none'}"
        print(printable(f"{game}: {name} {fault}"), file=sys.stderr)
