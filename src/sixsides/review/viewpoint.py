"""What a seed changes in an analysis.

Neither the search nor the solver draws random numbers. Their one arbitrary choice is which way up
the network sees a position: a half turn changes nothing in Hex, but the network errs differently.
"""

from hashlib import blake2b

import numpy as np

from sixsides.engine.features import PLANE_NAMES, Features
from sixsides.engine.inference import Floats
from sixsides.engine.search import Evaluator, planes_for

_STONE_PLANES = slice(PLANE_NAMES.index("own"), PLANE_NAMES.index("other") + 1)
_OPPOSITES = {"near": "far", "up": "down", "left": "right"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_TURNED_PLANES = [
    PLANE_NAMES.index(" ".join(_OPPOSITES.get(word, word) for word in name.split()))
    for name in PLANE_NAMES
]


def half_turned(features: Features) -> Features:
    """The features of the same positions, upside down."""
    return features[:, ::-1, ::-1][..., _TURNED_PLANES[: features.shape[-1]]]


class Viewpoint:
    """An Evaluator that turns half of all positions for another. The seed says which half."""

    def __init__(self, evaluator: Evaluator, seed: int) -> None:
        self._evaluator, self._salt = evaluator, f"{seed:x}".encode()
        self.planes = planes_for(evaluator)

    def __call__(self, features: Features) -> tuple[Floats, Floats]:
        turns = np.array([self._turns(position) for position in features], np.bool_)
        shown = features.copy()
        shown[turns] = half_turned(features[turns])
        logits, values = self._evaluator(shown)
        return np.where(turns[:, None], logits[:, ::-1], logits), values

    def _turns(self, position: Features) -> bool:
        """By the stones alone, so that the order of the questions does not matter."""
        return bool(blake2b(self._salt + position[..., _STONE_PLANES].tobytes()).digest()[0] & 1)
