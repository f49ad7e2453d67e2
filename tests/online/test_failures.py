"""Real servers on loopback, and what can go wrong under them."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2
import psutil
import pytest
from websockets.sync.client import connect

from databases import contents_of, running_postgres
from online import crashes, crowd, million
from online.people import Person, begin, eventually
from processes import Server, in_process


@contextmanager
def serving(url, **options):
    with (
        Server("--database", url, **options) as server,
        httpx2.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        yield server, client


def test_no_acknowledged_move_is_lost_to_kill_9(database_url):
    assert crashes.survive(database_url, kills=3, games=20).moves_in_doubt > 0


def test_a_small_crowd_hears_of_every_move():
    found = crowd.measure(
        crowd.parse(["--games", "4", "--masters", "0", "--pause", "0.1", "--seconds", "1"])
    )
    assert (found.errors, found.unheard, len(found.delays) > 4) == ([], 0, True)


def test_the_lists_answer_on_a_filled_store(tmp_path):
    assert all(million.measure(f"sqlite:///{tmp_path}/hex.db", 2000, repeats=1).values())


def test_the_time_that_the_server_was_down_is_charged_to_nobody(database_url):
    with serving(database_url) as (server, client):
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        path = begin(ann, bo, "c3", clock={"seconds": 600})
        eventually(lambda: ann.get(path)["seconds_left"]["blue"] < 598)
        asked = time.monotonic()
        before = ann.get(path)["seconds_left"]["blue"]
        server.stop()
        up = time.monotonic() - asked
        time.sleep(1)
        server.start()
        asked = time.monotonic()
        after = ann.get(path)["seconds_left"]["blue"]
        assert -2 < before - after <= up + time.monotonic() - asked


def test_opponents_on_two_processes_play_on_when_one_is_killed(postgres):
    url = postgres.new_database()
    with serving(url) as (first, one), serving(url) as (_, two):
        ann, bo = Person(one, "Ann"), Person(two, "Bo")
        path = begin(ann, bo)
        address = f"{two.base_url}/api/online/news".replace("http", "ws", 1)
        with connect(address, additional_headers=bo.headers, proxy=None) as news:

            def hear(is_wanted):
                while not is_wanted(game := json.loads(news.recv(60)).get("game", {})):
                    pass
                return game

            news.recv(60)
            ann.post(f"{path}/moves", ply=0, move="c3")
            hear(lambda game: game.get("moves") == ["c3"])
            hurried = begin(ann, bo, clock={"seconds": 1})
            first.stop()
            assert hear(lambda game: game.get("result"))["id"] in hurried
            bo.post(f"{path}/moves", ply=1, move="b2")
            Person(two, token=ann.token).post(f"{path}/moves", ply=2, move="a1")
            hear(lambda game: game.get("moves") == ["c3", "b2", "a1"])


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_the_move_and_recovers(tmp_path):
    url = f"sqlite:///{tmp_path}/hex.db"
    with serving(url, stderr=subprocess.PIPE) as (server, client):
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        path, process = (
            begin(ann, bo, "c3", clock={"seconds": 600}),
            psutil.Process(server.process.pid),
        )
        process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        status, cause = bo.refusal(f"{path}/moves", ply=1, move="b2")
        assert (status, "disk is full" in cause) == (503, True)
        assert ann.get(path)["moves"] == ["c3"]
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        assert bo.post(f"{path}/moves", ply=1, move="a1")["moves"] == ["c3", "a1"]
        server.process.terminate()
        log = server.process.communicate()[1]
    assert "Online play is held up: the server's disk is full" in log
    assert not [secret for secret in ("Traceback", ann.token, bo.token) if secret in log]


@pytest.mark.usefixtures("postgres")
def test_a_lost_database_refuses_the_move_and_recovers():
    with running_postgres() as own, serving(own.new_database()) as (_, client):
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        path = begin(ann, bo, "c3")
        address = f"{client.base_url}/api/online/news".replace("http", "ws", 1)
        with connect(address, additional_headers=ann.headers, proxy=None) as news:
            news.recv(60)
            own.stop()
            refusal = bo.refusal(f"{path}/moves", ply=1, move="b2")
            assert refusal == (503, "the database cannot be reached")
            bo.post("/api/hex/move", game={"size": 3}, level="easy")
            own.start()
            eventually(lambda: bo.refusal(f"{path}/moves", ply=1, move="b2")[0] == 200)
            eventually(lambda: json.loads(news.recv(60))["kind"] == "gap")
        assert ann.get(path)["moves"] == ["c3", "b2"]


def test_a_running_server_is_backed_up_and_restored_on_either_database(
    database_url, postgres, tmp_path
):
    backup = tmp_path / "backup.db"
    with serving(database_url) as (_, client):
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        bo.post(f"{begin(ann, bo, 'c3 b2', rated=True)}/resign")
        path = begin(ann, bo, "c3", clock={"days": 1})
        saved = in_process("backup", backup, "--database", database_url)
        assert saved.stdout == "Saved 2 players and 2 games.\n"
        contents = contents_of(database_url)
        bo.post(f"{path}/moves", ply=1, move="b2")
        assert "exists already" in in_process("backup", backup, "--database", database_url).stderr
        assert "in use" in in_process("restore", backup, "--database", database_url).stderr
    assert [file.name for file in tmp_path.glob("*backup*")] == ["backup.db"]
    for target in (postgres.new_database(), f"sqlite:///{tmp_path}/new/hex.db"):
        restored = in_process("restore", backup, "--database", target, "--json")
        assert json.loads(restored.stdout) == {"players": 2, "games": 2, "collected": 0}
        assert contents_of(target) == contents
    with serving(target) as (_, client):
        game = Person(client, token=bo.token).post(f"{path}/moves", ply=1, move="a1")
        assert game["moves"] == ["c3", "a1"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("backup copy.db --database none.db", "there is no database at"),
        ("restore notes.txt --database new.db", "not a database"),
        ("serve --port 0 --database notes.txt", "not a database"),
        ("serve --port 0 --public-url hex.example", "an address such as"),
    ],
)
def test_a_command_names_what_is_wrong_and_leaves_nothing(tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("Dear diary, " * 100)
    assert cause in in_process(*command.split()).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]
