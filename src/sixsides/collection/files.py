"""Adding one file that a server has been sent."""

from __future__ import annotations

from collections import deque
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import URL

from sixsides.records import RecordError
from sixsides.records.archives import read_path
from sixsides.store.store import Store

if TYPE_CHECKING:
    from sixsides.collection.adding import Tally
    from sixsides.collection.collection import Collection

MOST_PROBLEMS = 100


class Outcome(NamedTuple):
    tally: Tally
    problems: list[RecordError]
    """The first few."""


def add_file(
    collection: Collection, path: Path, name: str, size: tuple[int, int], quota: float
) -> Outcome:
    problems: list[RecordError] = []

    def note(problem: RecordError) -> None:
        if len(problems) < MOST_PROBLEMS:
            problems.append(problem)

    [tally] = deque(collection.add(read_path(path, size, name), note, quota), 1)
    return Outcome(tally, problems)


def add_file_at(
    database: URL, owner: str, path: Path, name: str, size: tuple[int, int], quota: float
) -> Outcome:
    """For a process of its own."""
    from sixsides.collection.collection import Collection

    with closing(Store(database)) as store:
        return add_file(Collection(store, owner), path, name, size, quota)
