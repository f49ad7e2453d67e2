"""A game as one line of JSON, for scripts, and the way back."""

import json
import re
import reprlib
from collections.abc import Generator
from functools import partial
from typing import Any

from sixsides.hex import Cell, Colour, Position, Reason, Result
from sixsides.records import playhex
from sixsides.records.names import NAMES, day_of, parse_colour, parse_moves, parse_size
from sixsides.records.nodes import (
    SURRENDERS,
    Line,
    Node,
    RecordError,
    Special,
    attempt,
    swaps_sides,
)
from sixsides.records.outcome import Outcome
from sixsides.records.places import at_move
from sixsides.records.plain import build_record
from sixsides.records.tree import Record
from sixsides.words import t

JSON_START = re.compile(r"""(?:\[\s*+)?(?=\{\s*+")""")
"""What comes before an object, alone or as the first of an array."""

_OWN_LINE = re.compile(r'\{"(?:[^\r\n}]*+\}[^\r\n]*+|[^\r\n]*+(?=\s++\{"))')
_BEFORE_NEXT = re.compile(r"[\s,\[\]]*+(?=\{)")
_JSON_FAULTS = (
    t("Expecting value"),
    t("Expecting ',' delimiter"),
    t("Expecting ':' delimiter"),
    t("Expecting property name enclosed in double quotes"),
    t("Illegal trailing comma before end of array"),
    t("Illegal trailing comma before end of object"),
    t("Invalid control character"),
    t("Invalid \\escape"),
    t("Invalid \\uXXXX escape"),
    t("Unterminated string"),
)
"""Python's own words, repeated here so that they reach the catalogue."""


def write_json(record: Record, line: Line | None = None) -> str:
    """The stones at the end of a line, the main one by default, its moves, result and header."""
    whole, line = line is None, line or record.main_line()
    position = record.position(line)
    outcome = Outcome(record)
    result = outcome.at(line, position)
    if whole and not result and record.header("RE"):  # The main line may go on past the game.
        result = outcome.of_game()
        result = result if result and result.reason is not Reason.CONNECTION else None
    players = record.players(line)
    return json.dumps(
        {
            "width": position.width,
            "height": position.height,
            "red": _names(position, Colour.RED),
            "blue": _names(position, Colour.BLUE),
            "to_move": str(position.to_move),
            **result_fields(result),
            "moves": [NAMES[node.move] for node in line if node.move],
            "red_player": players[Colour.RED] or None,
            "blue_player": players[Colour.BLUE] or None,
            "date": record.header("DT") or None,
        }
    )


def result_fields(result: Result | None) -> dict[str, str | None]:
    if result is None:
        return {"winner": None, "reason": None}
    return {"winner": str(result.winner), "reason": str(result.reason)}


def read_json(text: str, start: int) -> Generator[Record | RecordError, None, int]:
    """The games of the object or array at `start`. Returns where the text after it begins."""
    line = _OWN_LINE.match(text, start)
    # Damage to a line of its own costs only that line. Elsewhere nothing shows where to go on.
    source, offset = (line[0], start) if line else (text, 0)
    decoder, before = json.JSONDecoder(), JSON_START.match(source, start - offset)
    position = start - offset
    while before:
        try:
            fields, position = decoder.raw_decode(source, before.end())
        except (ValueError, RecursionError) as error:
            yield RecordError(t("this JSON cannot be read: {cause}", cause=_cause_of(error)))
            return offset + len(source)
        yield attempt(partial(_read_game, fields))
        before = _BEFORE_NEXT.match(source, position)
    return offset + position


def _cause_of(error: Exception) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return t("it is too large")
    english = re.sub("( starting)? at$", "", error.msg)
    return next((fault for fault in _JSON_FAULTS if fault == english), english)


def _read_game(fields: dict[str, Any]) -> Record:
    if fields.get("format") == "sixsides-backup":
        raise RecordError(t("this is a backup of the pages: import it under Settings"))
    if playhex.is_game(fields):
        return playhex.read_game(fields)
    if "width" not in fields or "moves" not in fields:
        raise RecordError(
            t("JSON needs at least `width` and `moves`, as `convert --to json` writes")
        )
    width, height = parse_size(f"{fields['width']}x{fields.get('height', fields['width'])}")
    moves = _moves_in(fields, "moves")
    winner = None if fields.get("winner") is None else parse_colour(fields["winner"])
    if "red" in fields and "blue" in fields:
        record = _leading_to(_final_position(fields, width, height), moves, winner)
        to_move = fields.get("to_move")
        if to_move and (turn := parse_colour(to_move)) is not record.position().to_move:
            record.main_line()[-1].children.append(Node(turn=turn))
    else:
        record = build_record(width, height, ((None, move) for move in moves))
    if winner and record.result() != (stated := Result(winner, _reason_in(fields))):
        Outcome(record).declare(stated)
    names = ("PW", "PB") if swaps_sides(record.main_line()) else ("PB", "PW")
    for name, colour in zip(names, Colour, strict=True):
        if player := fields.get(f"{colour}_player"):
            record.root.properties[name] = [str(player)]
    if date := fields.get("date"):
        if not isinstance(date, str):
            raise RecordError(t("`date` must be text, such as 2025-12-27"))
        record.root.properties["DT"] = [day_of(date)]
    if fields.get("swap_rule") not in (None, True, False):
        raise RecordError(t("`swap_rule` must be true or false"))
    record.swap_rule = bool(fields.get("swap_rule"))
    return record


def _reason_in(fields: dict[str, Any]) -> Reason:
    reason = fields.get("reason") or Reason.RECORDED
    if reason not in list(Reason):
        raise RecordError(
            t(
                "{text} is not a reason: give {reasons}",
                text=reprlib.repr(reason),
                reasons=", ".join(Reason),
            )
        )
    return Reason(reason)


def _moves_in(fields: dict[str, Any], name: str) -> list[Cell | Special]:
    words = fields[name]
    if not isinstance(words, list):
        raise RecordError(t("`{name}` must be a list", name=name))
    return parse_moves(words)


def _final_position(fields: dict[str, Any], width: int, height: int) -> Position:
    position = Position.empty(width, height)
    for colour in Colour:
        for move in _moves_in(fields, str(colour)):
            cell = move if isinstance(move, Cell) else Cell.parse(move)
            position = position.with_turn(colour).play(cell)
    return position


def _leading_to(final: Position, moves: list[Cell | Special], winner: Colour | None) -> Record:
    """The moves have no colours and no setup, so take them back from the stones at the end."""
    position, nodes = final, []
    for number, move in reversed(list(enumerate(moves, start=1))):
        colour = None
        if isinstance(move, Cell):
            if not (colour := position[move]):
                raise at_move(
                    number, t("{cell} is not among the stones, or is repeated", cell=move)
                )
            position = position.with_stone(move, None)
        elif move is Special.SWAP_PIECES:
            position = position.mirrored()
        elif move in SURRENDERS and winner:
            colour = winner.opponent
        nodes.append(Node(colour, move))
    nodes.reverse()
    to_move = Colour.RED
    for node in nodes:
        node.colour = node.colour or to_move
        if node.move is not Special.SWAP_SIDES and node.move not in SURRENDERS:
            to_move = node.colour.opponent
    root = Node(setup={cell: colour for colour in Colour for cell in position.cells_of(colour)})
    return Record.from_line(position.width, position.height, [root, *nodes])


def _names(position: Position, colour: Colour) -> list[str]:
    return sorted([NAMES[cell] for cell in position.cells_of(colour)])
