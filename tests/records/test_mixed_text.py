"""Links and JSON among people's words, and files that hold several formats."""

import json
import random

import pytest

from recorded import fault, moves_of, random_record, stones
from sixsides.hex import Colour
from sixsides.records import read_record, read_records, write_json

LINK = "https://hexworld.org/board/#9,b4:se5"
GAME = "b4 swap-pieces e5"


@pytest.mark.parametrize(
    "text",
    [
        f"Hi Bo,\n\nhere it is: {LINK}. Was e5 too slow?\n\nAnn\nwww.example.org",
        f"(see {LINK})",
        f"[{LINK}]({LINK})",
        f'date,link\n2027-01-03,"{LINK}"',
        f"I like hexworld.org/board\n{LINK}",
        "https://hexworld.org/board/%239%2Cb4%3Ase5",
        "https://hexworld.org/board/?from=chat#9,b4:se5",
        "https://playhex.org/hexplorer#9r9c1,b4:s,e5",
        "9r9nc1,b4:se5",
        "9,b4:se5",
        "It went #9c1,b4:se5, I think",
        "http://192.168.1.5:6466/#v=1&size=9&opponent=easy&you=blue&swap=1&moves=b4-swap-e5",
        "Try <https://hex.example/study#v=1&size=9&line=Rb4.Bswap.Re5>!",
        "#v=1&size=9&line=Rb4.Bswap.Re5",
    ],
)
def test_a_link_is_found_wherever_it_stands(text):
    assert (moves_of(text), read_record(text).width) == ([GAME], 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINK} c8 g2", "after a space or a line break"),
        (f"{LINK}\nc8g2", "after a space or a line break"),
        ("/#v=1&size=9&moves=b4-e5\n-c8", "after a space or a line break"),
        ("/#v=2&size=9", "a newer Sixsides"),
        ("/#v=1&si", "gives no size"),
        ("/#v=1&size=9&moves=b4-b4", "move 2: b4 is already taken"),
        ("/#v=1&size=9&resigned=green", "'green' is not a colour"),
        ("/study#v=1&size=9&line=Rb4.Xe5", "'Xe5' is not a move"),
        ("/study#v=1&size=9&line=Rb4&at=2", "opens at step '2'"),
        ("Look at https://playhex.org/games/1 today", "Download the game as SGF"),
    ],
)
def test_a_link_that_cannot_be_trusted_is_refused(text, cause):
    assert cause in moves_of(text)[0]


def test_a_study_s_link_keeps_its_names_setup_and_cursor():
    record = read_record("/study#v=1&size=4&red=Zo%C3%AB+B&start=ra1_bb1&line=Rc1.xa1_tred&at=1")
    assert record.players() == {Colour.RED: "Zoë B", Colour.BLUE: ""}
    assert record.opening_line() == record.line([0])
    assert stones(write_json(record)) == "c1 / b1 / red"


def test_a_link_s_swap_rule_holds_before_anyone_has_swapped():
    assert read_record("/#v=1&size=5&swap=1&moves=c3").game().can_swap
    assert not read_record("/#v=1&size=5&moves=c3").game().can_swap


def test_no_game_of_a_mixed_file_is_lost():
    parts = {
        LINK: GAME,
        "(;FF[4]SZ[5];B[a1])": "a1",
        "1. b2 c3 2. d4": "b2 c3 d4",
        '{"width": 5, "moves": ["e1"], "red_player": "A[ (;"}': "e1",
        "5c1,a2b2": "a2 b2",
    }
    for seed in range(40):
        order = random.Random(seed).sample(list(parts), len(parts))
        assert moves_of("\n".join(["Our games", *order])) == [parts[part] for part in order]


def test_a_game_that_is_cut_off_does_not_swallow_a_link():
    error, *rest = moves_of(f"(;FF[4]SZ[5];B[a1]\n{LINK}\n(;FF[4];B[a2])")
    assert (error[:6], rest) == ("game 1", [GAME, "a2"])


def test_json_is_read_back_as_it_was_written():
    chance, kept = random.Random(3), 0
    for _ in range(300):
        record = random_record(chance)
        record.root.properties |= {"PB": ["Ann"], "RE": ["W+"]}
        (copy,) = read_records(written := write_json(record))
        has_late_setup = any(node.setup for node in record.main_line()[1:])
        if has_late_setup and isinstance(copy, ValueError):
            assert "is not among the stones" in str(copy)
        elif has_late_setup and '"winner": null' in written:  # The setup resumed a finished game.
            assert copy.position() == record.position()
        else:
            kept += 1
            assert write_json(copy) == written
    assert kept > 270


def test_json_may_be_indented_or_gathered_in_an_array():
    games = [{"width": 3, "moves": ["a1", "swap"]}, {"width": 3, "moves": ["b2"], "winner": "red"}]
    for text in (json.dumps(games), json.dumps(games, indent=2), "".join(map(json.dumps, games))):
        assert moves_of(text) == ["a1 swap-pieces", "b2"]


def test_a_damaged_line_of_json_costs_only_itself():
    good = '{"width": 3, "moves": ["b2"]}\n'
    error = "game 2: this JSON cannot be read: Unterminated string"
    assert moves_of(f"{good}{good[:-4]}\n{good}") == ["b2", error, "b2"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"moves": ["a1"]}, "needs at least `width` and `moves`"),
        ({"format": "sixsides-backup"}, "import it under Settings"),
        ({"width": 3, "moves": "a1"}, "`moves` must be a list"),
        ({"width": 3, "moves": [7]}, "'7' is not a move"),
        ({"width": None, "moves": []}, "is not a board size"),
        ({"width": 3, "moves": ["a1"], "red": [], "blue": []}, "a1 is not among the stones"),
        ({"width": 1, "moves": ["a1"], "winner": "blue"}, "by the moves blue lost"),
    ],
)
def test_bad_json_names_its_cause(fields, cause):
    assert cause in fault(json.dumps(fields))
