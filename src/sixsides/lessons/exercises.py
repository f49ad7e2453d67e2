"""The positions that the book sets. The tests prove all that is claimed of them."""

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.lessons.puzzles import load_puzzles
from sixsides.lessons.setups import cells, set_up
from sixsides.words import t


@dataclass(frozen=True)
class Exercise:
    """A game for the reader to play out."""

    start: Position
    reader: Colour = Colour.RED
    attacks: tuple[Cell, ...] = ()
    """First moves for the opponent, which the reader meets one game at a time."""
    winning: tuple[Cell, ...] = ()
    """Every winning first move, where the book names or counts them."""
    taught: tuple[Cell, ...] = ()
    """The moves that the text teaches, where others win too."""
    marks: Mapping[Cell, str] = field(default_factory=dict)
    """Cells to tint, with a letter or none. The two cells of a bridge share a letter."""
    swap_rule: bool = False
    judged: bool = True
    """Whether the solver says who is winning."""

    @property
    def game(self) -> Game:
        return Game.from_position(self.start, swap_rule=self.swap_rule)

    def hints_in(self, position: Position) -> tuple[Cell, ...]:
        """The taught moves that are open to the reader, until one of them has been played."""
        is_learnt = any(position[cell] is self.reader for cell in self.taught)
        if is_learnt or position.to_move is not self.reader:
            return ()
        return tuple(cell for cell in self.taught if not position[cell])


def _bridges(*pairs: str) -> dict[Cell, str]:
    return {cell: ascii_uppercase[at] for at, pair in enumerate(pairs) for cell in cells(pair)}


def _under_attack(start: Position, attacks: str, marks: Mapping[Cell, str]) -> Exercise:
    return Exercise(start.with_turn(Colour.BLUE), attacks=cells(attacks), marks=marks)


def _template(size: int, red: str, room: str, attacks: str) -> Exercise:
    """Blue has every cell outside the template, so that the template alone decides the game."""
    start, marks = set_up(size, red), dict.fromkeys(cells(room), "")
    for cell in start.empty_cells():
        if cell not in marks:
            start = start.with_stone(cell, Colour.BLUE)
    return _under_attack(start, attacks, marks)


PERFECT_PLAY_SIZES = (3, 4, 5)
_LADDER = "c1 c2 c3 b4 b5 b6"

EXERCISES = {
    "first-game": Exercise(set_up(6), judged=False),
    **{f"first-{size}": Exercise(set_up(size)) for size in PERFECT_PLAY_SIZES},
    **{f"second-{size}": Exercise(set_up(size), Colour.BLUE) for size in PERFECT_PLAY_SIZES},
    "swap": Exercise(set_up(5), Colour.BLUE, cells("c3 b1 b2 a3 e1"), swap_rule=True),
    "bridge-challenge": Exercise(
        set_up(7, "b1 d2 a3 a5 b6", "a2 b2 e2 f2 d3"), winning=cells("b3")
    ),
    "centre": Exercise(set_up(5, "", "b1"), winning=cells("c3")),
    "bridge": _under_attack(
        set_up(5, "d1 c3 b5", "a3 b3 d3 e3"), "c2 c4 d2 b4", _bridges("c2 d2", "b4 c4")
    ),
    "distant-block": Exercise(set_up(6, "e1", "a4 b4"), winning=cells("d4 e4")),
    "double-duty": Exercise(set_up(5, "d1 b5", "a4 d4"), winning=cells("c3")),
    "second-row": _under_attack(
        set_up(5, "c2 c3 c4", "a2 b2 d2 e2 a4 b4 d4 e4"), "b5 c1 c5 d1", _bridges("c1 d1", "b5 c5")
    ),
    "third-row": replace(
        _template(5, "c1 c2 c3", "d3 b4 c4 d4 a5 b5 c5 d5", "c4 b5 b4 d4"), taught=cells("b4 d4")
    ),
    "fourth-row": _template(
        7,
        "e1 e2 e3 e4",
        "f4 c5 d5 e5 f5 g5 b6 c6 d6 e6 f6 g6 a7 b7 c7 d7 e7 f7 g7",
        "e5 d5 d6 e6 c7",
    ),
    "ladder": Exercise(set_up(6, "f1 d3 d4 d5 d6", "a2 b2 c2 d2 e2"), winning=cells("f2")),
    "ladder-escape": Exercise(
        set_up(7, f"{_LADDER} g6", "c5 d5 e5 f5 g5 a7 b7"),
        winning=cells("c6"),
        marks=dict.fromkeys(cells("g6"), ""),
    ),
    "ladder-fork": Exercise(
        set_up(7, f"{_LADDER} g2 g3 g4", "e3 f4 c5 d5 e5 f5 g6 a7 b7"),
        winning=cells("c6 f6"),
        taught=cells("f6"),
    ),
}

BRIDGE_PLAN = _bridges("d1 e1", "c2 c3", "a4 b4", "b5 a6", "a7 b7")
"""What holds the bridge challenge together, once its one stone is played."""


def find_exercise(name: str) -> Exercise:
    """One of EXERCISES, or a puzzle such as `puzzle-12`."""
    if name in EXERCISES:
        return EXERCISES[name]
    for number, puzzle in enumerate(load_puzzles(), start=1):
        if name == f"puzzle-{number}":
            return Exercise(puzzle.position, winning=puzzle.winning)
    raise SixsidesError(t("there is no exercise {name}", name=reprlib.repr(name)))
