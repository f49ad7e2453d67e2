"""Where Little Golem's SGF departs from everyone else's."""

import re

from sixsides.hex import Colour
from sixsides.records.nodes import Special
from sixsides.records.sgf_syntax import escape
from sixsides.records.tree import Record

_NAMES = re.compile(
    r"(\(;FF\[4\](?:EV\[[^][]*+\])?)PB\[(.{0,100}?)\]PW\[(.{0,100}?)\]"
    r"(?=SZ\[[0-9]++\](?:(?:RE|GC)\[[^][]*+\])*SO\[[^][]*?littlegolem)"
)
_LETTER_PAIR = re.compile(r";\s*+W\[[a-z]{2}\]", re.IGNORECASE)


def escape_names(text: str) -> str:
    """The site writes `]` and `\\` in its players' names without the escapes that SGF needs."""
    if "littlegolem" not in text:
        return text
    return _NAMES.sub(lambda game: f"{game[1]}PB[{escape(game[2])}]PW[{escape(game[3])}]", text)


def wrote(record: Record, text: str, start: int, end: int) -> bool:
    """Whether this is the site's own file, and not one that another program has saved since."""
    if record.header("AP") and "littlegolem" not in record.header("SO"):
        return False
    first = record.root
    while first.children and not first.move:
        first = first.children[0]
    if not first.move:
        return "littlegolem" in record.header("SO")
    if first.colour is not Colour.BLUE:
        return False
    if first.move is Special.RESIGN:  # No stone shows the site's way of naming cells.
        return "littlegolem" in record.header("SO") and not record.header("AP")
    return bool(_LETTER_PAIR.search(text, start, end))


def standardise(record: Record) -> None:
    """Its first mover's moves are tagged W, though PB and RE call the same person black."""
    exchanged = {None: None, Colour.RED: Colour.BLUE, Colour.BLUE: Colour.RED}
    waiting = [record.root]
    while waiting:
        node = waiting.pop()
        node.colour = exchanged[node.colour]
        if node.move is Special.SWAP_SIDES:
            node.move = Special.SWAP_PIECES
        waiting += node.children
    if record.header("RE") in ("B", "W"):
        record.root.properties["RE"][0] += "+"
