"""Every answer under the swap rule, at every door, against exhaustive search."""

import io
import json
from functools import cache

import pytest
from fastapi.testclient import TestClient

import sixsides
from exhaustive import perfect_winner
from processes import in_process
from sixsides.gtp.engine import Engine
from sixsides.gtp.protocol import converse
from sixsides.hex import Action, Colour, Game, parse_move
from sixsides.players import Budget, create_player
from sixsides.records import Record, read_record
from sixsides.review.analysis import Analyst
from sixsides.review.game_review import review_game, steps_of
from sixsides.review.swap_map import worth_swapping
from sixsides.solver import Solver, solve_game, solve_game_moves
from sixsides.solver.insight import look_into
from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool
from sixsides.web.study.records import Study

AMPLE = 60
"""Seconds. These boards are proven at once, and the work then ends."""
BOARDS = [(1, 1), (4, 1), (1, 4), (1, 2), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (3, 4)]
on_every_board = pytest.mark.parametrize("board", BOARDS, ids=lambda b: f"{b[0]}x{b[1]}")


@cache
def winner_of(game):
    """It knows the swap only as one more legal move."""
    if game.is_over or len(game.moves) >= 2:
        return perfect_winner(game.position)
    return game.to_move if winning_moves(game) else game.to_move.opponent


def winning_moves(game):
    return {move for move in game.legal_moves() if winner_of(game.play(move)) is game.to_move}


def openings(board):
    """The running games in which the swap rule still has a say."""
    start = Game.new(*board, swap_rule=True)
    return [game for game in (start, *map(start.play, start.position.cells)) if not game.is_over]


def moves_of(game):
    return " ".join(map(str, game.moves))


@pytest.fixture(scope="module")
def analyst():
    return Analyst(memory=2**23)


@on_every_board
def test_the_solver(board):
    solver = Solver(memory=2**22)
    for game in openings(board):
        solution = solve_game(solver, game)
        assert solution.winner is winner_of(game)
        assert solution.move in (winning_moves(game) or {None})
        expected = {move: winner_of(game.play(move)) for move in game.legal_moves()}
        assert solve_game_moves(solver, game) == expected


@on_every_board
def test_the_must_play_region_holds_every_winning_move(board):
    for game in openings(board):
        region = look_into(game).must_play
        assert region is None or winning_moves(game) <= set(region) <= set(game.legal_moves())


def test_only_the_swap_answers_the_centre(rng):
    game = Game.new(5, swap_rule=True).play("c3")
    assert look_into(game).must_play == [Action.SWAP]
    decision = create_player("master").choose(game, Budget(visits=100), rng)
    assert (decision.move, decision.proven) == (Action.SWAP, Colour.BLUE)


@on_every_board
def test_master(board, rng):
    master = create_player("master")
    for game in openings(board):
        decision = master.choose(game, Budget(visits=400), rng)
        assert winner_of(game.play(decision.move)) is winner_of(game)
        if game.moves or winning_moves(game):
            assert decision.proven is winner_of(game)
        else:  # It opens as evenly as it can, and promises nothing.
            assert decision.proven is None
            assert max(decision.win_rates.values()) <= 0.5


@on_every_board
@pytest.mark.parametrize("level", ["skilled", "champion"])
def test_what_a_lower_level_calls_proven_is_true_of_the_move_that_it_plays(board, level, rng):
    player = create_player(level)
    for game in openings(board) * 4:
        decision = player.choose(game, Budget(), rng)
        assert decision.proven in (None, winner_of(game.play(decision.move)))


@pytest.mark.parametrize("board", [(1, 4), (3, 2), (2, 3), (4, 3), (3, 4)])
def test_on_a_rectangle_even_easy_takes_the_shorter_way(board, rng):
    for game in openings(board)[1:]:
        move = create_player("easy").choose(game, Budget(), rng).move
        assert (move is Action.SWAP) == (Action.SWAP in winning_moves(game))


@on_every_board
def test_analysis(board, analyst):
    for game in openings(board):
        *_, last = snapshots = list(analyst.analyse(game, Budget(AMPLE)))
        for found in snapshots:
            assert found.proven in (None, winner_of(game))
            for candidate in found.candidates:
                assert candidate.proven in (None, winner_of(game.play(candidate.move)))
                game.play(*candidate.line)
        assert (last.proven, last.win_rate) == (winner_of(game), bool(winning_moves(game)))
        assert {c.move for c in last.candidates if c.proven} == set(game.legal_moves())
        assert winner_of(game.play(last.candidates[0].move)) is winner_of(game)


@on_every_board
def test_the_swap_map(board, analyst):
    *_, last = analyst.analyse(Game.new(*board), Budget(AMPLE), every_move=True)
    expected = [game.moves[0] for game in openings(board) if Action.SWAP in winning_moves(game)]
    assert worth_swapping(*board, last) == sorted(expected)


@pytest.mark.parametrize("board", BOARDS[:8], ids=str)
def test_a_review_blames_exactly_the_answers_that_lose(board, analyst):
    for opened in openings(board):
        for move in opened.legal_moves()[-2:]:
            game = opened.play(move)
            *_, review = review_game(steps_of(Record.from_game(game)), analyst, Budget(AMPLE))
            line = [game.undo(count) for count in range(len(game.moves), -1, -1)]
            assert [point.proven for point in review.points] == [*map(winner_of, line)]
            is_blunder = winner_of(game) is not winner_of(opened)
            assert [mistake.number for mistake in review.mistakes] == [2] * is_blunder


@pytest.mark.parametrize(("opening", "blamed"), [("b2", []), ("a1", [(2, Colour.RED)])])
def test_a_swap_of_sides_is_graded_for_the_person_who_made_it(opening, blamed, analyst):
    steps = steps_of(read_record(f"{opening} swap-sides", 3))
    *_, review = review_game(steps, analyst, Budget(AMPLE))
    assert [(mistake.number, mistake.ends_as) for mistake in review.mistakes] == blamed


@on_every_board
def test_the_library_and_the_command_line(board):
    for game in openings(board)[:2]:
        winner, wins = winner_of(game), winning_moves(game)
        assert sixsides.solve(game).winner is winner
        assert sixsides.analyze(Record.from_game(game), seconds=AMPLE).proven is winner
        asked = moves_of(game), "--size", f"{board[0]}x{board[1]}", "--swap", "--json"
        solved = json.loads(in_process("solve", *asked, "--all-moves").stdout)
        assert solved["winner"] == str(winner)
        assert {*map(parse_move, solved["winning_moves"])} == wins
        analysed = json.loads(in_process("analyze", *asked, "--seconds", AMPLE).stdout)
        assert analysed["proven"] == str(winner)


@on_every_board
def test_gtp(board):
    for game in openings(board):
        mover = "black" if game.to_move is Colour.RED else "white"
        asked = ("dfpn-solve-state", "dfpn-solver-find-winning", "vc-get-mustplay")
        commands = [
            f"boardsize {board[0]} {board[1]}",
            "param_game allow_swap 1",
            f"play-game {moves_of(game)}",
            *(f"{command} {mover}" for command in asked),
        ]
        output = io.StringIO()
        converse(Engine("easy", Budget(), 0).handle, io.StringIO("\n".join(commands)), output)
        winner, wins, losing = (r.split()[1:] for r in output.getvalue().split("\n\n")[3:6])
        assert winner == ["black" if winner_of(game) is Colour.RED else "white"]
        assert {*map(parse_move, wins)} == winning_moves(game)
        assert winning_moves(game).isdisjoint(map(parse_move, losing[::2]))


def test_the_api():
    client = TestClient(create_app(EnginePool()), base_url="http://localhost:6466")
    for game in [game for board in [(1, 1), (4, 1), (3, 3)] for game in openings(board)]:
        study = Study.of(Record.from_game(game)).model_dump()
        region = client.post("/api/study/insight", json=study).json()["must_play"]
        assert region is None or winning_moves(game) <= {*map(parse_move, region)}
        asked = client.post("/api/study/view", json=study).json()["game"]
        hint = client.post("/api/hex/move", json={"game": asked}).json()
        assert winner_of(game.play(hint["move"])) is winner_of(game)
        assert hint["proven"] in (None, str(winner_of(game)))
