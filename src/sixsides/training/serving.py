"""One process owns the GPU, and answers every actor's leaves.

With a process each, actors would take turns at it, and no batch is large enough to fill it alone.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import current_process, parent_process
from multiprocessing.connection import Client, Connection, Listener
from multiprocessing.shared_memory import SharedMemory
from queue import SimpleQueue
from threading import Event, Thread

import numpy as np

from sixsides.engine.features import PLANES, Features
from sixsides.engine.inference import Floats
from sixsides.engine.search import Evaluator
from sixsides.training.plans import Plan

_NICENESS = 19
_SWITCH_SECONDS = 0.0002
"""A request needs the GIL a dozen times, and by default may wait 5 ms for each."""


@contextmanager
def serve(evaluators: list[Evaluator], plan: Plan) -> Iterator[str]:
    """Gives the address for `by_server`. Each evaluator works on one whole table at a time."""
    idle: SimpleQueue[Evaluator] = SimpleQueue()
    for evaluator in evaluators:
        idle.put(evaluator)
    key, ending, usual_switch = current_process().authkey, Event(), sys.getswitchinterval()

    def admit() -> None:
        while not ending.is_set():
            with suppress(EOFError, ConnectionError):  # An actor may be ended as it connects.
                arguments = listener.accept(), idle, plan
                Thread(target=_answer, args=arguments, daemon=False).start()

    with Listener(backlog=128, authkey=key) as listener:
        (doorkeeper := Thread(target=admit, daemon=True)).start()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            yield str(listener.address)
        finally:
            sys.setswitchinterval(usual_switch)
            ending.set()
            Client(listener.address).close()
            doorkeeper.join()


@contextmanager
def by_server(address: str) -> Iterator[Evaluator]:
    """For the server's own process, and those that it has started."""
    if parent_process() and sys.platform != "win32":  # Whatever waits for a core holds up the GPU.
        os.nice(_NICENESS)
    with (
        Client(address, authkey=current_process().authkey) as connection,
        closing(SharedMemory(connection.recv())) as memory,
    ):

        def evaluate(features: Features) -> tuple[Floats, Floats]:
            np.ndarray(features.shape, np.uint8, memory.buf)[:] = features
            connection.send(features.shape)
            if isinstance(answer := connection.recv(), Exception):
                raise answer
            logits, values = answer
            return logits, values

        yield evaluate


def _answer(connection: Connection, idle: SimpleQueue[Evaluator], plan: Plan) -> None:
    """One actor, until it hangs up."""
    memory = SharedMemory(create=True, size=plan.table_cells * PLANES)
    with connection, closing(memory), suppress(EOFError, ConnectionError):
        try:
            connection.send(memory.name)
            while True:
                count, height, width, _ = connection.recv()
                shape = plan.table_size((width, height)), height, width, PLANES
                connection.send(_evaluate(idle, np.ndarray(shape, np.uint8, memory.buf), count))
        finally:
            memory.unlink()


def _evaluate(
    idle: SimpleQueue[Evaluator], table: Features, count: int
) -> tuple[Floats, Floats] | Exception:
    evaluator = idle.get()
    try:
        logits, values = evaluator(table)
        return logits[:count], values[:count]
    except Exception as error:  # It ends the run by way of the actor.
        return error
    finally:
        idle.put(evaluator)
