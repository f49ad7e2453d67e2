import pytest

from sixsides.hex import Cell, Colour, Game
from sixsides.records import Record, RecordError, read_record, write_sgf


def test_a_game_goes_into_a_record_and_comes_back():
    game = Game.new(5, swap_rule=True).play("a3", "swap", "c3").resign()
    assert Record.from_game(game).game() == game


def test_a_game_starts_where_the_turns_last_broke():
    game = read_record("(;SZ[3];B[a1];W[b1];W[c1];B[a2])").game()
    assert (game.start.to_move, list(map(str, game.moves))) == (Colour.BLUE, ["c1", "a2"])


def test_sides_that_were_swapped_cannot_be_swapped_again():
    record = read_record("a1 swap-sides")
    assert not record.game(swap_rule=True).can_swap
    assert record.game(record.line([0]), swap_rule=True).can_swap


def test_a_path_picks_a_variation():
    record = read_record("(;SZ[3]RE[B+Time];B[a1](;W[b1])(;W[c1];W[resign])(;W[c2]))")
    assert record.position(record.line([0, 1]))[Cell.parse("c1")] is Colour.BLUE
    winners = [record.winner(record.line(path)) for path in ([0, 0], [0, 1, 0], [0, 2])]
    assert winners == [Colour.RED, Colour.RED, None]
    with pytest.raises(RecordError, match="no branch 3"):
        record.line([0, 3])


def test_move_numbers_follow_a_swapped_stone_and_leave_setup_stones_out():
    record = read_record("(;SZ[3];B[a3];W[swap-pieces];B[b2];W[c3];AB[c3][a1])")
    assert {str(cell): n for cell, n in record.move_numbers().items()} == {"c1": 2, "b2": 3}


def test_a_property_s_name_cannot_smuggle_in_a_move():
    record = Record(3, 3)
    record.root.properties["X[];B"] = ["a1"]
    with pytest.raises(RecordError, match="cannot be the name"):
        write_sgf(record)


def test_the_line_to_a_move_counts_moves_and_not_nodes():
    record = read_record("(;SZ[3];AB[c3];B[a1];C[note];W[b1])")
    assert [len(record.line_to_move(count)) for count in range(4)] == [2, 4, 5, 5]
