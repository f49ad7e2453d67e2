"""A record: a tree of moves, setup stones and comments, whichever format it came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from sixsides.hex import Action, Cell, Colour, Game, Position, Reason, Result
from sixsides.records.nodes import SWAPS, Line, Node, RecordError, Special
from sixsides.records.outcome import Outcome
from sixsides.records.replay import Replay
from sixsides.records.results import write_header
from sixsides.words import t


@dataclass(eq=False)
class Record:
    """One game with its variations. The size is the board's at the root, which holds no move.

    Methods that take a `line` answer for its last node, and take the main line by default.
    """

    width: int
    height: int
    root: Node = field(default_factory=Node)
    swap_rule: bool = False
    """Whether the record says that the rule is on. Only JSON and Sixsides' links can."""
    number: int = 1
    file_name: str = ""
    """Where it was read, among many. These two are for messages."""

    @classmethod
    def from_game(cls, game: Game, header: Mapping[str, str] | None = None) -> Record:
        """`header` gives root properties, such as PB and PW for the players."""
        start = game.start
        root = Node(
            setup={cell: colour for colour in Colour for cell in start.cells_of(colour)},
            turn=Colour.BLUE if start.to_move is Colour.BLUE else None,
            properties={name: [value] for name, value in (header or {}).items()},
        )
        nodes = [
            Node(colour, move if isinstance(move, Cell) else Special.SWAP_PIECES)
            for colour, move in game.turns()
        ]
        if result := game.result:
            root.properties["RE"] = [write_header(result)]
            if result.reason is Reason.RESIGNATION:
                nodes.append(Node(result.loser, Special.RESIGN))
        record = cls.from_line(start.width, start.height, [root, *nodes])
        record.swap_rule = game.swap_rule
        return record

    @classmethod
    def from_line(cls, width: int, height: int, nodes: Line) -> Record:
        """Chain loose nodes, of which the first is the root. Raises RecordError at a bad move."""
        for parent, child in pairwise(nodes):
            parent.children.append(child)
        record = cls(width, height, nodes[0])
        record.check()
        return record

    def main_line(self) -> list[Node]:
        line = [node := self.root]
        while node.children:
            line.append(node := node.children[0])
        return line

    def opening_line(self) -> list[Node]:
        """The line to show first: up to a link's cursor or SGF's IP, or else the main line."""
        line: list[Node] = []
        waiting = [(0, self.root)]
        while waiting:
            depth, node = waiting.pop()
            line[depth:] = [node]
            while len(node.children) == 1 and "IP" not in node.properties:
                line.append(node := node.children[0])
            if "IP" in node.properties:
                return line
            waiting += [(len(line), child) for child in reversed(node.children)]
        return self.main_line()

    def line_to_move(self, count: int) -> list[Node]:
        """The main line until just before the move after the first `count`, or all of it."""
        line = self.main_line()
        made = [index for index, node in enumerate(line) if node.move]
        return line[: made[count]] if count < len(made) else line

    def line(self, path: Iterable[int]) -> list[Node]:
        """The line that takes, from the root down, the child with each index in `path`."""
        line = [self.root]
        for index in path:
            if not 0 <= index < len(line[-1].children):
                raise RecordError(
                    t(
                        "the record has no branch {index} at depth {depth}",
                        index=index,
                        depth=len(line),
                    )
                )
            line.append(line[-1].children[index])
        return line

    def position(self, line: Line | None = None) -> Position:
        replay = Replay(Position.empty(self.width, self.height))
        replay.follow(line or self.main_line())
        return replay.position

    def positions(self, line: Line | None = None) -> Iterator[Position]:
        """The position after each node of the line, the root included."""
        replay = Replay(Position.empty(self.width, self.height))
        for node in line or self.main_line():
            replay.follow([node])
            yield replay.position

    def game(self, line: Line | None = None, *, swap_rule: bool = False) -> Game:
        """The line as a Game that ends on the same position, with the same result.

        A Game's moves alternate, so it starts at the last setup, pass or move out of turn. It
        has the swap rule if the line swaps pieces, or if the record or `swap_rule` asks for it and
        nobody swaps sides.
        """
        line = line or self.main_line()
        made = {node.move for node in line}
        is_asked = swap_rule or self.swap_rule
        swap_rule = Special.SWAP_PIECES in made or (is_asked and Special.SWAP_SIDES not in made)
        game = Game.new(self.width, self.height, swap_rule=swap_rule)
        for node, position in zip(line, self.positions(line), strict=True):
            if position != game.position:
                game = _continued(game, node, position)
        result = Outcome(self).at(line, game.position)
        return game.end(result) if result and not game.is_over else game

    def shows_swap_rule(self, line: Line | None = None) -> bool:
        """Few records state the rule, but a swap in the line is a sign of it."""
        return self.swap_rule or any(node.move in SWAPS for node in line or self.main_line())

    def result(self, line: Line | None = None) -> Result | None:
        """How the game ended, if it did so at the line's end. With no line, wherever it did."""
        outcome = Outcome(self)
        return outcome.of_game() if line is None else outcome.at(line, self.position(line))

    def winner(self, line: Line | None = None) -> Colour | None:
        return result.winner if (result := self.result(line)) else None

    def players(self, line: Line | None = None) -> dict[Colour, str]:
        """The name of whoever holds each colour, or "". A swap of sides exchanges them."""
        red, blue = self.header("PB"), self.header("PW")
        if Outcome(self).is_header_reversed(line or self.main_line()):
            red, blue = blue, red
        return {Colour.RED: red, Colour.BLUE: blue}

    def move_numbers(self, line: Line | None = None) -> dict[Cell, int]:
        """The move that put each stone where it stands. Setup stones have none."""
        numbers: dict[Cell, int] = {}  # Where the stones would stand with no swap.
        made = swapped_at = 0
        is_mirrored = False
        for node in line or self.main_line():
            for cell in node.setup:
                numbers.pop(cell.mirrored() if is_mirrored else cell, None)
            made += node.move is not None
            if isinstance(node.move, Cell):
                numbers[node.move.mirrored() if is_mirrored else node.move] = made
            elif node.move is Special.SWAP_PIECES:
                is_mirrored, swapped_at = not is_mirrored, made
        if swapped_at:
            return {
                cell.mirrored() if is_mirrored else cell: max(number, swapped_at)
                for cell, number in numbers.items()
            }
        return numbers

    def _repr_svg_(self) -> str:
        return self.position()._repr_svg_()

    def header(self, name: str) -> str:
        """A root property such as PB (who began as Red), PW (as Blue) or RE (the result), or ""."""
        return self.root.properties.get(name, [""])[0]

    def check(self) -> None:
        """Raise RecordError if a move in any variation is illegal. Readers have done this."""
        waiting = [(self.root, Replay(Position.empty(self.width, self.height)), False)]
        while waiting:
            node, replay, in_variation = waiting.pop()
            replay = replay.copy()
            run = [node]
            while len(node.children) == 1:
                run.append(node := node.children[0])
            replay.follow(run, in_variation)
            waiting += [(child, replay, True) for child in node.children[:0:-1]]
            waiting += [(child, replay, in_variation) for child in node.children[:1]]


def _continued(game: Game, node: Node, after: Position) -> Game:
    """The game with the node's move, begun anew from just before it if it does not follow."""
    if isinstance(node.move, Cell) and node.colour:
        before = after.with_stone(node.move, None).with_turn(node.colour)
        if before != game.position:
            game = Game.from_position(before, swap_rule=game.swap_rule)
        if not game.is_over:
            return game.play(node.move)
    elif node.move is Special.SWAP_PIECES and game.can_swap and game.position.mirrored() == after:
        return game.play(Action.SWAP)
    return Game.from_position(after, swap_rule=game.swap_rule)
