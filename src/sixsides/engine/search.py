"""The one tree search: descend to leaves, batch them for the network, back the values up."""

import math
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.distances import Workspace, new_workspace
from sixsides.engine.features import (
    PLANES,
    Features,
    encode,
    is_on_shortest_route,
    view_index,
)
from sixsides.engine.grid import EMPTY, OTHER, OWN
from sixsides.engine.tree import (
    COLOUR_SUM,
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
    value_of,
)
from sixsides.hex import Colour
from sixsides.kernels import kernel

EXPLORATION = 1.4
"""The weight of a move's prior against its value, in PUCT."""
UNTRIED_PENALTY = 0.25
"""How much worse than its parent an untried move is taken to be, once the likely ones are tried."""
SMALLEST_PRIOR = 1e-12
"""Zero would bar a move, and a proof must try them all."""

QUEUED, SETTLED, BLOCKED = range(3)
"""How a descent ends: at a leaf for the network, with a value at hand, or at a queued leaf."""

Floats = NDArray[np.float32]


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


def new_leaves(slots: int, cells: int) -> Leaves:
    return Leaves(np.zeros((slots, cells, PLANES), np.uint8), *np.zeros((3, slots), np.int64))


def evaluate(
    evaluator: Evaluator, leaves: Leaves, count: int, width: int, height: int
) -> tuple[Floats, Floats]:
    """Ask the network about the first `count` leaves."""
    features = leaves.features[:count]
    if width == height:
        return evaluator(features.reshape(count, height, width, PLANES))
    # The two colours see a rectangle in different shapes.
    logits, values = np.empty((count, width * height), np.float32), np.empty(count, np.float32)
    for colour, shape in ((Colour.RED, (height, width)), (Colour.BLUE, (width, height))):
        chosen = leaves.movers[:count] == colour
        if chosen.any():
            logits[chosen], values[chosen] = evaluator(features[chosen].reshape(-1, *shape, PLANES))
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


@kernel
def descend(
    forest: Forest, tree: int, first_move: int, leaves: Leaves, slot: int, workspace: Workspace
) -> int:
    """Walk from the root to a leaf, by way of `first_move` unless that is NONE."""
    nodes = forest.nodes[tree]
    stones = forest.stones[tree].copy()
    node, mover = ROOT, int(forest.movers[tree])

    # 1. Follow the most promising moves, adding a node at the end.
    while nodes[node].evaluated and (node == ROOT or nodes[node].proof == UNPROVEN):
        if node == ROOT and first_move != NONE:
            cell, child = first_move, find_child(nodes, ROOT, first_move)
        else:
            cell, child = _select(nodes, forest.priors[tree, node], node)
        node = child if child != NONE else add_child(forest, tree, node, cell, mover)
        stones.reshape(-1)[cell] = mover
        mover = COLOUR_SUM - mover
    if nodes[node].proof != UNPROVEN:
        _back_up(nodes, node, value_of(nodes, node), 0)
        return SETTLED
    if nodes[node].pending:
        return BLOCKED

    # 2. Borrow from another order of the same moves.
    priors = forest.priors[tree, node]
    twin = find_twin(forest, tree, node)
    if twin != NONE:
        for cell in range(len(priors)):
            priors[cell] = abs(forest.priors[tree, twin, cell])
        _open(forest, tree, node, value_of(nodes, twin), 0)
        return SETTLED

    # 3. See whether the game is as good as over. The root must still find its move.
    features = leaves.features[slot]
    own_needs, other_needs = encode(features, stones, mover, workspace)
    if other_needs == 0 or (own_needs == 1 and node != ROOT):
        _prove(nodes, node, LOST if other_needs == 0 else WON, min(other_needs, 1))
        _back_up(nodes, node, value_of(nodes, node), 0)
        return SETTLED

    # 4. Mark the moves worth a look: a win if there is one, else a forced block, else all.
    height, width = stones.shape
    for cell in range(len(priors)):
        seen = view_index(cell, width, height, mover)
        urgent = is_on_shortest_route(features, seen, OWN if own_needs == 1 else OTHER)
        priors[cell] = features[seen, EMPTY] != 0 and (urgent or min(own_needs, other_needs) > 1)

    # 5. Queue the leaf, and steer the batch's other descents away from it.
    leaves.trees[slot], leaves.nodes[slot], leaves.movers[slot] = tree, node, mover
    while node != NONE:
        nodes[node].pending += 1
        node = nodes[node].parent
    return QUEUED


@kernel
def absorb(forest: Forest, leaves: Leaves, logits: Floats, values: Floats) -> None:
    """Give the queued leaves the network's answers."""
    _, height, width = forest.stones.shape
    for slot in range(len(values)):
        tree, node = leaves.trees[slot], leaves.nodes[slot]
        priors = forest.priors[tree, node]
        total = 0.0
        for cell in range(len(priors)):
            if priors[cell]:
                logit = logits[slot, view_index(cell, width, height, leaves.movers[slot])]
                priors[cell] = math.exp(min(max(logit, -60.0), 60.0))
                total += priors[cell]
        for cell in range(len(priors)):
            if priors[cell]:
                priors[cell] = max(priors[cell] / total, SMALLEST_PRIOR)
        _open(forest, tree, node, np.float64(values[slot]), 1)


@kernel
def _select(nodes: Nodes, priors: Floats, node: int) -> tuple[int, int]:
    """The cell with the best PUCT score, and its child or NONE."""
    curiosity = EXPLORATION * math.sqrt(nodes[node].visits + nodes[node].pending)
    best, best_score, tried_share = NONE, -math.inf, 0.0
    child = nodes[node].child
    while child != NONE:
        tried_share += nodes[child].prior
        visits = nodes[child].visits + nodes[child].pending
        # A pending descent counts as a loss. A move proven to lose is a last resort.
        value = -(nodes[child].total + nodes[child].pending) / visits
        score = value + curiosity * nodes[child].prior / (1 + visits)
        if nodes[child].proof != UNPROVEN:
            score = -1e6 * nodes[child].proof
        if score > best_score:
            best, best_score = child, score
        child = nodes[child].sibling

    untried = nodes[node].untried
    if untried != NONE:
        value = value_of(nodes, node) - UNTRIED_PENALTY * math.sqrt(tried_share)
        if value + curiosity * priors[untried] > best_score:
            return untried, NONE
    return nodes[best].cell, best


@kernel
def _open(forest: Forest, tree: int, node: int, value: float, was_pending: int) -> None:
    """Make a leaf whose priors are in place into an inner node."""
    nodes = forest.nodes[tree]
    nodes[node].evaluated = True
    nodes[node].estimate = value
    nodes[node].untried = likeliest_untried(forest.priors[tree, node])
    if was_pending:
        remember(forest, tree, node)
    _back_up(nodes, node, value, was_pending)


@kernel
def _back_up(nodes: Nodes, node: int, value: float, was_pending: int) -> None:
    while node != NONE:
        nodes[node].visits += 1
        nodes[node].pending -= was_pending
        nodes[node].total += value
        node, value = nodes[node].parent, -value


@kernel
def _prove(nodes: Nodes, node: int, proof: int, plies: int) -> None:
    """Record a proof, and carry it up: one good move wins, and only all bad moves lose."""
    while True:
        nodes[node].proof, nodes[node].plies = proof, plies
        node = nodes[node].parent
        if node == NONE or nodes[node].proof != UNPROVEN:
            return
        if proof == WON:
            if nodes[node].untried != NONE:
                return
            child = nodes[node].child
            while child != NONE:
                if nodes[child].proof != WON:
                    return
                plies = max(plies, nodes[child].plies)
                child = nodes[child].sibling
        proof, plies = -proof, plies + 1
