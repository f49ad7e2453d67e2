"""A match: each opening twice, with the colours exchanged."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from sixsides.arena.entrants import Entrant
from sixsides.arena.remote import EngineFaultError, RemoteEngine, Resignation
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.players.openings import modest_openings
from sixsides.runtime.workers import THIS_PROCESS, Workers, share_out

Networks = Sequence[bytes | None]
"""For each seat, the content of its own network file, if it has one."""


@dataclass(frozen=True)
class Match:
    players: tuple[str, str]
    """As `Entrant.parse` reads them."""
    size: int
    games: int
    seed: int
    seconds: float | None = None
    visits: int | None = None
    timeout: float = 60.0
    """How long a GTP engine may stay silent before it counts as hung."""
    resigns: bool = False
    """Whether a player gives up once it has proved that it loses."""
    entrants: list[Entrant] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        Position.empty(self.size)
        if self.games < 2 or self.games % 2:
            raise SixsidesError(
                f"each opening is played from both colours, so the games must be even: {self.games}"
            )
        object.__setattr__(self, "entrants", [Entrant.parse(name) for name in self.players])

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


def play_match(match: Match, workers: Workers = THIS_PROCESS) -> Iterator[Outcome]:
    """Give each game as it ends."""
    play = partial(play_game, match, networks=read_networks(match))
    return (outcome for _, outcome in share_out(play, range(match.games), workers))


def read_networks(match: Match) -> Networks:
    """They are read once, and sent with each game, so that a cluster's nodes need no copy."""
    return [entrant.network_file() for entrant in match.entrants]


def play_game(match: Match, number: int, networks: Networks = (None, None)) -> Outcome:
    game = Game.new(match.size).play(*match.opening(number))
    budgets = [entrant.budget(match.seconds, match.visits) for entrant in match.entrants]
    rng = np.random.default_rng([match.seed, number])
    thinking: tuple[list[float], list[float]] = ([], [])
    with ExitStack() as engines:
        players = [
            entrant.seat(match.size, match.timeout, network, engines)
            for entrant, network in zip(match.entrants, networks, strict=True)
        ]
        try:
            for seat in (0, 1):
                if isinstance(player := players[seat], RemoteEngine):
                    player.new_game(game)
            while not game.is_over:
                seat, started = seat_of(game.to_move, number), time.perf_counter()
                decision = players[seat].choose(game, budgets[seat], rng)
                thinking[seat].append(time.perf_counter() - started)
                is_lost = decision.proven is game.to_move.opponent
                game = game.resign() if is_lost and match.resigns else game.play(decision.move)
        except Resignation:
            game = game.resign()
        except EngineFaultError as error:
            return Outcome(number, game, thinking, (seat, str(error)))
    return Outcome(number, game, thinking)
