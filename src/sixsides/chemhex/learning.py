"""Teaching the `best` player its weights, by natural actor-critic over its own games.

The player picks moves at random in proportion to their merit. A linear critic says how each
choice turned out, and the weights move a fixed distance, in the policy's own measure, towards
the better ones. Playing greedily by such a critic scored a median of only 300 to 450.
"""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.chemhex.atoms import Element
from sixsides.chemhex.deal import DEALT_ELEMENTS
from sixsides.chemhex.features import (
    CROWDING,
    FEATURES,
    FILLED,
    JUST_FAVOURED,
    Counts,
    features_after,
    rule_of_thumb,
    similarity,
)
from sixsides.chemhex.game import MAX_MOVES, Game

Vector = NDArray[np.floating]

MOVES_PER_ROUND = 16_000
FILLED_COST = 0.6
FAVOUR_COSTS = {Element.CHEMICAL_X: 2.5, Element.CARBON: 0.7}
"""Worse odds last all game, far past what DISCOUNT lets the critic see, so they cost at once."""
DISCOUNT = 0.97
CRITIC_LAMBDA, ACTOR_LAMBDA = 0.7, 0.9
CRITIC_MEMORY = 0.8
"""The share of its evidence that the critic keeps from one round to the next."""
CRITIC_CAUTION, ACTOR_CAUTION = 10, 300
FIRST_STEP, LAST_STEP = 0.3, 0.08


class Round(NamedTuple):
    weights: Vector
    median_score: float


class _Episode(NamedTuple):
    boards: Counts  # What each move left.
    surprises: Counts  # Those, less what the policy was expected to leave.
    score: int


def learn(rounds: int, rng: np.random.Generator, moves: int = MOVES_PER_ROUND) -> Iterator[Round]:
    """Start from a rule of thumb, and give the weights after each round."""
    weights, prior = rule_of_thumb(), np.linalg.inv(similarity())
    equations, totals = np.zeros((FEATURES, FEATURES)), np.zeros(FEATURES)
    for step in np.geomspace(FIRST_STEP, LAST_STEP, rounds):
        episodes: list[_Episode] = []
        while sum(len(episode.boards) for episode in episodes) < moves:
            episodes.append(_play(weights.astype(np.float32), rng))

        # The critic, by least-squares temporal differences.
        equations, totals = CRITIC_MEMORY * equations, CRITIC_MEMORY * totals
        for boards, _, _ in episodes:
            traces = _fading_sums(boards, DISCOUNT * CRITIC_LAMBDA)
            equations += traces.T @ (boards - DISCOUNT * _next(boards))
            totals += traces.T @ _costs(boards)
        critic = np.linalg.solve(equations + CRITIC_CAUTION * prior, totals)

        # The actor: a regression of how each choice turned out on how it differed from the usual.
        surprises = np.vstack([episode.surprises for episode in episodes])
        regrets = np.concatenate([_regrets(episode, critic) for episode in episodes])
        fisher = surprises.T @ surprises
        direction = np.linalg.solve(fisher + ACTOR_CAUTION * prior, surprises.T @ regrets)
        weights = weights - step * direction / np.std(surprises @ direction)
        yield Round(weights, median(episode.score for episode in episodes))


def _play(weights: NDArray[np.float32], rng: np.random.Generator) -> _Episode:
    game, boards, expected = Game.new(f"TRAIN{rng.integers(10**12)}"), [], []
    while (moves := game.legal_moves()) and game.placed < MAX_MOVES:
        counts = features_after(game, moves)
        merits = counts @ weights
        chances = np.exp(merits - merits.max())
        chosen = int((merits + rng.gumbel(size=len(moves))).argmax())
        boards.append(counts[chosen].copy())
        expected.append(chances @ counts / chances.sum())
        game = game.play(moves[chosen])
    return _Episode(np.array(boards), np.subtract(boards, expected), game.score)


def _costs(boards: Counts) -> Counts:
    """Losing is too rare to learn from quickly, so each move pays for what leads to it."""
    costs: Counts = boards[:, CROWDING] + FILLED_COST * boards[:, FILLED]
    for element, cost in FAVOUR_COSTS.items():
        costs += cost * boards[:, JUST_FAVOURED + DEALT_ELEMENTS.index(element)]
    return costs


def _regrets(episode: _Episode, critic: Vector) -> Vector:
    """How much more each choice came to cost than the policy's average choice."""
    values = episode.boards @ critic
    errors = _costs(episode.boards) + DISCOUNT * _next(values) - values
    hindsight = _fading_sums(errors[::-1], DISCOUNT * ACTOR_LAMBDA)[::-1]
    return np.asarray(episode.surprises @ critic + hindsight)


def _next(rows: Vector) -> Vector:
    """Each row's successor. A game's last board is taken to stand for ever."""
    return np.concatenate([rows[1:], rows[-1:]])


def _fading_sums(rows: Vector, fade: float) -> Vector:
    sums = rows.copy()
    for index in range(1, len(sums)):
        sums[index] += fade * sums[index - 1]
    return sums
