import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.studying import THROWN_GAME, keys, moves, study, transfer
from playing import cell, confirm, hold_requests, play, press, stones, visit
from recorded import SGF_HEAD

TREE = "(;SZ[5]PB[<i>Ann</i>]XY[kept];B[c3]C[<b>centre</b>](;W[b2];B[d2])(;W[d4];B[a1]))"

# As format 1 writes it. Every later release must open this unchanged.
SAVED_IN_FORMAT_1 = {
    "version": 1,
    "id": "7",
    "revision": "8",
    "time": 1_800_000_000_000,
    "game": {
        "width": 4,
        "height": 3,
        "swap_rule": False,
        "nodes": [
            {"setup": {"a1": "blue"}, "turn": "red", "properties": {"PB": ["Ann"]}},
            {"colour": "red", "move": "b2"},
            {"parent": 0, "colour": "red", "move": "c2", "comment": "better"},
        ],
        "at": 2,
        "review": {
            "end": 1,
            "report": {
                "points": [
                    {"red_win_rate": 0.9, "proven": None},
                    {"red_win_rate": 0, "proven": "blue"},
                ],
                "mistakes": [
                    {"index": 1, "number": 1, "colour": "red", "move": "b2", "grade": "blunder"}
                    | {"before": 0.9, "after": 0, "proven": False}
                    | {
                        "better": {
                            "move": "c2",
                            "win_rate": 0.9,
                            "visits": 9,
                            "line": ["c2"],
                            "proven": None,
                        }
                    }
                ],
                "turning_point": 1,
                "progress": 1,
            },
        },
    },
}


def test_a_tree_is_walked_edited_kept_and_exported(page):
    transfer(study(page), "drop", TREE, as_file=True)
    expect(page.locator("#red-name")).to_have_text("<i>Ann</i>")
    assert keys(page, "ArrowLeft", "ArrowDown") == {"c3": "red", "d4": "blue"}
    assert keys(page, "Home", "ArrowRight") == {"c3": "red"}
    expect(page.locator("#comment")).to_have_value("<b>centre</b>")
    assert "a1" in keys(page, "End")
    play(page, "e5", "e4")
    page.locator("#delete").dblclick()
    assert {"e5", "e4"} & stones(page).keys() == {"e5"}
    page.locator("#comment").fill("mine]")
    press(page, "Make this the main line")
    press(page, "2 b2, blue")
    keys(page, "Delete")
    confirm(page, "Delete")
    page.reload()
    assert stones(page) == {"c3": "red"}
    press(page, "Share")
    expect(page.locator("#share-hexworld")).to_have_value(
        "https://hexworld.org/board/#5c1,c3,d4a1e5"
    )
    press(page, "Copy SGF")
    expect(page.locator("#share-status")).to_have_text("Copied.")
    with page.expect_download() as download:
        press(page, "Save as SGF")
    assert Path(download.value.path()).read_text() == (
        f"{SGF_HEAD}SZ[5]PB[<i>Ann</i>]XY[kept]"
        ";B[c3]C[<b>centre</b>];W[d4];B[a1];W[e5]C[mine\\]])\n"
    )
    page.keyboard.press("Escape")
    page.locator("#comment").press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#comment")).to_have_value(Path(download.value.path()).read_text())


def test_every_way_of_opening_and_a_bad_record_loses_nothing(page, tmp_path):
    transfer(study(page), "paste", "https://hexworld.org/board/#4,a3:s")
    expect(cell(page, "c1")).to_have_attribute("data-stone", "blue")
    press(page, "Open a game")
    page.get_by_label("Game to open").fill("1. A1, 2. a1")
    press(page, "Open")
    expect(page.locator("#open-problem")).to_contain_text("move 2: a1 is already taken by red")
    assert stones(page) == {"c1": "blue"}
    (games := tmp_path / "games.sgf").write_text("(;SZ[3];B[z9])(;SZ[2]PB[Zoë];B[b2])", "utf-16")
    page.locator("#open-file").set_input_files(games)
    expect(page.locator("#file-games")).to_contain_text("game 1, move 1")
    press(page, "Open: 2. \u2068Zoë\u2069 against \u2068Blue\u2069")
    expect(page.locator("#red-name")).to_have_text("Zoë")
    transfer(page, "paste", "http://elsewhere:6466/#v=1&size=6&moves=f6")
    expect(cell(page, "f6")).to_have_attribute("data-stone", "red")
    page.goto("/study#v=1&size=3&line=Ra1.oops")
    expect(page.locator("#notice")).to_contain_text("“oops” is not a move")
    press(page, "Open a game")
    expect(page.locator("#studies li")).to_have_count(3)


def test_format_1_opens_and_looking_through_it_changes_nothing(page):
    page.goto("/api/about")
    text = json.dumps(SAVED_IN_FORMAT_1)
    page.evaluate("text => localStorage.setItem('sixsides.study.game.7', text)", text)
    assert stones(study(page)) == {"a1": "blue", "c2": "red"}
    assert page.url.endswith("#v=1&size=4x3&red=Ann&start=ba1_tred&line=Rc2")
    assert moves(page) == ["Start", "1 b2, red, blunder", "1 c2, red, has a comment"]
    keys(page, "ArrowUp")
    page.wait_for_url("**/study#*line=Rb2")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Blunder: 90% → lost. Better was c2.")
    assert page.evaluate("localStorage.getItem('sixsides.study.game.7')") == text


def test_a_comment_is_kept_when_the_tab_reloads_in_the_middle_of_typing(page):
    study(page, "size=3&line=Ra1").locator("#comment").press_sequentially("why")
    page.reload()
    expect(page.locator("#comment")).to_have_value("why")


def test_a_position_is_set_up_played_on_and_brought_back(page):
    press(study(page, "size=5x4"), "Set up")
    play(page, "a1", "b1", "b1")
    page.get_by_role("radiogroup", name="Place").get_by_label("Blue").check()
    play(page, "c3")
    page.get_by_role("radiogroup", name="To move").get_by_label("Blue").check()
    press(page, "Done")
    expect(page.locator("#status")).to_have_text("Blue to move")
    press(page, "Play on")
    page.get_by_role("radiogroup", name="You play").get_by_label("Red").check()
    press(page, "Play")
    page.wait_for_url("**/#v=1&size=5&opponent=medium&you=red&height=4&first=blue&red=a1&blue=c3*")
    expect(page.locator("#status")).to_have_text("Your turn")
    played = stones(page)
    assert sorted(played.values()) == ["blue", "blue", "red"]
    press(page, "Analyse")
    expect(page.locator("#blue-name")).to_have_text("Medium")
    assert (stones(page), page.locator(".cell").count()) == (played, 20)


def test_one_click_from_a_game_with_a_swap_and_a_resignation(page):
    study(page)
    press(visit(page, "size=5&opponent=friend&swap=1&moves=a3-swap&resigned=red"), "Analyse")
    page.wait_for_url("**/study#v=1&size=5&swap=1&line=Ra3.Bswap.Rresign")
    assert stones(page) == {"c1": "blue"}
    keys(page, "Home", "ArrowRight")
    press(page, "Swap")
    assert moves(page) == ["Start", "1 a3, red", "2 swap, blue", "3 resign, red"]


def test_deleting_more_than_a_move_asks_first(page):
    study(page, "size=3&line=Ra1.bb2_bc3")
    keys(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("“Setup” will go for good")
    assert len(keys(page, "Enter")) == 3


def test_analysis_shows_proofs_lines_and_reasons(page):
    study(page, "size=5&line=Rc3.Ba1.Rd1", engine=True)
    expect(page.locator("#status")).to_have_text("Red wins, proven")
    page.get_by_label("Connections").check()
    page.get_by_label("Must-play").check()
    expect(page.locator("#insight")).to_contain_text("No move stops Red")
    expect(page.get_by_role("gridcell", name="c2, empty").first).to_have_accessible_name(
        re.compile("needed by red’s safe link")
    )
    best = page.locator("#candidates button").first
    expect(best).to_contain_text("proven loss")
    best.hover()
    expect(page.locator(".expected").first).to_have_text("1")
    best.click()
    assert len(stones(page)) == 4


def test_analysis_stops_when_the_reader_moves_on_or_leaves(page):
    study(page, "size=11&line=Rf6.Bd7", engine=True)
    for leave in (
        lambda: page.keyboard.press("ArrowLeft"),
        lambda: page.evaluate("""Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new Event("visibilitychange"))"""),
    ):
        expect(page.locator(".wash.best")).to_have_count(1)
        with page.expect_event("requestfailed", lambda request: "analysis" in request.url):
            leave()
        stones(page)


def test_a_review_is_clicked_through_and_its_mistakes_retried(page):
    study(page, THROWN_GAME, engine=True)
    expect(page.locator("#progress")).to_have_text("Solved")  # So the solver has compiled.
    page.get_by_role("radio", name="Review").check()
    press(page, "Review this game")
    expect(page.locator("#review-summary")).to_have_text(
        "The game turned at move 2, with Blue’s c3."
    )
    hold_requests(page, "**/review")
    press(page, "Review again")
    page.get_by_role("button", name="Stop").press("Enter")
    expect(page.locator("#review-summary")).to_contain_text("The game turned at move 2")
    page.unroute("**/review")
    graph = page.locator("#graph").bounding_box()
    page.mouse.click(graph["x"] + graph["width"] * 2 / 3, graph["y"] + 9)
    expect(cell(page, "b2").locator(".hint")).to_be_visible()
    press(page, "Retry Blue’s mistakes")
    assert stones(page) == {"a1": "red"}
    expect(page.locator(".wash.candidate")).to_have_count(0)
    for move, words in (("c3", "what was played"), ("c1", "Not c1"), ("b2", "Yes, b2")):
        cell(page, move).click()
        expect(page.locator("#retry-words")).to_contain_text(words)
    press(page, "Next")
    expect(page.locator("#retry-words")).to_have_text("You mended 1 of 1 mistake.")

    page.goto("/study#v=1&size=3&line=Rb2.Ba1.Rresign")
    press(page, "Review this game")
    expect(page.locator("#review-summary")).to_contain_text("Red’s resignation")
    expect(page.locator(".overlay .grade")).to_have_count(0)


def test_the_swap_map_is_proven_or_estimated(page):
    press(study(page, "size=3"), "Swap map")
    expect(page.locator("#swap-map-status")).to_have_text("Proven: every cell is solved.")
    expect(cell(page, "b2")).to_have_accessible_name("b2, empty, red’s win, proven")
    expect(page.locator("#swap-advice")).to_be_visible()
    page.locator("#swap-map-form").get_by_label("Height").select_option("1")
    expect(page.locator("#swap-advice")).to_be_hidden()
    page.locator("#swap-map-form").get_by_label("Width").select_option("10")
    expect(page.locator("#swap-map-status")).to_contain_text("Estimated")
    cell(page, "j10").click()
    page.wait_for_url("**/study#v=1&size=10&swap=1&line=Rj10")


def test_a_huge_tree_is_listed_only_near_the_reader(page):
    transfer(study(page), "paste", "(;SZ[2]" + "(;C[deep]" * 1500 + ")(;B[a1])" * 1500 + ")")
    expect(page.locator(".cell")).to_have_count(4)
    assert 200 < len(moves(page)) < 1000
    assert keys(page, "ArrowDown") == {"a1": "red"}
    keys(page, "Home")
    expect(page.locator("#moves [aria-current]")).to_have_text("Start")


@pytest.mark.parametrize(("scheme", "width", "height"), [("light", 1280, 800), ("dark", 320, 568)])
def test_it_fits_the_screen_and_axe_finds_nothing(page, violations, scheme, width, height):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": height})
    page.goto("/api/about")
    page.evaluate(
        "text => localStorage['sixsides.study.game.7'] = text", json.dumps(SAVED_IN_FORMAT_1)
    )
    study(page, engine=True)
    keys(page, "ArrowUp")
    for tab in page.locator("#tab-form input:visible").all():
        tab.check()
        assert violations(page) == []
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [
        width,
        height,
    ]
    page.get_by_role("radio", name="Review").check()
    for opener in ("Retry Red’s mistakes", "Set up", "Open a game", "Share", "Settings"):
        press(page, opener)
        assert violations(page) == []
        page.keyboard.press("Escape")
