"""Reading, writing and drawing a game in whichever form it is at hand. This loads no engine."""

import os
import reprlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from sixsides import records
from sixsides.drawing import svg, text
from sixsides.hex import DEFAULT_SIZE, Cell, Game, Position
from sixsides.records import Line, Record, RecordError
from sixsides.records.archives import is_archive, read_archive, read_path
from sixsides.records.captions import caption
from sixsides.records.loading import read_file
from sixsides.records.reading import Size

AnyGame = Game | Position | Record
Source = str | bytes | os.PathLike[str]


def read_record(source: Source, size: Size = DEFAULT_SIZE) -> Record:
    """The first game in SGF, a link or a move list. Only a list needs `size`.

    A string is always the record itself: give a file as a `pathlib.Path`.
    """
    game = next(read_records(source, size))
    if isinstance(game, RecordError):
        raise game
    return game


def read_records(source: Source, size: Size = DEFAULT_SIZE) -> Iterator[Record | RecordError]:
    """Each game in turn. In a bad one's place comes its error, so that the rest are not lost.

    A path may lead to a folder, and a path or bytes to a ZIP or gzip archive.
    """
    name = "archive"
    if isinstance(source, os.PathLike):
        if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises at a name that is too long)
            return read_path(Path(source), size)
        name = os.fspath(source)
        source = read_file(name)
    if isinstance(source, bytes) and is_archive(source):
        return read_archive(source, size, name)
    return records.read_records(source, size)


def write_sgf(game: AnyGame) -> str:
    """SGF, with all variations and comments. Save it as UTF-8."""
    return records.write_sgf(as_record(game))


def write_hexworld(game: AnyGame, line: Line | None = None, shown: int | None = None) -> str:
    """A link to a line, the main one by default. It opens after the first `shown` nodes, or all."""
    return records.write_hexworld(as_record(game), line, shown)


def draw_text(game: AnyGame, labels: Mapping[Cell, str] = {}) -> str:
    """The board, with the last stone in brackets. A label is one character."""
    game = as_game(game)
    return text.draw_text(game.position, [game.last_stone], labels)


def draw_svg(game: AnyGame, labels: Mapping[Cell, str] = {}) -> str:
    """The board as a picture, with `labels` written on their cells."""
    record = as_record(game)
    return svg.draw_svg(record.position(), labels, caption(record, record.main_line()))


def as_game(game: AnyGame) -> Game:
    """A record gives its main line."""
    match game:
        case Game():
            return game
        case Position():
            return Game.from_position(game)
        case Record():
            return game.game()
    raise TypeError(f"{reprlib.repr(game)} is no Game, Position or Record: try `read_record`")


def as_record(game: AnyGame) -> Record:
    return game if isinstance(game, Record) else Record.from_game(as_game(game))
