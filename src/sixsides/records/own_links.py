"""The addresses of Sixsides' own Play and Study pages."""

import reprlib
from urllib.parse import parse_qsl, unquote

from sixsides.hex import Cell, Colour, Game, Position
from sixsides.records.links import check_length
from sixsides.records.moves import replay
from sixsides.records.names import MOVES, not_a_move, parse_colour, parse_size
from sixsides.records.nodes import MAX_NODES, TOO_MANY_NODES, Node, RecordError, Special
from sixsides.records.outcome import PIN
from sixsides.records.tree import Record
from sixsides.words import t

_VERSION = "1"
_STUDY_FIELDS = {"start", "line", "at"}
_HEADERS = {"red": "PB", "blue": "PW", "result": "RE", "pin": PIN}
_STONES = {"r": Colour.RED, "b": Colour.BLUE, "x": None}
_MOVERS = {"R": Colour.RED, "B": Colour.BLUE}
_MOVES = MOVES | {"swap": Special.SWAP_PIECES}


def read_own_link(link: str) -> Record:
    """`link` is the address from its path on, or from its `#`."""
    check_length(link)
    path, _, fragment = (link if "#" in link else unquote(link)).partition("#")
    fields = dict(parse_qsl(fragment))
    if fields.get("v") != _VERSION:
        raise RecordError(t("this link was made by a newer Sixsides"))
    if "seed" in fields:
        raise RecordError(
            t("this link is to a game of ChemHex, not to a record of Hex: open it in a browser")
        )
    if "puzzle" in fields:
        raise RecordError(
            t("this link is to a puzzle, not to a record of Hex: open it in a browser")
        )
    if "size" not in fields:
        raise RecordError(t("this link is cut short: it gives no size"))
    is_study = "/study" in path or not _STUDY_FIELDS.isdisjoint(fields)
    record = _read_study(fields) if is_study else _read_game(fields)
    record.swap_rule = fields.get("swap") == "1"
    return record


def _read_game(fields: dict[str, str]) -> Record:
    width, height = fields["size"], fields.get("height")
    start = Position.empty(*parse_size(f"{width}x{height}" if height else width))
    for colour in Colour:
        for name in _split(fields.get(str(colour)), "-"):
            start = start.with_turn(colour).play(Cell.parse(name))
    start = start.with_turn(parse_colour(fields.get("first", "red")))
    game = Game.from_position(start, swap_rule=fields.get("swap") == "1")
    game = replay(game, _split(fields.get("moves"), "-"))
    if "resigned" in fields:
        game = game.resign(parse_colour(fields["resigned"]))
    return Record.from_game(game)


def _read_study(fields: dict[str, str]) -> Record:
    steps = [fields.get("start", ""), *_split(fields.get("line"), ".")]
    if len(steps) > MAX_NODES:
        raise RecordError(TOO_MANY_NODES)
    nodes = [_read_node(step) for step in steps]
    if nodes[0].move:
        raise RecordError(t("the start of a study holds no move"))
    for field, name in _HEADERS.items():
        if field in fields:
            nodes[0].properties[name] = [fields[field]]
    if at := fields.get("at"):
        if at not in map(str, range(len(nodes))):
            raise RecordError(
                t("the link opens at step {step}, which it does not have", step=reprlib.repr(at))
            )
        nodes[int(at)].properties["IP"] = [""]
    return Record.from_line(*parse_size(fields["size"]), nodes)


def _read_node(step: str) -> Node:
    node = Node()
    for word in _split(step, "_"):
        kind, rest = word[:1], word[1:]
        if kind in _MOVERS and rest in _MOVES and not node.move:
            node.colour, node.move = _MOVERS[kind], _MOVES[rest]
        elif kind == "t":
            node.turn = parse_colour(rest)
        elif kind in _STONES and isinstance(cell := MOVES.get(rest), Cell):
            node.setup[cell] = _STONES[kind]
        else:
            raise not_a_move(word)
    return node


def _split(field: str | None, separator: str) -> list[str]:
    return field.split(separator) if field else []
