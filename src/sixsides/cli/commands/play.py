from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.hex import DEFAULT_SIZE, Colour, Game
from sixsides.players import DEFAULT_LEVEL, STRONGEST_LEVEL, Budget
from sixsides.players.levels import kernels_of
from sixsides.thinking.engines import ENGINES


def command(
    level: options.Level = DEFAULT_LEVEL,
    size: options.Size = DEFAULT_SIZE,
    blue: Annotated[bool, typer.Option("--blue", help="Play Blue, and move second.")] = False,
    swap: Annotated[bool, typer.Option("--swap", help="Play with the swap rule.")] = False,
    seconds: options.Seconds = None,
    seed: options.Seed = None,
) -> None:
    """Play a game in the terminal."""
    game = Game.new(size, swap_rule=swap)
    ENGINES.compile_ahead(*kernels_of(level), *kernels_of(STRONGEST_LEVEL))  # Master gives hints.
    from sixsides.cli.terminal_game import TerminalGame

    TerminalGame(game, Colour.BLUE if blue else Colour.RED, level, Budget(seconds), seed).run()
