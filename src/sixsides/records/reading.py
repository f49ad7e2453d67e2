"""Text or bytes in any of the formats, to records."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial

from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE
from sixsides.records.links import LINK, read_link
from sixsides.records.moves import read_moves
from sixsides.records.nodes import RecordError
from sixsides.records.sgf_reader import GAME_START, PROPERTY, read_sgf
from sixsides.records.tree import Record

Size = int | tuple[int, int]

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OPENING = 10_000
"""How many characters are searched for a sign of the format."""
_LINE = re.compile(r"\S[^\r\n]*")


def read_records(source: str | bytes, size: Size = DEFAULT_SIZE) -> Iterator[Record | RecordError]:
    """Each game in turn, or in a bad one's place an error that begins `game N`. Raises nothing.

    `source` holds SGF games, or links one to a line, or one move list. Only a move list needs
    `size`: a side, or a width and a height. An empty list is an empty board.
    """
    text = _decode(source) if isinstance(source, bytes) else source
    del source  # It may be 256 MB.
    for number, game in enumerate(_read(text, size), start=1):
        if isinstance(game, RecordError):
            has_place = str(game).startswith(("move ", "after ", "before ", "setup "))
            yield RecordError(f"game {number}{',' if has_place else ':'} {game}")
        else:
            yield game


def read_record(source: str | bytes, size: Size = DEFAULT_SIZE) -> Record:
    """The first game of `source`. Raises RecordError if it is bad."""
    game = next(read_records(source, size))
    if isinstance(game, RecordError):
        raise game
    return game


def _read(text: str | None, size: Size) -> Iterator[Record | RecordError]:
    if text is None:
        yield RecordError("this is not text in UTF-8, UTF-16 or Latin-1")
        return
    text = text.removeprefix("\ufeff")
    if GAME_START.search(text) or PROPERTY.search(text, 0, _OPENING):
        yield from read_sgf(text)
    elif LINK.search(text, 0, _OPENING):
        for line in _LINE.finditer(text):
            yield _attempt(partial(read_link, line[0].rstrip().strip("<>\"'")))
    else:
        width, height = (size, size) if isinstance(size, int) else size
        yield _attempt(partial(read_moves, text, width, height))


def _decode(content: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to load, and only files need it.

    # Records look like noise to it, so no reading is too messy. It may also rank Latin-1's garbling
    # of UTF-8 above the real thing.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    return None if best is None else str(best)


def _attempt(read: Callable[[], Record]) -> Record | RecordError:
    try:
        return read()
    except SixsidesError as error:
        return RecordError(str(error))
