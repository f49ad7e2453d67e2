"""How self-play spends a move's few simulations, and what it learns from them.

This is the root of Gumbel AlphaZero (Danihelka and others, 2022): sample some moves from the
policy, halve them by search until one is left, and shift the policy towards what was found.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.distances import new_workspace
from sixsides.engine.inference import Floats
from sixsides.engine.search import QUEUED, Leaves, descend
from sixsides.engine.tree import LOST, NONE, ROOT, UNPROVEN, Forest, rule_out
from sixsides.runtime.kernels import kernel

MOST_CANDIDATES = 8
CANDIDATE_MARGIN = 5.0
"""A move sampled this many logits behind the first is left out, so obvious moves cost little."""
VALUE_GAIN = 10.0
"""The logits that one unit of searched value is worth."""


class Contests(NamedTuple):
    """The halving contest at each tree's root."""

    noise: Floats  # [trees, cells] of Gumbel noise.
    allowed: NDArray[np.bool_]  # [trees, cells] that the solver has not ruled out.
    candidates: NDArray[np.int64]  # [trees, MOST_CANDIDATES], the best first.
    counts: NDArray[np.int64]  # [trees] candidates still in: 0 before the start, 1 at the end.
    turns: NDArray[np.int64]  # [trees] simulations left in this round.


def new_contests(trees: int, cells: int) -> Contests:
    return Contests(
        np.zeros((trees, cells), np.float32),
        np.ones((trees, cells), np.bool_),
        np.zeros((trees, MOST_CANDIDATES), np.int64),
        *np.zeros((2, trees), np.int64),
    )


@kernel
def gather_contests(forest: Forest, contests: Contests, leaves: Leaves, effort: int) -> int:
    """Queue a leaf from each tree whose contest goes on. Returns how many were queued.

    `effort` multiplies the simulations: at 1, a move takes up to 22.
    """
    workspace = new_workspace()
    count = 0
    for tree in range(len(forest.sizes)):
        while True:
            move = NONE
            if forest.nodes[tree, ROOT].evaluated:
                move = _next_candidate(forest, contests, tree, effort)
                if move == NONE:
                    break
            if descend(forest, tree, move, leaves, count, workspace) == QUEUED:
                count += 1
                break
    return count


@kernel
def conclude(forest: Forest, tree: int, policy: Floats, move_values: Floats) -> float:
    """Fill in the improved policy and the searched moves' values (else NaN). Returns the value."""
    _improved_logits(forest, tree, policy, move_values)
    highest, total = policy.max(), 0.0
    for cell in range(len(policy)):
        policy[cell] = math.exp(policy[cell] - highest)
        total += policy[cell]
    weighted, weight = 0.0, 0.0
    for cell in range(len(policy)):
        policy[cell] /= total
        if not math.isnan(move_values[cell]):
            weighted += policy[cell] * move_values[cell]
            weight += policy[cell]
    nodes = forest.nodes[tree]
    if nodes[ROOT].proof != UNPROVEN or weight == 0:
        return float(nodes[ROOT].value)
    return weighted / weight


@kernel
def _next_candidate(forest: Forest, contests: Contests, tree: int, effort: int) -> int:
    """The move to simulate next, or NONE once the contest has a winner."""
    if contests.turns[tree] == 0:
        if contests.counts[tree] != 1:
            _start_round(forest, contests, tree, effort)
        if contests.counts[tree] == 1:
            return NONE
    contests.turns[tree] -= 1
    return int(contests.candidates[tree, contests.turns[tree] % contests.counts[tree]])


@kernel
def _start_round(forest: Forest, contests: Contests, tree: int, effort: int) -> None:
    candidates, entered = contests.candidates[tree], contests.counts[tree]
    if entered == 0 and forest.nodes[tree, ROOT].proof == UNPROVEN:
        rule_out(forest, tree, contests.allowed[tree])
    scores = np.empty(forest.priors.shape[2], np.float32)
    _improved_logits(forest, tree, scores, np.empty_like(scores))
    contenders = np.full(len(scores), entered == 0)
    for place in range(entered):
        contenders[candidates[place]] = True
    for cell in range(len(scores)):
        scores[cell] = scores[cell] + contests.noise[tree, cell] if contenders[cell] else -math.inf

    places = (entered + 1) // 2 if entered else MOST_CANDIDATES
    cutoff, count = scores.max() - CANDIDATE_MARGIN, 0
    while count < places:
        best = scores.argmax()
        if scores[best] == -math.inf or (count >= 2 and scores[best] < cutoff):
            break
        candidates[count], scores[best] = best, -math.inf
        count += 1
    contests.counts[tree] = count
    # Fewer candidates get more turns each, so that every round is about as long as the first.
    turns_each = effort * (1 if entered == 0 else 2 if count > 2 else 3)
    contests.turns[tree] = count * turns_each if count > 1 else 0


@kernel
def _improved_logits(forest: Forest, tree: int, logits: Floats, move_values: Floats) -> None:
    nodes, priors = forest.nodes[tree], forest.priors[tree, ROOT]
    move_values[:] = np.nan
    weighted, weight, visits = 0.0, 1e-30, 0
    child = nodes[ROOT].child
    while child != NONE:
        move_values[nodes[child].cell] = -nodes[child].value
        weighted -= nodes[child].prior * nodes[child].value
        weight += nodes[child].prior
        visits += nodes[child].visits
        child = nodes[child].sibling
    # An unsearched move is taken to be as good as the policy's average move.
    average = (nodes[ROOT].estimate + visits * weighted / weight) / (1 + visits)
    for cell in range(len(priors)):
        value = average if math.isnan(move_values[cell]) else move_values[cell]
        logits[cell] = math.log(abs(priors[cell])) + VALUE_GAIN * value
    # Among moves that all look won, a proof is still worth more.
    child = nodes[ROOT].child
    while child != NONE:
        if nodes[child].proof == LOST:
            logits[nodes[child].cell] += VALUE_GAIN / 2
        child = nodes[child].sibling
