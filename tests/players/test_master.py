from boards import diagram
from exhaustive import perfect_winner, random_positions
from sixsides.engine.search import know_nothing
from sixsides.engine.tuning import MASTERS_TUNING
from sixsides.hex import Colour, Game, Position
from sixsides.players import Budget, create_player
from sixsides.players.master import Master
from sixsides.solver.insight import look_into

BRIDGED = """
    . . . . . . . . .
     . . . . . R . . .
      . B . . . . . . .
       . . . . R . . B .
        . B . . . . . . .
         . . . R . . . . .
          . . . . . . B . .
           . . R . . . . . .
            . . . . . . . . .
"""


def test_it_finishes_a_won_game_by_the_shortest_way(rng):
    game, master = Game.from_position(diagram(BRIDGED)), create_player("master")
    while not game.is_over:
        player = master if game.to_move is Colour.RED else create_player("medium")
        game = game.play(player.choose(game, Budget(visits=400), rng).move)
    assert game.winner is Colour.RED
    assert len(game.position.cells_of(Colour.RED)) == 9


def test_when_lost_it_still_makes_the_opponent_answer(rng):
    game = Game.from_position(diagram(BRIDGED, Colour.BLUE))
    decision = create_player("master").choose(game, Budget(visits=400), rng)
    assert decision.win_rates[decision.move] < 0.1
    assert Colour.RED in {game.position[cell] for cell in game.position.neighbours(decision.move)}


def test_it_opens_near_the_balance_only_under_the_swap_rule(rng):
    for swap_rule, low, high in ((True, 0.35, 0.65), (False, 0.65, 1.0)):
        game = Game.new(swap_rule=swap_rule)
        decision = create_player("master").choose(game, Budget(visits=400), rng)
        assert low < decision.win_rates[decision.move] < high


def test_it_says_what_is_proven_and_never_lets_a_win_go(rng):
    master = create_player("master")
    for position in random_positions(150, seed=6, most_empty=12):
        decision = master.choose(Game.from_position(position), Budget(visits=400), rng)
        assert decision.proven is perfect_winner(position)
        assert perfect_winner(position.play(decision.move)) is decision.proven
        if decision.proven is position.to_move:
            assert decision.win_rates[decision.move] == 1
        else:
            assert set(decision.win_rates.values()) == {0}


def test_it_keeps_to_the_must_play_region_even_with_no_time_to_think(rng):
    """Its network knows nothing, since the real one would find the region unaided."""
    master, confined = Master(know_nothing, MASTERS_TUNING), 0
    for cell in Position.empty(6).cells:
        game = Game.new(6).play(cell)
        decision = master.choose(game, Budget(visits=2), rng)
        if not decision.proven and (region := look_into(game.position).must_play):
            assert {decision.move, *decision.win_rates} <= {*region}
            confined += 1
    assert confined >= 4


def test_the_solver_and_the_search_share_one_budget(rng):
    decision = create_player("master").choose(Game.new(8).play("a4"), Budget(visits=100), rng)
    assert 90 < decision.visits <= 102
