"""Playing the gate, for the commands that train and ship."""

from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli.output import with_progress

if TYPE_CHECKING:
    from sixsides.arena.match import Match
    from sixsides.training.gate import Gate

GATE_GAMES = 400
GateGames = Annotated[
    int, typer.Option(min=0, help="The most games against the shipped network. 0 plays none.")
]


def play_gate(
    gate: "Gate", matches: list["Match"], jobs: int | None, cluster: str | None, as_json: bool
) -> None:
    """Play it, record the verdict and report it."""
    from sixsides.arena.sprt import PairTally
    from sixsides.cli.scores import report_match
    from sixsides.runtime.workers import start_workers
    from sixsides.training.gate import TEST

    with start_workers(jobs, cluster) as workers:
        outcomes = list(with_progress(gate.play(matches, workers), matches[0].games, "Gating"))
    passed = bool(TEST.verdict(PairTally(outcomes).pairs))
    gate.record(passed)
    report_match(gate.players, outcomes, TEST, as_json, passed=passed)
    if not as_json:
        print("It is stronger." if passed else "It is not shown to be stronger.")
