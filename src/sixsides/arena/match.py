"""A match: each opening twice, with the colours exchanged."""

import multiprocessing
import signal
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sixsides.arena.remote import EngineFaultError, RemoteEngine, Resignation, launch
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.players import (
    STRONGEST_LEVEL,
    Budget,
    Player,
    create_player,
    find_level,
    warm_up,
)
from sixsides.players.openings import modest_openings

GTP_PREFIX = "gtp:"
NETWORK_PREFIX = "network:"


@dataclass(frozen=True)
class Match:
    players: tuple[str, str]
    """Each is a level, `gtp:COMMAND`, or `network:FILE` for Master with other weights."""
    size: int
    games: int
    seed: int
    seconds: float | None = None
    visits: int | None = None
    timeout: float = 60.0
    """How long a GTP engine may stay silent before it counts as hung."""

    def __post_init__(self) -> None:
        Position.empty(self.size)
        if self.games < 2 or self.games % 2:
            raise SixsidesError(
                f"each opening is played from both colours, so the games must be even: {self.games}"
            )
        for name in self.players:
            if not name.startswith((GTP_PREFIX, NETWORK_PREFIX)):
                find_level(name)

    def opening(self, number: int) -> list[Cell]:
        """A first move near the rim. Once those run out, Blue's reply is set too."""
        cells = modest_openings(Position.empty(self.size)) if self.size > 2 else []
        if not cells:
            return []
        order = np.random.default_rng(self.seed).permutation(len(cells))
        lap, place = divmod(number // 2, len(cells))
        first = cells[order[place]]
        replies = [cell.mirrored() for cell in cells if cell.mirrored() != first]
        return [first, replies[(place + lap) % len(replies)]] if lap else [first]


@dataclass(frozen=True)
class Outcome:
    """One game. A seat is 0 or 1: a player's place in `Match.players`."""

    number: int
    game: Game
    thinking: tuple[list[float], list[float]]
    """For each seat, the seconds that each move took."""
    fault: tuple[int, str] | None = None
    """The seat that spoilt the game, and how."""

    @property
    def winner(self) -> int | None:
        """The winning seat. A game with a fault has none."""
        return seat_of(self.game.winner, self.number) if self.game.winner else None


def seat_of(colour: Colour, number: int) -> int:
    return (number + (colour is Colour.BLUE)) % 2


def play_match(match: Match, jobs: int = 1) -> Iterator[Outcome]:
    """Play the games, `jobs` at a time, and give each as it ends."""
    numbers = range(match.games)
    if jobs == 1:
        yield from (play_game(match, number) for number in numbers)
        return
    before = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        for future in as_completed([pool.submit(_work, match, number) for number in numbers]):
            yield future.result()
    except BrokenProcessPool as error:
        raise SixsidesError("a process that was playing games was killed") from error
    finally:
        for worker in set(multiprocessing.active_children()) - before:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def play_game(match: Match, number: int) -> Outcome:
    game = Game.new(match.size).play(*match.opening(number))
    budget = Budget(match.seconds, match.visits)
    rng = np.random.default_rng([match.seed, number])
    thinking: tuple[list[float], list[float]] = ([], [])
    with ExitStack() as engines:
        players = [_seat(name, match, engines) for name in match.players]
        try:
            for seat in (0, 1):
                if isinstance(player := players[seat], RemoteEngine):
                    player.new_game(game)
            while not game.is_over:
                seat, started = seat_of(game.to_move, number), time.perf_counter()
                decision = players[seat].choose(game, budget, rng)
                thinking[seat].append(time.perf_counter() - started)
                game = game.play(decision.move)
        except Resignation:
            game = game.resign()
        except EngineFaultError as error:
            return Outcome(number, game, thinking, (seat, str(error)))
    return Outcome(number, game, thinking)


def _seat(name: str, match: Match, engines: ExitStack) -> Player:
    if name.startswith(GTP_PREFIX):
        return engines.enter_context(launch(name.removeprefix(GTP_PREFIX), match.timeout))
    if name.startswith(NETWORK_PREFIX):
        from sixsides.engine.network import load_network
        from sixsides.players.master import with_network

        network = load_network(Path(name.removeprefix(NETWORK_PREFIX)))
        warm_up(STRONGEST_LEVEL, match.size, match.size)
        return with_network(network)
    warm_up(name, match.size, match.size)
    return create_player(name)


def _prepare_worker() -> None:
    """The parent hears from the terminal, and ends its workers."""
    for name in {"SIGINT", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], signal.SIG_IGN)


def _work(match: Match, number: int) -> Outcome:
    """Play in a worker. Told to end, it first unwinds the game, which ends any engines in it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return play_game(match, number)
    except KeyboardInterrupt:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
