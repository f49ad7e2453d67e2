"""A match: each opening twice, with the colours exchanged."""

import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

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
from sixsides.workers import Workers, share_out, start_workers

if TYPE_CHECKING:
    from sixsides.engine.network import Network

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
    """Play the games on this machine, `jobs` at a time, and give each as it ends."""
    with start_workers(jobs) as workers:
        yield from play_on(workers, match)


def play_on(workers: Workers, match: Match) -> Iterator[Outcome]:
    """Network files are read here, once, so that a cluster's nodes need no copy of them."""
    networks = {
        name: _read_network(name) for name in match.players if name.startswith(NETWORK_PREFIX)
    }
    play = partial(play_game, match, networks=networks)
    return (outcome for _, outcome in share_out(play, range(match.games), workers))


def play_game(match: Match, number: int, networks: Mapping[str, bytes] = {}) -> Outcome:
    """`networks` has the content of each `network:` player's file."""
    game = Game.new(match.size).play(*match.opening(number))
    budget = Budget(match.seconds, match.visits)
    rng = np.random.default_rng([match.seed, number])
    thinking: tuple[list[float], list[float]] = ([], [])
    with ExitStack() as engines:
        players = [_seat(name, match, networks, engines) for name in match.players]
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


def _seat(name: str, match: Match, networks: Mapping[str, bytes], engines: ExitStack) -> Player:
    if name.startswith(GTP_PREFIX):
        return engines.enter_context(launch(name.removeprefix(GTP_PREFIX), match.timeout))
    if name.startswith(NETWORK_PREFIX):
        from sixsides.players.master import with_network

        warm_up(STRONGEST_LEVEL, match.size, match.size)
        return with_network(_network(networks[name]))
    warm_up(name, match.size, match.size)
    return create_player(name)


def _read_network(name: str) -> bytes:
    from sixsides.engine.network import load_network

    path = Path(name.removeprefix(NETWORK_PREFIX))
    load_network.__wrapped__(path)  # Refuses a missing or damaged file, whatever it once held.
    return path.read_bytes()


@lru_cache(maxsize=2)
def _network(content: bytes) -> "Network":
    from sixsides.engine.network import Network

    return Network(content)
