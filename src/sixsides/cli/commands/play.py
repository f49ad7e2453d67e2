from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.hex import DEFAULT_SIZE, Colour, Game
from sixsides.players import DEFAULT_LEVEL, Budget


def command(
    level: options.Level = DEFAULT_LEVEL,
    size: options.Size = DEFAULT_SIZE,
    blue: Annotated[bool, typer.Option("--blue", help="Play Blue, and move second.")] = False,
    swap: Annotated[bool, typer.Option("--swap", help="Play with the swap rule.")] = False,
    seconds: options.Seconds = None,
    seed: options.Seed = None,
) -> None:
    """Play a game in the terminal."""
    from sixsides.cli.terminal_game import TerminalGame

    game = Game.new(size, swap_rule=swap)
    budget = Budget(seconds, waits_to_compile=False)
    TerminalGame(game, Colour.BLUE if blue else Colour.RED, level, budget, seed).run()
