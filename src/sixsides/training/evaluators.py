"""What answers the actors' leaves, and how it keeps up with the learner."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
import torch
from torch import Tensor

from sixsides.engine.features import FULL, PLANE_NAMES, PLANES, Features
from sixsides.engine.inference import Floats
from sixsides.engine.search import Evaluator
from sixsides.training.actor import Opener
from sixsides.training.learner import Learner
from sixsides.training.plans import Plan
from sixsides.training.serving import by_server, serve
from sixsides.training.settings import Shape
from sixsides.training.streams import Stream, new_stream

_OWN_SLACK, _OTHER_SLACK, _RACE = map(
    PLANE_NAMES.index, ("own bridged slack", "other bridged slack", "bridged race")
)


class ServedModel:
    """A copy of a learner's averaged weights, in the form that is quickest to run."""

    def __init__(self, learner: Learner) -> None:
        self._learner, self._model = learner, copy.deepcopy(learner.average)
        self._precision = torch.float16 if learner.device.type == "cuda" else torch.float32
        self.catch_up()

    def catch_up(self) -> None:
        """A batch on its way through gets some old weights and some new, which differ little."""
        self._model.load_state_dict(self._learner.average.state_dict())
        for layer in self._model.convolutions:
            layer.freeze(self._precision)

    def new_evaluator(self) -> Evaluator:
        return partial(self._evaluate, new_stream(self._learner.device))

    def _evaluate(self, stream: Stream, features: Features) -> tuple[Floats, Floats]:
        logits, values = stream.run(self._answers, features)
        return logits, values

    def _answers(self, features: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self._model(features, self._precision)
        return outputs.logits, outputs.values.tanh()


def stand_in(features: Features) -> tuple[Floats, Floats]:
    """Answers at once from the inputs alone: play on both sides' routes, and count the race."""
    cells = features.reshape(len(features), -1, features.shape[-1])
    routes = cells[..., _OWN_SLACK].astype(np.float32) + cells[..., _OTHER_SLACK]
    lead = (cells[:, 0, _RACE] - 112.0) / 256
    return routes * (3 / FULL), lead.astype(np.float32)


@contextmanager
def serve_learner(
    learner: Learner, views: set[Shape], plan: Plan
) -> Iterator[Callable[[], Opener]]:
    """Gives a function that brings the weights up to date, and says how actors reach them."""
    model = ServedModel(learner)
    evaluators: list[Evaluator] = [
        stand_in if plan.is_rehearsal else model.new_evaluator() for _ in range(plan.streams)
    ]
    for evaluator in evaluators:  # Each stream records its shapes while all others rest.
        for width, height in views:
            evaluator(np.zeros((plan.table_size((width, height)), height, width, PLANES), np.uint8))
    with serve(evaluators, plan) as address:

        def publish() -> Opener:
            model.catch_up()
            return partial(by_server, address)

        yield publish
