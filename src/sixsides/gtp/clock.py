"""One colour's clock: main time, then Canadian overtime, in which a period covers some stones."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

USED_SHARE = 0.8
"""Of a stone's time in overtime. The rest is for the search's overrun and the client's delay."""


class Overtime(NamedTuple):
    seconds: float
    stones: int


@dataclass(frozen=True)
class Clock:
    seconds: float
    stones: int = 0
    """How many must be played in `seconds`, or 0 while those are main time."""
    overtime: Overtime | None = None

    def share(self, moves_to_go: float) -> float:
        """The seconds that the next move may take."""
        if self.stones:
            return USED_SHARE * self.seconds / self.stones
        spare = USED_SHARE * self.overtime.seconds / self.overtime.stones if self.overtime else 0
        return self.seconds / moves_to_go + spare

    def after_move(self, seconds: float) -> Clock:
        """For clients that do not send the time before each move."""
        left, stones, overtime = self.seconds - seconds, self.stones, self.overtime
        if not stones and left < 0 and overtime:
            left, stones = left + overtime.seconds, overtime.stones
        if (
            stones == 1
        ):  # A new period begins. If its length is unknown, the last is the best guess.
            return Clock(*overtime, overtime) if overtime else self
        return replace(self, seconds=max(left, 0), stones=max(stones - 1, 0))
