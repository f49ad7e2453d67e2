"""SGF's brackets and parentheses: the text of one game as a tree of nodes.

sgfmill's parser stops at a file's first bad game, cannot say where the fault is, and reads a whole
game before any limit can apply. So it serves here for escapes, and in the tests as the reference.
"""

import re
import reprlib
import sys
from string import ascii_lowercase

from sixsides.hex import Cell
from sixsides.records.names import MOVES
from sixsides.records.nodes import (
    LETTERS,
    MAX_NESTING,
    MAX_NODES,
    TOO_DEEP,
    TOO_MANY_NODES,
    Node,
    RecordError,
)
from sixsides.records.places import Cause, after_move, at_move
from sixsides.words import t

CELLS = {name: move for name, move in MOVES.items() if isinstance(move, Cell)} | {
    across + down: Cell(column, row)
    for column, across in enumerate(ascii_lowercase)
    for row, down in enumerate(ascii_lowercase)
}
"""By name, such as `m6`, and by Little Golem's two letters, such as `mf`."""

_STONES = {
    f"{letter}[{name}]": (colour, cell)
    for colour, letter in LETTERS.items()
    for name, cell in CELLS.items()
}
_TOKEN = re.compile(
    r"""\s*+ (?:
        ((?: ; [BW] \[ [a-z] (?:[1-9][0-9]?|[a-z]) \] ){1,400})  # Nodes that open with a stone
      | ([A-Za-z]{1,64}+)? \s*+ \[ ([^\\\]]*+ (?:\\.[^\\\]]*+)*+) \]  # A value, perhaps named
      | (\S) | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_NOT_PLAIN = re.compile(r"[\\\r\t\f\v]")
_PIECE = re.compile(r"(?:[^\\\r\n]{1,256}|\\?(?:\r\n|\n\r|.)){1,256}", re.DOTALL)
"""Part of a value, which splits no escape and no line end."""
_ROOT_ONLY = frozenset({"FF", "GM", "SZ"})


class GameParser:
    """Reads the game at `start`. Only plain stones become moves: the rest stay as properties."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text, self.start = text, start
        self.end = end
        """Just past the game's last parenthesis, once that has been found."""
        self.is_closed = False
        self.with_properties: list[Node] = []
        self._above_root = Node()

    def parse(self) -> Node:
        node = self._above_root
        forks: list[Node] = []
        values: list[str] | None = None
        count, previous = 0, ""
        for token in _TOKEN.finditer(self._text, self.start, self.end):
            stones, name, value, mark = token.groups()
            if stones or mark == ";":
                if previous == ")":
                    raise self.fault(node, t("a move follows a variation, outside any parentheses"))
                for stone in (stones or mark).split(";")[1:]:
                    count += 1
                    child = Node(*_STONES[stone]) if stone else Node()
                    node.children.append(child)
                    node = child
                if count > MAX_NODES:
                    raise RecordError(TOO_MANY_NODES)
                values, previous = None, ";"
            elif value is not None:
                if previous != ";":
                    raise self.fault(node, t("a ';' is missing after '{mark}'", mark=previous))
                if name:
                    values = self._values_of(node, name)
                elif values is None:
                    raise self.fault(
                        node, t("the value {text} has no property", text=reprlib.repr(value))
                    )
                else:  # Long lists, as of setup stones, hold the same few values.
                    value = sys.intern(value)
                values.append(unescape(value) if _NOT_PLAIN.search(value) else value)
            elif mark == "(" and previous != "(":
                if len(forks) > MAX_NESTING:
                    raise RecordError(TOO_DEEP)
                forks.append(node)
                previous = mark
            elif mark == ")" and previous != "(":
                node, previous = forks.pop(), mark
                if not forks:
                    self.end, self.is_closed = token.end(), True
                    return node.children[0]
            elif mark:
                raise self.fault(node, _not_sgf(self._text[token.end() - 1 : token.end() + 19]))
        raise self.fault(node, t("the game is cut off before its closing ')'"))

    def fault(self, node: Node, cause: Cause, *, is_in_move: bool = False) -> RecordError:
        """An error that gives the number of the last move up to `node`."""
        waiting = [(self._above_root, 0, False)]
        while True:
            passed, moves, in_variation = waiting.pop()
            moves += bool(passed.move or passed.properties.keys() & {"B", "W"})
            if passed is node:
                return (at_move if is_in_move and moves else after_move)(moves, cause, in_variation)
            waiting += [(child, moves, in_variation) for child in passed.children[:1]]
            waiting += [(child, moves, True) for child in passed.children[1:]]

    def _values_of(self, node: Node, name: str) -> list[str]:
        if not name.isupper():  # Old files spell names out, as in AddBlack; hand-made ones type b.
            name = "".join(filter(str.isupper, name)) or name.upper()
        if name in _ROOT_ONLY and node is not self._above_root.children[0]:
            raise self.fault(node, t("the game is cut off: {name} begins a new one", name=name))
        if not node.properties:
            self.with_properties.append(node)
        return node.properties.setdefault(name, [])


def _not_sgf(rest: str) -> str:
    if re.match(r"[A-Za-z]*\s*\[", rest):
        return t("{text} has no closing ']'", text=repr(rest))
    return t("{text} is not SGF", text=repr(rest))


def unescape(value: str) -> str:
    """In pieces, because sgfmill takes a hundred bytes for each escape or line end."""
    from sgfmill import sgf_grammar  # Late, so that a bare training machine can do without it.

    pieces = (piece[0].encode(errors="replace") for piece in _PIECE.finditer(value))
    return b"".join(map(sgf_grammar.text_value, pieces)).decode()


def escape(text: str) -> str:
    if "]" not in text and "\\" not in text:
        return text
    from sgfmill import sgf_grammar

    value: bytes = sgf_grammar.escape_text(text.encode(errors="replace"))
    return value.decode()
