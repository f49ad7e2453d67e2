"""Local processes and Ray are put through the same trials, by the real commands."""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from threading import Thread

import pytest

import sixsides as package
from faulty import faulty
from processes import SIXSIDES, in_process, sixsides
from sixsides import SixsidesError
from sixsides.runtime.workers import THIS_PROCESS, share_out
from sixsides.solver.maps import proven_openings
from sixsides.solver.openings import read_progress


@contextmanager
def running(*arguments):
    def listen_to_signals():  # The test runner may have been told to ignore them.
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    command, pipe = [*SIXSIDES, *map(str, arguments)], subprocess.PIPE
    with subprocess.Popen(
        command, stdout=pipe, stderr=pipe, text=True, preexec_fn=listen_to_signals
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    """An orphan may be left a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def check_a_killed_worker_loses_no_game(folder, *where):
    worker, games = folder / "worker", folder / "games.sgf"
    player = faulty("stall", worker)
    with running("match", player, player, "--games", 8, "--sgf", games, "--json", *where) as match:
        wait_until(lambda: match.poll() is not None or (worker.is_symlink() and games.read_text()))
        os.kill(int(worker.readlink().name), signal.SIGKILL)
        report, said = match.communicate()
    assert (match.returncode, said) == (0, "A worker died. Its work starts again on another.\n")
    assert [json.loads(report)[key] for key in ("wins", "faults", "repeats")] == [[4, 4], [0, 0], 0]
    assert sorted(re.findall(r"GN\[(\d+)]", games.read_text())) == list("12345678")


def check_an_ended_match_leaves_nothing(folder, ending, jobs, *where):
    (hung := folder / "hung").mkdir()
    player = faulty("hang", hung)
    with running("match", player, player, "--jobs", jobs, *where) as match:
        wait_until(lambda: match.poll() is not None or len(list(hung.iterdir())) == jobs)
        match.send_signal(ending)
        said = match.communicate()
    assert said == ("", "") or ending is signal.SIGKILL
    engines = list(hung.iterdir())
    assert len(engines) == jobs
    wait_until(lambda: all(has_ended(engine.name) for engine in engines))


def check_openings(folder, *where):
    done = sixsides("openings", 4, "--progress", folder / "progress.json", "--json", *where)
    assert json.loads(done.stdout)["winning_moves"] == ["d1", "c2", "b3", "a4"]
    assert read_progress(folder / "progress.json", 4) == proven_openings(4)


def test_a_killed_process_loses_no_game(tmp_path):
    check_a_killed_worker_loses_no_game(tmp_path, "--jobs", 2)


@pytest.mark.parametrize(
    ("ending", "jobs"),
    [(signal.SIGHUP, 1), (signal.SIGTERM, 2), (signal.SIGINT, 2), (signal.SIGKILL, 2)],
)
def test_an_ended_match_leaves_no_engine_behind(tmp_path, ending, jobs):
    check_an_ended_match_leaves_nothing(tmp_path, ending, jobs)


def test_processes_prove_the_openings(tmp_path):
    check_openings(tmp_path, "--jobs", 2)


def check_actors_train_a_network(folder, *options):
    tiny = ["--sizes", "3,4", "--blocks", 1, "--channels", 8, "--effort", 1, "--gate-games", 0]
    done = sixsides("train", "--folder", folder / "run", "--minutes", 0, "--json", *tiny, *options)
    assert json.loads(done.stdout)["games"] > 0, done.stderr


def test_actors_run_as_processes(tmp_path):
    check_actors_train_a_network(tmp_path, "--workers", 2)


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
    script, pipe = Path(__file__).with_name("loopback_cluster.py"), subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,  # Pytest's are too long for a socket's path.
        subprocess.Popen([sys.executable, script, folder], stdin=pipe, stdout=pipe) as head,
    ):
        address = head.stdout.readline().decode().strip()
        assert address.startswith("127.0.0.1:")
        yield address


def test_a_ray_cluster(tmp_path, cluster):
    """One test, so that only one cluster is started."""
    check_a_killed_worker_loses_no_game(tmp_path, "--ray", cluster)
    check_an_ended_match_leaves_nothing(tmp_path, signal.SIGINT, 1, "--ray", cluster)
    check_openings(tmp_path, "--jobs", 1, "--ray", cluster)
    check_actors_train_a_network(tmp_path, "--ray", cluster)

    changed = shutil.copytree(Path(package.__file__).parent, tmp_path / "other" / "sixsides")
    with (changed / "cores.py").open("a") as module:
        module.write("# Another version.\n")
    other_version = os.environ | {"PYTHONPATH": str(changed.parent)}
    done = sixsides("match", "easy", "easy", "--jobs", 1, "--ray", cluster, env=other_version)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(r"sixsides: the node \S+ has another version of Sixsides\n", done.stderr)


def refusal(address):
    done = in_process("match", "easy", "easy", "--ray", address)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "address", ["", "local", "127.0.0.1", ":1", "127.0.0.1:99999", "ray://127.0.0.1:1", "[::1"]
)
def test_a_malformed_address_is_refused(address):
    assert "is not a Ray address: give the head node's HOST:PORT" in refusal(address)


def test_an_address_without_ray_is_refused():
    def answer_as_a_web_server():
        with listener.accept()[0] as connection:
            connection.recv(100)
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        assert "cannot reach a Ray cluster" in refusal(address)
        listener.listen()
        Thread(target=answer_as_a_web_server, daemon=True).start()
        assert "is not Ray" in refusal(address)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setattr("sixsides.runtime.workers.check_address", lambda _: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setitem(sys.modules, "ray", None)
    assert 'ray is not installed: run `pip install ".[cluster]"`' in refusal("127.0.0.1:1")


def test_a_task_that_kills_every_worker_is_given_up():
    class Dying:
        count, attempts = 1, 0

        def submit(self, task):
            self.attempts += 1
            future = Future()
            future.set_exception(BrokenExecutor())
            return future

    with pytest.raises(SixsidesError, match="3 workers in turn died"):
        list(share_out(str, [1], dying := Dying()))
    assert dying.attempts == 3


def test_items_are_taken_only_when_needed_and_not_past_the_deadline():
    items = count()
    assert list(islice(share_out(str, items, THIS_PROCESS), 2)) == [(0, "0"), (1, "1")]
    assert list(share_out(str, items, THIS_PROCESS, deadline=0)) == []
    assert next(items) == 2
