"""How the process ends: within a second of Ctrl-C, quietly, and with no file half written.

Ctrl-C raises KeyboardInterrupt, so that a command can end its children in a `finally`. Python alone
is not reliable at that: it waits for a long call into LLVM to return, and a callback, a `__del__`
or an import can swallow the exception. So a thread insists, and at last ends the process itself.
"""

import _thread
import atexit
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from types import FrameType

from sixsides.runtime.files import WRITING

PATIENCE = 0.4
"""Seconds for a command to unwind."""
PATIENCE_WITH_CHILDREN = 5.0
_TICK = 0.01

_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_SHOW_CURSOR = b"\x1b[?25h"


def run_to_the_end(command: Callable[[], int]) -> None:
    """Exit with the command's status, or by the signal that stopped it, as shells expect."""
    ending = _Ending()
    try:
        ending.listen()
        ending.status = command()
    except BaseException:
        if not ending.signal:  # On its way up, an interrupt can turn into any other error.
            raise
    finally:
        ending.is_unwinding = True


class _Ending:
    def __init__(self) -> None:
        self.status = 1
        self.signal = 0
        self.is_unwinding = False

    def listen(self) -> None:
        atexit.register(self._finish)  # The first to register runs last.
        sys.unraisablehook = self._on_swallowed
        self._heard, self._alarm = socket.socketpair()
        self._alarm.setblocking(False)
        signal.set_wakeup_fd(self._alarm.fileno(), warn_on_full_buffer=False)
        for number in _SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._on_signal)
        Thread(target=self._insist, daemon=True).start()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.signal = self.signal or number
        if not self.is_unwinding:
            self.is_unwinding = True
            raise KeyboardInterrupt

    def _on_swallowed(self, swallowed: "sys.UnraisableHookArgs") -> None:
        if swallowed.exc_type is KeyboardInterrupt:
            self.is_unwinding = False
        elif not self.signal:
            sys.__unraisablehook__(swallowed)

    def _insist(self) -> None:
        # The server and training put handlers of their own in place while they run.
        while signal.getsignal(number := self._heard.recv(1)[0]) != self._on_signal:
            pass
        self.signal = self.signal or number
        self._repeat(number, PATIENCE)
        import psutil

        if psutil.Process().children():  # Only unwinding ends them.
            self._repeat(number, PATIENCE_WITH_CHILDREN)
        self._leave()

    def _repeat(self, number: int, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            time.sleep(_TICK)
            if not self.is_unwinding:
                _thread.interrupt_main(signal.Signals(number))

    def _finish(self) -> None:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        self._leave()

    def _leave(self) -> None:
        """Skips Python's teardown, which is slow and pulls LLVM from under a compiling thread."""
        WRITING.acquire(timeout=PATIENCE_WITH_CHILDREN)
        if self.signal and os.isatty(2):  # A progress bar hides it.
            with suppress(OSError):
                os.write(2, _SHOW_CURSOR)
        if self.signal and os.name == "posix":
            _die_of(self.signal)
        os._exit(128 + self.signal if self.signal else self.status)


def _die_of(number: int) -> None:
    """A shell goes on with its loop or script if a command exits in any other way."""
    import ctypes  # Only the main thread may call `signal.signal`.

    ctypes.pythonapi.PyOS_setsig(number, None)
    signal.raise_signal(number)
