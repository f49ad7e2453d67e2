"""A study as the page keeps it: a flat list of nodes, to and from a record."""

from itertools import pairwise
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, with_config
from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

from sixsides.hex import Cell, Game, Position
from sixsides.records import MAX_NESTING, MAX_NODES, Line, Node, Record, RecordError, Special
from sixsides.records.names import MOVES, not_a_move
from sixsides.records.nodes import TOO_DEEP
from sixsides.records.outcome import Outcome
from sixsides.web.games import COLOURS, NAMES, ColourName, name_of
from sixsides.web.http.schema import STRICT, Input, Side, spelt
from sixsides.words import t

_SWAP = "swap"
"""What the rest of the API calls swap-pieces."""


# Not a model: 100,000 of those take five times the time and the memory.
@with_config(STRICT)
class StudyNode(TypedDict, total=False):
    """Its setup applies first, then its turn, then its move."""

    parent: Annotated[int, Field(ge=0)] | None
    """The index of an earlier node. By default, the one just before."""
    colour: ColourName | None
    move: Annotated[str, spelt(_SWAP, *Special)] | None
    setup: dict[str, ColourName | None]
    turn: ColourName | None
    comment: str
    properties: dict[str, Annotated[list[str], Field(fail_fast=True)]]


# A step in Python lets other threads have the GIL between two nodes.
_Nodes = list[Annotated[StudyNode, AfterValidator(lambda node: node)]]


class Study(Input):
    """The first node is the root. A node's first child continues its line."""

    example: ClassVar = {"width": 5, "height": 5, "nodes": [{}, {"colour": "red", "move": "b2"}]}
    width: Side
    height: Side
    swap_rule: bool = False
    nodes: _Nodes = Field(min_length=1, max_length=MAX_NODES, fail_fast=True)
    at: Annotated[int, Field(ge=0)] | None = None
    """The node that is asked about. By default, the end of the main line."""

    @classmethod
    def of(cls, record: Record) -> "Study":
        """It opens where the record asks, or else at the end."""
        Outcome(record).pin()
        nodes: list[StudyNode] = []
        waiting: list[tuple[Node, int]] = [(record.root, -1)]
        opening, at = record.opening_line()[-1], 0
        while waiting:
            node, parent = waiting.pop()
            index = len(nodes)
            nodes.append(_written(node, None if parent == index - 1 else parent))
            waiting += [(child, index) for child in reversed(node.children)]
            at = index if node is opening else at
        return cls.model_construct(
            width=record.width,
            height=record.height,
            swap_rule=record.shows_swap_rule(),
            nodes=nodes,
            at=at,
        )

    def read(self) -> tuple[Record, Line]:
        """The record, checked against the rules, and its line down to `at`."""
        Position.empty(self.width, self.height)
        nodes = [_read(given) for given in self.nodes]
        if nodes[0].move:
            raise RecordError(t("the first node is the root, and holds no move"))
        parents = self._parents()
        for node, parent in zip(nodes[1:], parents[1:], strict=True):
            nodes[parent].children.append(node)
        _check_nesting(nodes, parents)
        record = Record(self.width, self.height, nodes[0], self.swap_rule)
        record.check()
        if self.at is None:
            return record, record.main_line()
        if self.at >= len(nodes):
            raise RecordError(
                t(
                    "there is no node {index}: the last is {last}",
                    index=self.at,
                    last=len(nodes) - 1,
                )
            )
        line, index = [], self.at
        while index >= 0:
            line.append(nodes[index])
            index = parents[index]
        return record, line[::-1]

    def bare_line(self) -> tuple[Record, Line]:
        """As `read`, but long work on the line does not hold the rest of the tree in memory."""
        record, line = self.read()
        Outcome(record).pin()
        for parent, child in pairwise(line):
            parent.children = [child]
        line[-1].children = []
        return record, line

    def game(self) -> Game:
        """With its result, which a reader may look beyond: see `Game.reopened`."""
        record, line = self.read()
        return record.game(line)

    def _parents(self) -> list[int]:
        parents = []
        for index, node in enumerate(self.nodes):
            parent = node.get("parent")
            if parent is not None and parent >= index:
                raise RecordError(t("node {index} must come after its parent", index=index))
            parents.append(index - 1 if parent is None else parent)
        return parents


def move_name(move: Cell | Special) -> str:
    return _SWAP if move is Special.SWAP_PIECES else str(move)


def _check_nesting(nodes: list[Node], parents: list[int]) -> None:
    """A deeper tree would be exported as a file that cannot be opened."""
    depths = [0]
    for parent in parents[1:]:
        depths.append(depths[parent] + (len(nodes[parent].children) > 1))
    if max(depths) > MAX_NESTING:
        raise RecordError(TOO_DEEP)


def _written(node: Node, parent: int | None) -> StudyNode:
    """Only the fields that say something."""
    written: StudyNode = {} if parent is None else {"parent": parent}
    if node.colour and node.move:
        written["colour"], written["move"] = NAMES[node.colour], move_name(node.move)
    if node.setup:
        written["setup"] = {str(cell): name_of(colour) for cell, colour in node.setup.items()}
    if node.turn:
        written["turn"] = NAMES[node.turn]
    if node.comment:
        written["comment"] = node.comment
    if node.properties:
        written["properties"] = node.properties
    return written


def _read(given: StudyNode) -> Node:
    colour, name, turn = given.get("colour"), given.get("move"), given.get("turn")
    if (colour is None) != (name is None):
        raise RecordError(t("a node needs both a colour and a move, or neither"))
    move = Special.SWAP_PIECES if name == _SWAP else MOVES.get(name or "")
    if name is not None and move is None:
        raise not_a_move(name)
    setup = given.get("setup", {})
    return Node(
        colour=COLOURS[colour] if colour else None,
        move=move,
        setup={Cell.parse(cell): COLOURS[held] if held else None for cell, held in setup.items()},
        turn=COLOURS[turn] if turn else None,
        comment=given.get("comment", ""),
        properties=given.get("properties", {}),
    )
