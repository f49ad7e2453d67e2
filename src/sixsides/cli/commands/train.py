import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.gating import GATE_GAMES, GateGames, play_gate
from sixsides.cli.output import print_json, say
from sixsides.errors import SixsidesError
from sixsides.runtime.cores import core_count
from sixsides.runtime.extras import needs_extra
from sixsides.training.settings import (
    DEFAULT_FOLDER,
    DEFAULT_SIZES,
    FEWEST_CHANNELS,
    MOST_BLOCKS,
    MOST_CHANNELS,
    Settings,
    parse_pupils,
    parse_sizes,
)


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


def command(
    minutes: Annotated[float, typer.Option(min=0, help="How long to train.")] = 60,
    folder: Annotated[Path, typer.Option(help="Holds the run, to resume it.")] = DEFAULT_FOLDER,
    start: Annotated[
        Path | None, typer.Option(help="The checkpoint that a new folder starts from.")
    ] = None,
    device: Annotated[Device, typer.Option(help="Where the network runs.")] = Device.CPU,
    workers: Annotated[int | None, options.count_option("Cores to use. All by default.")] = None,
    sizes: Annotated[str, typer.Option(help="Boards, and their weights.")] = DEFAULT_SIZES,
    blocks: Annotated[
        int | None, typer.Option(min=1, max=MOST_BLOCKS, help="Grow to this depth.")
    ] = None,
    channels: Annotated[
        int | None, typer.Option(min=FEWEST_CHANNELS, max=MOST_CHANNELS, help="And this width.")
    ] = None,
    pupils: Annotated[
        str | None, typer.Option(help="Smaller networks to distil, as 7x48,10x64. The first ships.")
    ] = None,
    effort: Annotated[
        int | None,
        typer.Option(min=1, max=64, help="Multiplies a move's simulations. 1, rising to 2."),
    ] = None,
    rate: Annotated[
        float, typer.Option(callback=options.positive, help="The learning rate.")
    ] = Settings.rate,
    cool_down: Annotated[
        float, typer.Option(min=0, max=1, help="The last share of the run, with a falling rate.")
    ] = Settings.cool_down,
    gate_games: GateGames = GATE_GAMES,
    cluster: options.Cluster = None,
    rehearse: Annotated[
        bool,
        typer.Option("--rehearse", help="Try a GPU's plan with a stand-in for it. Keeps nothing."),
    ] = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Train Master's network by self-play, export it, and match it against the shipped one."""
    from sixsides.engine.network import SHIPPED_NETWORK
    from sixsides.runtime.workers import start_workers

    with needs_extra("train"):
        from sixsides.training import rehearsal
        from sixsides.training.folder import RunFolder
        from sixsides.training.gate import Gate
        from sixsides.training.plans import PLANS
        from sixsides.training.run import Trainer

    run, shares, cores = RunFolder(folder), parse_sizes(sizes), workers or core_count()
    taught = None if pupils is None else parse_pupils(pupils)
    settings = Settings(
        minutes, shares, cores, blocks, channels, effort, rate, cool_down, seed, taught
    )
    plan = PLANS["rehearsal" if rehearse else device]
    if plan.streams and cluster:
        raise SixsidesError("a GPU serves the actors of its own machine: leave out --ray")
    jobs = workers if cluster else int(cores * plan.actors_per_core)
    gate = Gate(run, SHIPPED_NETWORK)
    matches = gate.matches(gate_games, options.seed_or_random(seed)) if gate_games else []
    if rehearse:
        with start_workers(jobs) as actors, _stopped_by_signals() as stop:
            found = rehearsal.rehearse(start, settings, actors, stop, say)
        print_json(asdict(found)) if as_json else print(found)
        return

    trainer = Trainer(run, start, settings, plan)
    with start_workers(jobs, cluster) as actors, _stopped_by_signals() as stop:
        for finished in trainer.run(actors, stop):
            say(str(finished))
        trainer.save_networks()
    if as_json:
        files = {"checkpoint": str(run.checkpoint), "network": str(run.network)}
        print_json({**files, **asdict(trainer.history)})
    else:
        print(f"Saved {run.checkpoint} and {run.network}.")
    if matches and not stop.is_set():
        play_gate(gate, matches, workers, cluster, as_json)


@contextmanager
def _stopped_by_signals() -> Iterator[Event]:
    """Ctrl-C and `kill` ask the run to save and end."""
    stop = Event()
    handlers = {s: signal.signal(s, lambda *_: stop.set()) for s in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
