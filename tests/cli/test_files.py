"""No command damages a file, or dies of a folder that it does not need."""

import errno
import json
import os
import resource
from functools import partial

import pytest

from processes import in_process, sixsides
from sixsides.chemhex import learning
from sixsides.records import read_records
from sixsides.runtime.files import write_atomically

MATCH = ("match", "easy", "easy", "--size", 5, "--jobs", 1, "--seed", 0)
EARLIER = "(;FF[4]GM[11]SZ[3]PB[Zoë];B[a1])"


def red_players(path):
    return [record.header("PB") for record in read_records(path.read_bytes())]


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("", "latin-1"),
        *(("\ufeff", f"utf-{n}") for n in ("8", "16le", "16be", "32le")),
    ],
)
def test_games_are_added_in_the_files_own_encoding(tmp_path, mark, encoding, ending):
    path = tmp_path / "games.sgf"
    path.write_bytes((mark + EARLIER + ending).encode(encoding))
    assert in_process(*MATCH, "--games", 2, "--sgf", path).returncode == 0
    assert red_players(path) == ["Zoë", "easy", "easy"]
    assert len(path.read_text(encoding).splitlines()) == 3


@pytest.mark.parametrize("content", [b"Dear Ann,\n", b"\x89PNG(;", b'{"size": 3}', b"[1.0, 2.0]"])
@pytest.mark.parametrize("command", [(*MATCH, "--sgf"), ("chemhex", "train"), ("puzzles",)])
def test_another_kind_of_file_is_left_alone(tmp_path, command, content):
    path = tmp_path / "mine"
    path.write_bytes(content)
    done = in_process(*command, path)
    assert (done.returncode, path.read_bytes()) == (1, content)
    assert str(path) in done.stderr


def test_chemhex_weights_may_be_trained_again(tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "learn", partial(learning.learn, moves=100))
    path, trained = tmp_path / "weights.json", []
    for seed in (0, 1):
        assert in_process("chemhex", "train", path, "--rounds", 1, "--seed", seed).returncode == 0
        trained.append(json.loads(path.read_bytes()))
    assert trained[0] != trained[1]


def test_a_full_disk_leaves_whole_games_and_their_score(tmp_path):
    path = tmp_path / "games.sgf"
    fill = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = sixsides(*MATCH, "--sgf", path, "--json", preexec_fn=fill, env=environment)
    assert done.returncode == 1
    assert f"File too large: '{path}'" in done.stderr
    assert path.read_text().endswith(")\n")
    assert 1 < len(red_players(path)) == sum(json.loads(done.stdout)["wins"]) - 1


def test_openings_need_no_cache_that_can_be_written(tmp_path, monkeypatch):
    in_process("openings", 2, "--progress", tmp_path / "taken")  # Loads the kernels.
    monkeypatch.setenv("SIXSIDES_CACHE", str(tmp_path / "taken/cache"))
    done = in_process("openings", 2, "--json")
    assert (done.returncode, json.loads(done.stdout)["winning_moves"]) == (0, ["b1", "a2"])
    assert "use --progress" in done.stderr


def test_writing_through_a_link_keeps_the_link(tmp_path):
    link, target = tmp_path / "link", tmp_path / "target"
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")


def test_a_write_that_fails_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "weights").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"No space left on device: .*weights'"):
        write_atomically(path, b"new")
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], b"old")
