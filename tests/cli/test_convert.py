import gzip
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from processes import in_process, sixsides
from sixsides.cli.records import load_record
from sixsides.records import RecordError
from sixsides.records.loading import MAX_FILE_BYTES

GAMES = "(;SZ[3]PB[Zoë];B[a1])\n(;SZ[3];B[a1];W[a1])\n(;SZ[4:2]RE[W+];B[d2];W[a1])\n"


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.sgf").write_bytes(GAMES.encode("utf-16"))
    return str(tmp_path / "games.sgf")


def test_the_good_games_are_written_and_the_bad_one_is_named(games):
    done = in_process("convert", games, "--to", "json")
    first, last = map(json.loads, done.stdout.splitlines())
    assert first["red_player"] == "Zoë"
    assert last == {
        "width": 4,
        "height": 2,
        "red": ["d2"],
        "blue": ["a1"],
        "to_move": "red",
        "winner": "blue",
        "reason": "recorded",
        "moves": ["d2", "a1"],
        "red_player": None,
        "blue_player": None,
        "date": None,
    }
    assert done.stderr == "sixsides: game 2, move 2: a1 is already taken by red\n"
    assert done.returncode == 1


def test_a_move_list_on_standard_input_becomes_a_link():
    done = sixsides("convert", "-", "--size", "7x5", "--to", "hexworld", stdin="1. A3, swap")
    assert (done.returncode, done.stdout) == (0, "https://hexworld.org/board/#7x5c1,a3:s\n")


def test_sgf_is_utf_8_in_any_locale_and_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "game.sgf").write_bytes("(;PB[棋\x1b[2J\x9b])".encode())
    narrow = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = sixsides("convert", tmp_path / "game.sgf", env=narrow, encoding="utf-8")
    assert "PB[棋\ufffd[2J\ufffd]" in done.stdout


def test_a_picture_has_the_players_and_the_move_numbers():
    done = in_process("convert", "(;SZ[1]PB[<b>]PW[&];W[pass];B[a1])", "--to", "svg")
    words = [part.text for part in ElementTree.fromstring(done.stdout).iter() if part.text]
    assert words == ["<b> against &. Red (<b>) won by connection.", "a", "1", "2"]


def test_converting_loads_no_engine():
    command = [sys.executable, "-X", "importtime", "-m", "sixsides", "convert", "a1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "sixsides.records" in imports
    assert not {"numba", "numpy"} & set(imports.split())


def test_solve_takes_a_link_and_stops_at_its_cursor():
    done = in_process("solve", "https://hexworld.org/board/#3x2,b1,a2b2", "--json")
    answer = json.loads(done.stdout)
    assert (answer["to_move"], answer["winner"]) == ("blue", "red")


def test_one_game_is_chosen_from_many(games, capsys):
    assert load_record(games, game=3).width == 4
    assert not capsys.readouterr().err
    assert load_record(games).width == 3
    assert "--game" in capsys.readouterr().err
    with pytest.raises(RecordError, match="game 2, move 2"):
        load_record(games, game=2)
    with pytest.raises(RecordError, match="no game 4: the last is game 3"):
        load_record(games, game=4)


@pytest.mark.parametrize(
    ("length", "cause"),
    [(None, "there is no file"), (0, "is empty"), (MAX_FILE_BYTES + 1, "limit of 256 MB")],
)
def test_a_file_that_cannot_be_read(tmp_path, length, cause):
    path = tmp_path / "game [1].sgf"
    if length is not None:
        with path.open("wb") as file:
            file.truncate(length)
    with pytest.raises(RecordError, match=cause):
        load_record(str(path))


def test_an_endless_pipe_is_refused(monkeypatch):
    monkeypatch.setattr("sixsides.records.loading.MAX_FILE_BYTES", 2**21)
    with pytest.raises(RecordError, match="larger than the limit of 2 MB"):
        load_record("/dev/zero")


def test_a_move_list_may_be_longer_than_any_file_name():
    assert len(load_record("pass " * 1000).main_line()) == 1001


def test_several_files_are_converted_in_turn_and_a_bad_one_is_named(tmp_path):
    for name, content in {"1.sgf": b"(;B[a1])", "2.sgf": b"\x89PNG", "3.sgf": b"(;B[c3])"}.items():
        (tmp_path / name).write_bytes(content)
    for given in (sorted(tmp_path.iterdir()), [tmp_path / "*.sgf"]):
        done = in_process("convert", *given, "--to", "moves")
        assert (done.returncode, done.stdout) == (1, "a1\nc3\n")
        assert "2.sgf': game 1: this is a picture" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere/*.sgf"], "no file matches 'nowhere/*.sgf'"),
        (["a3", "f6"], "put a move list in quotes"),
        (["a.sgf", "b.sgf", "--game", 2], "--game picks from one file"),
        (["https://littlegolem.net/jsp/game/game.jsp?gid=1"], "Download the game as SGF"),
    ],
)
def test_arguments_that_name_no_games(arguments, cause):
    done = in_process("convert", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    "text",
    ["/study#v=1&size=5&line=Ra1", "Club 3/4\n1. a1", '{"width": 5, "moves": ["a1"], "x": "/"}'],
)
def test_text_with_a_slash_is_not_taken_for_a_file_s_name(text):
    assert in_process("convert", text, "--to", "moves").stdout == "a1\n"


def test_folders_and_archives_are_read_among_files(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club/1.sgf").write_text("(;B[a1])(;B[z1])")
    (tmp_path / "more.gz").write_bytes(gzip.compress(b"(;B[a2])(;B[a3])"))
    done = in_process("convert", tmp_path / "club", tmp_path / "*.gz", "--to", "moves")
    assert (done.returncode, done.stdout) == (1, "a1\na2\na3\n")
    assert done.stderr.startswith(f"sixsides: '{tmp_path}/club/1.sgf': game 2, move 1")
    chosen = in_process("convert", tmp_path / "more.gz", "--game", 2, "--to", "moves")
    assert chosen.stdout == "a3\n"


def test_an_archive_may_be_piped_in():
    command = [sys.executable, "-m", "sixsides", "convert", "-", "--to", "moves"]
    done = subprocess.run(command, input=gzip.compress(b"a1 b2"), capture_output=True, check=True)
    assert done.stdout == b"a1 b2\n"
