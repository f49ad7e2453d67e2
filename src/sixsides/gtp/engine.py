"""The table of GTP commands, and those that ask the level for a move."""

import inspect
import reprlib
import time
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

import numpy as np

from sixsides.errors import SixsidesError
from sixsides.gtp.analysis import Analysis
from sixsides.gtp.board import Board
from sixsides.gtp.budgets import Budgets
from sixsides.gtp.info_lines import write_kata_info, write_leela_info
from sixsides.gtp.protocol import Call, Reply
from sixsides.gtp.words import ignore_komi, move_name, parse_colour
from sixsides.hex import BoardSizeError, IllegalMoveError, NotationError
from sixsides.players import STRONGEST_LEVEL, Budget, Decision, create_player
from sixsides.thinking.engines import ENGINES, solver_for

_ANALYZE_COMMANDS = (
    "string/Live analysis/gogui-gfx-analyze %m",
    "pspairs/Win rates for the side to move/sixsides-win_rates %m",
    "var/Expected line/sixsides-line %m",
    "gfx/Heat map/sixsides-heat_map %m",
    "string/Who wins, by proof/dfpn-solve-state %m",
    "plist/Every winning move, by proof/dfpn-solver-find-winning %m",
    "inferior/Dead and captured cells/compute-inferior %m",
    "inferior/Must-play region/vc-get-mustplay %m",
    "vc/Safe connections/sixsides-connections %c",
    "plist/Legal moves/all_legal_moves",
    "string/Show board/showboard",
    "param/Game parameters/param_game",
    "param/Thinking limits/param_mohex",
    "param/Solver parameters/param_dfpn",
)
_ILLEGAL = {IllegalMoveError: "illegal move"}
_UNACCEPTABLE = {BoardSizeError: "unacceptable size"}
_FAILURES: dict[str, Mapping[Any, str]] = {
    "boardsize": _UNACCEPTABLE,
    "rectangular_boardsize": _UNACCEPTABLE,
    "play": _ILLEGAL,
    "play-game": _ILLEGAL,
    "set_position": _ILLEGAL,
    "loadsgf": {SixsidesError: "cannot load file"},
}
"""The protocol's own words for a command's failure, which clients look for before the cause."""


class Engine:
    """A refused command leaves the board as it was."""

    _call: Call
    """The command that is running."""

    def __init__(self, level: str, budget: Budget, seed: int | None) -> None:
        self._level = level
        self._player = create_player(level)
        self._rng = np.random.default_rng(seed)
        self._budgets = budgets = Budgets(budget)
        self._board = board = Board()
        self._last_visits = 0
        analysis = Analysis(board, budget.threads)
        self._commands: dict[str, Callable[..., Reply | None]] = {
            "all_legal_moves": board.legal_moves,
            "boardsize": self._set_size,
            "clear_board": self._clear,
            "clear_cache": analysis.forget,
            "compute-inferior": lambda colour: analysis.inferior_cells(colour, must_play=False),
            "dfpn-clear-tt": analysis.forget,
            "dfpn-solve-state": lambda colour: analysis.solve(self._call, colour),
            "dfpn-solver-find-winning": lambda colour: analysis.winning_moves(self._call, colour),
            "final_score": board.final_score,
            "genmove": self._generate,
            "genmove_debug": self._generate,
            "gogui-gfx-analyze": lambda colour: analysis.analyse(self._call, colour),
            "gogui-interrupt": lambda: None,
            "hexgui-analyze_commands": lambda: "\n".join(_ANALYZE_COMMANDS),
            "kata-analyze": lambda *words: analysis.report(self._call, write_kata_info, *words),
            "kata-raw-nn": analysis.raw_network,
            "known_command": lambda name: str(name in self._commands).lower(),
            "komi": ignore_komi,
            "list_commands": lambda: "\n".join(self._commands),
            "loadsgf": board.load,
            "lz-analyze": lambda *words: analysis.report(self._call, write_leela_info, *words),
            "name": lambda: "Sixsides",
            "param_dfpn": analysis.parameters,
            "param_game": board.parameters,
            "param_mohex": budgets.parameters,
            "play": board.play,
            "play-game": board.play_game,
            "protocol_version": lambda: "2",
            "quit": lambda: None,
            "rectangular_boardsize": lambda width, height: self._set_size(width, height),
            "reg_genmove": self._suggest,
            "set_position": board.set_position,
            "showboard": board.show,
            "sixsides-connections": analysis.connections,
            "sixsides-heat_map": analysis.heat_map,
            "sixsides-line": lambda colour: analysis.expected_line(colour, self._budget(colour)),
            "sixsides-visits": lambda: str(self._last_visits),
            "sixsides-win_rates": self._win_rates,
            "stop": lambda: None,
            "time_left": budgets.time_left,
            "time_settings": budgets.time_settings,
            "undo": board.undo,
            "vc-build": lambda colour: analysis.inferior_cells(colour),
            "vc-get-mustplay": lambda colour: analysis.inferior_cells(colour, fill=False),
            "version": lambda: version("sixsides"),
        }
        self._load_solver()

    def handle(self, name: str, arguments: list[str], call: Call) -> Reply:
        if name not in self._commands:
            raise SixsidesError(f"unknown command: {reprlib.repr(name)}")
        command = self._commands[name]
        try:
            inspect.signature(command).bind(*arguments)
        except TypeError as error:
            raise SixsidesError(f"syntax error: {name}: {error}") from None
        self._call = call
        try:
            return command(*arguments) or ""
        except SixsidesError as error:
            for kind, words in {NotationError: "syntax error", **_FAILURES.get(name, {})}.items():
                if isinstance(error, kind):
                    raise SixsidesError(f"{words}: {error}") from None
            raise

    def _load_solver(self) -> None:
        """Before the client's clock runs."""
        if self._level == STRONGEST_LEVEL:
            ENGINES.load_if_ready(solver_for(self._board.game.position))

    def _set_size(self, width: str, height: str | None = None) -> None:
        self._board.set_size(width, height)
        self._load_solver()

    def _clear(self) -> None:
        self._board.clear()
        self._budgets.reset_clocks()

    def _generate(self, colour: str) -> str:
        started = time.monotonic()
        move = self._suggest(colour)
        self._budgets.charge(parse_colour(colour), time.monotonic() - started)
        if move not in ("resign", "pass"):  # HexGui sends no undo for either.
            self._board.play(colour, move)
        return move

    def _suggest(self, colour: str) -> str:
        if winner := self._board.game_for(colour).winner:
            # A client would record the winner's `resign` as a loss.
            return "pass" if winner is parse_colour(colour) else "resign"
        return move_name(self._think(colour).move)

    def _win_rates(self, colour: str) -> str:
        rates = self._think(colour).win_rates
        if not rates:
            raise SixsidesError(f"the level {self._level} does not estimate win rates")
        return " ".join(f"{cell} {rate:.3f}" for cell, rate in rates.items())

    def _think(self, colour: str) -> Decision:
        game = self._board.game_to_play(colour)
        decision = self._player.choose(game, self._budget(colour), self._rng)
        self._last_visits = decision.visits
        return decision

    def _budget(self, colour: str) -> Budget:
        return self._budgets.for_move(self._board.game_for(colour).position, self._call.interrupted)
