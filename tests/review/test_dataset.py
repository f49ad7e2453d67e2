import json
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

from processes import SIXSIDES, in_process
from sixsides import Colour, Game, Position
from sixsides.engine.network import LADDER_NETWORK
from sixsides.review.dataset import making, table
from sixsides.solver import Solver

QUICK = "--visits", 8, "--jobs", 1


def dataset(path, *arguments):
    return in_process("dataset", "--out", path, *QUICK, *arguments)


def rows_of(path):
    return pq.read_table(path).to_pylist()


def about(path):
    return json.loads(pq.read_schema(path).metadata[b"sixsides"])


def position_in(row):
    return Position(row["width"], row["height"], bytes(row["stones"]), Colour(row["to_move"]))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(("size", "visits"), [("1", 1), ("5", 1), ("5x4", 8), ("6", 20)])
def test_self_play_replays_and_its_labels_are_sound(tmp_path, size, visits):
    path, solver = tmp_path / "set.parquet", Solver()
    done = dataset(path, "--size", size, "--games", 4, "--visits", visits, "--seed", 1, "--json")
    rows, report = rows_of(path), json.loads(done.stdout)
    assert (done.returncode, names_in(tmp_path)) == (0, ["set.parquet"])
    assert (report["games"], report["positions"], report["seed"]) == (4, len(rows), 1)
    assert report["proven"] == sum(row["proof"] != 0 for row in rows) > 0
    assert {"format": 1, "seed": 1, "visits": visits, "games": 4}.items() <= about(path).items()
    assert all(field.metadata[b"description"] for field in pq.read_schema(path))
    for number in range(1, 5):
        own = [row for row in rows if row["game"] == number]
        game = Game.new(own[0]["width"], own[0]["height"])
        winner = game.play(*(row["move"] for row in own)).winner
        for row in own:
            position, policy = position_in(row), np.array(row["policy"])
            assert (position, row["ply"]) == (game.position, len(game.moves))
            assert row["result"] == (1 if winner is game.to_move else -1)
            assert policy.sum() == pytest.approx(1, abs=1e-5)
            assert not policy[np.nonzero(row["stones"])].any()
            if row["proof"]:
                assert row["value"] == row["proof"]
                assert (solver.solve(position).winner is game.to_move) == (row["proof"] == 1)
            if row["proof"] == 1:
                after = position.play(position.cells[policy.argmax()])
                assert solver.solve(after).winner is game.to_move
            game = game.play(row["move"])


def test_a_seed_gives_the_same_bytes_on_any_number_of_jobs(tmp_path):
    files = []
    for seed, jobs in ((1, 1), (1, 2), (2, 1)):
        files.append(tmp_path / f"{seed}-{jobs}")
        dataset(files[-1], "--size", 6, "--games", 6, "--seed", seed, "--jobs", jobs)
    assert files[0].read_bytes() == files[1].read_bytes()
    assert rows_of(files[0]) != rows_of(files[2])
    assert len({row["game_id"] for row in rows_of(files[0])}) == 6


def test_records_of_every_kind_and_bad_ones(tmp_path):
    swapped = "(;GM[11]SZ[4]PB[Zoë]PW[Bo]RE[W+Resign];B[a2];W[swap-pieces];B[c2]C[hm];C[only])"
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.writestr("1.sgf", swapped)
        archive.writestr("2-bad.sgf", "(;GM[11]SZ[4];B[a1];W[a1])")
        archive.writestr("3.sgf", "(;GM[11]SZ[5:3]AB[b2]PL[W])")
        archive.writestr("4.sgf", "(;GM[11]SZ[2];B[a1];B[a2])")
        archive.writestr("5.sgf", "(;GM[11]SZ[1]AB[a1])")
        archive.writestr("6.sgf", swapped.replace("Bo", "Al"))
    done = dataset(tmp_path / "set", tmp_path / "games.zip")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 2)
    assert "2-bad.sgf" in done.stderr
    assert "game 5 of the input: a side has connected" in done.stderr
    assert "11 positions of 4 games" in done.stdout
    rows = rows_of(tmp_path / "set")
    columns = "game", "ply", "to_move", "move", "result", "ending"
    assert [tuple(row[name] for name in columns) for row in rows[:7]] == [
        (1, 0, 1, "a2", -1, "resignation"),
        (1, 1, 2, "swap", 1, "resignation"),
        (1, 2, 1, "c2", -1, "resignation"),
        (1, 3, 2, None, 1, "resignation"),
        (2, 0, 2, None, 0, None),
        (3, 0, 1, "a1", 1, "connection"),
        (3, 1, 1, "a2", 1, "connection"),
    ]
    assert position_in(rows[2]) == Game.new(4, swap_rule=True).play("a2", "swap").position
    assert (rows[0]["red_player"], rows[0]["swap_rule"], rows[4]["width"]) == ("Zoë", True, 5)
    assert rows[0]["game_id"] == rows[-1]["game_id"] != rows[4]["game_id"]


def test_another_network_and_small_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "GROUP_BYTES", 1)
    ours, theirs, game = tmp_path / "ours", tmp_path / "theirs", tmp_path / "games.sgf"
    game.write_text("(;GM[11]SZ[9];B[a5])" * 3)
    dataset(ours, game)
    dataset(theirs, game, "--network", LADDER_NETWORK, "--games", 2)
    assert [pq.ParquetFile(path).num_row_groups for path in (ours, theirs)] == [3, 2]
    assert about(ours)["network_sha256"] != about(theirs)["network_sha256"]
    assert rows_of(ours)[0]["value"] != rows_of(theirs)[0]["value"]


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "set"
    path.write_text("precious")
    assert "add --overwrite" in dataset(path, "a1", "--size", 3).stderr
    assert "no sound game" in dataset(path, "a1 a1", "--size", 3, "--overwrite").stderr
    assert (path.read_text(), names_in(tmp_path)) == ("precious", ["set"])
    assert dataset(path, "a1", "--size", 3, "--overwrite").returncode == 0
    assert len(rows_of(path)) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_goes_on(tmp_path, name):
    path, whole, options = tmp_path / "set", tmp_path / "whole", ("--size", 4, "--games", 60)
    command = [*SIXSIDES, *map(str, ("dataset", "-o", path, *QUICK, *options))]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().startswith("Games:")
        process.send_signal(signal.SIGSTOP)
        assert "another run is using" in dataset(path, *options).stderr
        process.send_signal(getattr(signal, name))
        process.send_signal(signal.SIGCONT)
    assert not path.exists()
    assert "visits was 8, not 9" in dataset(path, *options, "--visits", 9).stderr
    assert "further games" in dataset(path, *options, "--games", 2).stderr
    done = dataset(path, *options, "--overwrite", "--json")
    assert done.stderr.startswith("Going on after")
    dataset(whole, *options, "--seed", json.loads(done.stdout)["seed"])
    assert (path.read_bytes(), names_in(tmp_path)) == (whole.read_bytes(), ["set", "whole"])


def test_a_full_disk_loses_nothing_and_a_changed_record_is_labelled_anew(tmp_path, monkeypatch):
    def fill_disk(path, *_):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    path, games = tmp_path / "set", tmp_path / "games.sgf"
    games.write_text("(;GM[11]SZ[3];B[a1])(;GM[11]SZ[3];B[a2])")
    with monkeypatch.context() as patch:
        patch.setattr(making, "write_parquet", fill_disk)
        said = dataset(path, games).stderr
    assert "Kept 2 games" in said
    assert "No space left" in said
    assert names_in(tmp_path) == ["games.sgf", "set.unfinished"]
    games.write_text("(;GM[11]SZ[3];B[a1])(;GM[11]SZ[3];B[a3])")
    assert dataset(path, games).stderr == "Going on after 1 game.\n"
    assert [row["move"] for row in rows_of(path)] == ["a1", None, "a3", None]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", 20], "1 to 19"),
        (["--network", "nowhere.onnx"], "cannot read the network"),
        (["nowhere.sgf"], "there is no file"),
        (["--ray", "nowhere"], "not a Ray address"),
        (["--out", "no/such/folder"], "there is no folder"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(tmp_path, arguments, cause):
    done = dataset(tmp_path / "set", *arguments)
    assert (done.returncode, done.stderr.count("\n"), names_in(tmp_path)) == (1, 1, [])
    assert cause in done.stderr


def test_it_needs_pyarrow_and_says_so_but_never_torch(tmp_path):
    script = (
        "import sys; sys.modules['torch'] = sys.modules['pyarrow'] = None;"
        "from sixsides.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, "dataset", "-o", tmp_path / "set"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert 'pip install ".[dataset]"' in done.stderr


def test_the_docs_list_every_column():
    page = (Path(__file__).parents[2] / "docs" / "research.md").read_text("utf-8")
    rows = page.partition("### Columns")[2].splitlines()
    listed = [row.split("|")[1] for row in rows if row.startswith("| `")]
    assert [name.strip(" `") for cell in listed for name in cell.split(",")] == table.SCHEMA.names
