"""What answers an actor's leaves, besides the CPU's kernel: a GPU, or a stand-in for one."""

import io
from typing import TYPE_CHECKING

import numpy as np

from sixsides.engine.features import FULL, PLANE_NAMES, Features
from sixsides.engine.inference import Floats
from sixsides.engine.search import Evaluator

if TYPE_CHECKING:
    from sixsides.training.model import Model

_OWN_SLACK, _OTHER_SLACK, _RACE = map(
    PLANE_NAMES.index, ("own bridged slack", "other bridged slack", "bridged race")
)


def float_weights(model: "Model") -> bytes:
    """For `by_pytorch`."""
    import torch

    content = io.BytesIO()
    torch.save({"layout": model.layout._asdict(), "weights": model.state_dict()}, content)
    return content.getvalue()


def by_pytorch(weights: bytes, device: str = "cuda") -> Evaluator:
    """PyTorch is imported only here, so that actors on a CPU can do without it."""
    import torch

    from sixsides.training.model import Layout, Model

    torch.set_num_threads(1)
    saved = torch.load(io.BytesIO(weights), map_location=device, weights_only=True)
    model = Model(Layout(**saved["layout"])).to(device)
    model.load_state_dict(saved["weights"])
    precision = torch.bfloat16 if device == "cuda" else torch.float32

    @torch.inference_mode()
    def evaluate(features: Features) -> tuple[Floats, Floats]:
        outputs = model(torch.from_numpy(features).to(device), precision)
        return outputs.logits.contiguous().cpu().numpy(), outputs.values.tanh().cpu().numpy()

    return evaluate


def stand_in(_weights: bytes) -> Evaluator:
    """Answers at once from the inputs alone: play on both sides' routes, and count the race."""

    def evaluate(features: Features) -> tuple[Floats, Floats]:
        cells = features.reshape(len(features), -1, features.shape[-1])
        routes = cells[..., _OWN_SLACK].astype(np.float32) + cells[..., _OTHER_SLACK]
        lead = (cells[:, 0, _RACE] - 112.0) / 256
        return routes * (3 / FULL), lead.astype(np.float32)

    return evaluate
