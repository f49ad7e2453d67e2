"""Plain games, which is all that links and move lists can hold: turns from an empty board."""

from collections.abc import Iterable
from typing import NamedTuple

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Position
from sixsides.records.nodes import (
    MAX_NODES,
    SWAPS,
    TOO_MANY_NODES,
    Line,
    Node,
    RecordError,
    Special,
)
from sixsides.records.places import at_move
from sixsides.records.tree import Record
from sixsides.words import t

Turn = tuple[Colour | None, Cell | Special]
"""A move and who makes it. None stands for the side to move."""


def build_record(width: int, height: int, turns: Iterable[Turn]) -> Record:
    """An error that `turns` raises is given the number of the move that was due."""
    Position.empty(width, height)
    record = Record(width, height)
    last, made = record.root, 0
    to_move, waiting = Colour.RED, Colour.BLUE
    try:
        for colour, move in turns:
            if made + 1 >= MAX_NODES:
                raise RecordError(TOO_MANY_NODES)
            node = Node(colour or to_move, move)
            if isinstance(move, Cell) or move is Special.PASS:
                if node.colour is to_move:
                    to_move, waiting = waiting, to_move
            elif move in SWAPS:
                if made != 1 or not isinstance(last.move, Cell):
                    raise RecordError(t("only a game's second move can be a swap, after a stone"))
                if move is Special.SWAP_PIECES:
                    to_move, waiting = waiting, to_move
            last.children.append(node)
            last, made = node, made + 1
    except SixsidesError as error:
        record.check()  # An earlier move may be illegal, and the first fault is the one to mend.
        raise at_move(made + 1, error) from None
    record.check()
    return record


class PlainGame(NamedTuple):
    width: int
    height: int
    turns: list[tuple[Colour, Cell | Special]]


def flatten(record: Record, line: Line | None = None) -> PlainGame:
    """Turns that reach the line's last position, with passes wherever one side moves twice.

    What came before a setup or a late swap cannot be told, so the stones are laid down instead.
    """
    line = line or record.main_line()
    restart = last_break(line)
    if restart is None:
        width, height, nodes = record.width, record.height, line
    else:
        start = record.position(line[: restart + 1])
        width, height = start.width, start.height
        nodes = [*_laid_down(start), *line[restart + 1 :]]

    turns: list[tuple[Colour, Cell | Special]] = []
    to_move, waiting = Colour.RED, Colour.BLUE
    due = to_move
    for node in nodes:
        move, colour = node.move, node.colour
        due = node.turn or due
        if move is None or colour is None:
            continue
        if isinstance(move, Cell) or move is Special.PASS or move is Special.SWAP_PIECES:
            if colour is to_move:
                to_move, waiting = waiting, to_move
            else:
                turns.append((to_move, Special.PASS))
            due = to_move
        turns.append((colour, move))
    if due is not to_move:
        turns.append((to_move, Special.PASS))
    return PlainGame(width, height, turns)


def last_break(line: Line) -> int | None:
    """The index of the last node that no plain game can hold."""
    found = None
    moves: list[Node] = []
    for index, node in enumerate(line):
        if node.setup:
            found = index
        elif node.move in SWAPS:
            opened = len(moves) == 1 and isinstance(moves[0].move, Cell) and found is None
            if not (opened and (moves[0].colour, node.colour) == (Colour.RED, Colour.BLUE)):
                found = index
        if node.move:
            moves.append(node)
    return found


def _laid_down(position: Position) -> list[Node]:
    red, blue = (position.cells_of(colour) for colour in Colour)
    nodes = [
        Node(colour, cells[index])
        for index in range(max(len(red), len(blue)))
        for colour, cells in zip(Colour, (red, blue), strict=True)
        if index < len(cells)
    ]
    return [*nodes, Node(turn=position.to_move)]
