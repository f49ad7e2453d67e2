"""The network in PyTorch: residual blocks of hexagonal convolutions, for any board shape."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sixsides.engine.features import FULL, PLANES
from sixsides.engine.inference import TAPS
from sixsides.training.hexconv import HexConv

HEAD_CHANNELS = 32
VALUE_UNITS = 64
PLAIN, POOLING, WIDE = "plain", "pooling", "wide"
"""A pooling block also shifts every cell by the whole board's mean. A wide one sees further."""
WIDE_SPREADS = 2, 3
"""One even and one odd, so that together they reach the cells that each would skip."""
BLOCKS_PER_WIDE = 4


class Layout(NamedTuple):
    """All that sets a model's shape."""

    kinds: tuple[str, ...]
    channels: int
    planes: int = PLANES
    """It reads the first so many."""

    @classmethod
    def of(cls, blocks: int, channels: int) -> "Layout":
        cycle = (PLAIN, POOLING, WIDE, PLAIN)
        return cls(tuple(cycle[index % len(cycle)] for index in range(blocks)), channels)

    @property
    def reach(self) -> int:
        """How many cells away an output can see, apart from the pooling."""
        return 1 + sum(sum(WIDE_SPREADS) if kind == WIDE else 2 for kind in self.kinds)


class Outputs(NamedTuple):
    """Values are logits here: their tanh runs from -1 to 1."""

    logits: Tensor  # [count, cells]
    move_values: Tensor  # [count, cells]; only learnt, as more for the trunk to learn from.
    values: Tensor  # [count]


class Block(nn.Module):
    def __init__(self, channels: int, kind: str) -> None:
        super().__init__()
        first, second = WIDE_SPREADS if kind == WIDE else (1, 1)
        self.first = HexConv(channels, channels, first)
        self.second = HexConv(channels, channels, second)
        self.pooled = nn.Linear(channels, channels) if kind == POOLING else None
        # Starting as the identity lets the network train with no normalisation, and lets it grow.
        nn.init.kaiming_normal_(self.first.weight)
        for layer in filter(None, (self.second, self.pooled)):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(self, planes: Tensor) -> Tensor:
        inner = self.first.rectified(planes)
        if self.pooled is not None:
            planes = planes + self.pooled(inner.mean((1, 2), keepdim=True))
        return self.second.rectified(inner, planes)


class Model(nn.Module):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.layout = layout
        self.stem = HexConv(layout.planes, layout.channels)
        self.blocks = nn.ModuleList(Block(layout.channels, kind) for kind in layout.kinds)
        self.moves = nn.Linear(layout.channels, 2)
        self.head = nn.Linear(layout.channels, HEAD_CHANNELS)
        self.judge = nn.Linear(2 * HEAD_CHANNELS, VALUE_UNITS)
        self.value = nn.Linear(VALUE_UNITS, 1)

    @property
    def convolutions(self) -> list[HexConv]:
        return [layer for layer in self.modules() if isinstance(layer, HexConv)]

    def forward(self, features: Tensor, precision: torch.dtype = torch.float32) -> Outputs:
        """From bytes [count, height, width, PLANES]."""
        is_reduced = precision != torch.float32
        with torch.autocast(features.device.type, precision, is_reduced, cache_enabled=False):
            inputs = features[..., : self.layout.planes].to(precision) / FULL
            planes = self.stem.rectified(inputs)
            for block in self.blocks:
                planes = block(planes)
            cells = planes.flatten(1, 2)
            logits, move_values = self.moves(cells).float().unbind(-1)
            head = functional.relu(self.head(cells))
        # One weak link decides a game of Hex, however large the board: hence the maximum.
        summary = torch.cat([head.mean(1), head.max(1).values], dim=1).float()
        values = self.value(functional.relu(self.judge(summary))).squeeze(1)
        return Outputs(logits, move_values, values)

    def grown(self, blocks: int, channels: int) -> "Model":
        """A model at least as large, with all of today's inputs, that gives the same answers."""
        kinds: list[str] = [*self.layout.kinds]
        old_blocks: list[nn.Module | None] = [*self.blocks]
        while len(kinds) < blocks:
            # New blocks go where older ones both feed them and can use what they find.
            place = len(kinds) * 3 // 4 if len(kinds) % 2 else len(kinds) // 2
            is_wide = kinds.count(WIDE) < (len(kinds) + 1) // BLOCKS_PER_WIDE
            kinds.insert(place, WIDE if is_wide else PLAIN)
            old_blocks.insert(place, None)
        larger = Model(Layout(tuple(kinds), channels)).to(self.stem.weight.device)
        for name, part in self.named_children():
            if part is not self.blocks:
                _copy_into(larger.get_submodule(name), part)
        for new, old in zip(larger.blocks, old_blocks, strict=True):
            if old is not None:
                _copy_into(new, old)
        return larger


@torch.no_grad()
def _copy_into(larger: nn.Module, smaller: nn.Module) -> None:
    """The old outputs ignore the new inputs. The new outputs start as they were made."""
    for new, old in zip(larger.modules(), smaller.modules(), strict=True):
        if isinstance(new, nn.Linear) and isinstance(old, nn.Linear):
            kept, taps = old.out_features, len(TAPS) if isinstance(old, HexConv) else 1
            weight = new.weight.view(new.out_features, taps, -1)
            weight[:kept] = 0
            weight[:kept, :, : old.in_features // taps] = old.weight.view(kept, taps, -1)
            new.bias[:kept] = old.bias
