"""Search trees as arrays: what a node holds, and how a tree follows the game."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.colours import COLOURS, opponent_of
from sixsides.engine.grid import stones_of
from sixsides.engine.tuning import Tuning
from sixsides.hex import MAX_SIZE, Position
from sixsides.runtime.kernels import kernel, lean_kernel

ROOT = 0
NONE = -1
"""No node, or no cell."""

UNPROVEN, WON, LOST = 0, 1, -1
"""A proof is also the node's exact value."""

# A value runs from -1 to 1, for the player who is to move at that node.
NODE = np.dtype(
    [
        ("key", np.uint64),  # The same for two orders of the same moves.
        ("value", np.float32),  # What the search makes of it.
        ("error", np.float32),  # Its parts of the two sums in `Forest.errors`.
        ("weight", np.float32),
        ("visits", np.int32),
        ("pending", np.int32),  # Descents through it that still wait for the network.
        ("parent", np.int32),
        ("child", np.int32),  # The first of a list that runs through `sibling`.
        ("sibling", np.int32),
        ("prior", np.float32),
        ("estimate", np.float32),  # The network's own value.
        ("cell", np.int16),  # The move that led here.
        ("untried", np.int16),  # The likeliest move that has no child yet.
        ("plies", np.int16),  # How many more moves the game lasts, by its proof.
        ("colour", np.int8),  # Who made that move, or 0 for a first root.
        ("proof", np.int8),
        ("evaluated", np.bool_),
    ],
    align=True,
)
Nodes = NDArray[Any]

_KEYS = np.random.default_rng(0).integers(0, 2**63, (COLOURS, MAX_SIZE**2), np.uint64)


class Forest(NamedTuple):
    """Trees over boards of one shape: one for a player, one for each game in self-play."""

    nodes: Nodes  # [trees, capacity]; a parent comes before its children.
    priors: NDArray[np.float32]  # [trees, capacity, cells]; negated once the move has a child.
    by_key: NDArray[np.int32]  # [trees, capacity]; a lossy index of evaluated nodes.
    sizes: NDArray[np.int64]  # [trees]
    stones: NDArray[np.int8]  # [trees, height, width] at the root.
    movers: NDArray[np.int64]  # [trees] at the root.
    errors: NDArray[np.float32]  # [trees, colour, cell, 2]: sums of errors, and of weights.
    tuning: Tuning


def new_forest(trees: int, capacity: int, width: int, height: int, tuning: Tuning) -> Forest:
    """Room for the trees. The memory is taken only as they grow."""
    return Forest(
        np.zeros((trees, capacity), NODE),
        np.zeros((trees, capacity, width * height), np.float32),
        np.zeros((trees, capacity), np.int32),
        np.zeros(trees, np.int64),
        np.zeros((trees, height, width), np.int8),
        np.zeros(trees, np.int64),
        np.zeros((trees, COLOURS, width * height, 2), np.float32),
        tuning,
    )


def bytes_per_node(cells: int) -> int:
    return NODE.itemsize + 4 * cells + 4


def plant(forest: Forest, tree: int, position: Position) -> None:
    """Begin a tree afresh at `position`."""
    forest.stones[tree] = stones_of(position)
    forest.movers[tree] = position.to_move
    _clear(forest, tree)


@lean_kernel
def add_child(forest: Forest, tree: int, parent: int, cell: int, mover: int) -> int:
    nodes, priors = forest.nodes[tree], forest.priors[tree, parent]
    node = int(forest.sizes[tree])
    forest.sizes[tree] += 1
    _reset(nodes, node)
    nodes[node].key = nodes[parent].key ^ _KEYS[mover, cell]
    nodes[node].parent = parent
    nodes[node].cell, nodes[node].colour = cell, mover
    nodes[node].prior = priors[cell]
    nodes[node].sibling = nodes[parent].child
    nodes[parent].child = node
    priors[cell] = -priors[cell]
    nodes[parent].untried = likeliest_untried(priors)
    return node


@lean_kernel
def rule_out(forest: Forest, tree: int, allowed: NDArray[np.bool_]) -> None:
    """Forget the root's moves that are not `allowed`, and give their priors to the others."""
    nodes, priors = forest.nodes[tree], forest.priors[tree, ROOT]
    total = 0.0
    for cell in range(len(priors)):
        total += abs(priors[cell]) * allowed[cell]
    if total == 0:
        return
    for cell in range(len(priors)):
        priors[cell] *= allowed[cell] / total
    child, nodes[ROOT].child = nodes[ROOT].child, NONE
    while child != NONE:
        following = nodes[child].sibling
        if allowed[nodes[child].cell]:
            nodes[child].prior /= total
            nodes[child].sibling, nodes[ROOT].child = nodes[ROOT].child, child
        child = following
    nodes[ROOT].untried = likeliest_untried(priors)


@lean_kernel
def likeliest_untried(priors: NDArray[np.float32]) -> int:
    best, highest = NONE, 0.0
    for cell in range(len(priors)):
        if priors[cell] > highest:
            best, highest = cell, priors[cell]
    return best


@lean_kernel
def find_child(nodes: Nodes, parent: int, cell: int) -> int:
    child = int(nodes[parent].child)
    while child != NONE and nodes[child].cell != cell:
        child = nodes[child].sibling
    return child


@lean_kernel
def remember(forest: Forest, tree: int, node: int) -> None:
    """Let `find_twin` find this evaluated node."""
    slot = forest.nodes[tree, node].key % np.uint64(forest.by_key.shape[1])
    forest.by_key[tree, slot] = node


@lean_kernel
def find_twin(forest: Forest, tree: int, node: int) -> int:
    """An evaluated node with the same position, reached by another order of moves, or NONE."""
    nodes = forest.nodes[tree]
    twin = int(forest.by_key[tree, nodes[node].key % np.uint64(forest.by_key.shape[1])])
    alive = twin < forest.sizes[tree] and nodes[twin].evaluated
    return twin if alive and nodes[twin].key == nodes[node].key else NONE


@kernel
def advance(forest: Forest, tree: int, cell: int) -> None:
    """Play `cell` at the root, and keep the part of the tree that lies below it."""
    nodes, priors = forest.nodes[tree], forest.priors[tree]
    forest.stones[tree].reshape(-1)[cell] = forest.movers[tree]
    forest.movers[tree] = opponent_of(forest.movers[tree])
    root = find_child(nodes, ROOT, cell)
    if root == NONE or not nodes[root].evaluated:
        _clear(forest, tree)
        return

    # Parents come first, so one pass can slide the kept nodes down and link them anew.
    moved_to = np.full(forest.sizes[tree], NONE, np.int32)
    size = 0
    forest.errors[tree] = 0
    for old in range(root, len(moved_to)):
        parent = NONE if old == root else moved_to[nodes[old].parent]
        if old != root and parent == NONE:
            continue
        moved_to[old] = size
        nodes[size] = nodes[old]
        for move in range(priors.shape[1]):
            priors[size, move] = priors[old, move]
        nodes[size].parent = parent
        nodes[size].error = nodes[size].weight = 0
        nodes[size].child = nodes[size].sibling = NONE
        if parent != NONE:
            nodes[size].sibling = nodes[parent].child
            nodes[parent].child = size
        if nodes[size].evaluated:
            remember(forest, tree, size)
        size += 1
    forest.sizes[tree] = size


@kernel
def _clear(forest: Forest, tree: int) -> None:
    forest.sizes[tree] = 1
    forest.errors[tree] = 0
    _reset(forest.nodes[tree], ROOT)


@lean_kernel
def _reset(nodes: Nodes, index: int) -> None:
    node = nodes[index]
    node.error = node.weight = node.colour = 0
    node.key = node.value = node.visits = node.pending = node.plies = node.estimate = 0
    node.parent = node.child = node.sibling = node.cell = node.untried = NONE
    node.proof = UNPROVEN
    node.evaluated = False
