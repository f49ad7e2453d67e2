import sys

from sixsides.cli import options
from sixsides.players import STRONGEST_LEVEL, Budget


def command(
    level: options.Level = STRONGEST_LEVEL,
    seconds: options.Seconds = None,
    visits: options.Visits = None,
    threads: options.Threads = 1,
    seed: options.Seed = None,
) -> None:
    """Run as a GTP engine, for HexGui and other programs."""
    from sixsides.gtp.engine import Engine
    from sixsides.gtp.protocol import converse
    from sixsides.players import warm_up

    engine = Engine(level, Budget(seconds, visits, threads), seed)
    warm_up(level)
    # Not sys.stdin: Python would abort at exit if the listening thread still held that.
    lines = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    converse(engine.handle, lines, sys.stdout)
