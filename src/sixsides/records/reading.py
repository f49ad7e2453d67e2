"""Text or bytes in any of the formats, to records."""

import re
from collections.abc import Iterator

from sixsides.hex import DEFAULT_SIZE
from sixsides.records.decoding import decode
from sixsides.records.loose_text import read_loose_text
from sixsides.records.nodes import RecordError
from sixsides.records.places import in_file, in_game
from sixsides.records.playhex import split_export
from sixsides.records.sgf_reader import read_sgf
from sixsides.records.summary import read_json
from sixsides.records.tree import Record
from sixsides.words import t

Size = int | tuple[int, int]
Games = Iterator[Record | RecordError]

_BETWEEN_GAMES = re.compile(r"[\s,\[\]]*+")


def read_records(source: str | bytes, size: Size = DEFAULT_SIZE) -> Iterator[Record | RecordError]:
    """Each game in turn, or in a bad one's place an error that begins `game N`. Raises nothing.

    `source` holds SGF, links, JSON and move lists in any mix. Only a move list needs `size`: a
    side, or a width and a height. An empty list is an empty board.
    """
    return _numbered(source, size, or_empty=True)


def find_records(source: str | bytes, size: Size = DEFAULT_SIZE) -> Games:
    """As `read_records`, but a text with no game in it, blank or prose, gives nothing."""
    return _numbered(source, size, or_empty=False)


def read_record(source: str | bytes, size: Size = DEFAULT_SIZE) -> Record:
    """The first game of `source`. Raises RecordError if it is bad."""
    game = next(read_records(source, size))
    if isinstance(game, RecordError):
        raise game
    return game


def from_file(name: str, games: Games) -> Games:
    for game in games:
        if isinstance(game, Record):
            game.file_name = name
        yield in_file(name, game) if isinstance(game, RecordError) else game


def fault_in(record: Record, cause: RecordError) -> RecordError:
    """For a game that was read well, and is refused later."""
    error = in_game(record.number, cause)
    return in_file(record.file_name, error) if record.file_name else error


def _numbered(source: str | bytes, size: Size, *, or_empty: bool) -> Games:
    games = _read(source, (size, size) if isinstance(size, int) else size, or_empty)
    del source
    for number, game in enumerate(games, start=1):
        if isinstance(game, Record):
            game.number = number
        yield in_game(number, game) if isinstance(game, RecordError) else game


def _read(source: str | bytes, size: tuple[int, int], or_empty: bool) -> Games:
    if pieces := split_export(source):
        yield from _read_export(pieces, size)
        return
    parts: list[str | RecordError] = decode(source) if isinstance(source, bytes) else [source]
    del source  # It may be 256 MB.
    for part in parts:
        if isinstance(part, RecordError):
            yield part
        elif pieces := split_export(part):  # It was in UTF-16.
            yield from _read_export(pieces, size)
        else:
            yield from _read_text(part, size, is_all=len(parts) == 1, or_empty=or_empty)


def _read_text(text: str, size: tuple[int, int], *, is_all: bool, or_empty: bool) -> Games:
    for found in read_sgf(text):
        if isinstance(found, str):
            is_alone = is_all and len(found) == len(text)
            yield from read_loose_text(found, size, is_alone=is_alone, or_empty=or_empty)
        else:
            yield found


def _read_export(pieces: Iterator[str], size: tuple[int, int]) -> Games:
    for piece in pieces:
        array = f"[{piece}"
        rest = array[(yield from read_json(array, 0)) :].lstrip()
        if _BETWEEN_GAMES.fullmatch(rest):
            continue
        if rest.startswith("]"):  # Other records follow the export.
            yield from _read_text(rest[1:], size, is_all=False, or_empty=False)
        else:
            yield RecordError(t("this JSON cannot be read: {cause}", cause=t("Expecting value")))
