"""A run: games go out to the workers, into the journal as they end, and at last into the file."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from sixsides.engine.network import load_network
from sixsides.errors import SixsidesError
from sixsides.review.dataset.games import Course, Labelled, SelfPlay, label_game, play_game
from sixsides.review.dataset.journal import Journal, open_journal
from sixsides.review.dataset.labels import Teacher
from sixsides.review.dataset.table import FORMAT, pack, write_parquet
from sixsides.runtime.workers import Workers, share_out


class Job(NamedTuple):
    number: int
    course: Course | None = None
    """None is a game of self-play."""

    @property
    def source(self) -> bytes:
        if not (course := self.course):
            return b""
        facts = course.game_id, course.result, course.swap_rule, course.players
        return sha256(repr(facts).encode()).digest()


@dataclass(frozen=True)
class Plan:
    teacher: Teacher
    count: int
    jobs: Callable[[], Iterable[Job]]
    self_play: SelfPlay | None = None

    @classmethod
    def of_self_play(cls, teacher: Teacher, settings: SelfPlay, count: int) -> "Plan":
        return cls(teacher, count, lambda: map(Job, range(1, count + 1)), settings)

    @property
    def settings(self) -> dict[str, Any]:
        """All that decides a game's labels."""
        teacher = self.teacher
        return {
            "format": FORMAT,
            "version": version("sixsides"),
            "source": "self-play" if self.self_play else "records",
            **(self.self_play._asdict() if self.self_play else {}),
            "visits": teacher.visits,
            "solver_visits": teacher.solver_visits,
            "network_sha256": sha256(teacher.network or load_network().content).hexdigest(),
        }


@contextmanager
def plan_of_records(teacher: Teacher, courses: Iterable[Course], folder: Path) -> Iterator[Plan]:
    """All are read first, onto the disk, so that a bad one is heard of before hours of work."""
    with TemporaryFile(dir=folder) as spool:
        count = 0
        for count, course in enumerate(courses, start=1):
            pickle.dump(Job(count, course), spool)
        if not count:
            raise SixsidesError("there is no sound game to label")

        def jobs() -> Iterator[Job]:
            spool.seek(0)
            return (pickle.load(spool) for _ in range(count))

        yield Plan(teacher, count, jobs)


class Run:
    def __init__(self, path: Path, journal: Journal, overwrite: bool) -> None:
        self._path, self.journal, self._overwrite = path, journal, overwrite
        self.is_all_written = False

    def count_missing(self, plan: Plan) -> int:
        self.journal.begin(plan.settings)
        return sum(1 for _ in self._missing(plan))

    def label(self, plan: Plan, workers: Workers) -> Iterator[int]:
        """Gives each missing game's number, once it is safe."""
        work = partial(_work, plan.teacher, plan.self_play)
        for job, game in share_out(work, self._missing(plan), workers):
            self.journal.add(job.number, job.source, pack(job.number, game))
            yield job.number

    def finish(self, plan: Plan) -> tuple[int, int]:
        """Write the file, whole or not at all. Returns its positions, and those with a proof."""
        target = self._path.resolve()  # A link stays a link.
        draft = target.with_name(f".{target.name}.draft")
        try:
            about = plan.settings | {"games": plan.count}
            counts = write_parquet(draft, self.journal.games(plan.count), about)
            _check_free(self._path, self._overwrite)
            draft.replace(target)
        except OSError as error:
            raise SixsidesError(f"cannot write {self._path}: {error.strerror or error}") from None
        finally:
            with suppress(OSError):
                draft.unlink()
        self.is_all_written = not self.journal.count(after=plan.count)
        return counts

    def _missing(self, plan: Plan) -> Iterator[Job]:
        return (job for job in plan.jobs() if not self.journal.has(job.number, job.source))


@contextmanager
def open_run(path: Path, *, overwrite: bool) -> Iterator[Run]:
    """It takes up an earlier run for the same file. The journal goes once it holds nothing more."""
    _check_free(path, overwrite)
    journal_path, is_spent = path.with_name(f"{path.name}.unfinished"), False
    try:
        with open_journal(journal_path) as journal:
            run = Run(path, journal, overwrite)
            try:
                yield run
            finally:
                is_spent = run.is_all_written or not journal.count()
    finally:
        if is_spent:
            journal_path.unlink(missing_ok=True)


def _check_free(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise SixsidesError(f"{path} is already there: choose another name, or add --overwrite")


def _work(teacher: Teacher, self_play: SelfPlay | None, job: Job) -> Labelled:
    if job.course:
        return label_game(teacher, job.course)
    assert self_play
    return play_game(teacher, self_play, job.number)
