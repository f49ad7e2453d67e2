"""Which atom comes next. Saved games rest on every detail of this, so none may ever change."""

import re
import reprlib
import secrets
import struct
from bisect import bisect_right
from hashlib import sha256
from itertools import accumulate

from sixsides.chemhex.atoms import Atom, Element
from sixsides.errors import SixsidesError
from sixsides.words import t

RULES_VERSION = 1
LONGEST_SEED = 20

# Each element that is dealt: its opening weight, and its shapes as they arrive.
_DEALT = (
    (5, "He"),
    (35, "H0"),
    (25, "O01 O02 O03"),
    (15, "N012 N013 N014 N024"),
    (8, "C0123 C0124 C0134"),
    (2, "X01234"),
    (10, "?"),
)
SHAPES = tuple(tuple(map(Atom.parse, shapes.split())) for _, shapes in _DEALT)
DEALT_ELEMENTS = tuple(shapes[0].element for shapes in SHAPES)

Weights = tuple[int, ...]
"""In the order of DEALT_ELEMENTS."""
OPENING_WEIGHTS: Weights = tuple(weight for weight, _ in _DEALT)
WEIGHT_GAIN = 2

_LOOKALIKES = str.maketrans("OIL", "011")
_UNMISTAKABLE = "23456789ACDEFGHJKMNPQRTWXY"


def deal(seed: str, number: int, weights: Weights) -> Atom:
    """Deal `number`, counted from 0."""
    digest = sha256(f"chemhex:{RULES_VERSION}:{seed}:{number}".encode()).digest()
    for_element, for_shape = struct.unpack_from(">QQ", digest)
    shapes = SHAPES[bisect_right(list(accumulate(weights)), for_element * sum(weights) >> 64)]
    return shapes[int(for_shape) * len(shapes) >> 64]


def favouring(weights: Weights, element: Element) -> Weights:
    gains = (WEIGHT_GAIN * (dealt is element) for dealt in DEALT_ELEMENTS)
    return tuple(map(sum, zip(weights, gains, strict=True)))


def parse_seed(code: str) -> str:
    """A code as typed. Case, spaces and dashes do not count, O reads as 0, and I and L as 1."""
    seed = re.sub(r"[\s-]", "", code)
    if not (seed.isascii() and seed.isalnum() and len(seed) <= LONGEST_SEED):
        raise SixsidesError(
            t(
                "{code} is not a game code of 1 to {most} letters and digits",
                code=reprlib.repr(code),
                most=LONGEST_SEED,
            )
        )
    return seed.upper().translate(_LOOKALIKES)


def random_seed() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(6))
