"""Which files of a folder or an archive are read, and in what order."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_CLUTTER = re.compile(
    r"""(?:\A|/) (?:
        \.(?!\.?/) | __MACOSX(?:/|\Z)
      | (?: Thumbs\.db | desktop\.ini | (?:readme|licen[cs]e) (?:\.(?:txt|md|rst))? ) \Z
    ) | \.svg\Z  # Its outlines, such as M10 L20, look like moves.""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"0*([0-9]+)")


def is_clutter(name: str) -> bool:
    """Whether it is hidden, or is what systems and people add to any folder."""
    return bool(_CLUTTER.search(name))


def natural_order(name: str) -> tuple[str, str]:
    """A key that ignores case, counts, and keeps a folder's files together.

    >>> sorted(["Game 10", "game 9", "game/1"], key=natural_order)
    ['game/1', 'game 9', 'Game 10']
    """
    padded = _NUMBER.sub(lambda number: f"{len(number[1]):03}{number[1]}", name[:500].casefold())
    return padded.replace("/", "\0"), name


def files_under(folder: Path) -> Iterator[tuple[str, OSError | None]]:
    """Each file's path from the folder, and any error in reaching it. Pipes are passed over."""
    # A link may lead back to a folder that is being read, or to one that holds it.
    seen = {str(parent) for parent in folder.resolve().parents}
    waiting = [("", False)]
    while waiting:
        name, is_file = waiting.pop()
        if is_file:
            yield name, None
            continue
        path = folder / name
        try:
            if (real := os.path.realpath(path, strict=True)) not in seen and path.is_dir():
                seen.add(real)
                waiting += reversed(_entries(path, f"{name}/" if name else ""))
        except OSError as error:
            yield name, error


def _entries(folder: Path, prefix: str) -> list[tuple[str, bool]]:
    with os.scandir(folder) as entries:
        found = [
            # Unlike an entry's own method, this raises nothing at a link that cannot be followed.
            (prefix + entry.name, os.path.isfile(entry))  # noqa: PTH113
            for entry in entries
            if not is_clutter(entry.name)
        ]
    return sorted(found, key=lambda entry: natural_order(entry[0]))
