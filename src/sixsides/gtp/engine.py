"""The GTP commands, and the board that they act on."""

import inspect
import reprlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from sixsides.drawing.text import draw_text
from sixsides.errors import SixsidesError
from sixsides.hex import Action, Cell, Colour, Game, Move, NotationError, parse_move
from sixsides.players import Budget, Decision, create_player

if TYPE_CHECKING:
    from sixsides.solver import Solver

_WINNERS = {Colour.RED: "black", Colour.BLUE: "white", None: "empty"}
_COLOURS = {
    **dict.fromkeys(("b", "black", "red"), Colour.RED),
    **dict.fromkeys(("w", "white", "blue"), Colour.BLUE),
}
_ANALYZE_COMMANDS = (
    "pspairs/Win rates for the side to move/sixsides-win_rates %m",
    "string/Who wins, by proof/dfpn-solve-state %m",
    "plist/Legal moves/all_legal_moves",
    "string/Show board/showboard",
    "param/Game parameters/param_game",
)


class Engine:
    """A refused command leaves the board as it was."""

    def __init__(self, level: str, budget: Budget, seed: int | None) -> None:
        self._level = level
        self._player = create_player(level)
        self._budget = budget
        self._rng = np.random.default_rng(seed)
        self._allow_swap = False
        # Clients set up positions by playing either colour at any time, even past the end of the
        # game. One Game cannot hold that, so each command adds a state that `undo` can drop.
        self._states = [Game.new()]
        self._last_visits = 0
        self._commands: dict[str, Callable[..., str | None]] = {
            "all_legal_moves": lambda: " ".join(map(str, self._game.position.empty_cells())),
            "boardsize": self._set_size,
            "clear_board": self._clear,
            "dfpn-clear-tt": lambda: self._solver.clear(),
            "dfpn-solve-state": self._solve,
            "final_score": self._final_score,
            "genmove": self._generate,
            "gogui-interrupt": lambda: None,
            "hexgui-analyze_commands": lambda: "\n".join(_ANALYZE_COMMANDS),
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "name": lambda: "Sixsides",
            "param_dfpn": self._solver_parameters,
            "param_game": self._game_parameters,
            "play": self._play,
            "play-game": self._play_game,
            "protocol_version": lambda: "2",
            "quit": lambda: None,
            "reg_genmove": self._suggest,
            "showboard": lambda: "\n" + draw_text(self._game.position, [self._game.last_stone]),
            "sixsides-visits": lambda: str(self._last_visits),
            "sixsides-win_rates": self._win_rates,
            "undo": self._undo,
            "version": lambda: version("sixsides"),
        }

    def handle(self, name: str, arguments: list[str], stop: Event) -> str:
        if name not in self._commands:
            raise SixsidesError(f"unknown command: {reprlib.repr(name)}")
        command = self._commands[name]
        try:
            inspect.signature(command).bind(*arguments)
        except TypeError as error:
            raise SixsidesError(f"{name}: {error}") from None
        self._budget = replace(self._budget, stop=stop)
        return command(*arguments) or ""

    @property
    def _game(self) -> Game:
        return replace(self._states[-1], swap_rule=self._allow_swap)

    def _set_size(self, width: str, height: str | None = None) -> None:
        self._states = [Game.new(_whole_number(width), _whole_number(height or width))]

    def _clear(self) -> None:
        del self._states[1:]

    def _play(self, colour: str, move: str) -> None:
        self._states.append(_played(self._game, _parse_colour(colour), move))

    def _play_game(self, *moves: str) -> None:
        states = [replace(self._states[0], swap_rule=self._allow_swap)]
        for move in moves:
            states.append(_played(states[-1], states[-1].to_move, move))
        self._states = states

    def _undo(self) -> None:
        if len(self._states) == 1:
            raise SixsidesError("cannot undo: no move has been played")
        self._states.pop()

    def _generate(self, colour: str) -> str:
        move = self._suggest(colour)
        if move != "resign":
            self._play(colour, move)
        return move

    def _suggest(self, colour: str) -> str:
        if self._game.winner is _parse_colour(colour).opponent:
            return "resign"
        return _move_name(self._think(colour).move)

    def _win_rates(self, colour: str) -> str:
        rates = self._think(colour).win_rates
        if not rates:
            raise SixsidesError(f"the level {self._level} does not estimate win rates")
        return " ".join(f"{cell} {rate:.3f}" for cell, rate in rates.items())

    def _think(self, colour: str) -> Decision:
        game = _with_turn(self._game, _parse_colour(colour))
        if game.position.width != game.position.height:  # A swap would reshape the client's board.
            game = replace(game, swap_rule=False)
        decision = self._player.choose(game, self._budget, self._rng)
        self._last_visits = decision.visits
        return decision

    @cached_property
    def _solver(self) -> "Solver":
        from sixsides.solver import Solver  # Its kernels load slowly, and most clients never ask.

        return Solver()

    def _solve(self, colour: str) -> str:
        from sixsides.solver import Limits

        position = self._game.position.with_turn(_parse_colour(colour))
        limits = Limits(threads=self._budget.threads, stop=self._budget.stop)
        return _WINNERS[self._solver.solve(position, limits).winner]

    def _solver_parameters(self, name: str, value: str) -> None:
        if name != "use_guifx":  # HexGui sends this before it asks for a proof.
            raise SixsidesError("param_dfpn takes only use_guifx")

    def _final_score(self) -> str:
        if self._game.winner is None:
            raise SixsidesError("cannot score: the game is not over")
        return "B+" if self._game.winner is Colour.RED else "W+"

    def _game_parameters(self, name: str | None = None, value: str | None = None) -> str | None:
        if name is None:
            return f"\n[bool] allow_swap {self._allow_swap:d}"
        if name != "allow_swap" or value not in ("0", "1"):
            raise SixsidesError("param_game takes only `allow_swap 0` or `allow_swap 1`")
        self._allow_swap = value == "1"
        return None


def _played(game: Game, colour: Colour, text: str) -> Game:
    match text.lower():
        case "resign" | "forfeit":
            return game
        case "pass":
            return Game.from_position(game.position.with_turn(colour.opponent))
        case "swap" | "swap-sides":  # The people change seats, and the board stays as it is.
            game.play(Action.SWAP)
            return Game.from_position(game.position)
    game, move = _with_turn(game, colour), parse_move(text)
    if game.is_over and isinstance(move, Cell):
        return Game.from_position(game.position.play(move))
    return game.play(move)


def _with_turn(game: Game, colour: Colour) -> Game:
    return game if game.to_move is colour else Game.from_position(game.position.with_turn(colour))


def _move_name(move: Move) -> str:
    return "swap-pieces" if move is Action.SWAP else str(move)


def _parse_colour(text: str) -> Colour:
    if text.lower() not in _COLOURS:
        raise NotationError(f"{reprlib.repr(text)} is not a colour: write black or white")
    return _COLOURS[text.lower()]


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise NotationError(f"{reprlib.repr(text)} is not a whole number") from None
