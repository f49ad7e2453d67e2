"""GTP's framing: command lines in, replies and live output out, and interruption."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from queue import Queue
from threading import Event, Thread
from typing import TextIO

from sixsides.errors import SixsidesError

LONGEST_LINE = 1_000_000
_MOST_WAITING = 256
"""Commands that are read ahead. Beyond them a client that never listens is made to wait."""


@dataclass(frozen=True)
class Call:
    """One command, and its link to the client while it runs."""

    line: str
    output: TextIO
    interrupted: Event
    superseded: Event = field(default_factory=Event)
    """Set once the client has sent anything more, or has gone. It ends open-ended analysis."""

    def show(self, text: str) -> None:
        """Send a block of live output, ahead of the reply."""
        self.output.write(f"gogui-gfx:\n{text}\n\n")
        self.output.flush()


Handler = Callable[[str, list[str], Call], str]
"""From a command's name, its arguments and its call to its reply."""


def converse(handle: Handler, commands: TextIO, output: TextIO) -> None:
    """Answer each command in turn, until `quit` or the end of the input."""
    calls: Queue[Call | None] = Queue(_MOST_WAITING)
    Thread(target=_listen, args=(commands, output, calls), daemon=True).start()
    while call := calls.get():
        words = call.line.split()
        number = words.pop(0) if words and words[0].isascii() and words[0].isdigit() else ""
        name, *arguments = words or [""]
        try:
            if len(call.line) > LONGEST_LINE:
                raise SixsidesError(f"a command can have at most {LONGEST_LINE:,} characters")
            output.write(f"={number} {handle(name, arguments, call)}\n\n")
        except SixsidesError as error:
            output.write(f"?{number} {error}\n\n")
        output.flush()
        if name == "quit":
            return


def _listen(commands: TextIO, output: TextIO, calls: Queue[Call | None]) -> None:
    """Read on while a command runs, since `# interrupt` is meant for that command."""
    latest = Call("", output, Event())
    interrupted = latest.interrupted
    try:
        for line in _lines(commands):
            if line.strip() == "# interrupt":
                interrupted.set()
                latest.superseded.set()
                interrupted = Event()
            elif (command := line.partition("#")[0]).strip() or len(command) > LONGEST_LINE:
                latest.superseded.set()
                calls.put(latest := Call(command, output, interrupted))
    finally:
        latest.superseded.set()
        calls.put(None)


def _lines(commands: TextIO) -> Iterator[str]:
    """One that is too long is given at once, cut just past the limit, and its rest is dropped."""
    while line := commands.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = commands.readline(LONGEST_LINE)
