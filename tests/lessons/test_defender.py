from random import Random
from threading import Event

import pytest

from boards import diagram
from exhaustive import perfect_winner, random_positions
from sixsides.hex import Action, Cell, Colour, Game
from sixsides.lessons.defender import Defender
from sixsides.lessons.exercises import EXERCISES, find_exercise
from sixsides.runtime.budget import Budget


@pytest.fixture(scope="module")
def defender():
    return Defender(Game.new(5).position)


def play_out(defender, game):
    while not game.is_over:
        game = game.play(defender.answer(game).move)
    return game


def test_it_knows_who_wins_and_never_lets_a_win_go(defender):
    for position in random_positions(40, seed=6, most_empty=7):
        answer = defender.answer(Game.from_position(position))
        assert (
            answer.winner is perfect_winner(position) is perfect_winner(position.play(answer.move))
        )


def test_it_takes_a_win_at_once_and_blocks_one_even_when_lost(defender):
    position = diagram(""". R . .
                           . R . .
                            . R . .
                             B . . .""")
    assert defender.answer(Game.from_position(position)).move == Cell.parse("b4")
    lost = defender.answer(Game.from_position(position.with_turn(Colour.BLUE)))
    assert (lost.move, lost.winner) == (Cell.parse("b4"), Colour.RED)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("ladder", "f2 e3 f3 e4 f4 e5 f5"),
        ("ladder-escape", "c6 c7 d6 d7 e6 e7 f6"),
        ("ladder-fork", "f6 c6 g5 g1 f2 f1 e2"),
        ("bridge", "c2 d2 b4|c4"),
    ],
)
def test_it_puts_the_lesson_to_the_test(defender, name, line):
    game = EXERCISES[name].game
    for move in line.split():
        if game.moves and game.to_move is Colour.BLUE:
            assert str(defender.answer(game).move) in move.split("|")
        game = game.play(move.split("|")[0])


def test_under_the_swap_rule_the_second_player_wins_whatever_the_opening(defender):
    game = EXERCISES["swap"].game
    for opened in (game, game.play("c3"), game.play("b1")):
        assert defender.verdict(opened) is defender.answer(opened).winner is Colour.BLUE
    assert defender.verdict(game.play("b1", "swap")) is Colour.RED


@pytest.mark.parametrize(
    ("name", "line", "hint"),
    [
        ("ladder-fork", "", "f6"),
        ("ladder-fork", "c6 c7", "f6"),
        ("ladder-fork", "f6 g5", "c6"),
        ("third-row", "b4", "d4"),
        ("third-row", "d4", "b4"),
        ("third-row", "c4 b4 a5", "b5"),
    ],
)
def test_a_hint_is_the_move_that_the_text_teaches(defender, name, line, hint):
    exercise = EXERCISES[name]
    game = exercise.game.play(*line.split())
    assert str(defender.answer(game, preferred=exercise.hints_in(game.position)).move) == hint


def test_it_passes_over_a_preferred_move_that_loses(defender):
    answer = defender.answer(EXERCISES["centre"].game, preferred=[Cell.parse("a1")])
    assert answer.move == Cell.parse("c3")


def test_it_swaps_only_a_winning_stone(defender):
    game = EXERCISES["swap"].game
    assert defender.answer(game.play("c3")).move is Action.SWAP
    assert defender.answer(game.play("b1")).move is not Action.SWAP


@pytest.mark.parametrize("number", [1, 40, 80])
def test_a_right_move_can_be_played_out_and_a_wrong_one_is_refuted(defender, number):
    exercise = find_exercise(f"puzzle-{number}")
    wrong = Random(0).choice(sorted({*exercise.start.empty_cells()} - {*exercise.winning}))
    assert play_out(defender, exercise.game.play(exercise.winning[-1])).winner is Colour.RED
    assert play_out(defender, exercise.game.play(wrong)).winner is Colour.BLUE


def test_without_a_proof_it_still_moves_and_claims_nothing():
    stop, game = Event(), Game.new(9).play("a2")
    stop.set()
    answer = Defender(game.position).answer(game, Budget(stop=stop))
    assert answer.winner is None
    assert answer.move in game.legal_moves()
