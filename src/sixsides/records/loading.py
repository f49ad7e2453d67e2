"""The content of a record's file or pipe, and the limits of files and archives."""

import io
import os
from pathlib import Path

from sixsides.records.nodes import RecordError
from sixsides.words import t

MAX_FILE_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 256 * 2**20
MAX_ARCHIVE_FILES = 100_000

PIECE_BYTES = 2**16


def read_file(path: str, name: str | None = None) -> bytes:
    """Errors call the file `name`, or else by its path."""
    try:
        with Path(path).open("rb", buffering=0) as file:
            return read_to_end(file.fileno(), repr(name or path))
    except RecordError:
        raise
    except (OSError, ValueError) as error:
        raise cannot_load(name or path, error) from None


def read_to_end(descriptor: int, name: str) -> bytes:
    """Raises RecordError if there is nothing, or too much."""
    size, content = os.fstat(descriptor).st_size, io.BytesIO()
    while size <= MAX_FILE_BYTES and (piece := os.read(descriptor, PIECE_BYTES)):
        content.write(piece)
        size = max(size, content.tell())  # A pipe has no size to ask for.
    if size > MAX_FILE_BYTES:
        most = MAX_FILE_BYTES // 2**20
        raise RecordError(t("{name} is larger than the limit of {most} MB", name=name, most=most))
    if not content.tell():
        raise EmptyFileError(t("{name} is empty", name=name))
    return content.getvalue()


class EmptyFileError(RecordError):
    """Among other files, it may be no fault."""


def cannot_load(name: str, error: Exception) -> RecordError:
    cause = error.strerror if isinstance(error, OSError) else str(error)
    return RecordError(
        t("cannot load the file {name}: {cause}", name=repr(name[:200]), cause=cause)
    )
