"""The opening explorer, the collected games that it opens, and filling the collection."""

import gzip
import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from browser.layout import check_layout
from browser.studying import collect, keys, moves, stored, study, transfer
from playing import cell, play, press, stones

HOSTILE = "<img src=x> & #é=" + "W" * 70
GAMES = [
    "(;SZ[5]PB[Ann]PW[Bob]DT[2024-01-01]RE[B+R];B[b2];W[c3];B[d2])",
    "(;SZ[5]PB[Bob]PW[Ann]DT[2024-01-02]RE[W+R];B[d4];W[c3];B[a1])",
    "(;SZ[5]PB[Ann]PW[Cy]DT[2024-01-03]RE[B+R];B[b2];W[swap-pieces];B[e1])",
    f"(;CA[UTF-8]SZ[5]PB[{HOSTILE}]PW[Bob]DT[2024-01-04]RE[W+R];B[c3];W[a5])",
]


def explorer(page, fields="size=5", **options):
    study(page, fields, **options).locator("[name=tab][value=explorer]").check()
    return page


def rows(page):
    """Each move with its count and score."""
    expect(page.locator("#explorer")).to_have_attribute("aria-busy", "false")
    return page.locator("#explorer-moves button").evaluate_all(
        """all => all.map(({children: [move, games, , score]}) =>
            [move, games, score].map((it) => it.textContent).join(" "))"""
    )


def row(page, move):
    rows(page)
    return page.locator("#explorer-moves button", has=page.get_by_text(move, exact=True))


def open_game(page, date):
    rows(page)
    page.locator("#explorer-games button", has_text=date).click()
    expect(page.locator("#visit")).to_be_visible()


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def add_all(page, outcome):
    press(page, "Add all to your collection")
    expect(page.locator("#adding-status")).to_contain_text(outcome)
    page.locator("#adding-button").click()


def test_rows_count_mark_and_play_their_moves_and_the_swap(page, violations):
    explorer(collect(page, *GAMES))
    assert rows(page) == ["b2 3 67%", "c3 1 0%"]
    assert violations(page) == []
    row(page, "b2").hover()
    expect(page.locator(".marked")).to_have_count(2)
    row(page, "b2").click()
    assert (stones(page), rows(page)) == ({"b2": "red"}, ["c3 2 50%", "a5 1 100%", "swap 1 0%"])
    row(page, "swap").click()
    expect(cell(page, "b2")).to_have_attribute("data-stone", "blue")
    assert "swap=1" in page.url
    open_game(page, "2024-01-03")
    assert stones(page) == {"b2": "blue"}


def test_master_has_a_word_for_every_row_and_a_row_of_its_own(page):
    def analyse(route):
        nodes = route.request.post_data_json["study"]["nodes"]
        best = {"move": "a5", "win_rate": 0.8, "visits": 900, "line": ["a5"], "proven": None}
        twin = best | {"move": "d4", "win_rate": 0.7, "visits": 300}
        report = {
            "to_move": "blue" if len(nodes) > 1 else "red",
            "standing": {"red_win_rate": 0.25, "proven": None, "result": None},
            "candidates": [best, twin],
            "visits": 1200,
            "priors": {},
        }
        route.fulfill(body=json.dumps(report) + "\n")

    page.route("**/api/study/analysis", analyse)
    press(explorer(collect(page, *GAMES)), "Ask Master")
    expect(page.locator(".opinion")).to_have_text(["70%", "≈25%", "★ 80%"])
    assert rows(page)[-1] == "a5 0 \N{EN DASH}"


def test_the_filter_lasts_and_goes_into_the_link(page):
    explorer(collect(page, *GAMES))
    page.get_by_label("Filter by player").click()
    expect(page.locator("#explorer-players option")).to_have_count(4)
    page.keyboard.type("nn")
    for key in ("Home", "a", "Enter"):
        page.keyboard.press(key)
    assert rows(page) == ["b2 3 67%"]
    page.get_by_label("The player’s colour").select_option("blue")
    row(page, "b2").click()
    # Once she was swapped, Ann had Blue's side of this position, mirrored.
    assert rows(page) == ["c3 1 100%", "a5 1 100%"]
    page.reload()
    assert rows(page) == ["c3 1 100%", "a5 1 100%"]
    page.get_by_label("Filter by player").fill(HOSTILE)
    page.keyboard.press("Enter")
    expect(page.locator("#explorer-words")).to_contain_text("never had this position as Blue")
    page.get_by_label("The player’s colour").select_option("red")
    press(page, "First move")
    assert rows(page) == ["c3 1 0%"]
    link = dict(parse_qsl(urlsplit(page.locator("#explorer-all").get_attribute("href")).fragment))
    assert link.pop("position").startswith("https://hexworld.org/board/#5")
    assert link == {"v": "1", "player": HOSTILE, "colour": "red"}
    press(page, "Show everyone’s games")
    assert len(rows(page)) == 2


def test_browsing_saves_nothing_and_leads_back(page):
    explorer(collect(page, *GAMES), "size=5&line=Rb2.Be5&at=1")
    saved = stored(page)
    open_game(page, "2024-01-02")
    assert stones(page) == {"d4": "red"}
    expect(page.locator("#notice")).to_contain_text("turned or mirrored")
    row(page, "swap").click()
    expect(cell(page, "d4")).to_have_attribute("data-stone", "blue")
    page.reload()
    assert stones(page) == {"d4": "blue"}
    open_game(page, "2024-01-03")
    expect(page.locator("#blue-name")).to_have_text("Cy")
    page.go_back()
    expect(page.locator("#blue-name")).to_have_text("Ann")
    press(page, "Back")
    expect(page.locator("#blue-name")).to_have_text("Blue")
    assert (stones(page), len(moves(page)), stored(page)) == ({"b2": "red"}, 3, saved)
    expect(page.locator("#visit")).to_be_hidden()


def test_a_linked_game_is_saved_once_it_is_changed_and_only_once(page):
    play(study(collect(page, *GAMES), "size=3"), "a1")
    page.goto("/study#v=1&collected=1&at=2")
    expect(page.locator("#red-name")).to_have_text("Ann")
    assert stones(page) == {"b2": "red", "c3": "blue"}
    page.reload()
    press(page, "Close this game")
    expect(page.locator(".cell")).to_have_count(9)
    assert (stones(page), len(stored(page))) == ({"a1": "red"}, 1)
    for move in ("e5", "e4"):
        tab = study(page.context.new_page(), "collected=1")
        play(tab, move)
        assert len(stored(tab)) == 2
    assert len(moves(tab)) == 6


def test_a_game_opened_from_its_own_explorer_leads_back_to_itself(page):
    explorer(collect(page, *GAMES), "collected=1&at=1")
    open_game(page, "2024-01-01")
    press(page, "Back")
    expect(page.get_by_role("button", name="Close this game")).to_be_visible()
    keys(page, "ArrowRight")
    expect(page).to_have_url(re.compile("collected=1&at=2$"))


@pytest.mark.parametrize("fields", ["collected=99", "collected=x", "collected=1&at=-1"])
def test_a_bad_link_says_so_and_leaves_the_study(page, fields):
    study(collect(page, *GAMES), "size=3&line=Ra1")
    page.goto("/static/shared/logo.svg")
    study(page, fields)
    expect(page.locator("#notice")).to_contain_text("The game cannot be opened")
    assert stones(page) == {"a1": "red"}


def test_a_hidden_pane_asks_nothing(page):
    collect(page, *GAMES)
    asked = []
    page.on("request", lambda it: "/api/collection" in it.url and asked.append(it.url))
    play(study(page, "size=5"), "b2", "c3")
    assert asked == []
    page.get_by_role("radio", name="Explorer").check()
    assert len(rows(page)) == 2
    page.get_by_role("radio", name="Moves").check()
    play(page, "a1", "a2")
    assert len(asked) == 1


def test_each_empty_state_says_what_to_do(page):
    words = explorer(page, "size=7").locator("#explorer-words")
    expect(words).to_contain_text("each player has a collection of their own")
    study(collect(page), "size=7")
    expect(words).to_contain_text("Add games to your collection")
    page.locator("#explorer-add-file").set_input_files(file("one.sgf", GAMES[0].encode()))
    expect(words).to_have_text("Your collection has 1 game, and none on 7×7.")
    page.locator("#adding-button").click()
    press(page, "Explore 5×5")
    expect(page.locator(".cell")).to_have_count(25)
    play(page, "a1")
    expect(words).to_have_text("No game in your collection reached this position.")
    page.get_by_label("Filter by player").fill("Nobody")
    page.keyboard.press("Enter")
    expect(words).to_have_text(re.compile("has no game of .Nobody"))


def test_one_game_opens_and_more_are_offered_to_the_collection(page):
    explorer(collect(page))
    transfer(page, "drop", GAMES[0] + GAMES[1], as_file=True)
    expect(page.locator("#file-games li")).to_have_count(2)
    add_all(page, "2 games were added")
    expect(page.locator("#explorer-all")).to_have_text("See all 2 games")

    chooser = page.locator("#open-file")
    chooser.set_input_files(file("more", gzip.compress(GAMES[2].encode())))
    expect(page.locator("#file-games")).to_contain_text("An archive")
    check_layout(page)
    add_all(page, "1 game was added")
    several = [file("a.sgf", GAMES[0].encode()), file("b.sgf", GAMES[3].encode())]
    chooser.set_input_files(several)
    add_all(page, "1 game was added. 1 was there already.")
    chooser.set_input_files(several)
    press(page, "Open: b.sgf")
    expect(page.locator("#blue-name")).to_have_text("Bob")

    transfer(page, "drop", "(;SZ[5]PB[Dee];B[a1])", as_file=True)
    expect(page.locator("#red-name")).to_have_text("Dee")
    expect(page.locator("#explorer-words")).to_contain_text("No game in your collection")
    press(page, "Open a game")
    press(page, "Add the open study to it")
    expect(page.locator("#explorer-all")).to_have_text("See the game")


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_the_explorer_fits(page, origin, language):
    page.context.add_cookies([{"name": "language", "value": language, "url": origin}])
    explorer(collect(page, *GAMES))
    rows(page)
    page.locator("#explorer-games").scroll_into_view_if_needed()
    check_layout(page)
    page.locator("#explorer-player").fill("Bob")
    page.keyboard.press("Enter")
    open_game(page, "2024-01-04")
    rows(page)
    check_layout(page)
