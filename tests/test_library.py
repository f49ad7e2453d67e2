import subprocess
import sys
from xml.etree import ElementTree

import pytest

import sixsides


def test_every_public_name_exists():
    assert all(getattr(sixsides, name) for name in dir(sixsides))
    assert not hasattr(sixsides, "nothing")


def test_the_rules_and_records_load_no_engine():
    script = "import sys, sixsides; sixsides.read_record('a1'); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_boards_draw_themselves():
    game = sixsides.Game.new(4, 3).play("a1", "b2", "c3")
    for shown in (game, game.position, sixsides.Record.from_game(game)):
        picture = ElementTree.fromstring(shown._repr_svg_())
        stones = [len(picture.find(f".//*[@class='{colour}']")) for colour in sixsides.Colour]
        assert stones == [2, 1]


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
@pytest.mark.parametrize("name", ["analyze", "choose_move", "review_game", "solve"])
def test_a_senseless_limit_is_refused(name, seconds):
    with pytest.raises(sixsides.SixsidesError, match="seconds must be above 0"):
        getattr(sixsides, name)(sixsides.Game.new(3), seconds=seconds)


def test_a_game_a_position_and_a_record_all_serve():
    game = sixsides.Game.new(3).play("a1")
    for given in (game, game.position, sixsides.Record.from_game(game)):
        assert sixsides.read_record(sixsides.write_sgf(given)).position() == game.position
        assert str(sixsides.solve(given).move) == "b2"
        assert sixsides.draw_svg(given) == game._repr_svg_()
    with pytest.raises(TypeError, match="'a1' is no Game, Position or Record"):
        sixsides.analyze("a1")


def test_a_path_is_read_as_a_file(tmp_path):
    path = tmp_path / "games.sgf"
    with pytest.raises(sixsides.RecordError, match="cannot load the file"):
        sixsides.read_record(path)
    path.write_text("(;GM[11]SZ[3];B[a1])(;GM[11]SZ[4])")
    assert [record.width for record in sixsides.read_records(path)] == [3, 4]


def test_an_analysis_draws_its_best_moves():
    game = sixsides.Game.new(3).play("b1", "a3", "b2", "c1")
    picture = ElementTree.fromstring(sixsides.analyze(game, seconds=60)._repr_svg_())
    assert "100" in [label.text for label in picture.findall("{*}text")]
    over = sixsides.analyze(game.play("b3"))
    assert (over.move, repr(over)) == (None, "<Analysis: red won by connection>")


def test_a_seed_fixes_the_move():
    def moves():
        return [sixsides.choose_move(sixsides.Game.new(), "easy", seed=seed) for seed in range(8)]

    first = moves()
    assert moves() == first
    assert len(set(first)) > 1


def test_an_analysis_keeps_to_its_visits():
    assert sixsides.analyze(sixsides.Game.new().play("f6"), visits=30).visits == 30


def test_a_board_as_text_marks_the_last_stone_and_takes_labels():
    drawn = sixsides.draw_text(sixsides.Game.new(3).play("a1", "b1"), {sixsides.Cell(2, 0): "x"})
    assert drawn.splitlines()[1].split() == ["1", "R", "(B)", "x", "1"]
