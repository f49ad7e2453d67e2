"""The one loop that hands out tasks, whoever runs them."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar

from sixsides.errors import SixsidesError

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_ATTEMPTS = 3
"""A task that loses this many workers is probably what kills them."""
_WAKE_SECONDS = 0.25
"""A signal that reaches another thread interrupts no wait, and is seen only on waking."""

_log = logging.getLogger(__name__)


class Workers(Protocol):
    count: int
    """How many tasks may be unfinished at once."""

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        """Start a task that can be pickled. If its worker dies, it raises BrokenExecutor."""
        ...


def share_out(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    workers: Workers,
    deadline: float = math.inf,
    meanwhile: Callable[[], bool] = lambda: False,
) -> Iterator[tuple[Item, Result]]:
    """Give each item once, with its result, as it ends. Work whose worker died is begun again.

    Items are taken only as workers come free. At `deadline`, on the monotonic clock, it stops
    without the rest. In place of waiting it calls `meanwhile`, while that finds something to do.
    """
    waiting = iter(items)
    running: dict[Future[Result], tuple[Item, int]] = {}

    def start(item: Item, attempt: int) -> None:
        running[workers.submit(partial(work, item))] = item, attempt

    while time.monotonic() < deadline:
        for item in islice(waiting, workers.count - len(running)):
            start(item, 1)
        if not running:
            return
        is_busy = not any(future.done() for future in running) and meanwhile()
        for future in wait(running, 0 if is_busy else _WAKE_SECONDS, FIRST_COMPLETED).done:
            item, attempt = running.pop(future)
            if not isinstance(future.exception(), BrokenExecutor):
                yield item, future.result()
            elif attempt < MOST_ATTEMPTS:
                _log.warning("A worker died. Its work starts again on another.")
                start(item, attempt + 1)
            else:
                raise SixsidesError(
                    f"{attempt} workers in turn died on the same task: is there enough memory?"
                )
