"""The one tree search: descend to leaves, batch them for the network, back the values up."""

import math
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.backup import back_up, prove
from sixsides.engine.colours import BLUE, RED, opponent_of
from sixsides.engine.distances import Workspace, new_workspace
from sixsides.engine.features import PLANES, Features, encode, is_on_shortest_route, view_index
from sixsides.engine.grid import EMPTY, OTHER, OWN
from sixsides.engine.inference import Floats
from sixsides.engine.tree import (
    LOST,
    NONE,
    ROOT,
    UNPROVEN,
    WON,
    Forest,
    Nodes,
    add_child,
    find_child,
    find_twin,
    likeliest_untried,
    remember,
)
from sixsides.engine.tuning import Tuning
from sixsides.runtime.kernels import kernel, lean_kernel

SMALLEST_PRIOR = 1e-12
"""Zero would bar a move, and a proof must try them all."""

QUEUED, SETTLED, BLOCKED = range(3)
"""How a descent ends: at a leaf for the network, with a value at hand, or at a queued leaf."""


class Evaluator(Protocol):
    def __call__(self, features: Features) -> tuple[Floats, Floats]:
        """From [count, height, width, PLANES] to move logits [count, cells] and values [count]."""
        ...


class Leaves(NamedTuple):
    """A batch of leaves on its way to the network."""

    features: Features  # [slots, cells, PLANES]
    trees: NDArray[np.int64]  # [slots]
    nodes: NDArray[np.int64]  # [slots]
    movers: NDArray[np.int64]  # [slots]
    stones: NDArray[np.int8]  # [slots, cells]: room to play out a descent.


def know_nothing(features: Features) -> tuple[Floats, Floats]:
    """An Evaluator to which all moves and positions are alike."""
    count, height, width, _ = features.shape
    return np.zeros((count, height * width), np.float32), np.zeros(count, np.float32)


def planes_for(evaluator: Evaluator) -> int:
    """An evaluator with `planes` reads only the first so many, and the rest are not computed."""
    return getattr(evaluator, "planes", PLANES)


def new_leaves(slots: int, cells: int, planes: int = PLANES) -> Leaves:
    features, stones = np.zeros((slots, cells, planes), np.uint8), np.zeros((slots, cells), np.int8)
    trees, nodes, movers = np.zeros((3, slots), np.int64)
    return Leaves(features, trees, nodes, movers, stones)


def evaluate(
    evaluator: Evaluator, leaves: Leaves, count: int, width: int, height: int
) -> tuple[Floats, Floats]:
    """Ask the network about the first `count` leaves."""
    features, planes = leaves.features[:count], leaves.features.shape[-1]
    if width == height:
        return evaluator(features.reshape(count, height, width, planes))
    # The two colours see a rectangle in different shapes.
    logits, values = np.empty((count, width * height), np.float32), np.empty(count, np.float32)
    for colour, shape in ((RED, (height, width)), (BLUE, (width, height))):
        chosen = leaves.movers[:count] == colour
        if chosen.any():
            logits[chosen], values[chosen] = evaluator(features[chosen].reshape(-1, *shape, planes))
    return logits, values


@kernel
def gather(forest: Forest, tree: int, first_move: int, leaves: Leaves, descents: int) -> int:
    """Descend one tree up to `descents` times. Returns the number of leaves queued."""
    workspace = new_workspace()
    count = 0
    for _ in range(descents):
        outcome = descend(forest, tree, first_move, leaves, count, workspace)
        count += outcome == QUEUED
        if outcome == BLOCKED:
            break
    return count


@lean_kernel
def descend(
    forest: Forest, tree: int, first_move: int, leaves: Leaves, slot: int, workspace: Workspace
) -> int:
    """Walk from the root to a leaf, by way of `first_move` unless that is NONE."""
    nodes = forest.nodes[tree]
    _, height, width = forest.stones.shape
    cells = leaves.stones[slot]
    for cell, stone in enumerate(forest.stones[tree].flat):
        cells[cell] = stone
    stones = cells.reshape(height, width)
    node, mover = ROOT, int(forest.movers[tree])

    # 1. Follow the most promising moves, adding a node at the end.
    while nodes[node].evaluated and (node == ROOT or nodes[node].proof == UNPROVEN):
        if node == ROOT and first_move != NONE:
            cell, child = first_move, find_child(nodes, ROOT, first_move)
        else:
            cell, child = _select(nodes, forest.priors[tree, node], node, forest.tuning)
        node = child if child != NONE else add_child(forest, tree, node, cell, mover)
        cells[cell] = mover
        mover = opponent_of(mover)
    if nodes[node].proof != UNPROVEN:
        back_up(forest, tree, node, 0)
        return SETTLED
    if nodes[node].pending:
        return BLOCKED

    # 2. Borrow from another order of the same moves.
    priors = forest.priors[tree, node]
    twin = find_twin(forest, tree, node)
    if twin != NONE:
        for cell in range(len(priors)):
            priors[cell] = abs(forest.priors[tree, twin, cell])
        _open(forest, tree, node, nodes[twin].value, 0)
        return SETTLED

    # 3. See whether the game is as good as over. The root must still find its move.
    features, turned = leaves.features[slot], _is_turned(nodes, node)
    for cell in range(len(cells) // 2 if turned else 0):
        cells[cell], cells[-1 - cell] = cells[-1 - cell], cells[cell]
    own_needs, other_needs = encode(features, stones, mover, workspace)
    if other_needs == 0 or (own_needs == 1 and node != ROOT):
        prove(nodes, node, LOST if other_needs == 0 else WON, min(other_needs, 1))
        back_up(forest, tree, node, 0)
        return SETTLED

    # 4. Mark the moves worth a look: a win if there is one, else a forced block, else all.
    for cell in range(len(priors)):
        seen = view_index(len(priors) - 1 - cell if turned else cell, width, height, mover)
        urgent = is_on_shortest_route(features, seen, OWN if own_needs == 1 else OTHER)
        priors[cell] = features[seen, EMPTY] != 0 and (urgent or min(own_needs, other_needs) > 1)

    # 5. Queue the leaf, and steer the batch's other descents away from it.
    leaves.trees[slot], leaves.nodes[slot], leaves.movers[slot] = tree, node, mover
    while node != NONE:
        nodes[node].pending += 1
        node = nodes[node].parent
    return QUEUED


@lean_kernel
def absorb(forest: Forest, leaves: Leaves, logits: Floats, values: Floats) -> None:
    """Give the queued leaves the network's answers."""
    _, height, width = forest.stones.shape
    for slot in range(len(values)):
        tree, node = leaves.trees[slot], leaves.nodes[slot]
        priors = forest.priors[tree, node]
        total, turned = 0.0, _is_turned(forest.nodes[tree], node)
        for cell in range(len(priors)):
            if priors[cell]:
                shown = len(priors) - 1 - cell if turned else cell
                logit = logits[slot, view_index(shown, width, height, leaves.movers[slot])]
                logit /= forest.tuning.temperature
                priors[cell] = math.exp(min(max(logit, -60.0), 60.0))
                total += priors[cell]
        for cell in range(len(priors)):
            if priors[cell]:
                priors[cell] = max(priors[cell] / total, SMALLEST_PRIOR)
        _open(forest, tree, node, values[slot], 1)


@lean_kernel
def _is_turned(nodes: Nodes, node: int) -> bool:
    """The network errs differently on a board that is upside down, so half are shown that way."""
    return bool(nodes[node].key & np.uint64(1))


@lean_kernel
def _select(nodes: Nodes, priors: Floats, node: int, tuning: Tuning) -> tuple[int, int]:
    """The cell with the best PUCT score, and its child or NONE."""
    curiosity = tuning.exploration * math.sqrt(nodes[node].visits + nodes[node].pending)
    best, best_score, tried_share = NONE, -math.inf, 0.0
    child = nodes[node].child
    while child != NONE:
        tried_share += nodes[child].prior
        visits = nodes[child].visits + nodes[child].pending
        # A pending descent counts as a loss. A move proven to lose is a last resort.
        value = -(nodes[child].value * nodes[child].visits + nodes[child].pending) / visits
        score = value + curiosity * nodes[child].prior / (1 + visits)
        if nodes[child].proof != UNPROVEN:
            score = -1e6 * nodes[child].proof
        if score > best_score:
            best, best_score = child, score
        child = nodes[child].sibling

    untried = nodes[node].untried
    if untried != NONE:
        value = nodes[node].value - tuning.untried_penalty * math.sqrt(tried_share)
        if value + curiosity * priors[untried] > best_score:
            return untried, NONE
    return nodes[best].cell, best


@lean_kernel
def _open(forest: Forest, tree: int, node: int, value: float, was_pending: int) -> None:
    """Make a leaf whose priors are in place into an inner node."""
    nodes = forest.nodes[tree]
    nodes[node].evaluated = True
    nodes[node].estimate = value
    nodes[node].untried = likeliest_untried(forest.priors[tree, node])
    if was_pending:
        remember(forest, tree, node)
    back_up(forest, tree, node, was_pending)
