"""The process of a `py:` player. It is sent a Source and then games, and answers each in a line."""

import faulthandler
import json
import os
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from queue import SimpleQueue
from threading import Thread
from types import ModuleType
from typing import Any, TextIO

from sixsides.arena.faults import EngineFaultError, Resignation
from sixsides.arena.functions import Agent, ask_agent, describe_error, loading_agent
from sixsides.arena.hosted import Source

_LEAVING_SECONDS = 0.5


def main() -> None:
    requests, answers = _take_the_pipes()
    faulthandler.enable(all_threads=False)  # It shows the line that led to a crash in C.
    for answer in _answers(_read(requests)):
        print(json.dumps(answer), file=answers, flush=True)


def _take_the_pipes() -> tuple[TextIO, TextIO]:
    """Whatever the agent prints, even from C, goes to stderr, and it has nothing to read."""
    pipes = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    return pipes


def _read(requests: TextIO) -> Iterator[Any]:
    """In a thread, so that even an agent that hangs ends with a match that was killed."""
    lines: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in requests:
            lines.put(line)
        lines.put("")
        time.sleep(_LEAVING_SECONDS)
        os._exit(1)

    Thread(target=listen, daemon=True).start()
    return (pickle.loads(bytes.fromhex(line)) for line in iter(lines.get, ""))


def _answers(requests: Iterator[Any]) -> Iterator[dict[str, str]]:
    try:
        with loading_agent():
            agent = _load(next(requests))
    except (Exception, SystemExit) as error:
        yield {"fault": describe_error(error)}
        return
    yield {}
    for game, seed in requests:
        try:
            yield {"move": str(ask_agent(agent, game, seed))}
        except Resignation:
            yield {}
        except EngineFaultError as error:
            yield {"fault": str(error)}


def _load(source: Source) -> Agent:
    with suppress(OSError):  # A cluster's node may have the module, and not the folder.
        os.chdir(source.folder)
    sys.path.insert(0, str(source.folder))
    sys.argv[:] = [source.module]
    module = _run_file(source) if source.is_file else import_module(source.module)
    agent: object = reduce(getattr, source.function.split("."), module)
    if not callable(agent):
        raise TypeError(f"{source.function} is not a function")
    return agent


def _run_file(source: Source) -> ModuleType:
    """As for a script, its neighbours can be imported. Its `__main__` part does not run."""
    sys.path.insert(0, str(source.file.parent))
    name = source.file.stem
    spec = spec_from_loader(name, loader := SourceFileLoader(name, str(source.file)))
    assert spec
    module = module_from_spec(spec)
    sys.modules.setdefault(name, module)
    # Not from cached bytecode, which misses an edit of the same length in the same second.
    exec(loader.source_to_code(source.file.read_bytes(), source.file), vars(module))
    return module


if __name__ == "__main__":
    main()
