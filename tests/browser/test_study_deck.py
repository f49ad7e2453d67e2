"""A player's deck: cards from several games, through the retry mode."""

import json

import pytest
from playwright.sync_api import expect

from browser.layout import check_layout
from browser.studying import call, collect, stored, study
from playing import cell, play, press, stones

# In each, Ann wins as Blue at b2, and plays elsewhere.
GAMES = [
    "(;SZ[3]PB[Bob]PW[Ann & Co]RE[B+R];B[a1];W[c3];B[b2])",
    "(;SZ[3]PB[Cy]PW[Ann & Co]RE[B+R];B[c3];W[a1];B[b2])",
]
DECK = "deck=Ann+%26+Co"


@pytest.fixture
def attempts(page):
    """What the page reports, with a study open and both games reviewed."""
    collect(page, *GAMES)
    for number in (1, 2):
        call(page, f"/api/collection/games/{number}/review", {})
    play(study(page, "size=4"), "d4")
    sent = []
    page.on("request", lambda it: it.url.endswith("/attempts") and sent.append(it.post_data_json))
    return sent


def card(page, title):
    """Gives the cell that was played in the game."""
    expect(page.locator("#retry-title")).to_have_text(title)
    expect(page.locator("#retry-words")).to_contain_text("Find a better move")
    return "c3" if "a1" in stones(page) else "a1"


def attempt(page, move, answer):
    cell(page, move).click()
    expect(page.locator("#retry-words")).to_contain_text(answer)


def go_on(page):
    page.locator("#retry-next").press("Enter")


def test_a_failed_card_comes_back_and_nothing_is_saved_or_lost(page, attempts):
    saved = stored(page)
    missed = card(study(page, DECK), "Card 1 of 2")
    attempt(page, missed, "what was played")
    attempt(page, "b2", "Yes, b2")
    go_on(page)
    assert card(page, "Card 2 of 2") != missed
    attempt(page, "b2", "Yes, b2")
    go_on(page)
    expect(page.locator("#retry-words")).to_contain_text("More cards are waiting")
    assert [(it["node"], it["passed"]) for it in attempts] == [(2, False), (2, True)]
    press(page, "Go on")
    assert card(page, "Card 1 of 1") == missed
    expect(page.locator("#retry-words")).to_contain_text("You missed this one before")
    attempt(page, "b2", "Yes, b2")
    go_on(page)
    expect(page.locator("#retry-words")).to_contain_text("1 card comes back on a later day")
    press(page, "Done")
    expect(page.locator(".cell")).to_have_count(16)
    assert (stones(page), stored(page)) == ({"d4": "red"}, saved)


def test_a_skip_says_nothing_and_the_answer_fails_the_card(page, attempts, violations):
    card(study(page, DECK), "Card 1 of 2")
    check_layout(page)
    go_on(page)
    card(page, "Card 2 of 2")
    with page.expect_response("**/attempts"):
        press(page, "Show the answer")
    assert [it["passed"] for it in attempts] == [False]
    check_layout(page)
    assert violations(page) == []
    press(page, "Study this game")
    expect(page.locator("#visit")).to_be_visible()
    assert len(stones(page)) == 1
    press(page, "Back")
    card(page, "Card 1 of 2")
    page.reload()
    card(page, "Card 1 of 2")
    page.keyboard.press("Escape")
    expect(page.locator(".cell")).to_have_count(16)
    assert len(stored(page)) == 1


def test_a_card_that_is_no_mistake_leaves_the_deck(page, attempts):
    move = {"move": "b2", "win_rate": 0.5, "proven": None}
    line = {"verdict": "no_mistake", "passes": False, "tried": move, "played": move, "best": move}
    page.route("**/api/study/retry", lambda route: route.fulfill(body=json.dumps(line) + "\n"))
    study(page, DECK)
    for number in (1, 2):
        card(page, f"Card {number} of 2")
        attempt(page, "b2", "does not count")
        go_on(page)
    expect(page.locator("#retry-words")).to_contain_text("Every card is learnt")


def test_a_card_whose_game_has_gone_can_be_passed_by(page, attempts):
    card(study(page, DECK), "Card 1 of 2")
    call(page, "/api/collection/remove", {"filter": {}})
    go_on(page)
    expect(page.locator("#retry-words")).to_contain_text("That cannot be opened")
    go_on(page)
    expect(page.locator("#retry-title")).to_have_text("End of the round")
    assert attempts == []


def test_a_deck_that_is_empty_or_refused_says_why(page):
    study(page, DECK)
    expect(page.locator("#notice")).to_contain_text("The deck cannot be opened: give your name")
    study(collect(page, *GAMES), DECK)
    expect(page.locator("#retry-words")).to_contain_text("collection’s reviewed games")
    link = page.locator("#deck-collection")
    expect(link).to_have_attribute("href", "/collection#v=1&player=Ann+%26+Co")
    check_layout(page)
