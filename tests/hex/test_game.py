import pytest

from boards import diagram
from sixsides.hex import Action, Cell, Colour, Game, IllegalMoveError


def test_a_swap_mirrors_the_stone_and_red_moves_next():
    game = Game.new(5, swap_rule=True).play("a3", "swap")
    assert game.position.cells_of(Colour.BLUE) == [Cell.parse("c1")] == [game.last_stone]
    assert game.position.cells_of(Colour.RED) == []
    assert game.to_move is Colour.RED


def test_a_swap_turns_a_rectangular_board():
    position = Game.new(5, 3, swap_rule=True).play("e1", "swap").position
    assert (position.width, position.height) == (3, 5)
    assert position[Cell.parse("a5")] is Colour.BLUE


@pytest.mark.parametrize("moves", [[], ["a1", "b1"], ["a1", "swap"]])
def test_only_the_second_move_can_swap(moves):
    game = Game.new(5, swap_rule=True).play(*moves)
    assert Action.SWAP not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="second move"):
        game.play("swap")


def test_there_is_no_swap_by_default_or_after_setup_stones():
    with pytest.raises(IllegalMoveError, match="swap rule is off"):
        Game.new(5).play("a1", "swap")
    assert (
        not Game.from_position(diagram("R . .\n. . .\n. . ."), swap_rule=True).play("b2").can_swap
    )


def test_nothing_follows_the_end():
    won = Game.new(2).play("b1", "a1", "a2")
    resigned = Game.new(2).resign(Colour.BLUE)
    for game in (won, resigned):
        assert game.winner is Colour.RED
        assert game.legal_moves() == []
        with pytest.raises(IllegalMoveError, match="red has won"):
            game.play("b2")
        with pytest.raises(IllegalMoveError, match="red has won"):
            game.resign()


def test_undo_returns_to_the_earlier_game():
    opened = Game.new(5, swap_rule=True).play("a3")
    assert opened.play("swap", "c3").resign().undo(2) == opened
    for count in (2, -1):
        with pytest.raises(IllegalMoveError, match=f"cannot undo {count}"):
            opened.undo(count)


def test_a_first_stone_that_wins_cannot_be_swapped():
    assert not Game.new(3, 1, swap_rule=True).play("a1").can_swap
