"""What an organiser can set: `chapter-NAME`, `puzzle-NUMBER` or `chemhex-SEED`."""

import reprlib
from functools import cache
from typing import NamedTuple

from sixsides.chemhex import Game
from sixsides.errors import SixsidesError
from sixsides.lessons.puzzles import load_puzzles
from sixsides.web.learn.chapters import CHAPTERS
from sixsides.words import t

MAX_TASKS = 40
CHEMHEX = "chemhex-"


class Task(NamedTuple):
    id: str
    title: str
    address: str
    parts: tuple[str, ...]
    """As members' pages report them."""


@cache
def learning_tasks() -> dict[str, Task]:
    chapters = (
        Task(f"chapter-{name}", chapter.title, f"/learn/{name}", tuple(chapter.tasks.split()))
        for name, chapter in CHAPTERS.items()
        if chapter.tasks
    )
    puzzles = (
        Task(
            f"puzzle-{n}",
            t("Puzzle {number}", number=n),
            f"/learn/puzzles#v=1&puzzle={n}",
            (f"puzzle-{n}",),
        )
        for n in range(1, len(load_puzzles()) + 1)
    )
    return {task.id: task for task in (*chapters, *puzzles)}


@cache
def ticks() -> frozenset[str]:
    return frozenset(part for task in learning_tasks().values() for part in task.parts)


def find_task(name: str) -> Task:
    if name.startswith(CHEMHEX):
        seed = Game.new(name.removeprefix(CHEMHEX)).seed
        title = t("ChemHex {code}", code=seed)
        return Task(CHEMHEX + seed, title, f"/chemhex#v=1&seed={seed}", (CHEMHEX + seed,))
    if name in learning_tasks():
        return learning_tasks()[name]
    raise SixsidesError(t("there is no task {name}", name=reprlib.repr(name)))
