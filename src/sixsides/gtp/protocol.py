"""GTP's framing: command lines in, replies and live output out, and interruption."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from queue import Queue
from threading import Event, Semaphore, Thread
from typing import TextIO

from sixsides.errors import SixsidesError

LONGEST_LINE = 1_000_000
_MOST_WAITING = 256
"""Commands that are read ahead. Beyond them a client that never listens is made to wait."""
_LONG_LINE, _MOST_LONG_WAITING = 10_000, 4
"""Fewer long ones are read ahead, so that all that waits stays within a few megabytes."""
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
"""The protocol has these dropped from the input."""


@dataclass(frozen=True)
class Call:
    """One command, and its link to the client while it runs."""

    line: str
    output: TextIO
    interrupted: Event
    superseded: Event = field(default_factory=Event)
    """Set once the client has sent anything more, or has gone. It ends open-ended analysis."""
    nudged: Event = field(default_factory=Event)
    """Likewise, but an empty line is enough, as it is for KataGo and Leela Zero."""

    def show(self, text: str) -> None:
        """Send a block of live output, ahead of the reply."""
        self.output.write(f"gogui-gfx:\n{text}\n\n")
        self.output.flush()


Reply = str | Iterator[str]
"""Text, or lines that are each sent as soon as they are ready."""
Handler = Callable[[str, list[str], Call], Reply]
"""From a command's name, its arguments and its call to its reply."""


def converse(handle: Handler, commands: TextIO, output: TextIO) -> None:
    """Answer each command in turn, until `quit` or the end of the input."""
    calls: Queue[Call | None] = Queue(_MOST_WAITING)
    long_places = Semaphore(_MOST_LONG_WAITING)
    Thread(target=_listen, args=(commands, output, calls, long_places), daemon=True).start()
    while call := calls.get():
        if len(call.line) > _LONG_LINE:
            long_places.release()
        words = call.line.split()
        number = words.pop(0) if words and words[0].isascii() and words[0].isdigit() else ""
        name, *arguments = words or [""]
        try:
            if len(call.line) > LONGEST_LINE:
                raise SixsidesError(f"a command can have at most {LONGEST_LINE:,} characters")
            _answer(output, number, handle(name, arguments, call))
        except SixsidesError as error:
            output.write(f"?{number} {error}\n\n")
        output.flush()
        if name == "quit":
            return


def _answer(output: TextIO, number: str, reply: Reply) -> None:
    if isinstance(reply, str):
        output.write(f"={number} {reply}\n\n")
        return
    print(f"={number}", file=output, flush=True)
    for line in reply:
        print(line, file=output, flush=True)
    output.write("\n")


def _listen(
    commands: TextIO, output: TextIO, calls: Queue[Call | None], long_places: Semaphore
) -> None:
    """Read on while a command runs, since `# interrupt` is meant for that command."""
    latest = Call("", output, Event())
    interrupted = latest.interrupted
    try:
        for line in _lines(commands):
            latest.nudged.set()
            if line.strip() == "# interrupt":
                interrupted.set()
                latest.superseded.set()
                interrupted = Event()
            elif (command := line.partition("#")[0]).strip() or len(command) > LONGEST_LINE:
                latest.superseded.set()
                if len(command) > _LONG_LINE:
                    long_places.acquire()
                calls.put(latest := Call(command, output, interrupted))
    finally:
        latest.nudged.set()
        latest.superseded.set()
        calls.put(None)


def _lines(commands: TextIO) -> Iterator[str]:
    """One that is too long is given at once, cut just past the limit, and its rest is dropped."""
    while line := commands.readline(LONGEST_LINE + 1):
        is_too_long = len(line.removesuffix("\n")) > LONGEST_LINE
        yield line if is_too_long else _CONTROL.sub("", line)
        while line and not line.endswith("\n"):
            line = commands.readline(LONGEST_LINE)
