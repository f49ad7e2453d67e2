from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.gating import GATE_GAMES, GateGames, play_gate
from sixsides.cli.output import print_json
from sixsides.runtime.extras import needs_extra
from sixsides.runtime.files import write_atomically
from sixsides.training.settings import DEFAULT_FOLDER


def command(
    folder: Annotated[Path, typer.Option(help="Holds the run.")] = DEFAULT_FOLDER,
    repository: Annotated[Path, typer.Option(help="The clone to put it in.")] = Path(),
    gate_games: GateGames = GATE_GAMES,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Put a run's checkpoint in the repository, and its network too if that passes the gate."""
    with needs_extra("train"):
        from sixsides.training.folder import RunFolder
        from sixsides.training.gate import Gate, Repository

    run, clone = RunFolder(folder), Repository(repository)
    gate = Gate(run, clone.network)
    matches = gate.matches(gate_games, options.seed_or_random(seed)) if gate_games else []
    clone.keep_checkpoint(run)
    is_new = not run.network.exists() or run.network.read_bytes() != clone.network.read_bytes()
    if matches and is_new and not gate.has_passed():
        play_gate(gate, matches, jobs, cluster, as_json)
    if ships := gate.has_passed():
        write_atomically(clone.network, run.network.read_bytes())
    if as_json:
        network = str(clone.network) if ships else None
        print_json({"checkpoint": str(clone.checkpoint), "network": network})
    else:
        print(
            f"Saved {clone.checkpoint}. {clone.network} is {'replaced' if ships else 'as it was'}."
        )
