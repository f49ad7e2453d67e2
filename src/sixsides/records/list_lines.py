"""One line of a move list as people type it: moves, numbers, colours, a result and other words."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice

from sixsides.hex import Cell, Colour, Reason
from sixsides.records.names import MOVES
from sixsides.records.nodes import MAX_NODES, SWAPS, Special
from sixsides.records.results import REASONS

MOST_ITEMS = 4 * MAX_NODES
"""Of one game. Each move may have a number and a colour."""
_MOST_WORDS = 50
"""Enough to tell what a line is. The rest of it is not read."""


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    stop: str
    """What follows it: a dot or the like, the three dots that announce Blue's move, or nothing."""

    @property
    def announces_blue(self) -> bool:
        return self.stop.startswith("..")


@dataclass(frozen=True, slots=True)
class Mover:
    """Who makes the next move: a colour's name or letter, or the dots in place of Red's move."""

    name: str


@dataclass(frozen=True, slots=True)
class Score:
    winner: Colour
    is_by_seat: bool
    """Whether `winner` is the colour that the person began with, as in `1-0`."""
    reason: Reason


@dataclass(frozen=True, slots=True)
class Word:
    """One that a list has no use for."""

    text: str


Item = Cell | Special | Number | Mover | Score | Word

_TOKEN = re.compile(
    r"""(?: \.(?!\.{1,2}+\ ?\w) | [-+\s,;"'\[\]>*|_=`•·\u2010-\u201d→\u200b-\u200f\ufeff\x1a]++ )*+
    (?: (?P<move> [a-z][0-9]++ | swap (?:[-_ ]?(?:pieces|sides))? | pass | resign | forfeit )
          (?: (?<=resign)(?:s|ed)\b | (?<=forfeit)(?:s|ed)\b | (?<=swap)s\b | (?<=pass)es\b )?
          [!?]{0,2}
      | (?P<score> 1[-:\u2013]0 | 0[-:\u2013]1 ) (?!\w)
      | (?P<winner> [bw](?=\+) | red | blue | black | white ) (?: \+ | \ wins | \ won )
          (?: (?:\ by\ |\ on\ )? (?P<reason> resign(?:ation)? | time | forfeit | [rtf] ) )? (?!\w)
      | (?:move\ )? (?P<number> [0-9]{1,6}+ ) (?![x×][0-9])
          (?: \.0++(?=[,;\t]) | (?P<stop> \ ?(?:\.{2,3}|[.):]) ) )?
      | (?P<dots> \.{2,}+ )
      | (?P<mover> red | blue | black | white | [rbw] ) (?![\w+]) :?
      | (?P<word> [^\s,;]{1,41} )
      | \Z
    )""",
    re.VERBOSE,
)
_MOVES = (
    MOVES
    | {"swap": Special.SWAP_PIECES}
    | {swap.replace("-", joint): swap for swap in SWAPS for joint in ("", "_", " ")}
)
_AS_WRITTEN = re.compile(r"(?:(?:[a-z][1-9][0-9]?|swap-pieces|pass)(?: |\Z)){1,2000}")


@dataclass(slots=True)
class ListLine:
    text: str
    items: list[Item]
    moves: int
    words: int = 0
    is_plain: bool = False
    """Whether it has the very form that `write_moves` gives a whole game."""

    @property
    def numbers(self) -> list[int]:
        return [item.value for item in self.items if isinstance(item, Number)]

    @property
    def cells(self) -> int:
        return sum(isinstance(item, Cell) for item in self.items)


def parse_line(text: str) -> ListLine:
    if _AS_WRITTEN.fullmatch(text):  # Files of many games have millions of moves.
        names = text.split()
        return ListLine(text, [MOVES[name] for name in names], len(names), is_plain=True)
    line = ListLine(text, [], 0)
    for token in islice(_TOKEN.finditer(unicodedata.normalize("NFKC", text).lower()), MOST_ITEMS):
        if token.lastgroup:
            line.items.append(item := _item(token))
            line.moves += isinstance(item, Cell | Special)
            line.words += isinstance(item, Word)
            if line.words == _MOST_WORDS:
                break
    match line.items:  # A table may have the number or the colour in its last column.
        case [Cell() | Special() as move, Number(stop="") as number]:
            line.items = [number, move]
        case [*before, Cell() | Special() as move, Mover() as mover] if line.moves == 1:
            line.items = [*before, mover, move]
    return line


def _item(token: re.Match[str]) -> Item:
    if name := token["move"]:
        return _MOVES.get(name) or Word(name)
    if token["number"]:
        return Number(int(token["number"]), (token["stop"] or "").strip())
    if token["dots"]:
        return Mover("...")
    if token["mover"]:
        return Mover(token["mover"])
    if score := token["score"]:
        return Score(Colour.RED if score[0] == "1" else Colour.BLUE, True, Reason.RECORDED)
    if winner := token["winner"]:
        colour = Colour.RED if winner in ("b", "black", "red") else Colour.BLUE
        return Score(colour, False, REASONS.get((token["reason"] or "")[:1], Reason.RECORDED))
    return Word(token["word"])
