from collections import Counter
from hashlib import sha256

import pytest

from chemhex_game import MOVES, SCORE, SEED, STUCK_WITH
from sixsides.chemhex import Game
from sixsides.chemhex.deal import OPENING_WEIGHTS, SHAPES, deal, parse_seed, random_seed
from sixsides.errors import SixsidesError


def test_a_stored_game_replays_as_it_always_has():
    game = Game.replay(SEED, MOVES)
    assert (game.score, game.is_over, game.held.element.title) == (SCORE, True, STUCK_WITH)


def test_deals_follow_the_documented_recipe():
    slots = [
        shapes for shapes, count in zip(SHAPES, OPENING_WEIGHTS, strict=True) for _ in range(count)
    ]
    for number in range(200):
        digest = sha256(b"chemhex:1:ABC:%d" % number).hexdigest()
        shapes = slots[int(digest[:16], 16) * 100 // 2**64]
        assert (
            deal("ABC", number, OPENING_WEIGHTS)
            == shapes[int(digest[16:32], 16) * len(shapes) // 2**64]
        )


def test_deals_follow_the_weights():
    weights, count = (5, 35, 25, 21, 12, 32, 10), 28_000
    dealt = Counter(deal("ABC", number, weights) for number in range(count))
    for shapes, weight in zip(SHAPES, weights, strict=True):
        expected = count * weight / sum(weights) / len(shapes)
        assert all(abs(dealt[shape] - expected) < 4 * expected**0.5 for shape in shapes)


def test_codes_are_read_as_people_type_them():
    assert parse_seed(" k7m-2qx ") == "K7M2QX"
    assert parse_seed("2O27-0l-02") == "20270102"
    assert all(parse_seed(seed) == seed for seed in (random_seed() for _ in range(50)))


@pytest.mark.parametrize(
    ("seed", "moves", "cause"),
    [
        ("", "", "is not a game code"),
        ("caf\u00e9", "", "is not a game code"),
        ("A" * 21, "", "1 to 20 letters"),
        (SEED, MOVES[:5], "move 3: .* is not a cell and a number of turns"),
        (SEED, "a6", "move 1: 'a6' is not"),
        (SEED, MOVES + "a0", f"move {len(MOVES) // 2 + 1}: "),
        (SEED, "a0" * 10_001, "10,000 moves at most"),
    ],
    ids=range(7),
)
def test_a_damaged_game_names_its_cause(seed, moves, cause):
    with pytest.raises(SixsidesError, match=cause):
        Game.replay(seed, moves)
