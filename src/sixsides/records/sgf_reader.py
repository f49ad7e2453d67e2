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
from sixsides.words import t

GAME_START = re.compile(r"\(\s*+;")

MOST_CELLS_IN_RECTANGLES = 2_000
"""In one game. Without a limit, a small file could set up more stones than memory holds."""

_JSON_LINE = re.compile(r'\ufeff?\{"[^\r\n]*+')
_OTHER_GAME = re.compile(r'\n(https?://[^\s#]++#[^\s\]]++(?!\])|\{"[^\r\n]*+)')
"""A link or a line of JSON, which a game that is cut off would swallow."""
_CUT_IN_A_MOVE = re.compile(r"[BW]\[[-\w]*+\s++\(;")
_MOVES = {**MOVES, **CELLS, "swap": Special.SWAP_SIDES, "": Special.PASS}
_SETUP = {"AE": None, "AB": Colour.RED, "AW": Colour.BLUE}
_TURNS = {"B": Colour.RED, "BLACK": Colour.RED, "W": Colour.BLUE, "WHITE": Colour.BLUE}
_UNDERSTOOD = frozenset({"B", "W", "C", "PL", *_SETUP})
# These write swap-pieces and leave the stone where it is. HexGui was numbered 1.0 in 2008.
_SWAPS_ONLY_SIDES = re.compile(r"HexGui:(0\.[0-9]\b|1\.0\.)|.*benzene|.*twogtp", re.IGNORECASE)


def read_sgf(text: str) -> Iterator[Record | RecordError | str]:
    """Each game of a file, or what is wrong with it, and the text that stands between games."""
    text = little_golem.escape_names(text)
    landmarks = Landmarks(text)
    position = damaged_until = 0
    while True:
        start = _next_start(text, position)
        between = text[position:start]
        if between.strip() or len(between) == len(text):
            yield between
        if start == len(text):
            return
        # Within a bad game's reach each landmark ends a game, so that no text is read many times.
        end = landmarks.next_game(start) if start < damaged_until else len(text)
        parser = GameParser(text, start, end)
        try:
            record = _read_game(parser, text)
        except SixsidesError as error:
            yield RecordError(*error.args)
            # A game that is cut off runs on into the next, so look inside it too.
            is_cut = not parser.is_closed or bool(_CUT_IN_A_MOVE.search(text, start, parser.end))
            position = min(landmarks.next_game(start, by_lines=is_cut), parser.end)
            damaged_until = max(damaged_until, parser.end)
            if is_cut:
                yield from _OTHER_GAME.findall(text, start, position)
        else:
            yield record
            position = parser.end


def _next_start(text: str, position: int) -> int:
    """Where the next game begins, or else the text's end."""
    while found := GAME_START.search(text, position):
        line_start = max(position, text.rfind("\n", position, found.start()) + 1)
        json_line = _JSON_LINE.match(text, line_start)  # A name in it may hold anything.
        if not json_line or json_line.end() <= found.start():
            return found.start()
        position = json_line.end()
    return len(text)


def _read_game(parser: GameParser, text: str) -> Record:
    root = parser.parse()
    version = _single(root.properties.pop("FF", ["4"]), "FF")
    if not version.isdecimal():
        raise RecordError(t("FF is {text}, which is no version of SGF", text=reprlib.repr(version)))
    kind = _single(root.properties.pop("GM", ["11"]), "GM")
    if kind != "11":
        raise RecordError(
            t("GM is {text}, so this is not Hex, which is GM[11]", text=reprlib.repr(kind))
        )
    size = _single(root.properties.pop("SZ", [str(DEFAULT_SIZE)]), "SZ")
    record = Record(*parse_size(size), root)
    interpreted = [n for n in parser.with_properties if not _UNDERSTOOD.isdisjoint(n.properties)]
    spare_cells = MOST_CELLS_IN_RECTANGLES
    for node in interpreted:
        spare_cells -= _expand_rectangles(node, parser, spare_cells)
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
        raise RecordError(t("{name} is given {times} times", name=name, times=len(values)))
    return values[0].strip()


def _expand_rectangles(node: Node, parser: GameParser, spare_cells: int) -> int:
    """Put the cells for each `a1:b2` among the setup stones, and say how many they are."""
    added = 0
    for name in _SETUP.keys() & node.properties.keys():
        values = []
        for value in node.properties[name]:
            corners = [CELLS.get(corner.strip()) for corner in value.lower().split(":", 1)]
            if len(corners) == 1 or not (corners[0] and corners[1]):
                values.append(value)
                continue
            columns, rows = (
                range(min(ends), max(ends) + 1) for ends in zip(corners[0], corners[1], strict=True)
            )
            added += len(columns) * len(rows)
            if added > spare_cells:
                limit = t(
                    "a game's rectangles can cover at most {most:,} cells",
                    most=MOST_CELLS_IN_RECTANGLES,
                )
                raise parser.fault(node, limit)
            values += [str(Cell(column, row)) for row in rows for column in columns]
        node.properties[name] = values
    return added


def _interpret(node: Node, parser: GameParser) -> None:
    """Move the properties that a Node has fields for into those fields."""
    properties = node.properties
    for colour, letter in LETTERS.items():
        for value in properties.get(letter, ()):
            if node.move:
                raise parser.fault(node, t("one node holds two moves"), is_in_move=True)
            move = _MOVES.get(value.strip().lower())
            if move is None:
                raise parser.fault(node, not_a_move(value), is_in_move=True)
            node.colour, node.move = colour, move
        properties.pop(letter, None)
    for name in [name for name in properties if name in _SETUP]:
        for value in filter(None, properties.pop(name)):
            cell = CELLS.get(value.strip().lower())
            if cell is None:
                raise parser.fault(
                    node, t("{text} in {name} is not a cell", text=reprlib.repr(value), name=name)
                )
            node.setup[cell] = _SETUP[name]
    for value in properties.pop("PL", ()):
        node.turn = _TURNS.get(value.strip().upper())
        if node.turn is None:
            raise parser.fault(node, t("PL must be B or W, not {text}", text=reprlib.repr(value)))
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
