from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import check_writable, with_progress
from sixsides.errors import SixsidesError
from sixsides.runtime.files import write_atomically


def command(
    output: Annotated[Path, typer.Argument(help="A new file for them, as lines of JSON.")],
    count: Annotated[int, typer.Option(min=1, max=5000, help="How many to find.")] = 210,
    seed: options.Seed = None,
) -> None:
    """Find puzzles in games between the levels, prove them, and sort them by difficulty."""
    if output.exists():
        raise SixsidesError(f"{output} already exists: name a new file")
    check_writable(output)

    from sixsides.lessons.generator import difficulty, generate
    from sixsides.lessons.puzzles import write_puzzles

    seed = options.seed_or_random(seed)
    puzzles = sorted(with_progress(generate(count, seed), count, "Puzzles"), key=difficulty)
    write_atomically(output, write_puzzles(puzzles, seed))
