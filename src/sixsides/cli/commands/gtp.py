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

    must_replay = visits is not None and seed is not None
    engine = Engine(level, Budget(seconds, visits, threads, waits_to_compile=must_replay), seed)
    engine.warm_up()
    # Not sys.stdin: Python would abort at exit if the listening thread still held that.
    commands = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    converse(engine.handle, commands, sys.stdout)
