"""GTP's framing: command lines in, replies out, and interruption."""

from collections.abc import Callable, Iterable
from queue import SimpleQueue
from threading import Event, Thread
from typing import TextIO

from sixsides.errors import SixsidesError

Handler = Callable[[str, list[str], Event], str]
"""From a command's name, its arguments and its stop flag to its reply."""


def converse(handle: Handler, lines: Iterable[str], output: TextIO) -> None:
    """Answer each command in turn, until `quit` or the end of the input."""
    commands: SimpleQueue[tuple[list[str], Event] | None] = SimpleQueue()
    Thread(target=_listen, args=(lines, commands), daemon=True).start()
    while command := commands.get():
        words, stop = command
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        name, *arguments = words or [""]
        try:
            output.write(f"={number} {handle(name, arguments, stop)}\n\n")
        except SixsidesError as error:
            output.write(f"?{number} {error}\n\n")
        output.flush()
        if name == "quit":
            return


def _listen(lines: Iterable[str], commands: SimpleQueue[tuple[list[str], Event] | None]) -> None:
    """Read on while a command runs, since `# interrupt` is meant for that command."""
    stop = Event()
    try:
        for line in lines:
            if line.strip() == "# interrupt":
                stop.set()
                stop = Event()
            elif words := line.partition("#")[0].split():
                commands.put((words, stop))
    finally:
        commands.put(None)
