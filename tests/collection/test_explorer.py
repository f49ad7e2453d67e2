import random
from itertools import product

import pytest

from collection.games import SEATS, add, explored, place_of, random_sgf, replayed
from sixsides.collection.endings import Ending
from sixsides.collection.search import Search
from sixsides.collection.visits import Place
from sixsides.errors import SixsidesError
from sixsides.hex import Colour
from sixsides.records import read_records


def test_the_counts_are_those_of_a_plain_replay(collection, monkeypatch):
    monkeypatch.setattr("sixsides.collection.index._GAMES_A_BLOCK", 64)
    rng = random.Random(1)
    boards = [(3, 3), (3, 3), (3, 2), (2, 3), (4, 4)]
    text = "".join(
        random_sgf(rng, number, *rng.choice(boards), rng.randint(0, 5), oddities=0.15)
        for number in range(400)
    )
    assert add(collection, text) == (400, 0, [])
    assert sum(collection.remove(range(50, 150))) == 100
    records = [r for number, r in enumerate(read_records(text), 1) if not 50 <= number < 150]
    places = {
        Place.at(record, record.main_line()[:depth])
        for record in records[:25]
        for depth in range(1, 7)
    }
    found = 0
    for place, (player, colour) in product(places, SEATS):
        expected = replayed(records, place, player, colour)
        assert explored(collection, place, player=player, colour=colour) == expected, place
        found += expected[0]
    assert found > 500


def test_transpositions_the_half_turn_and_the_swap_are_one_position(collection):
    lines = ["a2 c3 b4 d2", "b4 c3 a2 d2", "e4 c3 d2 b4", "a2 swap c3 d2 b4"]
    for line in lines:
        add(collection, f"{line} resign")
    assert explored(collection, place_of("a2 c3 b4")) == (4, {"d2": (4, 4, 0)})
    assert explored(collection, place_of("e4 c3 d2")) == (4, {"b4": (4, 4, 0)})
    assert explored(collection, place_of("a2 swap c3 d2")) == (4, {"b4": (4, 4, 0)})
    assert explored(collection, place_of("a2")) == (3, {"c3": (3, 3, 0), "swap": (1, 0, 1)})
    assert explored(collection, place_of("a2 swap")) == (3, {"c3": (3, 3, 0)})
    assert explored(collection, place_of("")) == (4, {"a2": (3, 1, 2), "d2": (1, 0, 1)})
    assert explored(collection, place_of("", 6)) == (0, {})


def test_a_swap_counts_though_a_pass_follows_it(collection):
    add(collection, "a2 swap pass c3")
    assert explored(collection, place_of("a2")) == (1, {"swap": (1, 0, 0)})


def test_a_search_goes_by_player_size_date_result_and_position(collection):
    add(
        collection,
        """(;SZ[5]PB[Ann]PW[Bo]DT[2024-03-15]RE[B+R];B[a2];W[c3])
        (;SZ[5]PB[Bo]PW[ ANN ]DT[2024-12]RE[B+R];B[b2])
        (;SZ[7]PB[Ann]PW[Cy]DT[2025-01-01,02]RE[B+R]AP[Sixsides];B[a2];W[swap-sides];W[c3])
        (;SZ[7]PB[Cy]PW[Bo]DT[some day];B[a1])""",
    )
    for search, numbers in [
        (Search(), [3, 2, 1, 4]),
        (Search(player="ann"), [3, 2, 1]),
        (Search(player="An"), []),
        (Search(player="Ann", colour=Colour.BLUE), [3, 2]),
        (Search(player="Ann", result=Ending.WON), [3, 1]),
        (Search(player="Bo", result=Ending.LOST), [1]),
        (Search(result=Ending.BLUE), [3]),
        (Search(result=Ending.NONE), [4]),
        (Search(size=(7, 7)), [3, 4]),
        (Search(since=20240316), [3, 2]),
        (Search(until=20249999), [2, 1]),
        (Search(place=place_of("e4")), [1]),
    ]:
        assert collection.numbers(search) == numbers, search
    assert collection.numbers(Search(), 2) == [3, 2]
    with pytest.raises(SixsidesError, match="needs a player"):
        Search(result=Ending.WON)
