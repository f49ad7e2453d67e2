from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli import options, records
from sixsides.cli.output import check_writable, print_json, with_progress
from sixsides.errors import SixsidesError
from sixsides.records import RecordError, parse_size
from sixsides.runtime.budget import MAX_VISITS
from sixsides.words import counted, printable

if TYPE_CHECKING:
    from sixsides.review.dataset.games import Course
    from sixsides.review.dataset.making import Plan, Run

GAMES, VISITS, RANDOM_MOVES = 100, 200, 2
MOST_GAMES = 10_000_000
GAMES_PER_REPORT = 10_000


def command(
    out: Annotated[
        Path, typer.Option("--out", "--output", "-o", help="The Parquet file to write.")
    ],
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[RECORD]...",
            help="Files, folders, archives, links or moves. With none, Master plays itself.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_GAMES, help=f"How many: {GAMES} of self-play, or all of the records."
        ),
    ] = None,
    size: Annotated[
        str, typer.Option(help="The board of self-play or of a move list, such as 11 or 7x5.")
    ] = records.DEFAULT_LIST_SIZE,
    visits: Annotated[
        int, typer.Option(min=1, max=MAX_VISITS, help="The search for each position.")
    ] = VISITS,
    solver_visits: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=MAX_VISITS,
            help="The solver's, for each position. By default a quarter of --visits, if in reach.",
        ),
    ] = None,
    random_moves: Annotated[
        int, typer.Option(min=0, help="Self-play opens with this many, so that games vary.")
    ] = RANDOM_MOVES,
    network: Annotated[
        Path | None, typer.Option(help="A network file to use in place of Master's.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the file, once the new one is whole.")
    ] = False,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Write positions with the search's policy and value, any proof and the result, as Parquet.

    If it is stopped, the same command goes on from there. Bad games are named and left out, and
    then it exits with 1.
    """
    board = parse_size(size)
    check_writable(out)
    from sixsides.engine.network import read_network
    from sixsides.review.dataset.games import SelfPlay
    from sixsides.review.dataset.labels import Teacher
    from sixsides.review.dataset.making import Plan, open_run, plan_of_records

    teacher = Teacher(visits, solver_visits, read_network(network).content if network else None)
    reader = _Reader()
    with ExitStack() as stack:
        run = stack.enter_context(open_run(out, overwrite=overwrite))
        if sources:
            courses = islice(reader.courses(sources, size), games)
            plan = stack.enter_context(plan_of_records(teacher, courses, out.parent))
        else:
            seed = options.seed_or_random(
                run.journal.settings.get("seed") if seed is None else seed
            )
            plan = Plan.of_self_play(teacher, SelfPlay(*board, seed, random_moves), games or GAMES)
        positions, proven = _carry_out(run, plan, jobs, cluster)

    if as_json:
        counts = {"games": plan.count, "positions": positions, "proven": proven, "bad": reader.bad}
        print_json({"file": str(out), **counts, "seed": seed})
    else:
        made = f"{counted(positions, 'position')} of {counted(plan.count, 'game')}"
        notes = [f"{proven:,} proven", *([] if sources else [f"seed {seed}"])]
        notes += [f"{counted(reader.bad, 'bad game')} left out"] if reader.bad else []
        print(f"Wrote {made} to {out}: {', '.join(notes)}.")
    raise typer.Exit(bool(reader.bad))


def _carry_out(run: Run, plan: Plan, jobs: int | None, cluster: str | None) -> tuple[int, int]:
    from sixsides.runtime.workers import start_workers

    missing = run.count_missing(plan)
    if missing < plan.count:
        print(f"Going on after {counted(plan.count - missing, 'game')}.", file=sys.stderr)
    try:
        with start_workers(jobs, cluster) as workers:
            for _ in with_progress(run.label(plan, workers), missing, "Games"):
                pass
        counts = run.finish(plan)
    except (KeyboardInterrupt, SixsidesError):
        if kept := run.journal.count():
            where = f"{counted(kept, 'game')} so far in {run.journal.path}"
            print(f"Kept {where}. The same command goes on from there.", file=sys.stderr)
        raise
    if not run.is_all_written:
        print(f"{run.journal.path} holds further games, and is kept.", file=sys.stderr)
    return counts


class _Reader:
    """Names each bad game as it comes, and counts them."""

    bad = 0

    def courses(self, sources: list[str], size: str) -> Iterator[Course]:
        from sixsides.review.dataset.games import course_of

        for number, found in enumerate(records.load_everything(sources, size), start=1):
            if number % GAMES_PER_REPORT == 0:
                print(f"Reading game {number:,}", file=sys.stderr)
            if isinstance(found, RecordError):
                self._name(str(found))
                continue
            try:
                yield course_of(found)
            except RecordError as error:
                self._name(f"game {number:,} of the input: {error}")

    def _name(self, fault: str) -> None:
        self.bad += 1
        print(f"sixsides: {printable(fault)}", file=sys.stderr)
