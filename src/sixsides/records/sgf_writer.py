"""Writing Smart Game Format, as HexGui, PlayHex and Benzene read it. Red is SGF's black."""

import re
import reprlib
from functools import cache

from sixsides.hex import Colour
from sixsides.records.names import NAMES, size_name
from sixsides.records.nodes import LETTERS, Node, RecordError
from sixsides.records.sgf_syntax import escape
from sixsides.records.tree import Record
from sixsides.words import printable, t

_SETUP = {Colour.RED: "AB", Colour.BLUE: "AW", None: "AE"}
_NAME = re.compile(r"(?!(?:FF|GM|SZ|A[BWE]|PL|[BWC])\Z)[A-Z]{1,64}")


def write_sgf(record: Record) -> str:
    """The whole tree, on one line unless a comment has several. Save it as UTF-8.

    Control characters become U+FFFD: they steer terminals, and NUL ends a string in C.
    """
    size = size_name(record.width, record.height, ":")
    parts = [f"(;FF[4]GM[11]CA[UTF-8]AP[{_application()}]SZ[{size}]", _details(record.root)]
    waiting: list[Node | str] = [")\n", *_branches(record.root)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            parts.append(node)
            continue
        while True:
            colour, move = node.colour, node.move
            parts.append(f";{LETTERS[colour]}[{NAMES[move]}]" if colour and move else ";")
            if node.properties or node.comment or node.setup or node.turn:
                parts.append(_details(node))
            if len(node.children) != 1:
                break
            node = node.children[0]
        waiting += _branches(node)
    return "".join(parts)


@cache
def _application() -> str:
    from importlib.metadata import version  # Slow to load, and only SGF needs it.

    return f"Sixsides:{version('sixsides')}"


def _value(text: str) -> str:
    return escape(printable(text))


def _branches(node: Node) -> list[Node | str]:
    """What follows the node, last first."""
    if len(node.children) == 1:
        return [node.children[0]]
    return [part for child in reversed(node.children) for part in (")", child, "(")]


def _details(node: Node) -> str:
    """All of a node but its move."""
    parts = []
    for name, values in node.properties.items():
        if not _NAME.fullmatch(name):
            raise RecordError(
                t("{text} cannot be the name of an extra SGF property", text=reprlib.repr(name))
            )
        parts.append(f"{name}[{']['.join(map(_value, values))}]")
    if node.turn:
        parts.append(f"PL[{LETTERS[node.turn]}]")
    if node.setup:
        for colour, name in _SETUP.items():
            if cells := [NAMES[cell] for cell, held in node.setup.items() if held is colour]:
                parts.append(f"{name}[{']['.join(cells)}]")
    if node.comment:
        parts.append(f"C[{_value(node.comment)}]")
    return "".join(parts)
