"""The content of a record's file or pipe, within the limit."""

import io
import os
from pathlib import Path

from sixsides.records.nodes import RecordError

MAX_FILE_BYTES = 256 * 2**20


def read_file(path: str) -> bytes:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise RecordError(f"cannot load the file {path[:200]!r}: {cause}") from None
    with file:
        return read_to_end(file.fileno(), repr(path))


def read_to_end(descriptor: int, name: str) -> bytes:
    """Raises RecordError if there is nothing, or too much."""
    size, content = os.fstat(descriptor).st_size, io.BytesIO()
    while size <= MAX_FILE_BYTES and (piece := os.read(descriptor, 2**20)):
        content.write(piece)
        size = max(size, content.tell())  # A pipe has no size to ask for.
    if size > MAX_FILE_BYTES:
        raise RecordError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
    if not content.tell():
        raise RecordError(f"{name} is empty")
    return content.getvalue()
