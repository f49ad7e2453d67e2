"""Workers on a Ray cluster, which this machine is a node of."""

import atexit
import logging
import os
import pickle
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any

from sixsides.errors import SixsidesError
from sixsides.runtime.files import install_fingerprint
from sixsides.runtime.workers.address import ClusterError
from sixsides.runtime.workers.sharing import Result, Workers

# Ray reads these as it loads. Without the first, it would replace a loopback address with this
# machine's outward one, which it finds by aiming a socket at a public DNS server.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
# Under `uv run` it would upload the current folder, and install it afresh on each node.
os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
# From a machine that is no node of the cluster, it would go on trying for minutes.
os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "1")
os.environ.setdefault("RAY_gcs_server_request_timeout_seconds", "5")

import ray
from ray.exceptions import RayError, RayTaskError

WATCHING_SECONDS = 5
UNWINDING_SECONDS = 0.25
"""How long a cancelled task has to end the programs that it started, before Ray kills it."""


class _Cluster:
    """Ray tasks and not actors: a task waits for any free core, and an actor would hold one."""

    def __init__(self, jobs: int | None, threads: int) -> None:
        cores = _cores_by_node().values()
        room = sum(count // threads for count in cores)
        if not room:
            raise ClusterError(f"no node of the cluster has the CPUs that a task needs: {threads}")
        self.count = jobs or room
        # Retries are counted in one place, by `share_out`.
        self._remote = ray.remote(num_cpus=threads, max_retries=0)(_runner(install_fingerprint()))
        self._running: dict[Any, Future[Any]] = {}
        self._is_ending = Event()
        self._watcher = Thread(target=self._watch_own_node, daemon=True)
        self._watcher.start()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        reference = self._remote.remote(pickle.dumps(task))
        future: Future[Result] = Future()
        self._running[reference] = future
        reference.future().add_done_callback(partial(self._settle, reference))
        return future

    def end(self) -> None:
        self._is_ending.set()
        if running := list(self._running):
            for reference in running:
                ray.cancel(reference)
            ray.wait(running, num_returns=len(running), timeout=UNWINDING_SECONDS)
        self._watcher.join()

    def _watch_own_node(self) -> None:
        """If it dies, Ray lets the tasks wait for ever."""
        own = ray.get_runtime_context().get_node_id()
        while not self._is_ending.wait(WATCHING_SECONDS):
            with suppress(RayError):  # A busy head can miss a question.
                if own not in _cores_by_node():
                    for reference in list(self._running):
                        if future := self._running.pop(reference, None):
                            future.set_exception(ClusterError("Ray has stopped on this machine"))

    def _settle(self, reference: Any, ended: Future[Any]) -> None:
        if not (future := self._running.pop(reference, None)):
            return
        error = ended.exception()
        if error is None:
            future.set_result(ended.result())
        elif not isinstance(error, RayTaskError):  # The worker died, or its node.
            future.set_exception(BrokenExecutor(error))
        elif isinstance(error.cause, SixsidesError | ImportError):
            future.set_exception(ClusterError(str(error.cause)))
        else:
            future.set_exception(error)


def _cores_by_node() -> dict[str, int]:
    nodes = [node for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
    return {node["NodeID"]: int(node["Resources"].get("CPU", 0)) for node in nodes}


def _runner(expected: str) -> Callable[[bytes], Any]:
    """A nested function travels as its code, so even a node without Sixsides can run this one."""

    def sixsides_task(task: bytes) -> Any:
        node = f"the node {socket.gethostname()}"
        try:
            from sixsides.errors import SixsidesError
            from sixsides.runtime.files import install_fingerprint
        except ImportError:
            raise ImportError(f"{node} does not have this version of Sixsides") from None
        if install_fingerprint() != expected:
            raise SixsidesError(f"{node} has another version of Sixsides")
        try:
            return pickle.loads(task)()
        except SixsidesError as error:
            raise SixsidesError(f"on {node}: {error}") from None

    return sixsides_task


@contextmanager
def join_cluster(address: str, jobs: int | None, threads: int) -> Iterator[Workers]:
    # Ray prints its notices on stdout whatever it is told. They are in its own logs too.
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        _connect(address, nowhere.fileno())
        try:
            cluster = _Cluster(jobs, threads)
            try:
                yield cluster
            finally:
                cluster.end()
        finally:
            ray.shutdown()


def _connect(address: str, nowhere: int) -> None:
    """In a thread, where `ray.init` neither holds up Ctrl-C nor takes over SIGTERM."""
    joined: Future[object] = Future()

    def join() -> None:
        try:
            joined.set_result(ray.init(address, log_to_driver=False, logging_level=logging.FATAL))
        except Exception as error:
            joined.set_exception(error)

    atexit.unregister(ray.shutdown)  # At exit it would wait for that thread.
    stderr = os.dup(2)
    try:
        os.dup2(nowhere, 2)  # Its C++ logs there until it has joined.
        Thread(target=join, daemon=True).start()
        error = joined.exception()
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
    if isinstance(error, ConnectionError):
        raise ClusterError(
            f"cannot join {address}: it must be a Ray head, and this machine one of its nodes"
        ) from error
    if error:  # Such as a wrong token, or another version of Ray or Python.
        raise ClusterError(f"cannot join {address}: {' '.join(str(error).split())}") from error
