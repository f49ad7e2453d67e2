from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import check_writable, print_json, with_progress
from sixsides.hex import Game
from sixsides.thinking.engines import ENGINES, THINKING, TREE_UPKEEP
from sixsides.thinking.opening_maps import SHIPPED_SIZES, OpeningMap, map_file, read_map

DEFAULT_FOLDER = Path("runs/maps")
MOST_VISITS = 40_000
"""A close opening gets four times as many, which about fills a tree on 19x19."""


def command(
    sizes: Annotated[
        list[int] | None,
        typer.Argument(
            min=SHIPPED_SIZES[0], max=SHIPPED_SIZES[-1], help="Square boards. All by default."
        ),
    ] = None,
    visits: Annotated[
        int, typer.Option(min=1, max=MOST_VISITS, help="For each first move. Close ones get more.")
    ] = 1000,
    folder: Annotated[Path, typer.Option(help="Gets a file for each board.")] = DEFAULT_FOLDER,
    jobs: Annotated[
        int | None, options.count_option("Openings at once. One a core by default.")
    ] = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Search every first move deeply, as was done for Master's opening and the swap map.

    A board that the folder already has, as deep and by this network, is not searched again.
    """
    from sixsides.runtime.workers import start_workers

    folder.mkdir(parents=True, exist_ok=True)
    paths = {size: map_file(folder, size) for size in sizes or SHIPPED_SIZES}
    for path in paths.values():
        check_writable(path)
    known = {size: read_map(path) for size, path in paths.items() if path.exists()}
    with start_workers(jobs, cluster) as workers:
        ENGINES.load_together(*THINKING, TREE_UPKEEP)
        from sixsides.thinking import mapping

        for size, path in paths.items():
            if size not in known or not mapping.is_as_deep(known[size], size, visits):
                found = mapping.search_openings(size, visits, workers)
                count = len(mapping.cells_to_search(size))
                openings = with_progress(found, count, f"{size}x{size}")
                mapping.map_of(size, visits, openings).write(path)
            _show(read_map(path), as_json)


def _show(found: OpeningMap, as_json: bool) -> None:
    from sixsides.cli.analyses import map_fields, map_text
    from sixsides.review.swap_map import snapshot_of, worth_swapping

    snapshot = snapshot_of(found)
    swapped = worth_swapping(found.size, found.size, snapshot)
    if as_json:
        print_json({"size": found.size, **map_fields(snapshot, swapped)})
    else:
        print(map_text(Game.new(found.size), snapshot, {}, swapped), flush=True)
