"""PlayHex's export of all its games: one JSON array, with an object for each."""

import math
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, pairwise, repeat
from typing import Any

from sixsides.hex import Colour, Reason, Result
from sixsides.records.decoding import decode_undeclared
from sixsides.records.names import parse_colour, parse_moves, parse_size
from sixsides.records.nodes import LETTERS, MAX_NODES, RecordError
from sixsides.records.plain import build_record
from sixsides.records.results import write_header
from sixsides.records.tree import Record
from sixsides.words import t

_EXPORT = re.compile(r'\ufeff?\s*+\[[\s{]*+"(\w++)(?=.*"boardsize")', re.DOTALL | re.ASCII)
_HEAD = 4096
"""Enough to hold the first game's size, or the second's if the first is damaged."""
_REASONS = {"resign": Reason.RESIGNATION, "time": Reason.TIME, "forfeit": Reason.FORFEIT}
"""The other outcome, `path`, shows in the stones."""
_SURE_DEVIATION = 100
"""From here on, PlayHex's SGF puts a question mark after a rating."""


def split_export(source: str | bytes) -> Iterator[str] | None:
    """The text of each game, and what follows it up to the next. None if this is no export.

    Damage then costs one game. And the whole, decoded, takes four bytes a letter if one name has
    an emoji.
    """
    head = source[:_HEAD]
    export = _EXPORT.match(head if isinstance(head, str) else head.decode(errors="replace"))
    if not export:
        return None
    # No string can hold this, as its quotes would be escaped. Tools may have sorted the keys.
    opening = rf'\{{(?<!:\{{)(?<!: \{{)\s*+"(?:id|{export[1]})"'
    games: Iterator[re.Match[Any]] = (
        re.finditer(opening, source)
        if isinstance(source, str)
        else re.finditer(opening.encode(), source)
    )
    first = 1 + (head.index("[") if isinstance(head, str) else head.index(b"["))
    later = (game.start() for game in games if game.start() > first)
    pieces = (source[start:end] for start, end in pairwise(chain([first], later, [len(source)])))
    return (piece if isinstance(piece, str) else decode_undeclared(piece) for piece in pieces)


def is_game(fields: dict[str, Any]) -> bool:
    return "width" not in fields and ("boardsize" in fields or "playerRed" in fields)


def read_game(fields: dict[str, Any]) -> Record:
    """With the header that PlayHex's SGF of the same game has, but for the clock."""
    if "boardsize" not in fields or not isinstance(fields.get("moves"), str):
        raise RecordError(t("a game from PlayHex needs `boardsize`, and `moves` as text"))
    width, height = parse_size(str(fields["boardsize"]).removesuffix(".0"))
    moves = parse_moves(fields["moves"].split(maxsplit=MAX_NODES))
    record = build_record(width, height, zip(repeat(None), moves))
    record.swap_rule = fields.get("allowSwap") is True
    header = {"PC": fields.get("url"), "GN": fields.get("id")}
    for colour in Colour:
        letter, player = LETTERS[colour], f"player{str(colour).title()}"
        header[f"P{letter}"] = fields.get(player)
        header[f"{letter}R"] = _rating(fields, player)
    header["DT"] = _day(fields.get("startedAt"))
    header["RE"] = _result(fields)
    record.root.properties = {name: [str(value)] for name, value in header.items() if value}
    return record


def _rating(fields: dict[str, Any], player: str) -> str | None:
    try:
        rating = math.floor(float(fields[f"{player}Rating"]) + 0.5)
        is_unsure = float(fields.get(f"{player}RatingDeviation") or 0) >= _SURE_DEVIATION
    except (KeyError, TypeError, ValueError, OverflowError):  # A friendly game has none.
        return None
    return f"{rating}{'?' if is_unsure else ''}"


def _day(started: object) -> str | None:
    try:
        if isinstance(started, int):  # pandas saves milliseconds.
            return datetime.fromtimestamp(started / 1000, UTC).date().isoformat()
        moment = datetime.fromisoformat(str(started))
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date().isoformat()
    except (ValueError, OverflowError, OSError):
        return None


def _result(fields: dict[str, Any]) -> str | None:
    if fields.get("winner") is None:
        return None
    reason = _REASONS.get(str(fields.get("outcome")), Reason.RECORDED)
    return write_header(Result(parse_colour(fields["winner"]), reason))
