import json

import pytest

from sixsides.arena.match import Outcome
from sixsides.cli.scores import report_match
from sixsides.hex import Colour, Game

BOARD = Game.new(4)
OUTCOMES = [
    Outcome(number, BOARD.play(BOARD.position.cells[number]).resign(loser), ([1, 3], [0.5]))
    for number, loser in enumerate([Colour.BLUE, Colour.RED] * 5 + [Colour.RED])
]
"""The first seat wins ten games and loses one."""


def test_a_score_in_words(capsys):
    report_match(("Ann", "Bo"), OUTCOMES, None, as_json=False)
    assert capsys.readouterr().out.splitlines() == [
        "Ann 10 - 1 Bo",
        "Score: 90.9% (95% interval 62.3% to 98.4%)",
        "Elo gap: +400 (95% interval +87 to +713)",
        "Ann used 2.000 s a move, and 3.000 s at most",
        "Bo used 0.500 s a move, and 0.500 s at most",
    ]


def test_a_score_as_json(capsys):
    report_match(("Ann", "Bo"), OUTCOMES, None, as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert [report["elo"], *report["elo_interval"]] == pytest.approx([400, 87, 713], abs=0.5)
    assert (report["mean_seconds"], report["longest_seconds"]) == ([2, 0.5], [3, 0.5])
