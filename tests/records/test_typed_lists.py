"""Move lists as people type, paste and export them."""

import random

import pytest

from recorded import fault, moves_of
from sixsides.hex import Colour, Position
from sixsides.records import read_record, read_records

GAME = "b4 e5 c8 g2"


@pytest.mark.parametrize(
    "text",
    [
        "1. b4   3. c8\n2. e5   4. g2\n",
        "1. b4 e5\n\n2. c8 g2\n3.\n4.\n",
        "4. g2\n3. c8\n2. e5\n1. b4",
        "1.\nb4\n2.\ne5\n3.\nc8\n4.\ng2",
        "1. b4\n1... e5\n2. c8\n2\u2026 g2",
        "Move 1: b4\nMove 2: e5\nMove 3: c8\nMove 4: g2",
        "Spring open, board 3\n2027-01-03\n\n1. b4 e5\n2. c8 g2\n\nThanks for the game!",
        "Ann against Bo\nb4 e5 c8 g2",
        "1. b4 ... e5 2. c8 g2 ...",
        "cell,ply\nb4,1.0,\ne5,2.0,\nc8,3.0,\ng2,4.0,",
        "+ b4\n+ e5\n+ c8\n+ g2",
        "Moves: b4 e5 c8 g2",
        "From https://example.org/club\n1. b4 e5 2. c8 g2",
        "1. b4 e5\nNow c8 is the only way on\n2. c8 g2",
        "ply,cell\r\n1,b4\r\n2,e5\r\n3,c8\r\n4,g2\r\n,\r\n",
        ",cell\n0,b4\n1,e5\n2,c8\n3,g2",
        'sep=;\n"No";"Red";"Blue"\n"1";"B4";"E5"\n"2";"C8";"G2"',
        "#,move,colour\n1,b4,red\n2,e5,blue\n3,c8,red\n4,g2,blue",
        "| | Black | White |\n|---|---|---|\n| 1 | b4 | e5 |\n| 2 | c8 | g2 |",
        "B b4 W e5 B c8 W g2",
        "R b4 B e5 R c8 B g2",
        "Red: b4\nBlue: e5\nRed: c8\nBlue: g2",
        ">> 1. b4!! e5?\n>> 2. c8!? g2??",
        "- b4\n- e5\n- c8\n- g2",
        "\u2022 b4\n\n\u2022 e5\n\n\u2022 c8\n\n\u2022 g2",
        "\u201cb4\u00a0e5\u2013c8 \uff47\uff12\u201d",
        "b4 e5\rc8 g2\r\x1a",
        "b4, e5, c8,\ng2",
    ],
)
def test_a_list_s_dress_changes_nothing(text):
    assert moves_of(text) == moves_of(text.encode("utf-8-sig")) == [GAME]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. b4 2. e5 4. c8", "move 3: the number 4 does not fit"),
        ("1. b4 e5\n2. c8\n3. g2 h3", "move 4: the number 3 does not fit"),
        ("1. b4 3. c8 2. e5", "move 2: the number 3 does not fit"),
        ("1. b4 e5\n3. c8 g2", "the numbers go from 1 to 3"),
        ("7. b4 e5 8. c8", "move 1: the number 7 does not fit"),
        ("2,b4\n3,e5", "move 1: the number 2 does not fit"),
        ("1. b4\n1. e5\n1. c8", "move 3: the number 1 does not fit"),
        ("1... e5 2. c8", "Red's is missing"),
        ("1. ... e5 2. c8", "move 1: e5 is given to blue"),
        ("1. b4 ... 2. c8", "move 2: '...' is not a move"),
        ("1. b4 e5 c8 2. g2", "move 4: the number 2 does not fit"),
        ("b4 2 c8", "move 2: '2' is not a move"),
        ("B b4 B e5", "move 2: e5 is given to red, but it is blue's turn"),
        ("W b4 B e5", "move 1: b4 is given to blue"),
        ("b4\ne\nc8", "move 2: 'e' is not a move"),
        ("b4\ne5\ncc8", "move 3: 'cc8' is not a move"),
        ("b4 e5\nOr maybe\nc8 g2", "move 3: 'or' is not a move"),
        ("b4 e5\nthen c8", "move 3: 'then' is not a move"),
        ("Red began with b4\ne5 c8", "is not a move"),
        ("b4 e5 1-0 c8", "move 3: it follows the result"),
        ("b4 resign 0-1", "the result says that blue won, but by the moves blue lost"),
        ("b4 1-0 0-1", "two results"),
        ("b4 e5 c8\ng2 h3", "could be one game or several"),
        (" ".join(f"{c}{r}" for c in "ab" for r in range(1, 12)) + "\ng2 h3", "one game or"),
        ("b4 e5\nc8 g2\n\nh3 a1\nb1 c1", "could be one game or several"),
        ("Dear Bo,\nsee you soon", "move 1: 'Dear' is not a move"),
    ],
)
def test_a_list_that_may_have_lost_a_move_is_refused(text, cause):
    assert cause in fault(text)


@pytest.mark.parametrize(
    "text",
    [
        "1. b4 e5 2. c8\n1. a2 f6 2. d7",
        "1 b4\n2 e5\n3 c8\n\n1 a2\n2 f6\n3 d7",
        "b4 e5 c8\n\na2 f6 d7",
        "Game 1\nb4 e5\nc8\nGame 2\na2 f6\nd7",
        "Game 1: b4 e5 c8\nGame 2: a2 f6 d7",
        "b4 e5 c8 1-0\na2 f6 d7 0-1",
    ],
)
def test_several_lists_are_several_games(text):
    assert moves_of(text) == ["b4 e5 c8", "a2 f6 d7"]


@pytest.mark.parametrize(("count", "length"), [(2, 40), (3, 12), (60, 30)])
def test_the_lines_that_convert_writes_are_read_as_a_game_each(count, length):
    chance, cells = random.Random(count), [*map(str, Position.empty().cells)]
    lines = [" ".join(chance.sample(cells, length)) for _ in range(count)]
    assert moves_of("\n".join(lines)) == lines


def test_one_game_may_be_wrapped_and_a_slip_in_it_is_named():
    cells = [*map(str, Position.empty().cells)][:60]
    wrapped = "\n".join(" ".join(cells[at : at + 24]) for at in range(0, 60, 24))
    assert moves_of(wrapped) == [" ".join(cells)]
    assert "move 61: a1 is already taken" in fault(wrapped + " a1")


@pytest.mark.parametrize(
    ("ending", "winner"),
    [
        ("1-0", Colour.RED),
        ("\n0\u20131", Colour.BLUE),
        ("W+R", Colour.BLUE),
        ("\nResult: B+", Colour.RED),
        ("Blue wins on time", Colour.BLUE),
        ("Red resigns", Colour.BLUE),
        ("resign\n1-0", Colour.RED),
        ("*", None),
    ],
)
def test_a_list_s_result_is_kept(ending, winner):
    (record,) = read_records(f"1. b4 e5 2. c8 {ending}")
    assert record.winner() is winner


def test_a_score_goes_by_the_people_and_a_colour_by_the_board():
    assert read_record("b4 swap-sides e5 1-0").winner() is Colour.BLUE
    assert read_record("b4 swap-sides e5 Red wins").winner() is Colour.RED


@pytest.mark.parametrize(
    ("title", "size"), [("Final, 13x13", (13, 13)), ("9x9", (9, 9)), ("Size: 7x5", (7, 5))]
)
def test_a_title_may_give_the_board(title, size):
    record = read_record(f"{title}\n1. b4 e5")
    assert (record.width, record.height) == size
