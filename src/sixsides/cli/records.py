"""The RECORD argument: a file, a folder, an archive, `-`, a link or a move list."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from sixsides.hex import DEFAULT_SIZE, Colour, Game
from sixsides.records import Line, Record, RecordError, parse_size, read_records
from sixsides.records.archives import is_archive, read_archive, read_path
from sixsides.records.link_search import ADDRESS, has_game_link
from sixsides.records.loading import read_file, read_to_end
from sixsides.records.reading import from_file
from sixsides.records.sgf_reader import GAME_START
from sixsides.records.summary import JSON_START, result_fields
from sixsides.words import printable

DEFAULT_LIST_SIZE = str(DEFAULT_SIZE)

RecordArgument = Annotated[
    str,
    typer.Argument(
        metavar="RECORD",
        help='A file, - for standard input, a link that holds a game, or moves such as "a3 f6".',
    ),
]
RecordArguments = Annotated[
    list[str],
    typer.Argument(
        metavar="RECORD...",
        help="Files, folders, ZIP or gzip archives, - for standard input, links that hold games, "
        'or moves such as "a3 f6".',
    ),
]
ListSize = Annotated[
    str, typer.Option("--size", help="The board of a move list, such as 11 or 7x5.")
]
GameNumber = Annotated[
    int | None, typer.Option("--game", min=1, help="Which game of a file of many, from 1.")
]
SwapRule = Annotated[bool, typer.Option("--swap", help="The swap rule is on.")]

_FILE_NAME = re.compile(r"[/\\]|\.(?!swap|pass|resign)[a-z]{2,}\Z", re.IGNORECASE)


def load_record(argument: str, size: str = DEFAULT_LIST_SIZE, game: int | None = None) -> Record:
    """The one game that a command works on. Raises RecordError if there is none, or it is bad.

    Declare the three as `RecordArgument`, `ListSize = DEFAULT_LIST_SIZE` and `GameNumber = None`.
    """
    records = load_records(argument, size)
    number = 0
    for number, record in enumerate(records, start=1):
        if number == (game or 1):
            if isinstance(record, RecordError):
                raise record
            if game is None and next(records, None):
                print("This is the first of several games. Choose with --game.", file=sys.stderr)
            return record
    raise RecordError(f"there is no game {game}: the last is game {number}")


def load_records(argument: str, size: str = DEFAULT_LIST_SIZE) -> Iterator[Record | RecordError]:
    return _load(argument, parse_size(size), is_one_of_many=False)


def load_everything(arguments: list[str], size: str) -> Iterator[Record | RecordError]:
    """Each game of RECORD..., or its error, which names the file if there is more than one.

    Raises RecordError at once for a bad size, a pattern that matches nothing, or a lone file that
    cannot be read. Declare the two as `RecordArguments` and `ListSize = DEFAULT_LIST_SIZE`.
    """
    sources = expand_files(arguments)
    if len(sources) == 1:
        return load_records(sources[0], size)
    return _load_each(sources, parse_size(size))


def _load_each(sources: list[str], board: tuple[int, int]) -> Iterator[Record | RecordError]:
    for source in sources:
        try:
            yield from _load(source, board, is_one_of_many=True)
        except RecordError as error:  # It names the file, and the others may be sound.
            yield error


def _load(
    argument: str, board: tuple[int, int], *, is_one_of_many: bool
) -> Iterator[Record | RecordError]:
    if argument == "-":
        source: str | bytes = read_to_end(sys.stdin.fileno(), "standard input")
    elif os.path.isdir(argument):  # noqa: PTH112 (Path's methods raise at a long move list)
        return read_path(Path(argument), board)
    elif os.path.exists(argument):  # noqa: PTH110
        source = read_file(argument)
    elif _is_meant_as_file(argument):
        raise RecordError(f"there is no file {argument[:200]!r}")
    else:
        source = argument
    if isinstance(source, bytes) and is_archive(source):
        return read_archive(source, board, "standard input" if argument == "-" else argument)
    games = read_records(source, board)
    return from_file(argument[:200], games) if is_one_of_many else games


def game_along(record: Record, line: Line, *, swap_rule: bool) -> Game:
    """The swap rule is on if it was asked for, or if the record shows it."""
    return record.game(line, swap_rule=swap_rule or record.shows_swap_rule())


def players_along(record: Record, line: Line | None = None) -> dict[Colour, str]:
    """Their names, made fit for a line of a terminal."""
    names = record.players(line).items()
    return {colour: printable(" ".join(name[:1000].split())[:60]) for colour, name in names}


def outcome_fields(record: Record, line: Line | None = None) -> dict[str, Any]:
    """For JSON: the result at the line's end, or with no line the game's, and the players."""
    result = record.result(line)
    players = {f"{colour}_player": name or None for colour, name in record.players(line).items()}
    return {"result": result_fields(result) if result else None, **players}


def expand_files(arguments: list[str]) -> list[str]:
    """Several arguments must be files or links. Patterns are filled in, as cmd.exe does not."""
    expanded = []
    for argument in arguments:
        is_there = argument == "-" or os.path.exists(argument)  # noqa: PTH110
        if not is_there and _is_meant_as_file(argument) and re.search(r"[*?]", argument):
            if not (matches := sorted(glob.glob(argument))):  # noqa: PTH207 (it may be absolute)
                raise RecordError(f"no file matches {argument[:200]!r}")
            expanded += matches
        elif is_there or len(arguments) == 1 or _is_meant_as_file(argument) or _is_whole(argument):
            expanded.append(argument)
        else:
            raise RecordError(f"there is no file {argument[:200]!r}: put a move list in quotes")
    return expanded


def _is_meant_as_file(argument: str) -> bool:
    is_text = "\n" in argument or _is_whole(argument) or ADDRESS.search(argument)
    return bool(_FILE_NAME.search(argument)) and not is_text


def _is_whole(argument: str) -> bool:
    """Whether it is a record that no shell has split into words."""
    return has_game_link(argument) or bool(
        GAME_START.search(argument) or JSON_START.match(argument)
    )
