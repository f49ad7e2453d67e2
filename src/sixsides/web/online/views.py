"""Players and games, as the API shows them. Anyone may see all of this: it holds no token."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import BaseModel, Field

from sixsides.errors import SixsidesError
from sixsides.hex import Colour
from sixsides.hex.handicap import MAX_FREE_STONES
from sixsides.online import clocks
from sixsides.online.game import Handicap, OnlineGame, Phrase, Player, Status
from sixsides.online.lists import RatingPoint
from sixsides.online.playing import Sighting
from sixsides.store.store import Transaction
from sixsides.web.games import (
    COLOURS,
    NAMES,
    ColourName,
    GameView,
    ResultView,
    Start,
    name_of,
    spelling_of,
)
from sixsides.web.http.schema import Input
from sixsides.words import t


class ClockChoice(Input):
    """Fischer's clock has `seconds` and `increment`. The other kind has only `days`, a move."""

    seconds: Annotated[float, Field(gt=0, le=clocks.MAX_SECONDS)] | None = None
    increment: Annotated[float, Field(ge=0, le=clocks.MAX_INCREMENT)] = 0
    days: Annotated[int, Field(ge=1, le=clocks.MAX_DAYS)] | None = None

    @classmethod
    def of(cls, control: clocks.Control) -> "ClockChoice":
        if isinstance(control, clocks.DaysAMove):
            return cls(days=control.days)
        return cls(seconds=control.seconds, increment=control.increment)

    def control(self) -> clocks.Control:
        if self.days and not (self.seconds or self.increment):
            return clocks.DaysAMove(self.days)
        if self.seconds and not self.days:
            return clocks.Fischer(self.seconds, self.increment)
        raise SixsidesError(t("clock: give seconds and an increment, or else days"))


class HandicapChoice(Input):
    stones: Annotated[int, Field(ge=1, le=MAX_FREE_STONES)]
    colour: ColourName

    def handicap(self) -> Handicap:
        return Handicap(self.stones, COLOURS[self.colour])


class PlayerView(BaseModel):
    id: str
    """For the computer, its level."""
    name: str
    rating: int
    deviation: int
    """The true rating is very likely within twice this."""
    rated_games: int
    is_computer: bool

    @classmethod
    def of(cls, player: Player) -> "PlayerView":
        return cls(
            id=player.id,
            name=player.name,
            rating=round(player.rating.mean),
            deviation=round(player.rating.deviation),
            rated_games=player.rated_games,
            is_computer=player.is_computer,
        )


class RatingView(BaseModel):
    number: int
    rated_at: float
    rating: int
    deviation: int

    @classmethod
    def of(cls, point: RatingPoint) -> "RatingView":
        mean, deviation = map(round, point.rating)
        return cls(number=point.number, rated_at=point.rated_at, rating=mean, deviation=deviation)


class Said(BaseModel):
    colour: ColourName
    phrase: Phrase


class OnlineSummary(BaseModel):
    id: str
    version: int
    """Of two reports of a game, the later has the higher version, or the same."""
    size: int
    swap_rule: bool
    colour: ColourName | Literal["random"]
    """That the host asked for."""
    clock: ClockChoice | None
    rated: bool
    listed: bool
    handicap: HandicapChoice | None
    start: Start | None
    """The board with the free stones."""
    is_paired: bool
    """By a club's tournament."""
    red: PlayerView | None
    """Null for a free seat, and for a player who has been deleted."""
    blue: PlayerView | None
    status: Status
    moves: list[str]
    to_move: ColourName
    result: ResultView | None
    """Null for an aborted game too."""
    seconds_left: dict[ColourName, float] | None
    """As this was written."""
    running_clock: ColourName | None
    takebacks: int
    takeback_by: ColourName | None
    takeback_refused: bool
    rematch_by: ColourName | None
    rematch_id: str | None
    phrases: list[Said]
    gains: dict[ColourName, int] | None
    """Of rating, once the game has been rated."""
    created_at: float
    ended_at: float | None


class OnlineReport(OnlineSummary):
    view: GameView


def summaries(transaction: Transaction, games: list[OnlineGame]) -> list[OnlineSummary]:
    return [OnlineSummary(**_fields_of(game, transaction.now)) for game in games]


@lru_cache(maxsize=64)
def report_of(sighting: Sighting) -> str:
    """As JSON. It is written once, for the mover's reply and for all who are listening."""
    fields = _fields_of(sighting.game, sighting.now)
    return OnlineReport(**fields, view=GameView.of(sighting.game.board)).model_dump_json()


def reply_with(sighting: Sighting) -> Response:
    return Response(report_of(sighting), media_type="application/json")


def _fields_of(game: OnlineGame, now: float) -> dict[str, Any]:
    terms, handicap, clock = game.terms, game.terms.handicap, game.clock_at(now)
    left = {NAMES[colour]: round(clock.left(colour), 3) for colour in Colour}
    gains = game.gains and {"red": round(game.gains[0]), "blue": round(game.gains[1])}
    return {
        "id": game.id,
        "version": game.version,
        "size": terms.size,
        "swap_rule": terms.swap_rule,
        "colour": name_of(terms.host_colour) or "random",
        "clock": terms.control and ClockChoice.of(terms.control),
        "rated": terms.rated,
        "listed": terms.listed,
        "handicap": handicap
        and HandicapChoice(stones=handicap.stones, colour=NAMES[handicap.colour]),
        "start": handicap and Start.of(game.board.start),
        "is_paired": terms.is_paired,
        "red": game.red and PlayerView.of(game.red),
        "blue": game.blue and PlayerView.of(game.blue),
        "status": game.status,
        "moves": [*map(spelling_of, game.board.moves)],
        "to_move": NAMES[game.board.to_move],
        "result": ResultView.of(game.board.result),
        "seconds_left": terms.control and left,
        "running_clock": name_of(game.running_clock),
        "takebacks": game.takebacks,
        "takeback_by": name_of(game.takeback_by),
        "takeback_refused": game.takeback_refused,
        "rematch_by": name_of(game.rematch_by),
        "rematch_id": game.rematch_id,
        "phrases": [Said(colour=NAMES[colour], phrase=phrase) for colour, phrase in game.phrases],
        "gains": gains,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
    }
