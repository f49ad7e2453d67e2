import json
import time
from enum import StrEnum
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import check_writable, print_json, with_progress
from sixsides.errors import SixsidesError
from sixsides.runtime.files import write_atomically

command = typer.Typer(help="ChemHex, the molecule-building puzzle.", no_args_is_help=True)

_MOST_BYTES_A_WEIGHT = 40


class PlayerName(StrEnum):
    RANDOM = "random"
    GREEDY = "greedy"
    BEST = "best"


@command.command()
def simulate(
    player: Annotated[PlayerName, typer.Option(help="Who plays.")] = PlayerName.BEST,
    games: Annotated[
        int, typer.Option(min=1, max=options.LARGEST_NUMBER, help="How many, each on its own seed.")
    ] = 100,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Let a program play many games, and report how long they last and what they score."""
    import numpy as np

    from sixsides.chemhex import Game
    from sixsides.chemhex.players import PLAYERS, play_out

    seed = options.seed_or_random(seed)
    rng, started = np.random.default_rng(seed), time.perf_counter()
    starts = (Game.new(f"S{rng.integers(10**12)}") for _ in range(games))
    finished = (play_out(PLAYERS[player], game, rng) for game in starts)
    results = [(game.placed, game.score) for game in with_progress(finished, games, "Games")]
    atoms, scores = zip(*results, strict=True)
    report = {
        "player": player,
        "games": games,
        "seed": seed,
        "median_atoms": median(atoms),
        "atoms_10_to_90": np.percentile(atoms, [10, 90]).round().tolist(),
        "median_score": median(scores),
        "score_10_to_90": np.percentile(scores, [10, 90]).round().tolist(),
        "games_per_second": round(games / (time.perf_counter() - started), 1),
    }
    if as_json:
        print_json(report)
        return
    print(f"{player}: {games} games, {report['games_per_second']} a second")
    for name, values in (("Atoms placed", atoms), ("Score", scores)):
        low, middle, high = np.percentile(values, [10, 50, 90])
        print(f"{name}: median {middle:g}, and 8 games in 10 from {low:.0f} to {high:.0f}")


@command.command()
def train(
    output: Annotated[Path, typer.Argument(help="A new file, or weights to replace.")],
    rounds: Annotated[int, typer.Option(min=1, max=100_000, help="A few seconds each.")] = 80,
    seed: options.Seed = None,
) -> None:
    """Learn weights for the `best` player, by its own play."""
    check_writable(output)
    if output.exists() and not _holds_weights(output):
        raise SixsidesError(f"{output} holds something other than weights: name a new file")

    import numpy as np

    from sixsides.chemhex.learning import learn

    for number, (weights, score) in enumerate(learn(rounds, np.random.default_rng(seed)), start=1):
        write_atomically(output, json.dumps(weights.round(3).tolist()).encode())
        typer.echo(f"Round {number}: median score {score:g} while exploring", err=True)


def _holds_weights(path: Path) -> bool:
    from sixsides.chemhex.features import FEATURES

    with path.open("rb") as file:
        content = file.read(_MOST_BYTES_A_WEIGHT * FEATURES)
    try:
        weights = json.loads(content)
    except (ValueError, RecursionError):
        return not content
    return isinstance(weights, list) and [type(weight) for weight in weights] == [float] * FEATURES
