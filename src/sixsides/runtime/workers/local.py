"""Workers on this machine.

The pools of loky and Pebble will not do: if the parent is killed, their workers live on, and so do
the engines that those have started.
"""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from threading import Thread, main_thread
from typing import Any

from sixsides.runtime.workers.sharing import Result, Workers

UNWINDING_SECONDS = 0.5
"""How long a worker that is told to end may take, before it is killed."""

_TERMINAL_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGHUP")]


class _ThisProcess:
    count = 1

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(task())
        return future


THIS_PROCESS: Workers = _ThisProcess()


class _Processes:
    """A pool for each process, since one death breaks every task of a pool."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._latest_tasks: dict[ProcessPoolExecutor, Future[Any]] = {}
        self._processes: set[BaseProcess] = set()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        for pool in [pool for pool, latest in self._latest_tasks.items() if latest.done()]:
            try:
                return self._submit_to(pool, task)
            except BrokenExecutor:
                del self._latest_tasks[pool]
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        others = set(multiprocessing.active_children())
        try:
            with _terminal_signals_held():
                return self._submit_to(pool, task)
        finally:
            self._processes |= set(multiprocessing.active_children()) - others

    def end(self) -> None:
        for process in self._processes:
            process.terminate()
        deadline = time.monotonic() + UNWINDING_SECONDS
        for process in self._processes:
            process.join(max(deadline - time.monotonic(), 0))
            process.kill()
        for pool in self._latest_tasks:
            pool.shutdown()

    def _submit_to(self, pool: ProcessPoolExecutor, task: Callable[[], Result]) -> Future[Result]:
        self._latest_tasks[pool] = future = pool.submit(_run, task)
        return future


@contextmanager
def start_processes(count: int) -> Iterator[Workers]:
    """Each process starts when a task needs it."""
    processes = _Processes(count)
    try:
        yield processes
    finally:
        processes.end()


@contextmanager
def _terminal_signals_held() -> Iterator[None]:
    """A process started in here inherits the hold, so Ctrl-C cannot break into its start-up."""
    if sys.platform == "win32":  # It has no signals for threads.
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _TERMINAL_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    """The parent hears from the terminal, and ends its workers."""
    for number in _TERMINAL_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright tells nobody."""
    parent, worker = multiprocessing.parent_process(), main_thread().ident
    assert parent
    assert worker
    parent.join()
    if sys.platform != "win32":
        signal.pthread_kill(worker, signal.SIGTERM)
    else:
        signal.raise_signal(signal.SIGTERM)


def _run(task: Callable[[], Result]) -> Result:
    """Told to end, a worker first unwinds its task, which ends any programs that it started."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return task()
    except KeyboardInterrupt:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
