from boards import diagram
from sixsides.hex import Colour, Game
from sixsides.players import Budget, create_player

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
