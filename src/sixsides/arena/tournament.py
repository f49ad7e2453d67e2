"""A round robin: a match for each pair of players."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import combinations
from zlib import crc32

from sixsides.arena.entrants import Entrant
from sixsides.arena.faults import StartError
from sixsides.arena.hosted import Source
from sixsides.arena.match import MOST_GAMES, Fixture, Match, Outcome, play_fixtures
from sixsides.errors import SixsidesError
from sixsides.runtime.workers import Workers

MOST_PLAYERS = 64
FAULTS_IN_A_ROW = 3
"""A player with so many is withdrawn. One that hangs would cost a timeout in each game."""

Pair = tuple[str, str]
"""In the order of the alphabet, so that the order on the command line makes no difference."""
Slot = tuple[Pair, int]
"""A pair, and the number of one of its games."""


@dataclass(frozen=True)
class Tournament:
    players: Sequence[str]
    rules: Match
    """Every pair plays this match, but for its players and its seed."""

    def __post_init__(self) -> None:
        if len(self.players) > MOST_PLAYERS:
            raise SixsidesError(f"the players are more than the limit of {MOST_PLAYERS}")
        for name, count in Counter(self.players).items():
            if count > 1:
                raise SixsidesError(f"{name} is named twice")
        if len(self.pairs) * self.rules.games > MOST_GAMES:
            raise SixsidesError(f"the games of all pairs are more than the limit of {MOST_GAMES:,}")

    @cached_property
    def pairs(self) -> list[Pair]:
        return list(combinations(sorted(self.players), 2))

    @cached_property
    def editions(self) -> dict[str, str]:
        """A digest of each player's own file, if it has one, to tell when it has been changed."""
        digests = {}
        for name, entrant in self._entrants.items():
            source, content = entrant.function, self._networks[name]
            if isinstance(source, Source) and source.file.is_file():
                content = source.file.read_bytes()
            digests[name] = sha256(content).hexdigest()[:16] if content else ""
        return digests

    @cached_property
    def matches(self) -> dict[Pair, Match]:
        return {
            pair: replace(
                self.rules,
                players=(self._entrants[pair[0]], self._entrants[pair[1]]),
                seed=self.rules.seed << 32 | crc32(ascii(pair).encode()),
            )
            for pair in self.pairs
        }

    def play(
        self, done: Container[Slot], workers: Workers, withdrawn: set[str]
    ) -> Iterator[tuple[Pair, Outcome]]:
        """The games that are not `done`, as they end. It adds to `withdrawn` as it goes.

        The pairs take turns by opening, so a tournament that is cut short is still even.
        """
        fixtures = (
            Fixture(match.only(number), number, [self._networks[name] for name in pair])
            for first in range(0, self.rules.games, 2)
            for pair, match in self.matches.items()
            for number in (first, first + 1)
            if (pair, number) not in done and withdrawn.isdisjoint(pair)
        )
        streaks: Counter[str] = Counter()
        for fixture, outcome in play_fixtures(_play, fixtures, workers):
            pair = fixture.match.names
            if outcome.fault:
                streaks[culprit := pair[outcome.fault[0]]] += 1
                if streaks[culprit] == FAULTS_IN_A_ROW:
                    withdrawn.add(culprit)
            else:
                streaks[pair[0]] = streaks[pair[1]] = 0
            yield pair, outcome

    @cached_property
    def _entrants(self) -> dict[str, Entrant]:
        return {name: Entrant.parse(name) for name in self.players}

    @cached_property
    def _networks(self) -> dict[str, bytes | None]:
        return {name: entrant.network_file() for name, entrant in self._entrants.items()}


def _play(fixture: Fixture) -> Outcome:
    """A player that cannot start spoils its own games only."""
    try:
        return fixture.play()
    except StartError as error:
        game = fixture.match.start(fixture.number)
        return Outcome(fixture.number, game, ([], []), (error.seat, f"did not start: {error}"))
