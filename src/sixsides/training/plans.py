"""How the work is cut up, to suit the hardware."""

from dataclasses import dataclass, replace

from sixsides.training.settings import Shape


@dataclass(frozen=True)
class Plan:
    device: str
    streams: int
    """Batches of leaves that the trainer evaluates at once. With none, actors use the kernel."""
    actors_per_core: float
    """One can use the core while another waits for its answers."""
    largest_table: int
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
    table_cells: int = 33_000
    """Of all a table's boards together. Long games end sooner at a small table."""
    is_rehearsal: bool = False

    def table_size(self, shape: Shape) -> int:
        return min(self.table_cells // (shape[0] * shape[1]), self.largest_table)


_GPU = Plan("cuda", 6, 1.5, 384, 12.0, 15.0, 512, 2, 2, 10.0)
PLANS = {
    # The kernel is as quick with one position as with many. A few games share Python's overhead.
    "cpu": Plan("cpu", 0, 1, 6, 2.0, 15.0, 64, 4, 0, 6.0),
    "cuda": _GPU,
    # All that the processors would do beside a GPU, and nothing that the GPU would.
    "rehearsal": replace(_GPU, device="cpu", is_rehearsal=True),
}
