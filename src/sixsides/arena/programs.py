"""Another program, spoken to in lines. It may crash or hang at any time."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from queue import Empty, Queue
from threading import Thread

from sixsides.arena.faults import EngineFaultError

LONGEST_REPLY = 1_000_000
_LOG_LINES, _LOG_LINE_LENGTH = 5, 300
"""How much of the end of a program's stderr is shown with its fault."""
_LAST_WORDS_SECONDS = 0.5
_LEAVING_SECONDS = 0.3
_WAKE_SECONDS = 0.05
"""Ray cancels a task with an interrupt that breaks no wait."""


class Program:
    def __init__(self, words: str | Sequence[str], *, echoes: bool = False) -> None:
        """Start it, without a shell. If it `echoes`, all of its stderr is passed on to ours."""
        self._process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self._echoes = echoes
        self._lines: Queue[str] = Queue()
        self._log: deque[str] = deque(maxlen=_LOG_LINES)
        self._log_reader = Thread(target=self._read_log, daemon=True)
        self._log_reader.start()
        Thread(target=self._read_lines, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, line: str) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # A dead program shows as the end of its output.
            self._process.stdin.write(line + "\n")
            self._process.stdin.flush()

    def next_line(self, request: str, asked: float, timeout: float) -> str:
        """A line of the answer to `request`, which was `asked` then on the monotonic clock."""
        while (seconds_left := asked + timeout - time.monotonic()) > 0:
            with contextlib.suppress(Empty):
                if line := self._lines.get(timeout=min(seconds_left, _WAKE_SECONDS)):
                    return line
                raise self.fault(f"crashed: it {self._how_it_ended()} during {request}")
        raise self.fault(f"hung: no answer to {request} in {timeout:g} s")

    def fault(self, cause: str) -> EngineFaultError:
        log = "".join(f"\n  {line}" for line in self._log.copy())
        return EngineFaultError(f"{cause}. Its stderr ended with:{log}" if log else cause)

    def let_leave(self) -> None:
        """End its input, and give it a moment to exit by itself."""
        assert self._process.stdin
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(_LEAVING_SECONDS)
            self._log_reader.join(_WAKE_SECONDS)

    def kill(self) -> None:
        """End it and its own children."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
        self._process.wait()

    def _how_it_ended(self) -> str:
        self._log_reader.join(_LAST_WORDS_SECONDS)
        try:
            status = self._process.wait(_LAST_WORDS_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"exited with status {status}" if status >= 0 else f"died of signal {-status}"

    def _read_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as log:
            while line := log.readline(LONGEST_REPLY):
                if self._echoes:
                    with contextlib.suppress(OSError, ValueError):
                        sys.stderr.write(line)
                if line := line.strip():
                    self._log.append(line[:_LOG_LINE_LENGTH])

    def _read_lines(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(LONGEST_REPLY):
                self._lines.put(line)
        self._lines.put("")
