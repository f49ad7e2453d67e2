import math
from xml.etree import ElementTree

from boards import diagram
from sixsides.drawing.svg import draw_svg
from sixsides.hex import Cell, Position

SVG = "{http://www.w3.org/2000/svg}"
RED, BLUE = "#d23c32", "#2569c8"


def test_each_stone_is_drawn_in_its_colour():
    picture = ElementTree.fromstring(draw_svg(diagram("R . B\n. . B")))
    groups = {g.get("fill"): [s.get("data-cell") for s in g] for g in picture.iter(f"{SVG}g")}
    assert groups == {RED: ["a1"], BLUE: ["c1", "c2"]}


def test_red_s_edges_run_across_and_blue_s_run_down():
    def runs_across(edge):
        xs, ys = zip(*(map(float, p.split(",")) for p in edge.get("points").split()), strict=True)
        return max(xs) - min(xs) > max(ys) - min(ys)

    edges = ElementTree.fromstring(draw_svg(Position.empty(5))).iter(f"{SVG}polyline")
    drawn = sorted((runs_across(edge), edge.get("stroke")) for edge in edges)
    assert drawn == [(False, BLUE)] * 2 + [(True, RED)] * 2


def test_stones_touch_where_the_rules_say_and_all_are_in_view():
    position = diagram("R R R R\nR R R R\nR R R R")
    picture = ElementTree.fromstring(draw_svg(position))
    centres = {
        Cell.parse(stone.get("data-cell")): (float(stone.get("cx")), float(stone.get("cy")))
        for stone in picture.iter(f"{SVG}circle")
    }
    for cell, (x, y) in centres.items():
        near = {other for other in centres if 0 < math.dist(centres[other], (x, y)) < 40}
        assert near == set(position.neighbours(cell))
        assert 20 < x < int(picture.get("width")) - 20
        assert 20 < y < int(picture.get("height")) - 20


def test_words_stay_words():
    words = "</title><script>\"&'\n"
    svg = draw_svg(Position.empty(2), {Cell(0, 0): words}, words, "bell\a\ufffe")
    picture = ElementTree.fromstring(svg)
    assert picture.find(f"{SVG}title").text == picture.findall(f"{SVG}text")[-1].text == words
    assert picture.find(f"{SVG}desc").text == "bell\ufffd\ufffd"
    assert "\n" not in svg
