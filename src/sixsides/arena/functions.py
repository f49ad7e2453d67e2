"""A Python function as a player, called in this process."""

import importlib
import os
import pickle
import random
import reprlib
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from pathlib import Path

import numpy as np
from numpy.random import Generator

from sixsides.arena.faults import EngineFaultError, Resignation
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Game, Move, parse_move
from sixsides.players import Budget, Decision

Agent = Callable[[Game], Move | str]

_LOADING = "SIXSIDES_LOADING_AGENT"
_SHOWN_FRAMES = 20
_LONGEST_LINE, _MOST_LINES = 300, 200
_CALLERS = (Path(__file__).parent, Path(importlib.__file__).parent)


@dataclass(frozen=True)
class FunctionPlayer:
    agent: Agent

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        return Decision(ask_agent(self.agent, game, draw_seed(rng)))


class PortableAgent:
    """An agent that can be sent to a worker, even a lambda, a closure or a notebook's."""

    def __init__(self, agent: Agent) -> None:
        import cloudpickle  # type: ignore[import-untyped,unused-ignore]

        self._pickled: bytes = cloudpickle.dumps(agent)

    def __call__(self, game: Game) -> Move | str:
        return _unpickled(self._pickled)(game)


@contextmanager
def loading_agent() -> Iterator[None]:
    """While another process imports an agent's module. See `check_not_loading`."""
    os.environ[_LOADING] = "1"
    try:
        yield
    finally:
        del os.environ[_LOADING]


def check_not_loading() -> None:
    """A module that plays its own agent in other processes would start them without end."""
    if _LOADING in os.environ:
        raise SixsidesError(
            "this file starts a match when it is imported:"
            ' put that under `if __name__ == "__main__":`'
        )


def draw_seed(rng: Generator) -> int:
    return int(rng.integers(2**32))


def ask_agent(agent: Agent, game: Game, seed: int) -> Move:
    """Its legal move. Raises EngineFaultError or Resignation."""
    try:
        with _seeded(seed):
            answer: object = agent(game)
    except (Exception, SystemExit) as error:
        raise EngineFaultError(f"crashed: {describe_error(error)}") from error
    if isinstance(answer, str) and answer.strip().lower() == "resign":
        raise Resignation
    try:
        move = _as_move(answer)
        game.play(move)
    except SixsidesError as error:
        raise EngineFaultError(f"made an illegal move: {error}") from error
    return move


def describe_error(error: BaseException) -> str:
    """A line that names it, and then its traceback from where the user's own code begins."""
    frames = error.__traceback__
    while frames and _is_caller(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    report = traceback.TracebackException(type(error), error, frames, limit=-_SHOWN_FRAMES)
    summary = f"{type(error).__name__}: {error}".splitlines()[0].removesuffix(": ")
    has_lines = frames or isinstance(error, SyntaxError)
    lines = "".join(report.format()).splitlines()[-_MOST_LINES:] if has_lines else []
    return "\n  ".join(line[:_LONGEST_LINE] for line in (summary, *lines))


def _is_caller(filename: str) -> bool:
    return filename.startswith("<frozen ") or Path(filename).parent in _CALLERS


def _as_move(answer: object) -> Move:
    if isinstance(answer, str):
        return parse_move(answer)
    if isinstance(answer, Cell) and all(isinstance(part, Integral) for part in answer):
        return Cell(*map(int, answer))  # They may be NumPy's.
    raise SixsidesError(
        f"it returned {reprlib.repr(answer)}, and not a Cell, a name such as 'c7', or 'swap'"
    )


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """An agent that draws on the global generators repeats, and its owner's draws are untouched."""
    plain, numpys = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(numpys)


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes) -> Agent:
    with loading_agent():
        agent: Agent = pickle.loads(pickled)
    return agent
