"""Adding games to the end of an SGF file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from sixsides.records.decoding import decode, marked_encoding
from sixsides.records.nodes import RecordError
from sixsides.records.sgf_reader import GAME_START
from sixsides.runtime.files import append_whole

_INSPECTED_BYTES = 2**16


@contextmanager
def appending_sgf(path: Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that adds a game's text whole, on a new line, in the file's own encoding."""
    encoding, gap = _how_to_add(path) if path.is_file() else ("utf_8", "")
    with FileIO(path, "a") as file:

        def add(game: str) -> None:
            nonlocal gap
            append_whole(file, (gap + game).encode(encoding, "replace"))
            gap = ""

        yield add


def _how_to_add(path: Path) -> tuple[str, str]:
    """The file's encoding, and the line break that its end lacks."""
    with path.open("rb") as file:
        head = file.read(_INSPECTED_BYTES)
        encoding = marked_encoding(head) or "utf_8"
        line_break = "\n".encode(encoding)
        file.seek(max(path.stat().st_size - len(line_break), 0))
        ends_its_line = file.read() == line_break
    parts = decode(head)
    if all(isinstance(part, str) and not part.strip() for part in parts):
        return encoding, ""
    if not any(isinstance(part, str) and GAME_START.search(part) for part in parts):
        raise RecordError(f"{path} does not hold SGF games: name a file that does, or a new one")
    return encoding, "" if ends_its_line else "\n"
