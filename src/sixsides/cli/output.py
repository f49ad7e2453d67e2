"""How commands report: results on stdout or in a file, progress on stderr."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

from sixsides.errors import SixsidesError
from sixsides.words import printable

Item = TypeVar("Item")

_LOGGED_STEPS = 10
"""How many lines of progress go to a stderr that is no terminal."""


def print_json(fields: Mapping[str, Any]) -> None:
    """One line of strict JSON, in which a number that is not finite becomes null."""
    print(json.dumps(_finite(fields)), flush=True)


def say(news: str) -> None:
    """News for a person, kept apart from the results."""
    print(printable(news), file=sys.stderr)


def check_writable(path: Path) -> None:
    """Ask before the work, which may take minutes, and not after it."""
    if not path.parent.is_dir():
        raise SixsidesError(f"there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise SixsidesError(f"{path} is not a plain file")
    try:
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise SixsidesError(f"cannot write in {path.parent}: {error.strerror}") from None


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    with _progress(description, total) as show:
        for done, item in enumerate(items, start=1):
            show(done / max(total, 1), f"{done} of {total}")
            yield item


def follow(reports: Iterator[Item], share: Callable[[Item], float], description: str) -> Item:
    """The last of the reports, each of which stands for a `share` of the work from 0 to 1."""
    latest = next(reports)
    with _progress(description) as show:
        for latest in reports:
            done = min(share(latest), 1)
            show(done, f"{done:.0%}")
    return latest


@contextmanager
def _progress(description: str, steps: float = math.inf) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that shows the share of the work that is done, and the same in words."""
    logged = 0

    def log(share: float, words: str) -> None:
        nonlocal logged
        if steps > _LOGGED_STEPS and int(share * _LOGGED_STEPS) > logged:
            logged = int(share * _LOGGED_STEPS)
            print(f"{description}: {words}", file=sys.stderr)

    if not sys.stderr.isatty():
        yield log
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = description, BarColumn(), "{task.description}", TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, words: bar.update(task, completed=share, description=words)


def _finite(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _finite(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
