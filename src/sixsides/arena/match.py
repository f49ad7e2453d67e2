"""A match: each opening twice, with the colours exchanged."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

import numpy as np

from sixsides.arena.entrants import Entrant
from sixsides.arena.faults import EngineFaultError, Resignation, StartError
from sixsides.arena.hosted import dismiss_hosts
from sixsides.arena.remote import RemoteEngine
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.players.openings import modest_openings
from sixsides.records import Record, write_sgf
from sixsides.runtime.workers import THIS_PROCESS, Workers, share_out

GAMES, MOST_GAMES = 20, 1_000_000
TIMEOUT = 60.0

Networks = Sequence[bytes | None]
"""For each seat, the content of its own network file, if it has one."""


@dataclass(frozen=True)
class Match:
    players: tuple[str | Entrant, str | Entrant]
    """Text is as `Entrant.parse` reads it."""
    size: int
    games: int
    seed: int
    seconds: float | None = None
    visits: int | None = None
    timeout: float = TIMEOUT
    """How long another process may stay silent before it counts as hung."""
    resigns: bool = False
    """Whether a player gives up once it has proved that it loses."""
    swap: bool = False
    openings: tuple[Game, ...] = ()
    """Taken in turn, in place of the match's own. They carry their own swap rule."""
    entrants: list[Entrant] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        Position.empty(self.size)
        if self.games < 2 or self.games % 2:
            raise SixsidesError(
                f"each opening is played from both colours, so the games must be even: {self.games}"
            )
        if self.games > MOST_GAMES:
            raise SixsidesError(f"the games are more than the limit of {MOST_GAMES:,}")
        entrants = [Entrant.parse(p) if isinstance(p, str) else p for p in self.players]
        object.__setattr__(self, "entrants", entrants)

    @property
    def names(self) -> tuple[str, str]:
        first, second = (p if isinstance(p, str) else p.name for p in self.players)
        return first, second

    def start(self, number: int) -> Game:
        """The game as the players find it. Under the swap rule the first move is theirs."""
        if self.openings:
            return self.openings[number // 2 % len(self.openings)]
        game = Game.new(self.size, swap_rule=self.swap)
        return game if self.swap else game.play(*self.opening(number))

    def only(self, number: int) -> "Match":
        """What a worker needs for one game: not every opening, and no name to look up again."""
        first, second = self.entrants
        return replace(self, players=(first, second), openings=(self.start(number),))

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


@dataclass(frozen=True)
class Fixture:
    """A game that is yet to be played."""

    match: Match
    number: int
    networks: Networks

    def play(self) -> Outcome:
        return play_game(self.match, self.number, self.networks)


def default_games(openings: Sequence[Game]) -> int:
    return 2 * len(openings) or GAMES


def sgf_of(outcome: Outcome, names: tuple[str, str]) -> str:
    """On one line."""
    red, blue = (names[seat_of(colour, outcome.number)] for colour in Colour)
    header = {"GN": str(outcome.number + 1), "PB": red, "PW": blue}
    if outcome.fault:
        seat, fault = outcome.fault
        header |= {"RE": "Void", "GC": " ".join([names[seat], *fault.split()])}
    return write_sgf(Record.from_game(outcome.game, header))


def seat_of(colour: Colour, number: int) -> int:
    return (number + (colour is Colour.BLUE)) % 2


def play_match(match: Match, workers: Workers = THIS_PROCESS) -> Generator[Outcome]:
    """Give each game as it ends."""
    networks = read_networks(match)
    fixtures = (Fixture(match.only(number), number, networks) for number in range(match.games))
    return (outcome for _, outcome in play_fixtures(Fixture.play, fixtures, workers))


def play_fixtures(
    play: Callable[[Fixture], Outcome], fixtures: Iterable[Fixture], workers: Workers
) -> Iterator[tuple[Fixture, Outcome]]:
    try:
        yield from share_out(play, fixtures, workers)
    finally:
        dismiss_hosts()


def read_networks(match: Match) -> Networks:
    """They are read once, and sent with each game, so that a cluster's nodes need no copy."""
    return [entrant.network_file() for entrant in match.entrants]


def play_game(match: Match, number: int, networks: Networks = (None, None)) -> Outcome:
    game = match.start(number)
    budgets = [entrant.budget(match.seconds, match.visits) for entrant in match.entrants]
    rng = np.random.default_rng([match.seed, number])
    thinking: tuple[list[float], list[float]] = ([], [])
    with ExitStack() as engines:
        players = []
        try:
            for seat, entrant in enumerate(match.entrants):
                players.append(entrant.seat(match.size, match.timeout, networks[seat], engines))
            for seat in (0, 1):
                if isinstance(player := players[seat], RemoteEngine):
                    player.new_game(game)
            while not game.is_over:
                seat, started = seat_of(game.to_move, number), time.perf_counter()
                decision = players[seat].choose(game, budgets[seat], rng)
                thinking[seat].append(time.perf_counter() - started)
                is_lost = decision.proven is game.to_move.opponent
                game = game.resign() if is_lost and match.resigns else game.play(decision.move)
        except StartError as error:
            error.seat = seat
            raise
        except Resignation:
            game = game.resign()
        except EngineFaultError as error:
            return Outcome(number, game, thinking, (seat, str(error)))
    return Outcome(number, game, thinking)
