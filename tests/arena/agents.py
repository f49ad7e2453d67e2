"""Python players, most of which do one thing wrong."""

import os
import random
import signal
import time
from pathlib import Path


def first_cell(game):
    return game.legal_moves()[0]


def any_cell(game):
    return str(random.choice(game.position.empty_cells()))


def swapper(game):
    return "swap" if game.can_swap else any_cell(game)


def chatty(game):
    print("thinking")
    os.write(1, b"thinking in C\n")
    return any_cell(game)


def raises(game):
    return _weights()["missing"]


def _weights():
    return {}


def illegal(game):
    return "z9"


def forgetful(game):
    game.legal_moves()


def exits(game):
    raise SystemExit("no GPU")


def dies(game):
    os.kill(os.getpid(), signal.SIGKILL)


def hangs(game):
    time.sleep(600)


def stalls(game):
    """While the file `stall` is there, it hangs once the progress file has four games."""
    if Path("stall").exists() and Path("progress").read_text().count("\n") > 4:
        Path("stall").write_text(str(os.getpid()))
        hangs(game)
    return any_cell(game)
