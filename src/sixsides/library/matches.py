"""A match in one call, with Python functions among the players."""

import os
import reprlib
import secrets
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from numbers import Integral
from pickle import PicklingError
from types import ModuleType

from sixsides.arena.entrants import Entrant
from sixsides.arena.functions import Agent, PortableAgent, check_not_loading
from sixsides.arena.match import TIMEOUT, Match, Outcome, default_games, play_match, sgf_of
from sixsides.arena.openings import Found, at_place, check_openings, read_openings
from sixsides.arena.score import Score, elo_gap
from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, Game
from sixsides.library.engines import check_positive
from sixsides.library.formats import AnyGame, as_game
from sixsides.records import Record
from sixsides.runtime.workers import THIS_PROCESS, Workers, start_workers
from sixsides.runtime.workers.sharing import Result
from sixsides.words import counted

MOST_JOBS = 256

Openings = str | os.PathLike[str] | Iterable[str | AnyGame]


@dataclass(frozen=True, repr=False, kw_only=True)
class MatchResult(Score):
    """Each pair is in the order of `players`. Shares and Elo gaps are the first player's."""

    players: tuple[str, str]
    seed: int
    outcomes: tuple[Outcome, ...]

    @property
    def games(self) -> list[Game]:
        """The first player has Red in the first game, and the colours alternate."""
        return [outcome.game for outcome in self.outcomes]

    @property
    def elo(self) -> float:
        return elo_gap(self.share)

    @property
    def elo_interval(self) -> tuple[float, float]:
        low, high = map(elo_gap, self.share_interval)
        return low, high

    def sgf(self) -> str:
        """Every game with its players' names, one a line."""
        return "".join(sgf_of(outcome, self.players) for outcome in self.outcomes)

    def __repr__(self) -> str:
        parts = [f"{self.players[0]} {self.wins[0]} - {self.wins[1]} {self.players[1]}"]
        if any(self.wins):
            low, high = self.elo_interval
            parts.append(f"Elo {self.elo:+.0f} ({low:+.0f} to {high:+.0f})")
        left_out = {"repeat": self.repeats, "fault": sum(self.faults)}
        parts += [f"{counted(count, why)} not counted" for why, count in left_out.items() if count]
        return f"<Match: {', '.join(parts)}>"


class PlayerError(SixsidesError):
    """A player spoilt a game. `game` is what it was given, and `result` is the match so far."""

    game: Game
    result: MatchResult


def match(
    a: str | Agent,
    b: str | Agent,
    size: int | None = None,
    games: int | None = None,
    *,
    swap: bool = False,
    openings: Openings | None = None,
    seconds: float | None = None,
    visits: int | None = None,
    seed: int | None = None,
    jobs: int | None = 1,
    timeout: float = TIMEOUT,
    stop_at_fault: bool = True,
) -> MatchResult:
    """Play `a` against `b`, each opening from both colours: by default 20 games on 11x11.

    A player is a level, `gtp:COMMAND`, `network:FILE`, `py:FILE:FUNCTION`, or a function from a
    Game to a move. `openings` is a file, or a list of move lists or games. With more `jobs` than
    one, or None for one a core, each worker gets a copy of a function.

    >>> result = match(lambda game: game.legal_moves()[0], "hard", size=7, games=4, seed=1)
    >>> result.wins
    (0, 4)
    """
    _check_counts(1, size=size, games=games, visits=visits, jobs=jobs)
    _check_counts(0, seed=seed)
    check_positive(seconds=seconds, timeout=timeout)
    if jobs and jobs > MOST_JOBS:
        raise SixsidesError(f"jobs must be at most {MOST_JOBS}, not {jobs}")
    if jobs != 1:
        check_not_loading()
    starts = () if openings is None else _read(openings, size, swap)
    size = starts[0].start.width if starts else size or DEFAULT_SIZE
    seed = secrets.randbits(32) if seed is None else seed
    players = _entrant(a, travels=jobs != 1), _entrant(b, travels=jobs != 1)
    plan = Match(players, size, games or default_games(starts), seed, seconds, visits, timeout)
    outcomes: list[Outcome] = []
    with start_workers(jobs) as workers:
        played = play_match(replace(plan, swap=swap, openings=starts), _WithoutMain(workers))
        with closing(played):
            for outcome in played:
                outcomes.append(outcome)
                if outcome.fault and stop_at_fault:
                    seat, cause = outcome.fault
                    error = PlayerError(f"in game {outcome.number + 1}, {plan.names[seat]} {cause}")
                    error.game, error.result = outcome.game, _result(plan, outcomes)
                    raise error
    return _result(plan, outcomes)


class _WithoutMain:
    """Workers that do not import the caller's script, which would run it again, match and all."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self.count = workers, workers.count

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        if self._workers is THIS_PROCESS:
            return self._workers.submit(task)
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            return self._workers.submit(task)
        finally:
            sys.modules["__main__"] = main


def _result(plan: Match, outcomes: list[Outcome]) -> MatchResult:
    in_order = tuple(sorted(outcomes, key=lambda outcome: outcome.number))
    score = vars(Score.of(in_order))
    return MatchResult(**score, players=plan.names, seed=plan.seed, outcomes=in_order)


def _entrant(player: str | Agent, *, travels: bool) -> str | Entrant:
    if isinstance(player, str):
        return player
    if not callable(player):
        raise TypeError(f"a player is a name or a function, not {reprlib.repr(player)}")
    name = getattr(player, "__name__", type(player).__name__)
    try:
        return Entrant(name, function=PortableAgent(player) if travels else player)
    except (TypeError, PicklingError) as error:
        raise SixsidesError(f"{name} cannot be sent to a worker, so use jobs=1: {error}") from error


def _read(openings: Openings, size: int | None, swap: bool) -> tuple[Game, ...]:
    if isinstance(openings, str | os.PathLike):
        return read_openings(os.fspath(openings), size, swap=swap)
    return check_openings(_listed(openings, size or DEFAULT_SIZE), size, swap=swap)


def _listed(openings: Iterable[str | AnyGame], size: int) -> Found:
    for number, opening in enumerate(openings, start=1):
        place = f"opening {number}: "
        if isinstance(opening, str):
            yield from at_place(place, opening, size)
        else:
            yield place, opening if isinstance(opening, Record) else as_game(opening)


def _check_counts(least: int, **counts: object) -> None:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, Integral) and int(count) >= least):
            raise SixsidesError(f"{name} must be a whole number from {least}, not {count!r}")
