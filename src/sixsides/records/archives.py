"""The games of a file, a folder or an archive, with errors that name the file."""

import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from sixsides.hex import DEFAULT_SIZE
from sixsides.records.decoding import cannot_hold_games
from sixsides.records.folders import files_under
from sixsides.records.loading import EmptyFileError, cannot_load, read_file
from sixsides.records.nodes import RecordError
from sixsides.records.places import in_file
from sixsides.records.reading import Size, find_records, from_file
from sixsides.records.tree import Record
from sixsides.records.unpacking import CUT_OFF, Member, is_archive, unpack
from sixsides.words import t

__all__ = ["is_archive", "read_archive", "read_path"]

Games = Iterator[Record | RecordError]

_RECORD_ENDINGS = (".sgf", ".hsgf", ".json", ".jsonl")
"""Among others, a file with no game is a fault only if its name promises one."""


def read_path(path: Path, size: Size = DEFAULT_SIZE, name: str | None = None) -> Games:
    """Each game of a file, a folder or an archive, or its error. Raises nothing.

    Having no game at all is an error too. Errors call the path `name`, if that is given.
    """
    name = name or str(path)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises at a name that is too long)
        return _or_error(_read_folder(path, size, name), name)
    return _read_file(str(path), size, name, needs_game=True)


def read_archive(content: bytes, size: Size, name: str) -> Games:
    """As `read_path`, for content that `is_archive`."""
    return _or_error(_read_members(content, size, name), name)


def _read_folder(folder: Path, size: Size, name: str) -> Games:
    for inner, error in files_under(folder):
        shown = _joined(name, inner)
        if error:
            yield cannot_load(shown, error)
        else:
            yield from _read_file(f"{folder}/{inner}", size, shown, _promises_game(inner))


def _read_file(path: str, size: Size, name: str, needs_game: bool) -> Games:
    try:
        content = read_file(path, name)
    except RecordError as error:
        if needs_game or not isinstance(error, EmptyFileError):
            yield RecordError(*error.args)
        return
    if is_archive(content):
        yield from read_archive(content, size, name)
    else:
        yield from _read_content(content, size, name, needs_game)


def _read_members(content: bytes, size: Size, name: str) -> Games:
    try:
        for member in unpack(content):
            yield from _read_member(member, size, _joined(name, member.name))
    except RecordError as error:
        yield in_file(name, error)


def _read_member(member: Member, size: Size, name: str) -> Games:
    try:
        content = member.read()
    except RecordError as error:
        yield in_file(name, error)
        return
    if is_archive(content):
        yield in_file(name, t("an archive inside another is not read: unpack the outer one first"))
        return
    games = _read_content(content, size, name, not member.name or _promises_game(member.name))
    if member.is_cut_off:  # The last may be half a move list, which looks like a whole one.
        yield from (game for game, _ in pairwise(games))
        yield in_file(name, CUT_OFF)
    else:
        yield from games


def _read_content(content: bytes, size: Size, name: str, needs_game: bool) -> Games:
    games = from_file(name, find_records(content, size))
    if needs_game:
        return _or_error(games, name)
    return iter(()) if cannot_hold_games(content) else games


def _or_error(games: Games, name: str) -> Games:
    yield next(games, None) or in_file(name, t("there is no game in it"))
    yield from games


def _promises_game(name: str) -> bool:
    return name.lower().endswith(_RECORD_ENDINGS)


def _joined(outer: str, inner: str) -> str:
    return f"{outer.rstrip('/')}/{inner}" if inner else outer
