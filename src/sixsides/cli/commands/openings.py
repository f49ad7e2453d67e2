import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import check_writable, print_json, with_progress
from sixsides.errors import SixsidesError
from sixsides.hex import Position
from sixsides.runtime.budget import Budget
from sixsides.runtime.cores import within_cores
from sixsides.runtime.files import cache_folder
from sixsides.thinking.engines import ENGINES, THINKING, solver_for


def command(
    size: Annotated[int, typer.Argument(help="Cells along a side of the board.")],
    seconds: options.GiveUp = None,
    threads: Annotated[int, options.count_option("Cores for each solver.")] = 1,
    jobs: Annotated[
        int | None,
        options.count_option("Openings at once. One by default, or all that a cluster can take."),
    ] = None,
    cluster: options.Cluster = None,
    progress: Annotated[
        Path | None, typer.Option(help="A file to keep the results in, and to resume from.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Prove which first moves win without the swap rule. An interrupted run resumes.

    On one machine, more --threads share their proofs, and more --jobs do not.
    """
    board = Position.empty(size)

    from sixsides.runtime.workers import start_workers

    if cluster is None:  # One solver by default, since workers cannot use each other's proofs.
        jobs, threads = jobs or 1, within_cores(threads)
    with _progress_file(progress, size) as path, start_workers(jobs, cluster, threads) as workers:
        ENGINES.load_together(solver_for(board), *THINKING)
        from sixsides.cli.proofs import draw_moves, sort_moves
        from sixsides.solver.openings import prove_openings

        proofs = prove_openings(size, Budget(seconds, threads=threads), path, workers)
        winners = dict(with_progress(proofs, size * size, "Openings"))
        if progress is None and len(winners) == size * size:
            path.unlink(missing_ok=True)
    if as_json:
        print_json({"size": size, **sort_moves(board, winners)})
    else:
        print(draw_moves(board, winners))


@contextmanager
def _progress_file(chosen: Path | None, size: int) -> Iterator[Path]:
    path = chosen or cache_folder() / f"openings-{size}.json"
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            check_writable(path)
        except (OSError, SixsidesError):
            if chosen:
                raise
            print(f"Cannot write in {path.parent}: to resume, use --progress.", file=sys.stderr)
            path = Path(stack.enter_context(TemporaryDirectory()), path.name)
        yield path
