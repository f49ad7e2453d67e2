"""The engines in a call each. For more control, use the packages behind them."""

import math
import time
from collections import deque

from numpy.random import default_rng

from sixsides.errors import SixsidesError
from sixsides.hex import Game, Move, Position
from sixsides.players import Budget, create_player
from sixsides.players import warm_up as warm_up_level
from sixsides.players.levels import STRONGEST_LEVEL
from sixsides.records import Record
from sixsides.review import game_review
from sixsides.review.analysis import Analyst, warm_up
from sixsides.review.snapshot import Snapshot
from sixsides.solver import Limits, Solution, Solver
from sixsides.solver import warm_up as warm_up_solver


def choose_move(
    game: Game | Position,
    level: str = STRONGEST_LEVEL,
    *,
    seconds: float | None = None,
    visits: int | None = None,
    seed: int | None = None,
) -> Move:
    """A level's move. With `visits` and a `seed` it is the same every time."""
    _check_positive(seconds=seconds, visits=visits)
    game = _as_game(game)
    warm_up_level(level, game.position.width, game.position.height)
    return create_player(level).choose(game, Budget(seconds, visits), default_rng(seed)).move


def analyze(
    game: Game | Position, *, seconds: float | None = None, visits: int | None = None
) -> Snapshot:
    """The win rate, the best moves with their lines, and what is proven."""
    _check_positive(seconds=seconds, visits=visits)
    game = _as_game(game)
    warm_up(game.position.width, game.position.height)
    budget = Budget(seconds, visits)
    found = Analyst().analyse(game, seconds=budget.most_seconds(), visits=budget.most_visits)
    return deque(found, 1).pop()


def solve(game: Game | Position, *, seconds: float | None = None) -> Solution:
    """Who wins the position with perfect play, with no swap. It has no time limit unless given."""
    _check_positive(seconds=seconds)
    position = _as_game(game).position
    warm_up_solver(position)
    return Solver().solve(position, Limits(time.monotonic() + (seconds or math.inf)))


def review_game(game: Game | Record, *, seconds: float | None = None) -> game_review.Review:
    """The mistakes and the turning point. `seconds` is for the whole game."""
    _check_positive(seconds=seconds)
    record = game if isinstance(game, Record) else Record.from_game(game)
    steps = game_review.steps_of(record, swap_rule=isinstance(game, Game) and game.swap_rule)
    warm_up(record.width, record.height)
    return deque(game_review.review_game(steps, Analyst(), seconds=seconds), 1).pop()


def _as_game(game: Game | Position) -> Game:
    return game if isinstance(game, Game) else Game.from_position(game)


def _check_positive(**limits: float | None) -> None:
    for name, limit in limits.items():
        if limit is not None and not limit > 0:
            raise SixsidesError(f"{name} must be above 0, not {limit}")
