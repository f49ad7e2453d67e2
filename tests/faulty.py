"""Players that run arena/faulty_engine.py."""

import shlex
import sys
from pathlib import Path


def faulty(*arguments):
    engine = Path(__file__).with_name("arena") / "faulty_engine.py"
    return "gtp:" + shlex.join([sys.executable, "-S", *map(str, (engine, *arguments))])
