"""Another program's GTP engine, as a player."""

import contextlib
import reprlib
import shlex
import sys
import time
from collections.abc import Iterator

from numpy.random import Generator

from sixsides.arena.faults import Resignation, StartError
from sixsides.arena.programs import LONGEST_REPLY, Program
from sixsides.errors import SixsidesError
from sixsides.hex import Action, Colour, Game, parse_move
from sixsides.players import Budget, Decision

_COLOUR_NAMES = {Colour.RED: "black", Colour.BLUE: "white"}
_PASSES = ("pass", "pss")


class RemoteEngine:
    """Plays one game. Get one from `launch`."""

    def __init__(self, program: Program, timeout: float) -> None:
        self._program = program
        self._timeout = timeout
        self._moves_sent = 0

    def new_game(self, game: Game) -> None:
        """Engines differ on what a swap does to the board, so they are told only its outcome."""
        self.ask(f"boardsize {game.start.width} {game.start.height}")
        self.ask("clear_board")
        if game.next_stone_can_be_swapped or game.can_swap:
            self._exchange("param_game allow_swap 1")  # Benzene's command. Others may refuse it.
        self._moves_sent = 2 if Action.SWAP in game.moves else 0
        start = Game.from_position(game.start, swap_rule=game.swap_rule)
        position = start.play(*game.moves[: self._moves_sent]).position
        for colour, name in _COLOUR_NAMES.items():
            for cell in position.cells_of(colour):
                self.ask(f"play {name} {cell}")

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        if Action.SWAP in game.moves[self._moves_sent :]:
            self.new_game(game)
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
            move = Action.SWAP if reply.lower() == "swap-sides" else parse_move(reply)
            after = game.play(move)
        except SixsidesError as error:
            raise self._program.fault(f"made an illegal move: {error}") from error
        if move is Action.SWAP:
            self.new_game(after)
        return Decision(move)

    def ask(self, command: str) -> str:
        """Send a command and return the text of its reply."""
        reply = self._exchange(command)
        if reply.startswith("?"):
            raise self._program.fault(f"refused `{command}`: {reprlib.repr(reply[1:].strip())}")
        return reply[1:].strip()

    def _exchange(self, command: str) -> str:
        self._program.send(command)
        asked, reply = time.monotonic(), ""
        while True:
            line = self._program.next_line(f"`{command}`", asked, self._timeout)
            if reply and not line.strip():
                return reply
            if reply or line.startswith(("=", "?")):  # Before that comes live analysis, if any.
                reply = (reply + line)[:LONGEST_REPLY]


@contextlib.contextmanager
def launch(command: str, timeout: float) -> Iterator[RemoteEngine]:
    """Run an engine, without a shell, and end it and its own children afterwards."""
    try:
        # Windows splits a command line itself, by rules of its own for quotes and backslashes.
        words = command.strip() if sys.platform == "win32" else shlex.split(command)
        if not words:
            raise ValueError("the command is empty")
        program = Program(words)
    except (OSError, ValueError) as error:
        raise StartError(f"cannot start the engine {command!r}: {error}") from error
    try:
        yield RemoteEngine(program, timeout)
        program.send("quit")
        program.let_leave()
    finally:
        program.kill()
