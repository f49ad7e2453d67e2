import pytest
from sgfmill import sgf_grammar

from recorded import SGF_HEAD, fault, outline, stones
from sixsides.hex import Colour
from sixsides.records import MAX_NESTING, MAX_NODES, read_record, read_records, write_sgf

GOLEM = "(;FF[4]EV[null]PB[{}]PW[two]SZ[5]RE[W]GC[ game #7]SO[http://www.littlegolem.com]{})"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;;B[k11])", "k11 /  / blue"),
        ("(\n;SZ[3]\n;W[A1]\n\n; B [ b2 ])", "b2 / a1 / blue"),
        ("(;SZ[3];BL[9]B[a1]WL[8];BL[7]W[b1])", "a1 / b1 / red"),
        ("(;SZ[4:2];B[d2];W[pass];B[a1];W[])", "a1 d2 /  / red"),
        ("(;SZ[3];AB[a1]\n[a2]AW[c3]PL[W];AE[a1]AW[a2])", "/ a2 c3 / blue"),
        ("(;SZ[3];B[a1](;W[b1];B[c1])(;W[c3]))", "a1 c1 / b1 / blue"),
        ("(;SiZe[3]AddBlack[a1]B[b1];w[c1])", "a1 b1 / c1 / red"),
        ("From a letter (with a game):\n(;SZ[3];B[ab];W[resign])\nBye", "a2 /  / blue"),
        ("(;SZ[3]AB[a1:c2]AE[C2 : b2]AW[ac:bc])", "a1 a2 b1 c1 / a3 b3 / red"),
        ("(;SZ[1];B[a1];B[forfeit])", "a1 /  / blue"),
    ],
)
def test_the_stones_and_the_turn(text, expected):
    assert stones(text) == expected


SIDES, PIECES = "a3 /  / blue", "/ c1 / red"


@pytest.mark.parametrize(
    ("root", "rest", "expected"),
    [
        ("AP[PlayHex:0.0.0]", "W[swap-pieces];W[b2]", "a3 / b2 / red"),
        ("AP[HexGui:0.9.GIT]", "W[swap-pieces];C[hm];B[b2]", "b2 / c1 / blue"),
        ("", "W[SWAP];W[b2]", "a3 / b2 / red"),
        ("", "W[swap];B[a3]", "a3 / c1 / blue"),
        ("", "W[swap-pieces];W[resign]", SIDES),
        ("AP[hexworld:0.0]", "W[swap-pieces];W[resign]", PIECES),
        ("AP[HexGui:0.9.GIT]", "W[swap-pieces]", SIDES),
        ("AP[HexGui:1.0.]", "W[swap-pieces]", SIDES),
        ("AP[Hex-benzene:0.1]", "W[swap-pieces]", SIDES),
        ("US[twogtp.py]", "W[swap-pieces]", SIDES),
        ("AP[HexGui:0.10.GIT]", "W[swap-pieces]", PIECES),
        ("AP[HexGui:0.10.GIT]", "W[swap-sides]", SIDES),
        ("", "W[swap-pieces]", PIECES),
        ("", "W[SWAP]", SIDES),
    ],
)
def test_the_next_move_or_else_the_program_tells_which_swap_it_was(root, rest, expected):
    text = f"(;SZ[3]{root};B[a3];{rest})"
    assert stones(text) == stones(write_sgf(read_record(text))) == expected


def test_swapping_pieces_turns_a_rectangle():
    position = read_record("(;SZ[4:2];B[d1];W[swap-pieces];B[b4])").position()
    assert (position.width, position.height) == (2, 4)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (";W[ac];B[db];W[ee]", "a3 e5 / d2 / blue"),
        (";W[ac];B[swap]", PIECES),
        (";W[ac];B[swap];W[bb];B[dd];W[resign]", "b2 / c1 d4 / red"),
        ("", "/  / red"),
    ],
)
def test_little_golem_s_first_mover_is_red(moves, expected):
    record = read_record(GOLEM.format("one", moves))
    assert stones(GOLEM.format("one", moves)) == stones(write_sgf(record)) == expected
    assert (record.header("PB"), record.winner()) == ("one", Colour.BLUE)


@pytest.mark.parametrize("name", ["[club] one", "one\\", "a]b\\]", ":) (;"])
def test_little_golem_does_not_escape_names(name):
    first, second = read_records(GOLEM.format(name, ";W[aa]") + "\n" + GOLEM.format("x", ""))
    assert (first.header("PB"), second.header("PB")) == (name, "x")
    assert read_record(write_sgf(first)).header("PB") == name


def test_everything_in_a_tree_survives_a_round_trip():
    text = (
        f"{SGF_HEAD}SZ[5:4]PB[a\\]b]IS[x:on]PL[W]AB[a1][a2]C[one\ntwo \\\\]"
        "(;W[b2]LB[a1:x][b2:y]IP[];AE[a1](;B[a1])(;B[pass]))(;W[c3]ZZTOP[?];B[resign]))\n"
    )
    assert write_sgf(read_record(text)) == text


def test_escapes_and_line_ends_in_comments():
    assert read_record("(;C[a\\\r\nb\\:\\[c\r\nd])").root.comment == "ab:[c\nd"


@pytest.mark.parametrize(
    "name", ["Zoë", "José Müller", "Åsa Sørensen", "Zoë" * 30, "François « l’œil »"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_encoding_and_the_line_ends_change_nothing(name, encoding, line_end):
    text = f"(;CA[UTF-8]SZ[3]PB[{name}]\n;B[a1]C[one\ntwo])\n"
    saved = text.replace("\n", line_end).encode(encoding)
    assert outline(read_record(saved).root) == outline(read_record(text).root)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;SZ[3];B[a1];W[a1])", "game 1, move 2: a1 is already taken by red"),
        ("(;SZ[3];B[a1](;W[b1])(;W[d1]))", "game 1, move 2 of a variation: d1 is off the 3x3"),
        ("(;SZ[3];B[a1];C[x];W[a0])", "game 1, move 2: 'a0' is not a move"),
        ("(;SZ[3];B[a1]W[a2])", "game 1, move 1: one node holds two moves"),
        ("(;SZ[3];B[a1];AB[c4])", "game 1, setup before move 2: c4 is off the 3x3 board"),
        ("(;AW[pass])", "game 1, before move 1: 'pass' in AW is not a cell"),
        ("(;SZ[3]AB[a1:d1])", "d1 is off the 3x3 board"),
        ("(;AB[a1:b])", "'a1:b' in AB is not a cell"),
        ("(;SZ[19]" + ";AB[a1:s19]" * 6 + ")", "rectangles can cover at most 2,000 cells"),
        ("(;PL[X])", "PL must be B or W"),
        ("(;SZ[20])", "game 1: a board has 1 to 19 cells a side, not 20"),
        ("(;SZ[big])", "'big' is not a board size"),
        ("(;GM[1]SZ[19];B[pd])", "this is not Hex"),
        ("(;SZ[3];B[a1];W[b", "game 1, after move 1: 'W[b' has no closing ']'"),
        ("(;SZ[3];B[a1]", "game 1, after move 1: the game is cut off"),
        ("(;SZ[3];B[a1]?)", "game 1, after move 1: '?)' is not SGF"),
        ("(;SZ[3](;B[a1]);W[a2])", "a move follows a variation"),
        ("(;[a1])", "has no property"),
        ("SZ[3];B[a1]", "stands outside a game"),
        (b"\x81\x8d\xff", "not text in UTF-8, UTF-16 or Latin-1"),
    ],
)
def test_a_bad_record_names_the_place_and_the_cause(text, message):
    assert message in fault(text)


def test_a_game_that_is_cut_off_anywhere_costs_only_itself():
    good = "(;FF[4]GM[11]SZ[3];B[b2])\n"
    whole = "(;FF[4]GM[11]SZ[3]C[hello];B[a1]C[there](;W[b1])(;W[c1];B[c3]))"
    for length in range(len("(;"), len(whole)):
        first, error, *rest = read_records(f"{good}{whole[:length]}\n{good}{good}")
        assert str(error).startswith("game 2")
        assert [outline(game.root) for game in rest] == [outline(first.root)] * 2


def test_so_it_does_in_a_file_of_games_with_no_header():
    good, whole = "(;B[b2];W[c3])\n", "(;B[a1];W[b1];B[c1])"
    for length in range(len("(;"), len(whole)):
        first, error, *rest = read_records(f"{good}{whole[:length]}\n{good}{good}")
        assert str(error).startswith("game 2")
        assert [outline(game.root) for game in rest] == [outline(first.root)] * 2


@pytest.mark.parametrize(
    "text", ["(;SZ[3];W[a1]\n(;B[b1])\n(;B[c1])", "(;W[z1]\n(;B[b1])\n(;B[c1]))"]
)
def test_the_variations_of_a_bad_game_are_not_taken_for_games(text):
    assert fault(text).startswith("game 1")


@pytest.mark.parametrize("repeated", ["\\]", "a\\\r\n", "é\n\r\r\n\t", "\\\\\\棋"])
def test_a_long_comment_is_unescaped_as_a_whole(repeated):
    value = f"x{repeated * 1000}"
    assert read_record(f"(;C[{value}])").root.comment.encode() == sgf_grammar.text_value(
        value.encode()
    )


def test_the_limits_are_exact():
    assert len(read_record(f"({';' * MAX_NODES})").main_line()) == MAX_NODES
    assert "at most 100,000 nodes" in fault(f"({';' * (MAX_NODES + 1)})")
    deepest = "(;" + "(;C[x])(;" * MAX_NESTING + ")" * (MAX_NESTING + 1)
    assert write_sgf(read_record(deepest)).count("(") == deepest.count("(")
    assert "at most 2,000 deep" in fault("(;" * (MAX_NESTING + 2) + ")" * (MAX_NESTING + 2))
