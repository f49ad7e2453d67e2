"""The choices that shape a training run."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sixsides.errors import SixsidesError
from sixsides.hex.board import geometry

DEFAULT_FOLDER = Path("runs/master")
DEFAULT_SIZES = "5:0.1,6:0.2,7:0.7,8:1.5,9:2,11:15,12:1,13:9,15:4,17:2,19:10,7x8:0.2,11x10:0.3"
STAGE_STARTS = (0, 100_000, 1_600_000, 2_400_000)
"""In positions learnt from."""
MATURE_EFFORT = 2
MOST_BLOCKS, FEWEST_CHANNELS, MOST_CHANNELS = 40, 8, 256

Shape = tuple[int, int]


class NetworkSize(NamedTuple):
    blocks: int
    channels: int

    def __str__(self) -> str:
        return f"{self.blocks}x{self.channels}"

    @property
    def work(self) -> int:
        return self.blocks * self.channels**2

    def fits_in(self, other: "NetworkSize") -> bool:
        return self.blocks <= other.blocks and self.channels <= other.channels


@dataclass(frozen=True)
class Settings:
    minutes: float
    sizes: dict[Shape, float]
    """Each (width, height) with its share of the self-play time."""
    workers: int = 1
    blocks: int | None = None
    channels: int | None = None
    effort: int | None = None
    """Multiplies the simulations for each move. By default it rises as the network matures."""
    rate: float = 0.005
    cool_down: float = 0.3
    """The last share of the run, over which the learning rate falls to a tenth."""
    seed: int | None = None
    pupils: tuple[NetworkSize, ...] | None = None
    """By default, those that the checkpoint has."""
    reuse: float = 4.0
    """How many times a position is learnt from, on average."""

    @property
    def views(self) -> set[Shape]:
        """The shapes that the network sees, since Blue sees a board on its side."""
        return {view for shape in self.sizes for view in (shape, (shape[1], shape[0]))}


def stage_of(positions: int) -> int:
    """From 1 up. A young network gains most from quick searches, and many small steps."""
    return bisect_right(STAGE_STARTS, positions)


def parse_sizes(text: str) -> dict[Shape, float]:
    """Read `9,11:3,7x8:0.5`: boards, each with a weight that is 1 unless given."""
    weights = {}
    for item in text.split(","):
        match = re.fullmatch(r"(\d{1,3})(?:x(\d{1,3}))?(?::(\d*\.?\d+))?", item.strip())
        if not match or float(match[3] or 1) == 0:
            raise SixsidesError(f"{item!r} is not a size with a weight, such as 11:3 or 7x8:0.5")
        shape = int(match[1]), int(match[2] or match[1])
        geometry(*shape)
        weights[shape] = float(match[3] or 1)
    return {shape: weight / sum(weights.values()) for shape, weight in weights.items()}


def parse_pupils(text: str) -> tuple[NetworkSize, ...]:
    """Read `7x48,10x64`, or `none`."""
    if text.strip().lower() == "none":
        return ()
    sizes = []
    for item in text.split(","):
        match = re.fullmatch(r"(\d{1,4})x(\d{1,4})", item.strip().lower())
        if not match:
            raise SixsidesError(f"{item!r} is not a network's blocks and channels, such as 7x48")
        size = NetworkSize(int(match[1]), int(match[2]))
        if not (
            1 <= size.blocks <= MOST_BLOCKS and FEWEST_CHANNELS <= size.channels <= MOST_CHANNELS
        ):
            raise SixsidesError(
                f"a network has 1 to {MOST_BLOCKS} blocks and {FEWEST_CHANNELS} to"
                f" {MOST_CHANNELS} channels, not {size}"
            )
        sizes.append(size)
    return tuple(dict.fromkeys(sizes))
