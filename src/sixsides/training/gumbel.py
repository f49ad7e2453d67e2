"""How self-play spends a move's few simulations, and what it learns from them.

This is the root of Gumbel AlphaZero (Danihelka and others, 2022): sample some moves from the
policy, halve them by search until one is left, and shift the policy towards what was found.
Unlike the paper's, this shift also softens the prior, and the noise only picks who enters.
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

MOST_CANDIDATES = 12
ENTRY_MARGIN, STAYING_MARGIN = 5.0, 3.5
"""A move this many logits behind the first is left out, so obvious moves cost little."""
PRIOR_TRUST = 0.6
"""Each policy is the next one's prior. At 1, a move that an early network disliked stays buried."""
VALUE_GAIN = 2.5
"""The logits that one standard deviation of the searched values is worth."""
LEAST_SPREAD = 0.05
"""Added to that deviation, so that a difference which is only noise stays small."""
UNSEARCHED_KEEP = 2 / 3
"""Of its prior, for a move that was not searched. At 1, poor moves fade only when sampled."""
PROOF_BONUS = 5.0
"""Among moves that all look won, a proof is still worth more."""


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

    `effort` multiplies the simulations: at 1, a move takes up to 36.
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
def conclude(forest: Forest, tree: int, winner: int, policy: Floats, move_values: Floats) -> float:
    """Fill in the improved policy and the searched moves' values (else NaN). Returns the value."""
    priors, root = forest.priors[tree, ROOT], forest.nodes[tree, ROOT]
    _score_searched(forest, tree, policy, move_values)
    highest, searched, unsearched = policy.max(), 0.0, 0.0
    for cell in range(len(policy)):
        if math.isnan(move_values[cell]):
            policy[cell] = priors[cell] * (1 if root.child == NONE else UNSEARCHED_KEEP)
            unsearched += policy[cell]
        else:
            policy[cell] = math.exp(policy[cell] - highest)
            searched += policy[cell]
    for cell in range(len(policy)):
        if not math.isnan(move_values[cell]):
            policy[cell] *= (1 - unsearched) / searched
    if root.proof != UNPROVEN or math.isnan(move_values[winner]):
        return float(root.value)
    return float(move_values[winner])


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
    priors = forest.priors[tree, ROOT]
    scores = np.empty_like(priors)
    if entered == 0 and forest.nodes[tree, ROOT].proof == UNPROVEN:
        rule_out(forest, tree, contests.allowed[tree])
        for cell in range(len(priors)):
            scores[cell] = math.log(abs(priors[cell])) + contests.noise[tree, cell]
    else:
        _score_searched(forest, tree, scores, np.empty_like(scores))
        for cell in range(len(priors)):
            if entered and cell not in candidates[:entered]:
                scores[cell] = -math.inf

    places, fewest = ((entered + 1) // 2, 1) if entered else (MOST_CANDIDATES, 2)
    cutoff, count = scores.max() - (STAYING_MARGIN if entered else ENTRY_MARGIN), 0
    while count < places:
        best = scores.argmax()
        if scores[best] == -math.inf or (count >= fewest and scores[best] < cutoff):
            break
        candidates[count], scores[best] = best, -math.inf
        count += 1
    contests.counts[tree] = count
    # Fewer candidates get more turns each, since it takes more to tell them apart.
    turns_each = effort * (1 if entered == 0 else 2 if count > 2 else 3)
    contests.turns[tree] = count * turns_each if count > 1 else 0


@kernel
def _score_searched(forest: Forest, tree: int, logits: Floats, move_values: Floats) -> None:
    """Values count by their spread, which is far less in an opening than in a fight."""
    nodes = forest.nodes[tree]
    logits[:], move_values[:] = -math.inf, math.nan
    count, total, squares = 0, 0.0, 0.0
    child = nodes[ROOT].child
    while child != NONE:
        cell, value = nodes[child].cell, -nodes[child].value
        move_values[cell] = value
        logits[cell] = PRIOR_TRUST * math.log(nodes[child].prior)
        logits[cell] += PROOF_BONUS * (nodes[child].proof == LOST)
        count, total, squares = count + 1, total + value, squares + value**2
        child = nodes[child].sibling
    spread = math.sqrt(max(count * squares - total**2, 0)) / max(count, 1)
    for cell in range(len(logits)):
        if not math.isnan(move_values[cell]):
            logits[cell] += VALUE_GAIN * move_values[cell] / (spread + LEAST_SPREAD)
