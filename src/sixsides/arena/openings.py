"""The openings that a user gives a match."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, Game, Position
from sixsides.records import Record, RecordError, read_records
from sixsides.records.decoding import decode
from sixsides.records.link_search import has_game_link
from sixsides.records.list_lines import Number, parse_line
from sixsides.records.loading import read_file
from sixsides.records.sgf_reader import GAME_START
from sixsides.records.summary import JSON_START

MOST_OPENINGS = 100_000

_COMMENT = re.compile(r"(?:^|\s)#(?![0-9]+(?:x[0-9]+)?(?:[a-z]\w*)?,).*")
"""But `#11,a3` is the end of a HexWorld link."""

Found = Iterator[tuple[str, Game | Record | RecordError]]
"""Each opening, after the words that say where it stood."""


def read_openings(path: str, size: int | None, *, swap: bool) -> tuple[Game, ...]:
    """From a file in any record format. Without a `size`, the first opening decides the board."""
    content = read_file(path)
    try:
        return check_openings(_find(content, size), size, swap=swap)
    except SixsidesError as error:
        raise SixsidesError(f"{path}: {error}") from None


def _find(content: bytes, size: int | None) -> Found:
    """As records are read, except that each line of moves with no number is an opening."""
    board = Position.empty(DEFAULT_SIZE if size is None else size).width
    for part in decode(content):
        if isinstance(part, RecordError):
            yield "", part
        elif GAME_START.search(part) or JSON_START.match(part):
            yield from _whole(part, board)
        else:
            lines = [_COMMENT.sub("", line).strip() for line in part.splitlines()]
            is_numbered = any(map(_continues_numbering, lines))
            yield from _whole("\n".join(lines), board) if is_numbered else _by_line(lines, board)


def check_openings(found: Found, size: int | None, *, swap: bool) -> tuple[Game, ...]:
    games: list[Game] = []
    for place, opening in found:
        if isinstance(opening, RecordError):
            raise SixsidesError(f"{place}{opening}")
        if len(games) == MOST_OPENINGS:
            raise SixsidesError(f"there are more openings than the limit of {MOST_OPENINGS:,}")
        game = _as_game(opening, swap)
        width, height = game.start.width, game.start.height
        size = size or width
        if (width, height) != (size, size):
            raise SixsidesError(f"{place}its board is {width}x{height}, not {size}x{size}")
        if game.is_over:
            raise SixsidesError(f"{place}this is a finished game, and no opening")
        games.append(game)
    if not games:
        raise SixsidesError("there are no openings")
    return tuple(games)


def at_place(place: str, text: str, size: int) -> Found:
    for opening in read_records(text, size):
        if isinstance(opening, RecordError):
            opening = RecordError(re.sub(r"\Agame 1[,:] ", "", str(opening)))
        yield place, opening


def _as_game(opening: Game | Record, swap: bool) -> Game:
    if isinstance(opening, Record):
        return opening.game(opening.opening_line(), swap_rule=swap)
    return replace(opening, swap_rule=True) if swap else opening


def _whole(text: str, size: int) -> Found:
    for number, opening in enumerate(read_records(text, size), start=1):
        yield "" if isinstance(opening, RecordError) else f"game {number}: ", opening


def _by_line(lines: list[str], size: int) -> Found:
    title, is_under_way = "", False
    for number, line in enumerate(lines, start=1):
        if not line:
            continue
        if _is_title(line, is_under_way):
            title = f"{line}\n" if re.search(r"[0-9] ?[x×] ?[0-9]|(?i:size)", line) else title
            continue
        is_under_way = True
        yield from at_place(f"line {number}: ", title + line, size)


def _is_title(line: str, is_under_way: bool) -> bool:
    """Among the openings, a lone word is likelier a mistyped move."""
    if has_game_link(line) or line.startswith("#") or parse_line(line).moves:
        return False
    return not is_under_way or " " in line or line.endswith(":")


def _continues_numbering(line: str) -> bool:
    parsed = parse_line(line)
    return bool(parsed.cells) and isinstance(first := parsed.items[0], Number) and first.value > 1
