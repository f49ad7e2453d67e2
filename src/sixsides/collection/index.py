"""Every game of a collection in a few arrays, which all searches run on.

A row for each position would make 12 million scattered writes for 200,000 games. These arrays take
30 MB, and are stored in blocks, so that a change rewrites little and a process loads them at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, delete, insert, select

from sixsides.collection.entries import Entry
from sixsides.records import Special
from sixsides.store.tables import index_blocks

Array = NDArray[Any]

SWAP_CODES = {None: 0, Special.SWAP_PIECES: 1, Special.SWAP_SIDES: 2}

_GAMES_A_BLOCK = 1000
# A change to this, to the paths or to the players' keys needs a migration.
_HEAD = np.dtype(
    [
        ("number", "<u4"),
        ("date", "<u4"),
        ("red", "<i8"),
        ("blue", "<i8"),
        ("length", "<u2"),
        ("shape", "<u2"),
        ("winner", "u1"),
        ("swap", "u1"),
    ]
)
_STEP = np.dtype("<u2")


def shape_code(width: int, height: int) -> int:
    return 32 * width + height


def shape_of(code: int) -> tuple[int, int]:
    return divmod(code, 32)


class Index:
    """A game is a place in these arrays. Colours are those that people ended with."""

    def __init__(self, heads: bytes = b"", paths: bytes = b"") -> None:
        table = np.frombuffer(heads, _HEAD)
        self.numbers, self.dates = table["number"].copy(), table["date"].copy()
        self.reds, self.blues = table["red"].copy(), table["blue"].copy()
        self.shapes, self.winners = table["shape"].copy(), table["winner"].copy()
        self.swaps = table["swap"].copy()
        self.paths = np.frombuffer(paths, _STEP)
        self.starts = np.cumsum(table["length"], dtype=np.intp) - table["length"]
        self.first_steps = self.paths[self.starts]
        """Apart, since every search reads them all."""
        self._ages = -(self.dates.astype(np.int64) << 32 | self.numbers)

    @classmethod
    def load(cls, connection: Connection, owner: str) -> "Index":
        stored = select(index_blocks.c.heads, index_blocks.c.paths).filter_by(owner=owner)
        return cls(*map(b"".join, zip(*connection.execute(stored), strict=True)))

    def __len__(self) -> int:
        return len(self.numbers)

    def latest(self, games: Array, count: int | None = None) -> Array:
        """So many of the games, the latest first: by date, and then by when they were added."""
        if count is not None and count < len(games):
            games = games[np.argpartition(self._ages[games], count)[:count]]
        return games[np.argsort(self._ages[games])]

    def latest_numbers(self, games: Array, count: int | None = None) -> list[int]:
        numbers: list[int] = self.numbers[self.latest(games, count)].tolist()
        return numbers

    @cached_property
    def regulars(self) -> list[tuple[int, int, int]]:
        """For each player, from the most games down: those, a game's number, and their colour."""
        keys = np.concatenate([self.reds, self.blues])
        players, seats, counts = np.unique(keys, return_index=True, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        order = order[players[order] != 0]
        is_blue, games = np.divmod(seats[order], max(len(self), 1))
        columns = counts[order], self.numbers[games], is_blue + 1
        return [*zip(*(column.tolist() for column in columns), strict=True)]


def rewrite(
    connection: Connection, owner: str, added: Mapping[int, Entry], dropped: Iterable[int] = ()
) -> None:
    """Both go by the games' numbers. An added game takes the place of any with its number."""
    changed: defaultdict[int, list[int]] = defaultdict(list)
    for number in (*added, *dropped):
        changed[number // _GAMES_A_BLOCK].append(number)
    for block, numbers in changed.items():
        old = delete(index_blocks).filter_by(owner=owner, block=block)
        stored = connection.execute(old.returning(index_blocks.c.heads, index_blocks.c.paths))
        old_heads, old_paths = stored.first() or (b"", b"")
        table = np.frombuffer(old_heads, _HEAD)
        is_kept = ~np.isin(table["number"], numbers)
        kept_paths = np.frombuffer(old_paths, _STEP)[np.repeat(is_kept, table["length"])]
        new = [(number, added[number]) for number in numbers if number in added]
        heads = table[is_kept].tobytes() + np.array([_head(*it) for it in new], _HEAD).tobytes()
        paths = b"".join([kept_paths.tobytes(), *(entry.path.steps for _, entry in new)])
        if heads:
            row = {"owner": owner, "block": block, "heads": heads, "paths": paths}
            connection.execute(insert(index_blocks), row)


def _head(number: int, entry: Entry) -> tuple[int, ...]:
    width, height, steps, swap = entry.path
    length, shape = len(steps) // _STEP.itemsize, shape_code(width, height)
    return number, entry.date, *entry.keys, length, shape, entry.winner or 0, SWAP_CODES[swap]
