"""A record: a tree of moves, setup stones and comments, whichever format it came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from sixsides.hex import Action, Cell, Colour, Game, Position, Reason, Result
from sixsides.records import results
from sixsides.records.nodes import SWAPS, Line, Node, RecordError, Special
from sixsides.records.replay import Replay


@dataclass(eq=False)
class Record:
    """One game with its variations. The size is the board's at the root, which holds no move.

    Methods that take a `line` answer for its last node, and take the main line by default.
    """

    width: int
    height: int
    root: Node = field(default_factory=Node)
    swap_rule: bool = False
    """Whether the record says that the rule is on. Of the formats, only Sixsides' links can."""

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
            root.properties["RE"] = [results.write_header(result)]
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
                raise RecordError(f"the record has no branch {index} at depth {len(line)}")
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
        result = self.result(line, game.position)
        return game.end(result) if result and not game.is_over else game

    def shows_swap_rule(self) -> bool:
        """Few records state the rule, but a swap in the main line is a sign of it."""
        return self.swap_rule or any(node.move in SWAPS for node in self.main_line())

    def played_line(self) -> list[Node]:
        """The main line as far as the game went. What follows is someone's analysis."""
        line = self.main_line()
        if pin := self._pinned_end():
            prints = results.fingerprints(line)
            return line[: prints.index(pin) + prints.count(pin)] if pin in prints else line
        if self.header("RE"):
            surrenders = (count for count, node in enumerate(line) if results.surrender_in(node))
            later = line[next(surrenders, len(line)) + 1 :]
            resumed = (count for count, node in enumerate(later) if node.move or node.setup)
            return line[: len(line) - len(later) + next(resumed, len(later))]
        return line

    def result(self, line: Line | None = None, position: Position | None = None) -> Result | None:
        """How the game ended, if it did so at the line's end. With no line, wherever it did.

        A chain outranks a last move that gives up, which outranks the header. Pass the line's
        `position` if it is at hand, to save a replay.
        """
        if line is None:
            line = self.played_line()
            if not self._ends_game(line):  # The game's last moves are no longer in the main line.
                return self._stated_result(line) or self.result(line)
        played = _result_by_play(line, position or self.position(line))
        if played and played.reason is not Reason.FORFEIT:
            return played
        stated = self._stated_result(line)
        if stated is None or not self._ends_game(line):
            return played
        if played and stated != Result(played.winner, Reason.TIME):  # No move can say "time".
            return played
        return stated

    def winner(self, line: Line | None = None) -> Colour | None:
        return result.winner if (result := self.result(line)) else None

    def implied_surrender(self, line: Line) -> tuple[Colour, Special] | None:
        """The loser and a last move that would say so, where only the header has the result."""
        if not self.header("RE"):
            return None
        position = self.position(line)
        result = None if _result_by_play(line, position) else self.result(line, position)
        return results.as_surrender(result) if result else None

    def declare(self, result: Result) -> None:
        """Record how the main line ended. Raises RecordError if its moves deny that."""
        line, winner = self.main_line(), result.winner
        played = _result_by_play(line, self.position(line))
        if played and played.loser is winner:
            raise RecordError(f"the result says that {winner} won, but by the moves {winner} lost")
        began_as = result.loser if swaps_sides(line) else winner
        self.root.properties["RE"] = [results.write_header(Result(began_as, result.reason))]
        self.root.properties.pop(results.PIN, None)

    def pin_result(self) -> None:
        """Tie the header's result to the moves as they are, before anyone changes the main line."""
        if results.parse_header(self.header("RE")) and not self.header(results.PIN):
            mark = results.AFTER_SWAP if self._header_is_after_swap() else ""
            self.root.properties[results.PIN] = [
                results.fingerprints(self.played_line())[-1] + mark
            ]

    def unpin_result(self) -> None:
        """Undo `pin_result`, unless the main line no longer ends where the game did."""
        if self._pinned_end() == results.fingerprints(self.main_line())[-1]:
            del self.root.properties[results.PIN]

    def players(self, line: Line | None = None) -> dict[Colour, str]:
        """The name of whoever holds each colour, or "". A swap of sides exchanges them."""
        red, blue = self.header("PB"), self.header("PW")
        if swaps_sides(line or self.main_line()) != self._header_is_after_swap():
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
            replay.follow(run, " of a variation" if in_variation else "")
            waiting += [(child, replay, True) for child in node.children[:0:-1]]
            waiting += [(child, replay, in_variation) for child in node.children[:1]]

    def _pinned_end(self) -> str:
        return self.header(results.PIN).removesuffix(results.AFTER_SWAP)

    def _ends_game(self, line: Line) -> bool:
        if pin := self._pinned_end():
            return results.fingerprints(line)[-1] == pin
        return _last_change(line) is _last_change(self.played_line())

    def _stated_result(self, line: Line) -> Result | None:
        """RE names a person, as PB and PW do: by the colour that they began with."""
        stated = results.parse_header(self.header("RE"))
        if stated and swaps_sides(line) != self._header_is_after_swap():
            return Result(stated.loser, stated.reason)
        return stated

    def _header_is_after_swap(self) -> bool:
        """Whether RE shows that this header goes by the colours that the people ended with."""
        if pin := self.header(results.PIN):
            return pin.endswith(results.AFTER_SWAP)
        stated = results.parse_header(self.header("RE"))
        if stated is None or not swaps_sides(self.main_line()):
            return False
        line = self.played_line()
        played = _result_by_play(line, self.position(line))
        return played is not None and played.winner is stated.winner


def _last_change(line: Line) -> Node:
    return next((node for node in reversed(line) if node.move or node.setup), line[0])


def _result_by_play(line: Line, position: Position) -> Result | None:
    return Game.from_position(position).result or results.surrender_in(_last_change(line))


def swaps_sides(line: Line) -> bool:
    """Whether the people end the line with each other's colours."""
    return [node.move for node in line].count(Special.SWAP_SIDES) % 2 == 1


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
