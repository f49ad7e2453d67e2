"""Short seeded matches, to catch a level that has broken. The docs have the long ones."""

import pytest

from sixsides.arena.match import Match, play_match
from sixsides.arena.score import Score


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "wins"),
    [("medium", "easy", 200, 180), ("hard", "medium", 200, 180), ("master", "hard", 10, 9)],
)
def test_each_level_beats_the_one_below(stronger, weaker, games, wins):
    match = Match((stronger, weaker), size=11, games=games, seed=0, visits=30)
    assert Score.of(list(play_match(match))).wins[0] >= wins
