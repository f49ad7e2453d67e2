from boards import diagram
from recorded import SGF_HEAD
from sixsides.hex import Colour, Game
from sixsides.records import Record, write_sgf


def test_a_swap_a_resignation_and_awkward_names():
    game = Game.new(5, swap_rule=True).play("a3", "swap", "c3").resign()
    assert write_sgf(Record.from_game(game, {"PB": "a]b\\"})) == (
        SGF_HEAD + r"SZ[5]PB[a\]b\\]RE[B+Resign];B[a3];W[swap-pieces];B[c3];W[resign])" + "\n"
    )


def test_setup_stones_on_a_rectangle():
    game = Game.from_position(diagram("R . B\n. . B", Colour.BLUE)).play("b1")
    assert write_sgf(Record.from_game(game)) == SGF_HEAD + "SZ[3:2]PL[W]AB[a1]AW[c1][c2];W[b1])\n"


def test_control_characters_are_never_written():
    record = Record.from_game(Game.new(1), {"PB": "a\x1b[2J"})
    record.root.comment = "b\0\x9b\r\nc"
    assert write_sgf(record) == SGF_HEAD + "SZ[1]PB[a\ufffd[2J]C[b\ufffd\ufffd\nc])\n"
