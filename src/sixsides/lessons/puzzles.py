"""The shipped puzzles, their file format, and the puzzle of the day."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from random import Random

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Position
from sixsides.lessons.setups import cells, names, set_up
from sixsides.words import t

FORMAT = 1
SHIPPED_PUZZLES = Path(__file__).with_name("puzzles.jsonl")


@dataclass(frozen=True)
class Puzzle:
    """Red to move and win."""

    position: Position
    winning: tuple[Cell, ...]
    """Every first move that wins."""
    missed: float
    """The share of a panel of computer levels' tries that chose a losing move."""
    nodes: int
    """The positions that the solver examined to settle every first move."""


def write_puzzles(puzzles: Sequence[Puzzle], seed: int) -> bytes:
    """A line about the file, and then a line for each puzzle."""
    lines: list[dict[str, object]] = [{"format": FORMAT, "seed": seed}]
    lines += (
        {
            "size": puzzle.position.width,
            **{str(colour): names(puzzle.position.cells_of(colour)) for colour in Colour},
            "winning": names(puzzle.winning),
            "missed": puzzle.missed,
            "nodes": puzzle.nodes,
        }
        for puzzle in puzzles
    )
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


@cache
def load_puzzles(path: Path = SHIPPED_PUZZLES) -> tuple[Puzzle, ...]:
    """Easiest first. A puzzle's number, in links and in progress, is its place here, from 1."""
    about, *lines = map(json.loads, path.read_bytes().splitlines())
    if about.get("format") != FORMAT:
        raise SixsidesError(
            t("{path} does not hold puzzles in format {number}", path=path, number=FORMAT)
        )
    return tuple(
        Puzzle(
            set_up(line["size"], line["red"], line["blue"]),
            cells(line["winning"]),
            line["missed"],
            line["nodes"],
        )
        for line in lines
    )


def daily_number(day: date) -> int:
    """Every puzzle has its day before any comes round again."""
    # `random()` is the one method whose sequence Python promises to keep.
    chance = Random(FORMAT)
    order = sorted(range(1, len(load_puzzles()) + 1), key=lambda _: chance.random())
    return order[day.toordinal() % len(order)]
