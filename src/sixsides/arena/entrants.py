"""Who plays in a match: a level, a program, a network or a function, with its own settings."""

import re
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sixsides.arena.functions import Agent, FunctionPlayer
from sixsides.arena.hosted import PYTHON_PREFIX, Source, host
from sixsides.arena.remote import launch
from sixsides.engine.network import Network, load_network, read_network
from sixsides.engine.tuning import MASTERS_TUNING, Tuning, tuned
from sixsides.errors import SixsidesError
from sixsides.hex import Position
from sixsides.players import STRONGEST_LEVEL, Budget, Player, create_player, find_level
from sixsides.players.master import Master
from sixsides.runtime.budget import MAX_SECONDS, MAX_VISITS
from sixsides.thinking.engines import ENGINES, solver_for

GTP_PREFIX = "gtp:"
NETWORK_PREFIX = "network:"

_SETTINGS = re.compile(r"(.*)@(\w+=[^@/\\]*)", re.DOTALL)


@dataclass(frozen=True)
class Entrant:
    name: str
    """A level, `gtp:COMMAND`, `py:FILE:FUNCTION`, `network:FILE`, or what a function is called."""
    seconds: float | None = None
    visits: int | None = None
    tuning: Tuning | None = None
    function: Agent | Source | None = None

    @classmethod
    def parse(cls, text: str) -> "Entrant":
        """A level or a network may end in settings: `master@visits=200,exploration=1`."""
        if text.startswith(GTP_PREFIX):
            return cls(text)
        if text.startswith(PYTHON_PREFIX):
            return cls(text, function=Source.parse(text))
        parts = _SETTINGS.fullmatch(text)
        name, settings = (parts[1], _numbers(parts[2])) if parts else (text, {})
        if not name.startswith(NETWORK_PREFIX):
            find_level(name)
        seconds, visits = settings.pop("seconds", None), settings.pop("visits", None)
        if seconds is not None and not 0 < seconds <= MAX_SECONDS:
            raise SixsidesError(f"seconds must be above 0 and up to {MAX_SECONDS:,}: {text}")
        if visits is not None and (visits % 1 or not 1 <= visits <= MAX_VISITS):
            raise SixsidesError(f"visits must be a whole number from 1 to {MAX_VISITS:,}: {text}")
        if settings and name != STRONGEST_LEVEL and not name.startswith(NETWORK_PREFIX):
            raise SixsidesError(f"{name} takes only seconds and visits, not {', '.join(settings)}")
        return cls(name, seconds, int(visits or 0) or None, tuned(settings) if settings else None)

    def budget(self, seconds: float | None, visits: int | None) -> Budget:
        """A budget of its own replaces the match's whole."""
        has_own = self.seconds or self.visits
        return Budget(self.seconds, self.visits) if has_own else Budget(seconds, visits)

    def network_file(self) -> bytes | None:
        if not self.name.startswith(NETWORK_PREFIX):
            return None
        return read_network(Path(self.name.removeprefix(NETWORK_PREFIX))).content

    def seat(self, size: int, timeout: float, network: bytes | None, engines: ExitStack) -> Player:
        """A fresh player, with its kernels loaded. `network` is what `network_file` gave."""
        if isinstance(self.function, Source):
            return engines.enter_context(host(self.function, timeout))
        if self.function is not None:
            return FunctionPlayer(self.function)
        if self.name.startswith(GTP_PREFIX):
            return engines.enter_context(launch(self.name.removeprefix(GTP_PREFIX), timeout))
        if network or self.name == STRONGEST_LEVEL:
            ENGINES.load(solver_for(Position.empty(size)))
        if not network and not self.tuning:
            return create_player(self.name)
        evaluator = _network(network) if network else load_network()
        return Master(evaluator, self.tuning or MASTERS_TUNING, has_book=not network)


def _numbers(text: str) -> dict[str, float]:
    numbers: dict[str, float] = {}
    for item in text.split(","):
        name, _, value = map(str.strip, item.partition("="))
        if name in numbers:
            raise SixsidesError(f"{name} is set twice")
        try:
            numbers[name] = float(value)
        except ValueError:
            raise SixsidesError(
                f"{item!r} is not a name and a number, such as visits=200"
            ) from None
    return numbers


@lru_cache(maxsize=2)
def _network(content: bytes) -> Network:
    return Network(content)
