import pytest

from recorded import fault, stones
from sixsides.hex import Colour
from sixsides.records import read_record, read_records, write_hexworld, write_moves

HEXWORLD = "https://hexworld.org/board/#"


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (HEXWORLD + "5r9nc1,a3:sb2", "b2 / c1 / blue"),
        (HEXWORLD + "5c1mr12,a3:Sb2", "a3 / b2 / red"),
        (HEXWORLD + "5,a1:pa2:rbb2", "a1 a2 / b2 / red"),
        (HEXWORLD + "4x2,d1:sb4:fw,,", "b4 / a4 / blue"),
        (HEXWORLD + ",k11,j10", "k11 / j10 / red"),
        (HEXWORLD + "5%2Ca3%3As", "/ c1 / red"),
        (HEXWORLD + "7", "/  / red"),
        (" <hexworld.org/board/#5,a1>\n", "a1 /  / blue"),
        ("#5c1,a1b1", "a1 / b1 / red"),
        ("http://www.trmph.com/hex/board#13,a13f8g7", "a13 g7 / f8 / blue"),
        ("https://trmph.com/hex/board#13,c1c1b2 2", "b2 / c1 / blue"),
        ("https://trmph.com/hex/board#13,a1a11", "a1 / a11 / red"),
    ],
)
def test_links(link, expected):
    assert stones(link) == expected


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (HEXWORLD + "5,a1b2:xc3", "game 1, move 3: ':xc3' is not a move"),
        (HEXWORLD + "5,a1B2", "move 2: 'B2' is not a move"),
        (HEXWORLD + "5,a1,a1?", "move 2: a1 is already taken"),
        (HEXWORLD + "5,a1,b1,c1", "move 3: ',c1' is not a move"),
        (HEXWORLD + "5,f1", "move 1: f1 is off the 5x5 board"),
        (HEXWORLD + "5,a1b1:s", "move 3: only a game's second move can be a swap"),
        (HEXWORLD + "5,:p:S", "move 2: only a game's second move can be a swap"),
        (HEXWORLD + "5q,a1", "'q' is not an option"),
        (HEXWORLD + "30,a1", "1 to 19 cells a side, not 30"),
        ("https://littlegolem.net/jsp/game/game.jsp?gid=1", "Download the game as SGF"),
    ],
)
def test_a_link_with_a_bad_token_is_refused_whole(link, message):
    assert message in fault(link)


def test_a_file_holds_a_link_a_line():
    first, error, last = read_records(f"{HEXWORLD}5,a1\r\n\r\nlost\r\n{HEXWORLD}7,b2\r\n")
    assert (first.width, str(error)[:7], last.width) == (5, "game 2:", 7)


@pytest.mark.parametrize("game", ["5c1,a3:sb2:p:rw", "4x2c1,a1:S,b1:fb", "11c1,,a1", "3c1"])
def test_a_link_is_written_as_it_was_read(game):
    assert write_hexworld(read_record(HEXWORLD + game)) == HEXWORLD + game


def test_a_link_opens_at_its_cursor():
    record = read_record(HEXWORLD + "5,a1,b1c1")
    assert record.position(record.opening_line()).to_move is Colour.BLUE
    assert write_hexworld(record, record.main_line(), shown=3).endswith(",a1b1,c1")


@pytest.mark.parametrize(
    ("text", "link", "moves"),
    [
        ("(;SZ[3];W[a1];W[b1])", ":pa1:pb1", "pass a1 pass b1"),
        ("(;SZ[3]AB[a1][a2]AW[c3]PL[B];B[b2])", "a1c3a2:pb2", "a1 c3 a2 pass b2"),
        ("(;SZ[3];B[a3];W[b1];B[swap-pieces];W[c3])", "a2c1:pc3", "a2 c1 pass c3"),
        ("(;SZ[3];B[a3];W[SWAP];W[b1];B[resign])", "a3:Sb1:rb", "a3 b1"),
    ],
)
def test_passes_stand_in_for_what_a_plain_game_cannot_say(text, link, moves):
    record = read_record(text)
    assert (write_hexworld(record), write_moves(record)) == (f"{HEXWORLD}3c1,{link}", moves)


@pytest.mark.parametrize(
    "text",
    [
        "a3 swap f6 d7",
        "A3, Swap, F6, D7.",
        "1. a3 swap-pieces\n2. f6 d7\n",
        "1.a3 2.swap 3.f6 4.d7 5.resigns",
        "1) a3; 2) swap pieces; 3) f6; 4) d7",
        "1\ta3\tswap\r\n2\tf6\td7",
        "1. a3 1... swap 2: f6 - d7",
        "a3swap-piecesf6d7",
        '["a3", "swap", "f6", "d7"]',
    ],
)
def test_move_lists_as_people_type_them(text):
    assert stones(text) == stones(text.encode("utf-16")) == "f6 / c1 d7 / red"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a3 f6 a3", "game 1, move 3: a3 is already taken by red"),
        ("a3 6 d7", "move 2: '6' is not a move"),
        ("a3 f d7", "move 2: 'f' is not a move"),
        ("a3 f6 (g6 h6) d7", "move 3: '(g6' is not a move"),
        ("a3 l1", "move 2: l1 is off the 11x11 board"),
        ("a3 a100", "move 2: 'a100' is not a move"),
        ("[" * 20_000, "only numbers and punctuation"),
        (HEXWORLD + "5," + "%3Ap" * 250_000, "at most 1,000,000 characters"),
        ("pass " * 100_000, "at most 100,000 nodes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_move_list_names_the_move(text, message):
    assert message in fault(text)
