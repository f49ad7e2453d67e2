"""A game against the computer, by typed moves."""

import sys

import numpy as np
from rich.console import Console
from rich.text import Text

from sixsides.drawing.text import MARKS, draw_text
from sixsides.errors import SixsidesError
from sixsides.hex import Colour, Game, Move
from sixsides.players import STRONGEST_LEVEL, Budget, Player, create_player, find_level

_HELP = "Type a cell such as b2, or hint, undo, resign or quit."
_LONGEST_LINE = 4096
_GOALS = {Colour.RED: "top to bottom", Colour.BLUE: "left to right"}


class TerminalGame:
    def __init__(
        self, game: Game, person: Colour, level: str, budget: Budget, seed: int | None
    ) -> None:
        self._game = game
        self._person = person
        self._level = level
        self._title = find_level(level).title
        self._players: dict[str, Player] = {}
        self._budget = budget
        self._rng = np.random.default_rng(seed)
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    def run(self) -> None:
        say = self._console.print
        say(f"You are {self._person} ({MARKS[self._person]}): join {_GOALS[self._person]}.")
        say(_HELP)
        while not self._game.is_over:
            if self._game.to_move is not self._person:
                move = self._think(self._level)
                self._game = self._game.play(move)
                say(f"{self._title} plays {move}.")
            elif not self._take_turn():
                return
        self._show()
        say("You win!" if self._game.winner is self._person else f"{self._title} wins.")

    def _take_turn(self) -> bool:
        """Ask until the game has changed. Returns False if the person leaves."""
        before = self._game
        self._show()
        while self._game is before:
            print("Your move, or swap: " if before.can_swap else "Your move: ", end="", flush=True)
            word = sys.stdin.readline(_LONGEST_LINE) or "quit"
            try:
                match word.strip().lower():
                    case "quit" | "exit":
                        return False
                    case "help" | "?" | "":
                        self._console.print(_HELP)
                    case "hint":
                        self._console.print(f"Try {self._think(STRONGEST_LEVEL)}.")
                    case "undo" if len(before.moves) < 2:
                        self._console.print("You have no move to take back.")
                    case "undo":
                        self._game = before.undo(2)
                    case "resign":
                        self._game = before.resign()
                    case move:
                        self._game = before.play(move)
            except SixsidesError as error:
                self._console.print(f"{error}.")
        return True

    def _think(self, level: str) -> Move:
        with self._console.status("Thinking"):
            if level not in self._players:
                self._players[level] = create_player(level)
            return self._players[level].choose(self._game, self._budget, self._rng).move

    def _show(self) -> None:
        position = self._game.position
        board = Text(draw_text(position, position.winning_chain or [self._game.last_stone]))
        for colour in Colour:
            board.highlight_words([MARKS[colour]], f"bold {colour}")
        self._console.print(Text("\n") + board + "\n")
