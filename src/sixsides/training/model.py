"""The network in PyTorch: residual blocks of hexagonal convolutions, for any board shape."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sixsides.engine.features import FULL, PLANES
from sixsides.training.hexconv import TAPS, HexConv

HEAD_CHANNELS = 32
VALUE_UNITS = 64


class Outputs(NamedTuple):
    """Values are logits here: their tanh runs from -1 to 1."""

    logits: Tensor  # [count, cells]
    move_values: Tensor  # [count, cells]; only learnt, as more for the trunk to learn from.
    values: Tensor  # [count]


class Block(nn.Module):
    """Two convolutions. In a pooling block, the whole board's mean also shifts every cell."""

    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = HexConv(channels, channels)
        self.second = HexConv(channels, channels)
        self.pooled = nn.Linear(channels, channels) if pools else None
        # Starting as the identity lets the network train with no normalisation, and lets it grow.
        nn.init.kaiming_normal_(self.first.weight)
        nn.init.zeros_(self.second.weight)
        nn.init.zeros_(self.second.bias)

    def forward(self, planes: Tensor) -> Tensor:
        inner = functional.relu(self.first(planes))
        change = self.second(inner)
        if self.pooled is not None:
            change = change + self.pooled(inner.mean((1, 2), keepdim=True))
        return functional.relu(planes + change)


class Model(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.stem = HexConv(PLANES, channels)
        self.blocks = nn.ModuleList(Block(channels, index % 3 == 1) for index in range(blocks))
        self.moves = nn.Linear(channels, 2)
        self.head = nn.Linear(channels, HEAD_CHANNELS)
        self.judge = nn.Linear(2 * HEAD_CHANNELS, VALUE_UNITS)
        self.value = nn.Linear(VALUE_UNITS, 1)
        for block in self.blocks:
            if isinstance(block.pooled, nn.Linear):
                nn.init.zeros_(block.pooled.weight)
                nn.init.zeros_(block.pooled.bias)

    def forward(self, features: Tensor, precision: torch.dtype = torch.float32) -> Outputs:
        """From bytes [count, height, width, PLANES]."""
        with torch.autocast(features.device.type, precision, precision != torch.float32):
            planes = functional.relu(self.stem(features.to(precision) / FULL))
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
        """A model at least as large that gives the same answers, with room to learn more."""
        larger = Model(blocks, channels).to(self.stem.weight.device)
        layers = dict(larger.named_modules())
        with torch.no_grad():
            for name, old in self.named_modules():
                if isinstance(old, nn.Linear):
                    new, kept = layers[name], old.out_features
                    taps = len(TAPS) if isinstance(old, HexConv) else 1
                    # The old outputs ignore the new inputs. The new outputs start at random.
                    weight = new.weight.view(new.out_features, taps, -1)
                    weight[:kept] = 0
                    weight[:kept, :, : old.in_features // taps] = old.weight.view(kept, taps, -1)
                    new.bias[:kept] = old.bias
        return larger
