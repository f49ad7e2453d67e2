"""Maps of what a deep search made of each first move, and their files. This loads no engine."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Position
from sixsides.runtime.files import write_atomically

FORMAT = 1
SHIPPED_FOLDER = Path(__file__).with_name("searched")
SHIPPED_SIZES = range(9, 20)
"""Smaller boards are proved."""
_DIGITS = 4


class Opening(NamedTuple):
    line: tuple[Cell, ...]
    """The first move, and the play that the search expects after it."""
    win_rate: float
    """Red's chance, if Blue does not swap."""
    visits: int
    prior: float


@dataclass(frozen=True)
class OpeningMap:
    size: int
    network: str
    """The SHA-256 of its file."""
    visits: int
    """The least that an opening was given."""
    searched: tuple[Opening, ...]
    """Half of the board. A half turn gives the rest."""

    @cached_property
    def openings(self) -> dict[Cell, Opening]:
        """For every cell."""
        opposite = Position.empty(self.size).opposite
        images = [found._replace(line=tuple(map(opposite, found.line))) for found in self.searched]
        return {opening.line[0]: opening for opening in (*images, *self.searched)}

    def write(self, path: Path) -> None:
        heading = {"format": FORMAT, "size": self.size, "network": self.network}
        rows = [
            [" ".join(map(str, line)), round(win_rate, _DIGITS), visits, round(prior, _DIGITS)]
            for line, win_rate, visits, prior in self.searched
        ]
        saved = {**heading, "visits": self.visits, "openings": rows}
        write_atomically(path, json.dumps(saved).encode())


def map_file(folder: Path, size: int) -> Path:
    return folder / f"{size}.json"


def read_map(path: Path) -> OpeningMap:
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] == FORMAT:
            searched = tuple(
                Opening(tuple(map(Cell.parse, line.split())), *figures)
                for line, *figures in saved["openings"]
            )
            return OpeningMap(saved["size"], saved["network"], saved["visits"], searched)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise SixsidesError(f"{path} is not a map of searched openings")


def shipped_map(board: Position) -> OpeningMap | None:
    """There is one for each empty square board of SHIPPED_SIZES, with Red to move."""
    has_map = board.width in SHIPPED_SIZES and board == Position.empty(board.width)
    return _shipped(board.width) if has_map else None


@cache
def _shipped(size: int) -> OpeningMap:
    return read_map(map_file(SHIPPED_FOLDER, size))
