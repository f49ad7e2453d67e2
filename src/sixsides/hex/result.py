"""How a game ended."""

from dataclasses import dataclass
from enum import StrEnum

from sixsides.hex.board import Colour


class Reason(StrEnum):
    CONNECTION = "connection"
    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"
    RECORDED = "recorded"
    """A record names the winner, and does not say why."""


_PHRASES = {
    Reason.CONNECTION: " by connection",
    Reason.RESIGNATION: " by resignation",
    Reason.TIME: " on time",
    Reason.FORFEIT: " by forfeit",
    Reason.RECORDED: "",
}


@dataclass(frozen=True)
class Result:
    """Who won, as a colour on the board, and why.

    >>> print(Result(Colour.BLUE, Reason.TIME))
    blue won on time
    """

    winner: Colour
    reason: Reason

    @property
    def loser(self) -> Colour:
        return self.winner.opponent

    def describe(self, winner_name: str) -> str:
        return f"{winner_name} won{_PHRASES[self.reason]}"

    def __str__(self) -> str:
        return self.describe(str(self.winner))

    def __repr__(self) -> str:
        return f"<Result: {self}>"
