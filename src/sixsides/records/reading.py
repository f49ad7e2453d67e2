"""Text or bytes in any of the formats, to records."""

from collections.abc import Iterator

from sixsides.hex import DEFAULT_SIZE
from sixsides.records.decoding import decode
from sixsides.records.loose_text import read_loose_text
from sixsides.records.nodes import RecordError
from sixsides.records.places import in_game
from sixsides.records.sgf_reader import read_sgf
from sixsides.records.tree import Record

Size = int | tuple[int, int]


def read_records(source: str | bytes, size: Size = DEFAULT_SIZE) -> Iterator[Record | RecordError]:
    """Each game in turn, or in a bad one's place an error that begins `game N`. Raises nothing.

    `source` holds SGF, links, JSON and move lists in any mix. Only a move list needs `size`: a
    side, or a width and a height. An empty list is an empty board.
    """
    parts: list[str | RecordError] = decode(source) if isinstance(source, bytes) else [source]
    del source  # It may be 256 MB.
    board = (size, size) if isinstance(size, int) else size
    for number, game in enumerate(_read(parts, board), start=1):
        yield in_game(number, game) if isinstance(game, RecordError) else game


def read_record(source: str | bytes, size: Size = DEFAULT_SIZE) -> Record:
    """The first game of `source`. Raises RecordError if it is bad."""
    game = next(read_records(source, size))
    if isinstance(game, RecordError):
        raise game
    return game


def _read(parts: list[str | RecordError], size: tuple[int, int]) -> Iterator[Record | RecordError]:
    for part in parts:
        if isinstance(part, RecordError):
            yield part
            continue
        for found in read_sgf(part):
            if isinstance(found, str):
                is_alone = len(parts) == 1 and len(found) == len(part)
                yield from read_loose_text(found, size, is_alone=is_alone)
            else:
                yield found
