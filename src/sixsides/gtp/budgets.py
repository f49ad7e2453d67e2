"""How long a move may take. A client can ask for less than the command line gave, never more."""

from dataclasses import replace
from threading import Event

from sixsides.errors import SixsidesError
from sixsides.gtp.clock import Clock, Overtime
from sixsides.gtp.words import parse_colour, parse_count, parse_seconds, whole_number
from sixsides.hex import Colour, Position
from sixsides.players import DEFAULT_SECONDS, Budget

MOHEX_SECONDS = 10.0
"""MoHex's own limit, which a client that sets only `max_games` counts on."""
LEAST_SECONDS = 0.001
FEWEST_MOVES_TO_GO = 8
"""A clock is shared among this many moves, or one for every four empty cells."""


class Budgets:
    def __init__(self, most: Budget) -> None:
        self._most = most
        self._seconds: float | None = None
        self._visits: int | None = None
        self._new_clock: Clock | None = None
        """What each colour starts a game with."""
        self._clocks: dict[Colour, Clock] = {}

    def for_move(self, position: Position, stop: Event) -> Budget:
        asked = self._seconds or (MOHEX_SECONDS if self._visits else None)
        seconds = min(filter(None, (self._most.seconds, asked)), default=None)
        visits = min(filter(None, (self._most.visits, self._visits)), default=None)
        if position.to_move in self._clocks:
            moves_to_go = max(FEWEST_MOVES_TO_GO, len(position.empty_cells()) / 4)
            share = max(self._clocks[position.to_move].share(moves_to_go), LEAST_SECONDS)
            seconds = min(seconds or DEFAULT_SECONDS, share)
        return replace(self._most, seconds=seconds, visits=visits, stop=stop)

    def charge(self, colour: Colour, seconds: float) -> None:
        if colour in self._clocks:
            self._clocks[colour] = self._clocks[colour].after_move(seconds)

    def reset_clocks(self) -> None:
        self._clocks = dict.fromkeys(Colour, self._new_clock) if self._new_clock else {}

    def time_settings(self, main_seconds: str, period_seconds: str, period_stones: str) -> None:
        """The protocol's way to say that there is no limit is a period with no stones."""
        main = parse_seconds(main_seconds)
        overtime = Overtime(parse_seconds(period_seconds), parse_count(period_stones))
        if not overtime.seconds:
            self._new_clock = Clock(main) if main else None
        else:
            self._new_clock = Clock(main, overtime=overtime) if overtime.stones else None
        self.reset_clocks()

    def time_left(self, colour: str, seconds: str, stones: str = "0") -> None:
        overtime = self._new_clock.overtime if self._new_clock else None
        clock = Clock(parse_seconds(seconds), parse_count(stones), overtime)
        self._clocks[parse_colour(colour)] = clock

    def parameters(self, name: str | None = None, value: str = "") -> str | None:
        """Zero withdraws a limit."""
        match name:
            case None:
                seconds, visits = self._seconds or 0, self._visits or 0
                return f"\n[string] max_time {seconds:g}\n[string] max_games {visits}"
            case "max_time":
                self._seconds = parse_seconds(value) or None
            case "max_games":
                if not 0 <= (visits := whole_number(value)) < 2**63:
                    raise SixsidesError("max_games must be from 0 to 2^63 - 1")
                self._visits = visits or None
            case "max_memory" | "reuse_subtree":  # PlayHex sends these. The tree's size is fixed.
                whole_number(value)
            case _:
                raise SixsidesError(
                    "param_mohex takes only max_time, max_games, max_memory and reuse_subtree"
                )
        return None
