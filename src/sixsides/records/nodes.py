"""What a record is made of: nodes with moves, setup stones and comments, and its limits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour
from sixsides.words import t

MAX_NODES = 100_000
MAX_NESTING = 2_000
TOO_MANY_NODES = t("a game can have at most {most:,} nodes", most=MAX_NODES)
TOO_DEEP = t("variations can be nested at most {most:,} deep", most=MAX_NESTING)

LETTERS = {Colour.RED: "B", Colour.BLUE: "W"}
"""Other programs call Red black and Blue white."""


class RecordError(SixsidesError):
    """A record cannot be read. The message names the game, the move and the cause."""


Read = TypeVar("Read")


def attempt(read: Callable[[], Read]) -> Read | RecordError:
    """The error is given and not raised, so that one bad game does not cost a file's others."""
    try:
        return read()
    except SixsidesError as error:
        return RecordError(*error.args)


class Special(StrEnum):
    """A recorded move that places no stone."""

    SWAP_PIECES = "swap-pieces"
    """The stones are mirrored and change colour. The other colour moves next."""
    SWAP_SIDES = "swap-sides"
    """The people exchange colours. The board stays, and the same colour moves next."""
    PASS = "pass"
    RESIGN = "resign"
    FORFEIT = "forfeit"


SWAPS = frozenset({Special.SWAP_PIECES, Special.SWAP_SIDES})
SURRENDERS = frozenset({Special.RESIGN, Special.FORFEIT})


@dataclass(slots=True, eq=False)
class Node:
    """One step of a record. Its setup applies first, then its turn, then its move."""

    colour: Colour | None = None
    """Who makes `move`, which need not be the side to move. None if there is no move."""
    move: Cell | Special | None = None
    setup: dict[Cell, Colour | None] = field(default_factory=dict)
    """Cells that are set, or emptied, whatever they held."""
    turn: Colour | None = None
    comment: str = ""
    properties: dict[str, list[str]] = field(default_factory=dict)
    """Every other SGF property, as plain text. The root's hold the names, such as PB and PW."""
    children: list[Node] = field(default_factory=list, repr=False)
    """The first continues the main line, and the rest are variations."""


Line = Sequence[Node]
"""Nodes from the root down, each a child of the one before."""


def swaps_sides(line: Line) -> bool:
    """Whether the people end the line with each other's colours."""
    return [node.move for node in line].count(Special.SWAP_SIDES) % 2 == 1
