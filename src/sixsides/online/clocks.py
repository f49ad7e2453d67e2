"""Clocks, as values. Each is the time left, and since when."""

from dataclasses import dataclass, replace

from sixsides.hex import Colour

DAY = 24 * 3600
MAX_SECONDS = 3 * 3600
MAX_INCREMENT = 180
MAX_DAYS = 14


@dataclass(frozen=True)
class Fischer:
    """So many seconds for the game, and more with each move."""

    seconds: float
    increment: float = 0

    def after_move(self, left: float) -> float:
        return left + self.increment


@dataclass(frozen=True)
class DaysAMove:
    days: int

    @property
    def seconds(self) -> float:
        return self.days * DAY

    def after_move(self, left: float) -> float:
        return self.seconds


Control = Fischer | DaysAMove


@dataclass(frozen=True)
class Clock:
    red: float
    blue: float
    since: float
    """When the turn began, at which time the two had so many seconds."""

    @classmethod
    def start(cls, control: Control | None, now: float) -> "Clock":
        seconds = control.seconds if control else 0
        return cls(seconds, seconds, now)

    def left(self, colour: Colour) -> float:
        return self.red if colour is Colour.RED else self.blue

    def charged(self, mover: Colour, now: float) -> "Clock":
        # After an outage the uptime goes on from its last beat, which may be before the turn began.
        used = max(0, now - self.since)
        return replace(self._with(mover, max(0, self.left(mover) - used)), since=now)

    def pressed(self, mover: Colour, control: Control) -> "Clock":
        return self._with(mover, control.after_move(self.left(mover)))

    def _with(self, colour: Colour, seconds: float) -> "Clock":
        return replace(self, red=seconds) if colour is Colour.RED else replace(self, blue=seconds)
