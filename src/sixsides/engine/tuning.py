"""The search's constants, as one value that a match can vary."""

from collections.abc import Mapping
from typing import NamedTuple

from sixsides.errors import SixsidesError


class Tuning(NamedTuple):
    exploration: float = 1.25
    """The weight of a move's prior against its value, in PUCT."""
    untried_penalty: float = 0.17
    """How much worse than its parent an untried move is, once the likely ones are tried."""
    temperature: float = 1.25
    """Softens the policy, since a long search should try more than self-play's short ones."""
    correction: float = 0.5
    """How much of the network's error after a move is expected wherever that move recurs."""
    caution: float = 0.8
    """The move played has the best value less this over the root of its visits. At 0, the most."""
    batch: float = 3.0
    """Leaves for one call of the network. More crowd each other, and fewer cost Python's time."""
    solver_share: float = 0.25
    """The solver's part of a move's budget, with few empty cells or a lopsided value."""
    lopsided: float = 0.75


RANGES = {
    "exploration": (0.01, 100),
    "untried_penalty": (0, 2),
    "temperature": (0.1, 10),
    "correction": (0, 1),
    "caution": (0, 10),
    "batch": (1, 256),
    "solver_share": (0, 0.7),
    "lopsided": (0, 1),
}


def tuned(changes: Mapping[str, float]) -> Tuning:
    """Master's tuning with these changes, which come from a user."""
    for name, value in changes.items():
        if name not in RANGES:
            raise SixsidesError(f"the search has no {name!r}: choose from {', '.join(RANGES)}")
        low, high = RANGES[name]
        if not low <= value <= high:
            raise SixsidesError(f"{name} must be from {low} to {high}, not {value:g}")
    return Tuning(**{name: float(value) for name, value in changes.items()})


MASTERS_TUNING = Tuning()
