"""The commands that study a position, in the forms that HexGui draws."""

import math
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from threading import Event

from sixsides.engine.network import load_network
from sixsides.engine.searcher import Searcher
from sixsides.errors import SixsidesError
from sixsides.gtp.board import Board
from sixsides.gtp.info_lines import InfoRequest, InfoWriter
from sixsides.gtp.protocol import Call
from sixsides.gtp.words import COLOUR_NAMES, move_name, parse_switch
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.review.analysis import Analyst
from sixsides.review.snapshot import Snapshot
from sixsides.runtime.budget import DEFAULT_SECONDS, Budget
from sixsides.solver import Solver, solve_game, solve_game_moves
from sixsides.solver.insight import look_into
from sixsides.thinking.engines import ENGINES, NETWORK, solver_for

MOVES_SHOWN = 12
FIRST_THOUGHT_MEMORY = 2**20


class Analysis:
    def __init__(self, board: Board, threads: int) -> None:
        self._board, self._threads = board, threads
        self._shows_solving = False

    def analyse(self, call: Call, colour: str) -> str:
        snapshots = self._stream(call, self._board.game_for(colour), call.superseded)
        return _verdict(deque(snapshots, maxlen=1).pop())

    def report(self, call: Call, write: InfoWriter, *words: str) -> Iterator[str]:
        """The lines of `kata-analyze` or `lz-analyze`. A bad request is refused before any."""
        request = InfoRequest.parse(words)
        game = self._board.game_for(request.colour or COLOUR_NAMES[self._board.game.to_move])
        return self._reports(game, request, write, call.nudged)

    def solve(self, call: Call, colour: str) -> str:
        game = self._board.game_for(colour)
        if not self._shows_solving:
            if not _load_solver(game, call):
                return COLOUR_NAMES[None]
            return COLOUR_NAMES[
                solve_game(self._solver, game, self._until(call.interrupted)).winner
            ]
        # This is HexGui's analysis button, and a large board's proof may never come.
        snapshots = self._stream(call, game, call.interrupted)
        return COLOUR_NAMES[next((seen.proven for seen in snapshots if seen.proven), None)]

    def winning_moves(self, call: Call, colour: str) -> str:
        game = self._board.game_for(colour)
        if not _load_solver(game, call):
            return ""
        winners = solve_game_moves(self._solver, game, self._until(call.interrupted))
        return " ".join(move_name(move) for move in winners if winners[move] is game.to_move)

    def expected_line(self, colour: str, budget: Budget) -> str:
        game = self._board.game_to_play(colour)
        game.check_running()
        snapshots = self._analyst.analyse(game, budget.or_else(DEFAULT_SECONDS))
        return " ".join(map(move_name, deque(snapshots, maxlen=1).pop().candidates[0].line))

    def heat_map(self, colour: str) -> str:
        position = self._board.game_for(colour).position
        win_rate, priors = _first_thought(position)
        # The square root keeps the second choices visible beside a clear favourite.
        hottest = max(priors.values())
        heat = " ".join(f"{cell} {math.sqrt(p / hottest):.3f}" for cell, p in priors.items())
        return f"INFLUENCE {heat} TEXT {COLOUR_NAMES[position.to_move]} {win_rate:.0%}"

    def raw_network(self, symmetry: str) -> str:
        if symmetry != "0":
            raise SixsidesError("kata-raw-nn takes only the symmetry 0")
        position = self._board.game.position
        win_rate, priors = _first_thought(position)
        white = win_rate if position.to_move is Colour.BLUE else 1 - win_rate
        shares = [f"{priors.get(cell, 0):.6f}" for cell in position.cells]
        width = position.width
        rows = [" ".join(shares[at : at + width]) for at in range(0, len(shares), width)]
        head = ["symmetry 0", f"whiteWin {white:.6f}", f"whiteLoss {1 - white:.6f}", "policy"]
        return "\n".join([*head, *rows, "policyPass 0.000000"])

    def inferior_cells(self, colour: str, *, fill: bool = True, must_play: bool = True) -> str:
        """HexGui's codes: `fd` is dead and `fc` captured, then a colour. `x` is a losing move."""
        game = self._board.game_for(colour)
        position, insight, marks = game.position, look_into(game), {}
        if must_play and insight.must_play is not None:
            marks = {cell: "x" for cell in position.empty_cells() if cell not in insight.must_play}
        if fill:
            marks |= dict.fromkeys(insight.dead, f"fd{COLOUR_NAMES[position.to_move][0]}")
            for owner, cells in insight.captured.items():
                marks |= dict.fromkeys(cells, f"fc{COLOUR_NAMES[owner][0]}")
        return " ".join(f"{cell} {marks[cell]}" for cell in position.cells if cell in marks)

    def connections(self, colour: str) -> str:
        position = self._board.game_for(colour).position
        return "".join(
            f"\n{COLOUR_NAMES[link.colour]} {link.ends[0]} {link.ends[1]} full "
            f"{'edge' if link.to_edge else 'link'} [ {' '.join(map(str, link.cells))} ] [ ]"
            for link in look_into(position).connections
            if link.colour is position.to_move
        )

    def forget(self) -> None:
        self._solver.clear()
        vars(self).pop("_analyst", None)

    def parameters(self, name: str | None = None, value: str | None = None) -> str | None:
        if name is None:
            return f"\n[bool] use_guifx {self._shows_solving:d}"
        self._shows_solving = parse_switch("param_dfpn", "use_guifx", name, value)
        return None

    @cached_property
    def _solver(self) -> Solver:
        return Solver()

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst()

    def _until(self, stop: Event) -> Budget:
        return Budget(threads=self._threads, stop=stop)

    def _reports(
        self, game: Game, request: InfoRequest, write: InfoWriter, stop: Event
    ) -> Iterator[str]:
        due = 0.0
        if not game.is_over:
            for snapshot in self._analyst.analyse(game, self._until(stop)):
                if snapshot.finished or time.monotonic() >= due:
                    due = time.monotonic() + request.interval
                    yield write(_cells_only(snapshot), request)
        stop.wait()  # A client takes the reply's end as the answer to its next line.

    def _stream(self, call: Call, game: Game, stop: Event) -> Iterator[Snapshot]:
        for snapshot in self._analyst.analyse(game, self._until(stop)):
            cells = [found for found in snapshot.candidates if isinstance(found.move, Cell)]
            lines = [
                f"info move {found.move} visits {found.visits} winrate {found.win_rate:.4f} "
                f"scoreLead 0 order {order}"
                for order, found in enumerate(cells[:MOVES_SHOWN])
            ]
            if lines:
                call.show("\n".join(["kata", *lines]))
            yield snapshot


def _load_solver(game: Game, call: Call) -> bool:
    """False if the client interrupts while it compiles."""
    return ENGINES.load(NETWORK, solver_for(game.position), stop=call.interrupted)


def _cells_only(snapshot: Snapshot) -> Snapshot:
    """For clients that can draw and play nothing else. The rates still allow for the swap."""
    candidates = (
        replace(found, line=tuple(takewhile(lambda move: isinstance(move, Cell), found.line)))
        for found in snapshot.candidates
        if isinstance(found.move, Cell)
    )
    return replace(snapshot, candidates=tuple(candidates))


def _verdict(snapshot: Snapshot) -> str:
    if not snapshot.candidates:
        return f"{COLOUR_NAMES[snapshot.proven]} has won"
    best = move_name(snapshot.candidates[0].move)
    if snapshot.proven:
        return f"{best}, proven win for {COLOUR_NAMES[snapshot.proven]}"
    return f"{best}, {snapshot.win_rate:.0%} for {COLOUR_NAMES[snapshot.to_move]}"


def _first_thought(position: Position) -> tuple[float, dict[Cell, float]]:
    """The network's win rate for the mover and its share for each move, with no search."""
    Game.from_position(position).check_running()
    searcher = Searcher(load_network(), FIRST_THOUGHT_MEMORY)
    searcher.move_to(position)
    searcher.glance()
    return (1 + searcher.value) / 2, searcher.priors()
