import json

import pytest
from playwright.sync_api import expect

from playing import cell, play, press, saved_games, stones, visit
from processes import Server

# As format 1 writes it. Every later release must open this unchanged.
SAVED_IN_FORMAT_1 = {
    "version": 1,
    "id": "7",
    "revision": "8",
    "time": 1_800_000_000_000,
    "game": {
        "size": 5,
        "swap_rule": True,
        "moves": ["a3", "swap"],
        "resigned": None,
        "opponent": "hard",
        "person": "red",
        "winner": None,
    },
}


def store(page, text):
    page.goto("/api/about")
    page.evaluate("text => localStorage.setItem('sixsides.hex.game.7', text)", text)


def test_a_game_survives_a_reload_and_a_closed_tab(context, page):
    play(visit(page, "size=5&opponent=easy"), "c3")
    before = stones(page)
    page.reload()
    assert stones(page) == before
    page.close()
    assert stones(visit(context.new_page())) == before


def test_a_game_goes_on_through_a_server_restart(page):
    with Server() as server:
        visit(page, "size=5&opponent=easy", server.url)
        server.stop()
        cell(page, "c3").click()
        expect(page.locator("#connection")).to_contain_text("not answering")
        server.start()
        assert sorted(stones(page).values()) == ["blue", "red"]
        expect(page.locator("#connection")).to_be_empty()


def test_two_tabs_on_one_game_part_ways_and_both_are_kept(context, page):
    play(visit(page, "size=5&opponent=friend"), "c3")
    other = visit(context.new_page())
    play(other, "a1")
    page.reload()
    play(page, "e5")
    other.reload()
    assert stones(page) == {"c3": "red", "e5": "blue"}
    assert stones(other) == {"c3": "red", "a1": "blue"}
    assert len(saved_games(page)) == 2


def test_a_new_game_leaves_the_old_one_to_resume(page):
    play(visit(page, "size=5&opponent=friend"), "c3")
    press(page, "New game")
    press(page, "Start")
    expect(page.locator(".cell")).to_have_count(121)
    press(page, "Your games")
    press(page, "Resume: Unfinished")
    expect(cell(page, "c3")).to_have_attribute("data-stone", "red")


def test_format_1_opens(page):
    store(page, json.dumps(SAVED_IN_FORMAT_1))
    assert stones(visit(page)) == {"c1": "blue"}
    assert page.url.endswith("#v=1&size=5&opponent=hard&you=red&swap=1&moves=a3-swap")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("}}", "", "its text is damaged"),
        ('"version": 1', '"version": 2', "newer Sixsides"),
        ('["a3", "swap"]', "3", "its list of moves is damaged"),
        ('"swap"]', '"a3"]', "move 2: a3 is already taken"),
    ],
)
def test_a_damaged_saved_game_is_explained_and_left_alone(page, old, new, cause):
    text = json.dumps(SAVED_IN_FORMAT_1).replace(old, new)
    store(page, text)
    play(visit(page))
    expect(page.locator("#notice")).to_contain_text(cause)
    play(page, "f6")
    assert page.evaluate("localStorage.getItem('sixsides.hex.game.7')") == text


def test_a_bad_link_is_explained_as_text_and_the_game_stays(page):
    visit(page, "size=5&opponent=friend&moves=c3")
    for fields, cause in (("size=20", "not 20"), ("size=5&moves=<b>x</b>", "'<b>x</b>' is not a")):
        page.goto(f"/#v=1&{fields}")
        expect(page.locator("#notice")).to_contain_text(cause)
        assert stones(page) == {"c3": "red"}
        assert page.url.endswith("moves=c3")


def test_a_bad_links_message_goes_at_a_good_one(page):
    page.goto("/#v=1&size=20")
    play(page)
    expect(page.locator("#notice")).to_contain_text("not 20")
    visit(page, "size=5&opponent=friend")
    expect(page.locator("#notice-text")).to_be_empty()
