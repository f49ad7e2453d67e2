"""How the work is cut up, to suit the hardware."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sixsides.engine.network import Network
from sixsides.engine.search import Evaluator
from sixsides.training.evaluators import by_pytorch, stand_in


@dataclass(frozen=True)
class Plan:
    device: str
    evaluator_of: Callable[[bytes], Evaluator]
    table_size: int
    """The games that an actor plays at once, which is the size of its batches."""
    shift_seconds: float
    round_seconds: float
    """How often the run is saved."""
    batch_size: int
    most_batches: int
    """In one step. Each has one board shape."""
    preparers: int
    """Threads that encode the next steps' batches while one is learnt."""
    backlog_seconds: float
    """Actors wait while the learner is further behind than this."""
    takes_steps: bool = True


_GPU = Plan("cuda", by_pytorch, 192, 4.0, 15.0, 512, 3, 3, 10.0)
PLANS = {
    # The kernel is as quick with one position as with many. A few games share Python's overhead.
    "cpu": Plan("cpu", Network, 6, 2.0, 15.0, 64, 4, 0, 6.0),
    "cuda": _GPU,
    # All that the processors would do beside a GPU, and nothing that the GPU would.
    "rehearsal": replace(_GPU, device="cpu", evaluator_of=stand_in, takes_steps=False),
}
