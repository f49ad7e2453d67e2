import signal
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import print_json, with_progress
from sixsides.cores import core_count
from sixsides.extras import needs_extra
from sixsides.files import write_atomically
from sixsides.hex import DEFAULT_SIZE
from sixsides.training.settings import DEFAULT_SIZES, Settings, parse_sizes

GATE_SECONDS = 0.1


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


def command(
    minutes: Annotated[float, typer.Option(min=0, help="How long to train.")] = 60,
    folder: Annotated[Path, typer.Option(help="Holds the run, to resume it.")] = Path(
        "runs/master"
    ),
    start: Annotated[
        Path | None, typer.Option(help="The checkpoint that a new folder starts from.")
    ] = None,
    device: Annotated[Device, typer.Option(help="Where the network runs.")] = Device.CPU,
    workers: Annotated[int | None, options.count_option("Cores to use. All by default.")] = None,
    sizes: Annotated[str, typer.Option(help="Boards, and their weights.")] = DEFAULT_SIZES,
    blocks: Annotated[int | None, typer.Option(min=1, max=40, help="Grow to this depth.")] = None,
    channels: Annotated[int | None, typer.Option(min=8, max=256, help="And this width.")] = None,
    effort: Annotated[
        int, typer.Option(min=1, max=64, help="Multiplies the simulations for a move.")
    ] = Settings.effort,
    rate: Annotated[
        float, typer.Option(callback=options.positive, help="The learning rate.")
    ] = Settings.rate,
    cool_down: Annotated[
        float, typer.Option(min=0, max=1, help="The last share of the run, with a falling rate.")
    ] = Settings.cool_down,
    gate_games: Annotated[
        int, typer.Option(min=0, help="Games against the shipped network afterwards.")
    ] = 200,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Train Master's network by self-play, export it, and match it against the shipped one."""
    from sixsides.arena.match import NETWORK_PREFIX, Match, play_match
    from sixsides.arena.score import Score
    from sixsides.cli.scores import describe_score, score_fields

    with needs_extra("train"):
        from sixsides.training.run import Trainer

    network, cores = folder / "master.onnx", workers or core_count()
    players = f"{NETWORK_PREFIX}{network}", "master"
    # Equal time, so that a larger network must pay for its slowness.
    gate = Match(players, DEFAULT_SIZE, gate_games, seed or 0, GATE_SECONDS) if gate_games else None
    settings = Settings(
        minutes, parse_sizes(sizes), device, cores, blocks, channels, effort, rate, cool_down, seed
    )
    trainer, stop = Trainer(folder, start, settings), Event()
    handlers = {s: signal.signal(s, lambda *_: stop.set()) for s in (signal.SIGINT, signal.SIGTERM)}
    for report in trainer.run(stop):
        print(report, file=sys.stderr, flush=True)
    for number, handler in handlers.items():
        signal.signal(number, handler)
    write_atomically(network, trainer.network_file())

    fields = {"checkpoint": str(trainer.checkpoint), "network": str(network)}
    if as_json:
        print_json({**fields, **asdict(trainer.history)})
    else:
        print(f"Saved {trainer.checkpoint} and {network}.")
    if gate and not stop.is_set():
        score = Score.of(list(with_progress(play_match(gate, cores), gate.games, "Gating match")))
        passed = score.share_interval[0] > 0.5
        if as_json:
            print_json({**score_fields(players, score), "passed": passed})
        else:
            print(describe_score(players, score))
            print("It is stronger: ship it." if passed else "It is not shown to be stronger.")
