from collections import Counter
from itertools import combinations, groupby
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from sixsides.clubs.pairing import Outcome, Pairing, System, pair_round_robin, pair_swiss, standings

counts = st.integers(2, 24) | st.integers(2, 200)
seeds = st.integers(0, 1000)


def named(count):
    return [f"p{number}" for number in range(count)]


def played(pairings, chance):
    return [
        it._replace(outcome=it.outcome or chance.choice([Outcome.RED, Outcome.BLUE]))
        for it in pairings
    ]


def seated(pairings):
    return sorted(player for red, blue, _ in pairings for player in (red, blue) if player)


def meetings(pairings):
    return Counter(frozenset((red, blue)) for red, blue, _ in pairings if blue)


def colours_of(player, pairings):
    return [
        1 if red == player else -1 for red, blue, _ in pairings if blue and player in (red, blue)
    ]


@settings(max_examples=40)
@given(counts, seeds)
@example(2, 0)
@example(199, 0)
@example(200, 0)
def test_a_swiss_of_the_usual_length_is_fair(count, seed):
    players, chance, earlier = named(count), Random(seed), []
    for _ in range((count - 1).bit_length()):
        points, paired = Counter(it.winner for it in earlier), pair_swiss(players, earlier, chance)
        assert seated(paired) == sorted(players)
        byes = [it.red for it in paired if not it.blue]
        assert len(byes) == count % 2
        if count >= 32:  # With fewer, those on equal points may all have met.
            assert (
                sum(points[r] != points[b] for r, b, _ in paired if b)
                <= len({*points.values()}) + 3
            )
            assert all(points[bye] <= min(points[it] for it in players) + 1 for bye in byes)
        earlier += played(paired, chance)
    assert {*meetings(earlier).values()} == {1}
    assert {*Counter(it.red for it in earlier if not it.blue).values()} <= {1}
    for player in players:
        colours = colours_of(player, earlier)
        assert abs(sum(colours)) <= 2
        assert all(len([*run]) <= 2 for _, run in groupby(colours))


@settings(max_examples=30)
@given(counts, seeds)
def test_a_swiss_pairs_whoever_is_there_and_repeats_a_game_only_if_it_must(count, seed):
    chance, earlier = Random(seed), []
    for _ in range(6):
        present = chance.sample(named(count), chance.randint(max(2, count // 2), count))
        met, paired = meetings(earlier), pair_swiss(present, earlier, chance)
        assert seated(paired) == sorted(present)
        if len(present) <= 8 or len(present) > 12:
            can_avoid = len(present) > 12 or can_pair(present, met)
            assert (not any(met[pair] for pair in meetings(paired))) == can_avoid
        earlier += played(paired, chance)


def can_pair(players, met):
    if len(players) % 2:
        return any(can_pair([p for p in players if p != bye], met) for bye in players)
    return not players or any(
        not met[frozenset((players[0], other))]
        and can_pair([p for p in players[1:] if p != other], met)
        for other in players[1:]
    )


def whole_round_robin(players, present_in=None):
    earlier, rounds = [], 0
    while paired := pair_round_robin(
        players, present := (present_in or {}).get(rounds, players), earlier
    ):
        assert seated(paired) == sorted(present)
        earlier += played(paired, Random(rounds))
        rounds += 1
    return earlier, rounds


@settings(max_examples=25)
@given(st.integers(2, 40))
def test_a_round_robin_takes_the_fewest_rounds_with_even_colours(count):
    earlier, rounds = whole_round_robin(players := named(count))
    assert rounds == count - 1 + count % 2
    assert meetings(earlier) == Counter(map(frozenset, combinations(players, 2)))
    assert all(abs(sum(colours_of(player, earlier))) <= 1 for player in players)


@settings(max_examples=6)
@given(st.integers(41, 200))
@example(200)
def test_a_large_round_robin_begins_likewise(count):
    players, earlier = named(count), []
    for _ in range(3):
        earlier += (paired := pair_round_robin(players, players, earlier))
        assert (seated(paired), len(meetings(paired))) == (sorted(players), count // 2)
    assert {*meetings(earlier).values()} == {1}


@given(st.integers(6, 16), seeds)
def test_a_round_robin_makes_up_the_games_that_were_missed(count, seed):
    players, chance = named(count), Random(seed)
    present_in = {
        number: chance.sample(players, count - chance.randint(0, 2)) for number in range(2)
    }
    earlier, rounds = whole_round_robin(players, present_in)
    assert meetings(earlier) == Counter(map(frozenset, combinations(players, 2)))
    assert rounds <= count + 3


def test_ties_are_broken_by_who_was_met_and_beaten():
    games = [
        Pairing(winner, loser, Outcome.RED) for winner, loser in ("ab", "cd", "ac", "bd", "cb")
    ]
    games += [
        Pairing("d", None, Outcome.RED),
        Pairing("a", "d"),
        Pairing("e", "f", Outcome.NEITHER),
    ]
    assert standings(System.SWISS, "abcdef", games) == [
        (1, "c", 2, (4, 2)),
        (2, "a", 2, (3, 3)),
        (3, "b", 1, (5, 1)),
        (4, "d", 1, (3, 0)),
        (5, "e", 0, (0, 0)),
        (5, "f", 0, (0, 0)),
    ]
    assert [place.player for place in standings(System.ROUND_ROBIN, "abcd", games)] == [*"acbd"]
