"""A GTP engine that does one thing wrong when asked for a move: the one named by its argument."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

for line in sys.stdin:
    reply = "="
    if line.startswith("genmove"):
        match sys.argv[1]:
            case "crash":
                print(*(f"loading layer {n}" for n in range(50_000)), sep="\n", file=sys.stderr)
                sys.exit("\x1b[31mout of memory")
            case "hang":
                for folder in sys.argv[2:]:  # Where to leave word of its process id.
                    Path(folder, str(os.getpid())).touch()
                time.sleep(600)
            case "stall":  # The first to be asked waits until it is cut off. The others resign.
                with suppress(FileExistsError):
                    Path(sys.argv[2]).symlink_to(str(os.getppid()))
                    sys.exit(sys.stdin.read())
                reply = "= resign"
            case "refuse":
                reply = "? no idea"
            case move:
                reply = f"gogui-gfx: TEXT thinking\n\n= {move}"
    print(f"{reply}\n", flush=True)
