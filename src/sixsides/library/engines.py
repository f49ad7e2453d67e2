"""The engines in a call each."""

from collections import deque

from numpy.random import default_rng

from sixsides.errors import SixsidesError
from sixsides.hex import Move
from sixsides.library.formats import AnyGame, as_game, as_record
from sixsides.library.results import Analysis, Review
from sixsides.players import Budget, create_player
from sixsides.players.levels import STRONGEST_LEVEL
from sixsides.review import game_review
from sixsides.review.analysis import Analyst
from sixsides.runtime.budget import DEFAULT_SECONDS
from sixsides.runtime.cores import within_cores
from sixsides.solver import Solution, Solver, solve_game
from sixsides.thinking.engines import ENGINES, NETWORK, solver_for


def choose_move(
    game: AnyGame,
    level: str = STRONGEST_LEVEL,
    *,
    seconds: float | None = None,
    visits: int | None = None,
    seed: int | None = None,
) -> Move:
    """A level's move. With `visits` and a `seed` it is the same every time."""
    check_positive(seconds=seconds, visits=visits)
    _check_seed(seed)
    game = as_game(game)
    return create_player(level).choose(game, Budget(seconds, visits), default_rng(seed)).move


def analyze(
    game: AnyGame,
    *,
    seconds: float | None = None,
    visits: int | None = None,
    seed: int | None = None,
) -> Analysis:
    """The win rate, the best moves with their lines, and what is proven.

    With `visits` and no `seconds` it is the same every time. Another `seed` is a second opinion.
    """
    check_positive(seconds=seconds, visits=visits)
    _check_seed(seed)
    game = as_game(game)
    found = Analyst(seed=seed).analyse(game, Budget(seconds, visits).or_else(DEFAULT_SECONDS))
    return Analysis(**vars(deque(found, 1).pop()), position=game.position)


def solve(game: AnyGame, *, seconds: float | None = None, threads: int = 1) -> Solution[Move]:
    """Who wins with perfect play, under the game's swap rule. It has no time limit unless given."""
    check_positive(seconds=seconds, threads=threads)
    game = as_game(game)
    ENGINES.load(NETWORK, solver_for(game.position))
    return solve_game(Solver(), game, Budget(seconds, threads=within_cores(threads)))


def review_game(
    game: AnyGame,
    *,
    seconds: float | None = None,
    visits: int | None = None,
    seed: int | None = None,
) -> Review:
    """The mistakes, the costliest moves and the turning point.

    `seconds` is for the whole game, and `visits` for each position. It repeats as `analyze` does.
    """
    check_positive(seconds=seconds, visits=visits)
    _check_seed(seed)
    steps = game_review.steps_of(as_record(game))
    reviews = game_review.review_game(steps, Analyst(seed=seed), Budget(seconds, visits))
    return Review(**vars(deque(reviews, 1).pop()))


def _check_seed(seed: int | None) -> None:
    if seed is not None and seed < 0:
        raise SixsidesError(f"a seed must be 0 or more, not {seed}")


def check_positive(**limits: float | None) -> None:
    for name, limit in limits.items():
        if limit is not None and not limit > 0:
            raise SixsidesError(f"{name} must be above 0, not {limit}")
