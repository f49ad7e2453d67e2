"""Reading Smart Game Format, as Hex programs really write it. Red is SGF's black."""

import re
import reprlib
from collections.abc import Iterator

from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, Cell, Colour
from sixsides.records import little_golem
from sixsides.records.names import MOVES, not_a_move, parse_size
from sixsides.records.nodes import LETTERS, SURRENDERS, SWAPS, Node, RecordError, Special
from sixsides.records.sgf_recovery import Landmarks
from sixsides.records.sgf_syntax import CELLS, GameParser
from sixsides.records.tree import Record

GAME_START = re.compile(r"\(\s*+;")
PROPERTY = re.compile(r"[A-Z]\[")

_CUT_IN_A_MOVE = re.compile(r"[BW]\[[-\w]*+\s++\(;")
_MOVES = {**MOVES, **CELLS, "swap": Special.SWAP_SIDES, "": Special.PASS}
_SETUP = {"AE": None, "AB": Colour.RED, "AW": Colour.BLUE}
_TURNS = {"B": Colour.RED, "BLACK": Colour.RED, "W": Colour.BLUE, "WHITE": Colour.BLUE}
_UNDERSTOOD = frozenset({"B", "W", "C", "PL", *_SETUP})
# These write swap-pieces and leave the stone where it is. HexGui was numbered 1.0 in 2008.
_SWAPS_ONLY_SIDES = re.compile(r"HexGui:(0\.[0-9]\b|1\.0\.)|.*benzene|.*twogtp", re.IGNORECASE)


def read_sgf(text: str) -> Iterator[Record | RecordError]:
    """Each game of a file, or what is wrong with it. Prose between games is passed over."""
    text = little_golem.escape_names(text)
    landmarks = Landmarks(text)
    position = damaged_until = 0
    while True:
        found = GAME_START.search(text, position)
        start = found.start() if found else len(text)
        if stray := PROPERTY.search(text, position, start):
            shown = text[stray.start() : stray.start() + 20]
            yield RecordError(f"{shown!r} stands outside a game, which begins with '(;'")
        if not found:
            return
        # Within a bad game's reach each landmark ends a game, so that no text is read many times.
        end = landmarks.next_game(start) if start < damaged_until else len(text)
        parser = GameParser(text, start, end)
        try:
            record = _read_game(parser, text)
        except SixsidesError as error:
            yield RecordError(str(error))
            # A game that is cut off runs on into the next, so look inside it too.
            is_cut = not parser.is_closed or bool(_CUT_IN_A_MOVE.search(text, start, parser.end))
            position = min(landmarks.next_game(start, by_lines=is_cut), parser.end)
            damaged_until = max(damaged_until, parser.end)
        else:
            yield record
            position = parser.end


def _read_game(parser: GameParser, text: str) -> Record:
    root = parser.parse()
    version = _single(root.properties.pop("FF", ["4"]), "FF")
    if not version.isdecimal():
        raise RecordError(f"FF is {reprlib.repr(version)}, which is no version of SGF")
    kind = _single(root.properties.pop("GM", ["11"]), "GM")
    if kind != "11":
        raise RecordError(f"GM is {reprlib.repr(kind)}, so this is not Hex, which is GM[11]")
    size = _single(root.properties.pop("SZ", [str(DEFAULT_SIZE)]), "SZ")
    record = Record(*parse_size(size), root)
    interpreted = [n for n in parser.with_properties if not _UNDERSTOOD.isdisjoint(n.properties)]
    for node in interpreted:
        _interpret(node, parser)
    if little_golem.wrote(record, text, parser.start, parser.end):
        little_golem.standardise(record)
    elif not record.header("AP").startswith("Sixsides"):
        for node in interpreted:
            if node.move in SWAPS:
                node.move = _meaning_of_swap(node, record)
    for name in ("CA", "AP"):  # They describe the file, not the game.
        root.properties.pop(name, None)
    if root.move:
        root.children = [Node(root.colour, root.move, children=root.children)]
        root.colour = root.move = None
    record.check()
    return record


def _single(values: list[str], name: str) -> str:
    if len(values) > 1:
        raise RecordError(f"{name} is given {len(values)} times")
    return values[0].strip()


def _interpret(node: Node, parser: GameParser) -> None:
    """Move the properties that a Node has fields for into those fields."""
    properties = node.properties
    for colour, letter in LETTERS.items():
        for value in properties.get(letter, ()):
            if node.move:
                raise parser.fault(node, "one node holds two moves", "")
            move = _MOVES.get(value.strip().lower())
            if move is None:
                raise parser.fault(node, str(not_a_move(value)), "")
            node.colour, node.move = colour, move
        properties.pop(letter, None)
    for name in [name for name in properties if name in _SETUP]:
        for value in filter(None, properties.pop(name)):
            cell = CELLS.get(value.strip().lower())
            if cell is None:
                raise parser.fault(node, f"{reprlib.repr(value)} in {name} is not a cell")
            node.setup[cell] = _SETUP[name]
    for value in properties.pop("PL", ()):
        node.turn = _TURNS.get(value.strip().upper())
        if node.turn is None:
            raise parser.fault(node, f"PL must be B or W, not {reprlib.repr(value)}")
    node.comment = "\n".join(properties.pop("C", ()))


def _meaning_of_swap(swap: Node, record: Record) -> Cell | Special | None:
    """Files use each word for either swap. Whose turn comes next tells which was played."""
    program = record.header("AP") or record.header("US")
    node = swap
    while node.children:
        node = node.children[0]
        # Either side may resign at any time, except in the nameless files of engine matches.
        if node.setup or node.turn or node.move in SWAPS or (program and node.move in SURRENDERS):
            break
        if node.move:
            return Special.SWAP_SIDES if node.colour is swap.colour else Special.SWAP_PIECES
    return Special.SWAP_SIDES if _SWAPS_ONLY_SIDES.match(program) else swap.move
