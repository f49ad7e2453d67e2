import io
import json
import signal
import socket
import subprocess
import sys
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import pytest

from processes import Server, in_process, sixsides


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --size 20", "1 to 19 cells a side, not 20"),
        ("play --size big", "Invalid value for '--size'"),
        ("gtp --level grandmaster", "there is no level 'grandmaster'"),
        ("gtp --seconds nan", "a number above 0"),
        ("match easy hard --games 3", "must be even"),
        ("match easy gtp:no-such-program --jobs 1", "cannot start the engine 'no-such-program'"),
        ("match easy hard --sgf no/such/folder.sgf", "No such file or directory"),
        ("chemhex train no/such/folder.json", "there is no folder no/such"),
        ("chemhex train .", "is not a plain file"),
        ("chemhex simulate --games 1000001", "--games"),
        ("dance", "No such command 'dance'"),
    ],
)
def test_bad_input_gets_one_line_and_a_failure(arguments, cause):
    done = in_process(*arguments.split())
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert cause in line


def test_no_engine_loads_before_a_command_needs_it():
    script = (
        "import sys, sixsides.cli.main as cli, sixsides.web.app; cli.build_app();"
        "print(*{'numba', 'numpy', 'onnxruntime', 'torch'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_game_in_the_terminal():
    typed = "undo\nz9\nb1\nb1\nundo\nB1\na2\nb2\n"
    done = sixsides("play", "--size", 2, "--level", "easy", "--seed", 0, stdin=typed)
    for said in ("no move to take back", "z9 is off the 2x2 board", "b1 is already", "You win!"):
        assert said in done.stdout


def test_whoever_resigns_in_the_terminal_is_told_who_won(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("resign\n"))
    assert in_process("play", "--size", 3, "--level", "easy").stdout.endswith("Easy wins.\n")


def test_a_second_serve_finds_the_first_and_ctrl_c_ends_it():
    with Server() as server:
        assert b"Sixsides" in build_opener(ProxyHandler({})).open(server.url).read()
        done = sixsides("--port", server.port, "--no-browser")
        assert (done.returncode, done.stdout) == (
            0,
            f"Sixsides is already running at {server.url}/\n",
        )
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_another_program_on_the_port_is_named_as_the_cause():
    with socket.create_server(("127.0.0.1", 0)) as other:
        Thread(target=lambda: other.accept()[0].close(), daemon=True).start()
        done = in_process("serve", "--port", other.getsockname()[1], "--no-browser")
    assert done.returncode == 1
    assert "another program is using port" in done.stderr


def test_bench_measures_every_figure():
    done = in_process("bench", "--seconds", 0.01, "--json")
    figures = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert {"playouts/s", "visits/s", "ms"} <= {figure["unit"] for figure in figures}
    assert all(figure["value"] > 0 for figure in figures)
