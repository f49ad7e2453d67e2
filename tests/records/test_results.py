import json

import pytest

from sixsides.hex import Colour
from sixsides.records import read_record, write_hexworld, write_json, write_sgf


def outcome(record):
    game = json.loads(write_json(record))
    return game["winner"], game["red_player"], game["blue_player"]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("RE[B+];B[a2];W[swap-sides];W[b2];B[resign]", ("blue", "Bo", "Ann")),
        ("RE[B+Time];B[a2];W[swap-sides];W[b2]", ("blue", "Bo", "Ann")),
        ("RE[W+];B[a2];W[swap-pieces];W[b2];B[c1];W[resign]", ("red", "Bo", "Ann")),
        (";B[a2];W[swap-sides]", (None, "Bo", "Ann")),
        ("RE[B+];B[a2];W[swap-pieces];B[b2];W[resign]", ("red", "Ann", "Bo")),
        # This header was written after the swap: RE says that Bo won, and the moves that Blue did.
        ("RE[W+];B[a2];W[swap-sides];W[b2];B[resign]", ("blue", "Ann", "Bo")),
    ],
)
def test_the_winner_keeps_their_name_across_a_swap(rest, expected):
    record = read_record(f"(;SZ[5]PB[Ann]PW[Bo]{rest})")
    assert outcome(record) == outcome(read_record(write_sgf(record))) == expected


def test_the_names_change_colour_only_at_the_swap():
    record = read_record("(;PB[Ann]PW[Bo];B[a2];W[swap-sides])")
    assert record.players(record.line([0])) == {Colour.RED: "Ann", Colour.BLUE: "Bo"}


def test_on_little_golem_a_resignation_at_move_1_is_the_first_player_s():
    record = read_record("(;FF[4]PB[Ann]PW[Bo]SZ[13]RE[W]SO[http://www.littlegolem.com];W[resign])")
    assert outcome(record) == outcome(read_record(write_sgf(record))) == ("blue", "Ann", "Bo")


@pytest.mark.parametrize(
    ("rest", "moves"),
    [
        ("RE[B+Resign];B[a1]", "a1:rw"),
        ("RE[W+R];B[a1]", "a1:rb"),
        ("RE[W+Time];B[a1]", "a1:fb"),
        ("RE[B+]", ":fw"),
        ("RE[B+R];B[a1];W[swap-sides];W[b1]", "a1:Sb1:rb"),
        ("RE[B+R];B[a1];W[resign]", "a1:rw"),
        ("RE[B+];B[a1];W[b1];B[a2]", "a1b1a2"),
        ("RE[B+R];B[a1]IP[];W[b1]", "a1,b1:rw"),
        ("RE[Void];B[a1]", "a1"),
    ],
)
def test_a_link_keeps_the_winner(rest, moves):
    record = read_record(f"(;SZ[2]{rest})")
    link = write_hexworld(record)
    assert (link.partition(",")[2], read_record(link).winner()) == (moves, record.winner())
