"""Another program's GTP engine, as a player."""

import contextlib
import os
import reprlib
import shlex
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from queue import Empty, Queue
from threading import Thread

from numpy.random import Generator

from sixsides.errors import SixsidesError
from sixsides.hex import Colour, Game, parse_move
from sixsides.players import Budget, Decision

_COLOUR_NAMES = {Colour.RED: "black", Colour.BLUE: "white"}
LONGEST_REPLY = 1_000_000
_PASSES = ("pass", "pss")
_LOG_LINES, _LOG_LINE_LENGTH = 5, 300
"""How much of the end of an engine's stderr is shown with its fault."""
_LAST_WORDS_SECONDS = 0.5
_WAKE_SECONDS = 0.05
"""Ray cancels a task with an interrupt that breaks no wait."""


class EngineFaultError(SixsidesError):
    """The engine crashed, hung, refused a command or answered nonsense."""


class Resignation(Exception):  # noqa: N818
    """The engine gives up the game, which is no fault."""


class RemoteEngine:
    """Plays one game from the empty board. Get one from `launch`."""

    def __init__(self, process: subprocess.Popen[str], timeout: float) -> None:
        self._process = process
        self._timeout = timeout
        self._lines: Queue[str] = Queue()
        self._moves_sent = 0
        self._log: deque[str] = deque(maxlen=_LOG_LINES)
        self._log_reader = Thread(target=self._read_log, daemon=True)
        self._log_reader.start()
        Thread(target=self._read_lines, daemon=True).start()

    def new_game(self, game: Game) -> None:
        self.ask(f"boardsize {game.start.width} {game.start.height}")
        self.ask("clear_board")
        self._moves_sent = 0

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        for colour, move in game.turns()[self._moves_sent :]:
            self.ask(f"play {_COLOUR_NAMES[colour]} {move}")
        reply = self.ask(f"genmove {_COLOUR_NAMES[game.to_move]}")
        self._moves_sent = len(game.moves) + 1
        if reply.lower() == "resign":
            raise Resignation
        if reply.lower() in _PASSES:
            # Some engines pass when far ahead or behind. In Hex any stone is as good or better.
            self.new_game(game)
            empty = game.position.empty_cells()
            return Decision(empty[rng.integers(len(empty))])
        try:
            move = parse_move(reply)
            game.play(move)
        except SixsidesError as error:
            raise self._fault(f"made an illegal move: {error}") from error
        return Decision(move)

    def ask(self, command: str) -> str:
        """Send a command and return the text of its reply."""
        assert self._process.stdin
        with contextlib.suppress(OSError):  # A dead engine shows below, as the end of its output.
            self._process.stdin.write(command + "\n")
            self._process.stdin.flush()
        deadline, reply = time.monotonic() + self._timeout, ""
        while (line := self._next_line(command, deadline)).strip() or not reply:
            if reply or line.startswith(("=", "?")):  # Before that comes live analysis, if any.
                reply = (reply + line)[:LONGEST_REPLY]
        if reply.startswith("?"):
            raise self._fault(f"refused `{command}`: {reprlib.repr(reply[1:].strip())}")
        return reply[1:].strip()

    def _next_line(self, command: str, deadline: float) -> str:
        while (seconds_left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(Empty):
                if line := self._lines.get(timeout=min(seconds_left, _WAKE_SECONDS)):
                    return line
                self._log_reader.join(_LAST_WORDS_SECONDS)
                raise self._fault(f"crashed: it exited during `{command}`")
        raise self._fault(f"hung: no answer to `{command}` in {self._timeout:g} s")

    def _fault(self, cause: str) -> EngineFaultError:
        log = "".join(f"\n  {line}" for line in self._log.copy())
        return EngineFaultError(f"{cause}. Its stderr ended with:{log}" if log else cause)

    def _read_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as log:
            while line := log.readline(LONGEST_REPLY):
                if line := line.strip():
                    self._log.append(line[:_LOG_LINE_LENGTH])

    def _read_lines(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(LONGEST_REPLY):
                self._lines.put(line)
        self._lines.put("")


@contextlib.contextmanager
def launch(command: str, timeout: float) -> Iterator[RemoteEngine]:
    """Run an engine, without a shell, and end it and its own children afterwards."""
    try:
        # Windows splits a command line itself, by rules of its own for quotes and backslashes.
        words = command.strip() if sys.platform == "win32" else shlex.split(command)
        if not words:
            raise ValueError("the command is empty")
        process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise SixsidesError(f"cannot start the engine {command!r}: {error}") from error
    assert process.stdin
    try:
        yield RemoteEngine(process, timeout)
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            with process.stdin:
                process.stdin.write("quit\n")
            process.wait(0.3)
    finally:
        with contextlib.suppress(OSError):
            process.stdin.close()
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
        process.wait()
