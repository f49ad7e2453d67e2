"""Training positions, and the window of recent ones that the network learns from."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Samples(NamedTuple):
    """Positions of one shape, each in its mover's view: as if Red were to move."""

    boards: NDArray[np.int8]  # [count, height, width]
    policies: NDArray[np.float16]  # [count, height, width]
    move_values: NDArray[np.float16]  # [count, height, width]; NaN where nothing was searched.
    values: NDArray[np.float16]  # [count]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.boards.shape[1:]


def join(parts: list[Samples]) -> list[Samples]:
    """Merge the parts that have the same shape."""
    by_shape: dict[tuple[int, ...], list[Samples]] = {}
    for part in parts:
        by_shape.setdefault(part.shape, []).append(part)
    return [Samples(*map(np.concatenate, zip(*alike, strict=True))) for alike in by_shape.values()]


class Window:
    """The samples of the latest rounds."""

    def __init__(self) -> None:
        self.rounds: deque[list[Samples]] = deque()
        self._joined: list[Samples] = []

    def __len__(self) -> int:
        return sum(len(part.values) for parts in self.rounds for part in parts)

    def add(self, parts: list[Samples], limit: int) -> None:
        """Take in a round, and drop the oldest ones beyond `limit` positions."""
        self.rounds.append(parts)
        while len(self.rounds) > 1 and len(self) > limit:
            self.rounds.popleft()
        self._joined = []

    def draw(self, count: int, rng: np.random.Generator) -> Samples:
        """Random samples of one shape, half of them turned round."""
        self._joined = self._joined or join([part for parts in self.rounds for part in parts])
        sizes = np.array([len(part.values) for part in self._joined])
        source = self._joined[rng.choice(len(sizes), p=sizes / sizes.sum())]
        chosen = rng.integers(len(source.values), size=count)
        batch = Samples(*(field[chosen] for field in source))  # type: ignore[arg-type]
        for field in (batch.boards, batch.policies, batch.move_values):
            field[::2] = field[::2, ::-1, ::-1]
        return batch
