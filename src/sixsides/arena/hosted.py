"""A `py:` player: a function in a process of its own, which `host.py` runs.

There it can print, crash, hang or import a `model.py` of its own, and harm nobody else.
"""

import json
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from numpy.random import Generator

from sixsides.arena.faults import EngineFaultError, Resignation, StartError
from sixsides.arena.functions import check_not_loading, draw_seed
from sixsides.arena.programs import Program
from sixsides.errors import SixsidesError
from sixsides.hex import Game, parse_move
from sixsides.players import Budget, Decision

PYTHON_PREFIX = "py:"
IMPORTING_SECONDS = 120
"""The least time that an import gets: one of PyTorch, from a cold disk, is slow."""
_MOST_IDLE = 8


@dataclass(frozen=True)
class Source:
    """Where a function is to be found."""

    module: str
    """A module's name, or a file's."""
    function: str
    folder: Path

    @classmethod
    def parse(cls, text: str) -> "Source":
        module, _, function = text.removeprefix(PYTHON_PREFIX).rpartition(":")
        if not module or not all(part.isidentifier() for part in function.split(".")):
            raise SixsidesError(f"write py:FILE.py:FUNCTION or py:MODULE:FUNCTION, not {text}")
        source = cls(module, function, Path.cwd())
        if source.is_file and not source.file.is_file():
            raise SixsidesError(f"there is no file {module!r}")
        return source

    @property
    def is_file(self) -> bool:
        return self.module.endswith(".py") or Path(self.module).name != self.module

    @property
    def file(self) -> Path:
        """For a module, where it would be if it is in the current folder."""
        name = self.module if self.is_file else f"{self.module.replace('.', '/')}.py"
        return self.folder / Path(name).expanduser()


class HostedPlayer:
    def __init__(self, program: Program, timeout: float) -> None:
        self._program, self._timeout = program, timeout
        self.is_ready = True
        """False if it owes an answer, which would be taken for that of the next request."""

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        request = game, draw_seed(rng)
        self.is_ready = False
        answer = _ask(self._program, request, f"move {len(game.moves) + 1}", self._timeout)
        self.is_ready = True
        if "fault" in answer:
            raise EngineFaultError(answer["fault"])
        if "move" not in answer:
            raise Resignation
        return Decision(parse_move(answer["move"]))


_idle: list[tuple[Source, Program]] = []
"""Hosts wait here between games, so that an agent loads its model once and not for each."""


@contextmanager
def host(source: Source, timeout: float) -> Iterator[HostedPlayer]:
    program = _take_idle(source) or _start(source, max(timeout, IMPORTING_SECONDS))
    player = HostedPlayer(program, timeout)
    try:
        yield player
    finally:
        if player.is_ready:
            _idle.append((source, program))
        else:
            program.kill()
        dismiss_hosts(keep=_MOST_IDLE)


def dismiss_hosts(keep: int = 0) -> None:
    """A worker need not call this: a host ends with its input."""
    while len(_idle) > keep:
        _, program = _idle.pop(0)
        try:
            program.let_leave()
        finally:
            program.kill()


def _take_idle(source: Source) -> Program | None:
    for place, (hosted, program) in enumerate(_idle):
        if hosted == source and program.is_running:
            return _idle.pop(place)[1]
    return None


def _start(source: Source, timeout: float) -> Program:
    check_not_loading()
    # -P keeps the user's files from standing in for the modules that the host itself needs.
    program = Program([sys.executable, "-P", "-u", "-m", "sixsides.arena.host"], echoes=True)
    try:
        if fault := _ask(program, source, "its import", timeout).get("fault"):
            raise EngineFaultError(fault)
    except BaseException as error:
        program.kill()
        if isinstance(error, EngineFaultError):
            raise StartError(f"cannot load {source.module}:{source.function}: {error}") from None
        raise
    return program


def _ask(program: Program, request: object, name: str, timeout: float) -> dict[str, str]:
    program.send(pickle.dumps(request).hex())
    answer: dict[str, str] = json.loads(program.next_line(name, time.monotonic(), timeout))
    return answer
