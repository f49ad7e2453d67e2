"""How values and proofs travel from a leaf to the root."""

from sixsides.engine.tree import NONE, UNPROVEN, WON, Forest, Nodes
from sixsides.runtime.kernels import lean_kernel

ERROR_WEIGHT_POWER = 0.8
"""A deeper search says more about an error, but no one node should speak for all."""


@lean_kernel
def back_up(forest: Forest, tree: int, node: int, was_pending: int) -> None:
    """Count a visit to `node`, and work out its ancestors' values again."""
    nodes = forest.nodes[tree]
    while node != NONE:
        nodes[node].visits += 1
        nodes[node].pending -= was_pending
        if nodes[node].proof == UNPROVEN:
            _revalue(forest, tree, node)
        node = nodes[node].parent


@lean_kernel
def prove(nodes: Nodes, node: int, proof: int, plies: int) -> None:
    """Record a proof, and carry it up: one good move wins, and only all bad moves lose."""
    while True:
        nodes[node].proof, nodes[node].value, nodes[node].plies = proof, proof, plies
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


@lean_kernel
def _revalue(forest: Forest, tree: int, index: int) -> None:
    """The mean of the children's values by their visits, with the node's own estimate as one."""
    nodes = forest.nodes[tree]
    node, total, visits = nodes[index], 0.0, 0
    child = node.child
    while child != NONE:
        total -= nodes[child].visits * nodes[child].value
        visits += nodes[child].visits
        child = nodes[child].sibling

    # The network misjudges a move alike wherever it recurs, so all its nodes pool what their
    # searches found. This is KataGo's subtree value bias, by cell and not by pattern.
    shared = forest.errors[tree, node.colour, node.cell]
    weight = visits**ERROR_WEIGHT_POWER
    error = weight * (total / max(visits, 1) - node.estimate)
    shared[0] += error - node.error
    shared[1] += weight - node.weight
    node.error, node.weight = error, weight
    estimate = node.estimate + forest.tuning.correction * shared[0] / (shared[1] + 1)
    node.value = (min(max(estimate, -1), 1) + total) / (1 + visits)
