"""One search on several threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import TypeVar

Result = TypeVar("Result")


def work_together(work: Callable[[int], Result], threads: int, ended: Event) -> list[Result]:
    """Run `work` with each thread's number. An error or Ctrl-C sets `ended`, to stop the rest."""
    if threads == 1:
        return [work(0)]
    with ThreadPoolExecutor(threads) as pool:
        try:
            works = [pool.submit(work, thread) for thread in range(threads)]
            for finished in as_completed(works):
                finished.result()
            return [finished.result() for finished in works]
        finally:
            ended.set()
