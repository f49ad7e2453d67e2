"""How a game ended."""

from dataclasses import dataclass
from enum import StrEnum

from sixsides.hex.board import Colour
from sixsides.words import Text, t


class Reason(StrEnum):
    CONNECTION = "connection"
    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"
    RECORDED = "recorded"
    """A record names the winner, and does not say why."""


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

    @property
    def text(self) -> Text:
        return self.describe(self.winner.text)

    def describe(self, winner_name: str) -> Text:
        match self.reason:
            case Reason.CONNECTION:
                return t("{name} won by connection", name=winner_name)
            case Reason.RESIGNATION:
                return t("{name} won by resignation", name=winner_name)
            case Reason.TIME:
                return t("{name} won on time", name=winner_name)
            case Reason.FORFEIT:
                return t("{name} won by forfeit", name=winner_name)
        return t("{name} won", name=winner_name)

    def __str__(self) -> str:
        return str(self.text)

    def __repr__(self) -> str:
        return f"<Result: {self}>"
