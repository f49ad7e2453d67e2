"""What `kata-analyze` and `lz-analyze` ask for, and the lines that they answer with."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sixsides.gtp.words import parse_colour, parse_count
from sixsides.hex import Cell, NotationError
from sixsides.review.snapshot import Candidate, Snapshot

_COUNTS = ("interval", "minmoves", "maxmoves")
_SWITCHES = (
    "rootInfo",
    # Clients ask for these unbidden. Their fields are left out: Hex has no territory.
    "ownership",
    "ownershipStdev",
    "movesOwnership",
    "movesOwnershipStdev",
    "pvVisits",
    "pvEdgeVisits",
)
_DEVIATIONS = 1.96
"""Between a win rate and its lower confidence bound."""


@dataclass(frozen=True)
class InfoRequest:
    colour: str | None
    interval: float
    """The least seconds between two lines."""
    most_moves: int | None
    wants_root: bool

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> InfoRequest:
        """A colour, then centiseconds, then pairs of a key and a value. Each may be left out."""
        words, colour = list(arguments), None
        if words and words[0] not in _COUNTS + _SWITCHES and words[0].isalpha():
            parse_colour(colour := words.pop(0))
        if words and words[0][0].isdecimal():
            words.insert(0, "interval")
        options = dict(zip(words[::2], [*words[1::2], ""], strict=False))
        for key, value in options.items():
            if key in _COUNTS:
                parse_count(value)
            elif key not in _SWITCHES:
                raise NotationError(f"{reprlib.repr(key)} is no option that Sixsides knows")
            elif value not in ("true", "false"):
                raise NotationError(f"{key} must be true or false")
        interval, most_moves = (int(options.get(key, 0)) for key in ("interval", "maxmoves"))
        return cls(colour, interval / 100, most_moves or None, options.get("rootInfo") == "true")


InfoWriter = Callable[[Snapshot, InfoRequest], str]


def write_kata_info(snapshot: Snapshot, request: InfoRequest) -> str:
    """Rates run from 0 to 1. Clients need the scores, which are 0 in a game with no points."""
    scores = "scoreMean 0 scoreStdev 0 scoreLead 0 scoreSelfplay 0"
    parts = [
        f"info move {found.move} visits {found.visits} utility {2 * found.win_rate - 1:.6f} "
        f"winrate {found.win_rate:.6f} {scores} prior {prior:.6f} lcb {bound:.6f} "
        f"utilityLcb {2 * bound - 1:.6f} order {order} pv {_line(found)}"
        for order, found, prior, bound in _ranked(snapshot, request)
    ]
    if request.wants_root:
        parts.append(f"rootInfo visits {snapshot.visits} winrate {snapshot.win_rate:.6f} {scores}")
    return " ".join(parts)


def write_leela_info(snapshot: Snapshot, request: InfoRequest) -> str:
    """Rates are whole numbers up to 10,000."""
    return " ".join(
        f"info move {found.move} visits {found.visits} winrate {found.win_rate * 10_000:.0f} "
        f"prior {prior * 10_000:.0f} lcb {bound * 10_000:.0f} order {order} pv {_line(found)}"
        for order, found, prior, bound in _ranked(snapshot, request)
    )


def _ranked(
    snapshot: Snapshot, request: InfoRequest
) -> Iterator[tuple[int, Candidate, float, float]]:
    """Each move's rank, the move, its prior, and the lower confidence bound of its win rate."""
    for order, found in enumerate(snapshot.candidates[: request.most_moves]):
        rate = min(max(found.win_rate, 0), 1)
        error = math.sqrt(rate * (1 - rate) / max(found.visits, 1))
        prior = snapshot.priors.get(found.move, 0) if isinstance(found.move, Cell) else 0
        yield order, found, prior, max(rate - _DEVIATIONS * error, 0)


def _line(candidate: Candidate) -> str:
    return " ".join(map(str, candidate.line or [candidate.move]))
