import sys

from sixsides.cli import options
from sixsides.players import STRONGEST_LEVEL, Budget
from sixsides.players.levels import kernels_of
from sixsides.thinking.engines import ENGINES


def command(
    level: options.Level = STRONGEST_LEVEL,
    seconds: options.Seconds = None,
    visits: options.Visits = None,
    threads: options.Threads = 1,
    seed: options.Seed = None,
) -> None:
    """Run as a GTP engine, for HexGui and other programs."""
    ENGINES.compile_ahead(*kernels_of(level))
    from sixsides.gtp.engine import Engine
    from sixsides.gtp.protocol import converse

    engine = Engine(level, Budget(seconds, visits, threads), seed)
    # Not sys.stdin: Python would abort at exit if the listening thread still held that.
    commands = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    converse(engine.handle, commands, sys.stdout)
