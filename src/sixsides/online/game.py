"""An online game as a value: who plays it, on what terms, and how it stands."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sixsides.hex import Colour, Game, Position
from sixsides.hex.handicap import handicap_position
from sixsides.online.clocks import DAY, Clock, Control, DaysAMove
from sixsides.online.ratings import ANCHORS, Rating
from sixsides.online.refusals import ForbiddenError
from sixsides.players import find_level
from sixsides.words import t

INVITATION_SECONDS = 7 * DAY
LOBBY_SECONDS = 15 * 60
"""Whoever posts a game to play at once is unlikely to wait for longer."""
IDLE_SECONDS = 14 * DAY
"""For a move of a rated game with no clock. Or else a lost game could be left for ever."""
COMPUTER_SECONDS = 20
"""After this any process makes the computer's move, since the one that should have may be gone."""


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Phrase(StrEnum):
    """All that players can say to each other. The pages have the words."""

    HELLO = "hello"
    GOOD_LUCK = "good-luck"
    NICE_MOVE = "nice-move"
    OOPS = "oops"
    ONE_MOMENT = "one-moment"
    GOOD_GAME = "good-game"
    THANKS = "thanks"
    GOODBYE = "goodbye"


class Player(NamedTuple):
    id: str
    name: str
    rating: Rating
    rated_games: int = 0
    is_computer: bool = False
    club_id: str | None = None

    @classmethod
    def of_level(cls, level: str) -> "Player":
        return cls(level, find_level(level).title, Rating(ANCHORS[level], 0), is_computer=True)


class Handicap(NamedTuple):
    stones: int
    colour: Colour


@dataclass(frozen=True)
class Terms:
    size: int
    swap_rule: bool = False
    host_colour: Colour | None = Colour.RED
    """None to draw lots. The host waits in Red's seat until then."""
    control: Control | None = None
    rated: bool = False
    listed: bool = False
    """In the lobby, for anyone to join and watch."""
    level: str | None = None
    """The opponent, if that is the computer."""
    handicap: Handicap | None = None
    club_id: str | None = None
    """Only that club can see the game."""
    is_paired: bool = False
    """By a tournament, so it must have a result."""

    @property
    def start(self) -> Position:
        handicap = self.handicap
        return handicap_position(self.size, *handicap) if handicap else Position.empty(self.size)


@dataclass(frozen=True)
class OnlineGame:
    id: str
    terms: Terms
    red: Player | None
    """None while the seat is free, and once its player has been deleted."""
    blue: Player | None
    board: Game
    clock: Clock
    created_at: float
    ended_at: float | None = None
    status: Status = Status.OPEN
    version: int = 0
    """Rises with every change, so that a reader can tell which of two reports is the later."""
    takebacks: int = 0
    takeback_by: Colour | None = None
    takeback_refused: bool = False
    """In this position. It cannot be asked for again until the next move."""
    rematch_by: Colour | None = None
    rematch_id: str | None = None
    phrases: tuple[tuple[Colour, Phrase], ...] = ()
    gains: tuple[float, float] | None = None
    """What Red's and Blue's ratings gained, once the game has been rated."""

    def seat(self, colour: Colour) -> Player | None:
        return self.red if colour is Colour.RED else self.blue

    @property
    def people(self) -> list[Player]:
        return [seat for seat in (self.red, self.blue) if seat and not seat.is_computer]

    def colour_of(self, player_id: str) -> Colour:
        for colour in Colour:
            if (seat := self.seat(colour)) and seat.id == player_id:
                return colour
        raise ForbiddenError(t("you are not playing in this game"))

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def have_both_moved(self) -> bool:
        return len(self.board.moves) >= 2

    @property
    def counts_for_rating(self) -> bool:
        return self.terms.rated and self.status is Status.FINISHED and self.have_both_moved

    @property
    def is_computers_turn(self) -> bool:
        mover = self.seat(self.board.to_move)
        return self.status is Status.PLAYING and mover is not None and mover.is_computer

    @property
    def running_clock(self) -> Colour | None:
        """The computer has none: a slow server must not lose its games."""
        is_running = self.status is Status.PLAYING and self.terms.control
        return self.board.to_move if is_running and not self.is_computers_turn else None

    def clock_at(self, now: float) -> Clock:
        running = self.running_clock
        clock = self.clock.charged(running, now) if running else self.clock
        return Clock(clock.red, clock.blue, now)

    @property
    def deadline(self) -> float | None:
        """When the server must next act by itself."""
        since, terms = self.clock.since, self.terms
        if self.status is Status.OPEN:
            is_urgent = terms.listed and not isinstance(terms.control, DaysAMove)
            return since + (LOBBY_SECONDS if is_urgent else INVITATION_SECONDS)
        if self.is_computers_turn:
            return since + COMPUTER_SECONDS
        if running := self.running_clock:
            return since + self.clock.left(running)
        return since + IDLE_SECONDS if terms.rated and not self.has_ended else None
