"""Training positions, and the window of recent ones that the network learns from."""

import io
from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.features import PLANES, Features, encode_all

FORMAT = 2
_UNSEARCHED = -128
_MOST_PICKS = 64
"""Of a part, for one batch. Each costs Python's time, so a large batch takes several from each."""


class Samples(NamedTuple):
    """Positions of one shape, each in its mover's view: as if Red were to move."""

    boards: NDArray[np.int8]  # [count, height, width]
    policies: NDArray[np.float16]  # [count, height, width]
    move_values: NDArray[np.float16]  # [count, height, width]; NaN where nothing was searched.
    values: NDArray[np.float16]  # [count]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.boards.shape[1:]


class Batch(NamedTuple):
    """Samples with what the network is shown of them."""

    features: Features  # [count, height, width, PLANES]
    samples: Samples

    @classmethod
    def of(cls, samples: Samples) -> "Batch":
        return cls(features_of(samples.boards), samples)

    @classmethod
    def blank(cls, size: int, height: int, width: int) -> "Batch":
        targets = np.zeros((size, height, width), np.float16)
        samples = Samples(targets.astype(np.int8), targets, targets, np.zeros(size, np.float16))
        return cls(np.zeros((*targets.shape, PLANES), np.uint8), samples)


def features_of(boards: NDArray[np.int8]) -> Features:
    features = np.empty((*boards.shape, PLANES), np.uint8)
    encode_all(features.reshape(len(features), -1, PLANES), boards)
    return features


def count(parts: list[Samples]) -> int:
    return sum(len(part.values) for part in parts)


def join(parts: list[Samples]) -> list[Samples]:
    """Merge the parts that have the same shape."""
    groups = _by_shape(parts).values()
    return [Samples(*map(np.concatenate, zip(*alike, strict=True))) for alike in groups]


def _by_shape(parts: Iterable[Samples]) -> dict[tuple[int, ...], list[Samples]]:
    groups: dict[tuple[int, ...], list[Samples]] = {}
    for part in parts:
        groups.setdefault(part.shape, []).append(part)
    return groups


def pack(parts: list[Samples]) -> bytes:
    """A compressed file of the samples, with a byte for each target of a cell."""
    arrays: dict[str, Any] = {}
    for index, part in enumerate(parts):
        fields = part._asdict()
        fields["policies"] = np.rint(255 * np.sqrt(part.policies.astype("f"))).astype(np.uint8)
        move_values = np.rint(127 * part.move_values.astype("f"))
        fields["move_values"] = np.nan_to_num(move_values, nan=_UNSEARCHED).astype(np.int8)
        arrays |= {f"{name}{index}": array for name, array in fields.items()}
    content = io.BytesIO()
    np.savez_compressed(content, format=FORMAT, parts=len(parts), **arrays)
    return content.getvalue()


def unpack(content: bytes) -> list[Samples]:
    parts = []
    with np.load(io.BytesIO(content)) as arrays:
        for index in range(arrays["parts"]):
            boards, policies, move_values, values = (arrays[f"{n}{index}"] for n in Samples._fields)
            if arrays["format"] > 1:  # The first held floats.
                policies = policies.astype("f") ** 2
                policies = (policies / policies.sum((1, 2), keepdims=True)).astype(np.float16)
                move_values = np.where(move_values == _UNSEARCHED, np.nan, move_values / 127)
            parts.append(Samples(boards, policies, move_values.astype(np.float16), values))
    return parts


class Window:
    """The latest samples. Adding to it copies nothing, however large it is."""

    def __init__(self) -> None:
        self._parts: deque[Samples] = deque()
        self._length = 0
        self._by_shape: dict[tuple[int, ...], tuple[list[Samples], NDArray[np.int64]]] = {}

    def __len__(self) -> int:
        return self._length

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        return [*self._by_shape]

    def add(self, parts: list[Samples], limit: int) -> None:
        """Take these in, and drop the oldest parts beyond `limit` positions."""
        self._parts += parts
        self._length += count(parts)
        while self._parts and self._length - len(self._parts[0].values) >= limit:
            self._length -= len(self._parts.popleft().values)
        self._by_shape = {
            shape: (alike, np.array([len(part.values) for part in alike]))
            for shape, alike in _by_shape(self._parts).items()
        }

    def draw(self, size: int, rng: np.random.Generator) -> Samples:
        """Random samples of one shape, half of them turned round."""
        groups = [*self._by_shape.values()]
        chances = [lengths.sum() / self._length for _, lengths in groups]
        parts, lengths = groups[rng.choice(len(groups), p=chances)]
        each = size // _MOST_PICKS if size % _MOST_PICKS == 0 else 1
        drawn, pieces = each * rng.multinomial(size // each, lengths / lengths.sum()), []
        for index in np.flatnonzero(drawn):
            chosen = rng.integers(lengths[index], size=drawn[index])
            pieces.append(Samples._make(field[chosen] for field in parts[index]))
        [batch] = join(pieces)
        for field in (batch.boards, batch.policies, batch.move_values):
            field[::2] = field[::2, ::-1, ::-1]
        return batch
