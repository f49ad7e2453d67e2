from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import print_json


def command(
    seconds: Annotated[
        float, typer.Option(callback=options.positive, help="Time to spend on each figure.")
    ] = 1.0,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Measure the speed table of the docs on this machine."""
    from sixsides.benchmarks import measure

    for figure in measure(seconds, seed or 0):
        if as_json:
            print_json(figure._asdict())
        else:
            digits = 1 if figure.value < 100 else 0
            print(f"{figure.name:<64}{figure.value:>14,.{digits}f} {figure.unit}", flush=True)
