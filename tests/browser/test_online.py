"""Two people in two browsers, and a watcher."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.layout import SIZES, check_layout
from playing import cell, confirm, hold_requests, play, press, stones, visit

COUNT_TONES = """window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { tones += 1; start.call(this, when); };"""


@pytest.fixture(scope="module")
def second_browser(browser, origin):
    context = browser.new_context(
        base_url=origin, viewport={"width": 390, "height": 720}, reduced_motion="reduce"
    )
    context.set_default_timeout(90_000)
    yield context
    context.close()


@pytest.fixture
def guest(second_browser):
    errors, page = [], second_browser.new_page()
    page.on("pageerror", errors.append)
    yield page
    page.goto("/static/shared/logo.svg")
    page.evaluate("localStorage.clear()")
    page.close()
    second_browser.clear_cookies()
    assert errors == []


def status(page):
    return page.locator("#status")


def invite(page, name="Ann", clock="", *ticks):
    """Gives the link."""
    press(page, "New game")
    page.get_by_label("Online", exact=True).check()
    page.locator("#clock").select_option(clock)
    page.locator("[name=size]").select_option("3")
    page.locator("[name=colour][value=red]").check()
    for tick in ticks:
        page.locator(f"#new-dialog [name={tick}]").check()
    if name:
        page.locator("#name").fill(name)
    press(page, "Start")
    expect(page.locator("#share-link")).not_to_have_value("")
    return page.locator("#share-link").input_value()


def join(guest, link, name="Bo"):
    guest.goto(link)
    guest.locator("#join-name").fill(name)
    guest.keyboard.press("Enter")
    expect(guest.locator("#say")).to_be_visible()


def take_turns(red, blue, moves):
    for ply, move in enumerate(moves.split()):
        mover = (red, blue)[ply % 2]
        expect(status(mover)).to_contain_text("Your turn")
        play(mover, move)


def test_from_an_invitation_to_a_review_and_a_rematch(page, guest, violations):
    page.add_init_script(COUNT_TONES)
    link = invite(visit(page), "Ann", "300-5", "rated")
    assert violations(page) == []
    guest.goto(link)
    expect(guest.locator("#join-dialog")).to_contain_text("Ann invites you")
    expect(status(page)).to_have_text("Waiting for an opponent")
    assert violations(guest) == []
    join(guest, link, "<i>Bo</i>")
    expect(page).to_have_title("Your move · Play Hex · Sixsides")
    expect(page.locator("#blue-name")).to_have_text("<i>Bo</i>")
    expect(page.locator("#share-dialog")).to_be_hidden()
    assert page.evaluate("tones") > 0
    cell(guest, "a1").click()
    expect(status(guest)).to_have_text("It is not your turn yet")
    take_turns(page, guest, "b2 a1")
    expect(page.locator("#announcements")).to_contain_text("<i>Bo</i> plays a1. Your turn")
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#review")).to_be_disabled()
    assert violations(page) == []
    check_layout(page)
    take_turns(page, guest, "b1 a2 b3")
    expect(status(guest)).to_have_text("Ann wins!")
    expect(page.locator("#notice")).to_contain_text("suits you")
    expect(page).to_have_title("Play Hex · Sixsides")
    press(guest, "Say")
    press(guest, "Good game")
    expect(status(page)).to_have_text("<i>Bo</i>: Good game")
    press(guest, "Back")
    expect(status(guest)).to_have_text("Move 4 of 5: a2")
    press(page, "Share")
    with page.expect_download() as saved:
        press(page, "Save as SGF")
    assert "PB[Ann]PW[<i>Bo</i>]TM[300]" in Path(saved.value.path()).read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    guest.locator("#rematch").dblclick(delay=100)
    expect(status(page)).to_contain_text("offers a rematch")
    check_layout(page)
    press(page, "Rematch")
    expect(status(guest)).to_have_text("Your turn")
    expect(page.locator("#blue-name")).to_have_text("You")
    page.go_back()
    expect(status(page)).to_have_text("You win!")
    press(page, "Review")
    expect(page.locator("#start-review")).to_contain_text("Review again")
    assert "?review" not in page.url


def test_taking_back_swapping_and_the_sound_switch(page, guest):
    page.add_init_script(COUNT_TONES)
    press(visit(page), "Settings")
    page.get_by_label("Sound").uncheck()
    page.keyboard.press("Escape")
    join(guest, invite(page, "Ann", "", "swap_rule"))
    take_turns(page, guest, "a2")
    press(guest, "Swap")
    expect(status(page)).to_have_text("Swapped! Your turn")
    press(guest, "Undo")
    expect(status(page)).to_have_text("Bo asks to take back")
    press(page, "Refuse")
    expect(status(guest)).to_have_text("Ann says no")
    expect(guest.locator("#take-back")).to_be_disabled()
    play(page, "c3")
    press(page, "Undo")
    press(guest, "Allow")
    expect(status(page)).to_have_text("Swapped! Your turn")
    assert stones(page) == {"b1": "blue"}
    assert page.evaluate("tones") == 0


def test_a_page_that_lost_touch_comes_back_to_the_game(page, guest):
    sockets = []
    page.route_web_socket("**/news*", sockets.append)  # It opens, and then nothing comes.
    link = invite(visit(page), clock="300-5")
    join(guest, link)
    sockets[-1].close()
    expect(status(page)).to_have_text("Your turn")
    full = {"status": 503, "json": {"detail": "the server's disk is full"}}
    page.route("**/moves", lambda route: route.fulfill(**full))
    cell(page, "b2").click()
    expect(page.locator("#connection")).to_contain_text("The server's disk is full")
    assert stones(guest) == {}
    page.unroute("**/moves")
    expect(page.locator("#connection")).to_be_empty()
    expect(status(guest)).to_have_text("Your turn")
    play(guest, "a1")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    sockets[-1].send(json.dumps({"kind": "gap"}))
    expect(cell(page, "a1")).to_have_attribute("data-stone", "blue")
    guest.reload()
    expect(status(guest)).to_have_text("Ann’s turn")
    assert stones(guest) == {"b2": "red", "a1": "blue"}


def test_of_two_tabs_moves_one_stands_in_both(page, context, guest):
    link = invite(visit(page))
    join(guest, link)
    second = context.new_page()
    second.goto(link)
    expect(status(second)).to_have_text("Your turn")
    held = hold_requests(second, "**/moves")
    cell(second, "a1").click()
    take_turns(page, guest, "b2")
    held[0].continue_()
    expect(second.locator("#notice")).to_contain_text("played already, as b2")
    assert stones(second) == stones(page) == {"b2": "red"}


def test_a_flag_falls_for_both(page, guest):
    visit(page).evaluate("document.querySelector('#clock').add(new Option('', '2-0'))")
    join(guest, invite(page, clock="2-0"))
    expect(status(page)).to_have_text("Bo wins on time")
    expect(status(guest)).to_have_text("You win on time")
    expect(guest.locator("#red-clock")).to_have_text("0:00.0")


def test_online_and_solo_games_keep_apart(page, guest):
    play(visit(page, "size=3&opponent=friend&clock=600-0"), "a1")
    join(guest, link := invite(page))
    assert page.url == link
    take_turns(page, guest, "b2 c3")
    page.go_back()
    expect(status(page)).to_have_text("Blue’s turn")
    assert stones(page) == {"a1": "red"}
    expect(page.locator("[data-opens=games-dialog]")).to_have_class("quiet due")
    press(page, "Your games")
    page.get_by_role("button", name="Open: Your move").click()
    expect(status(page)).to_have_text("Your turn")
    press(page, "New game")
    page.get_by_label("Friend", exact=True).check()
    press(page, "Start")
    expect(status(page)).to_have_text("Red’s turn")
    page.go_back()
    expect(status(page)).to_have_text("Your turn")
    assert stones(page) == {"b2": "red", "c3": "blue"}
    page.goto("/#v=1&game=none")
    expect(page.locator("#notice")).to_contain_text("there is no such game")
    assert "game=none" not in page.url


def test_a_host_who_waits_on_another_page_is_called(page, guest):
    link = invite(visit(page))
    with page.expect_websocket() as opened:
        page.goto("/learn")
    opened.value.wait_for_event("framereceived")
    join(guest, link)
    expect(page.locator("#notice")).to_contain_text("An online game of yours has begun")
    expect(page).to_have_title("Your move · Learn Hex · Sixsides")


def test_the_lobby_offers_a_game_and_then_lets_others_watch(page, guest, violations):
    guest.goto("/lobby")
    page.goto("/lobby")
    press(page, "Post a game")
    page.locator("#name").fill("Poster")
    press(page, "Start")
    row = guest.locator("#open-games li", has_text="Poster")
    expect(row).to_be_visible()
    assert violations(guest) == []
    check_layout(guest)
    row.get_by_role("button").click()
    expect(guest.locator("#join-dialog")).to_be_visible()
    join(guest, guest.url)
    guest.context.clear_cookies()
    guest.goto("/lobby")
    guest.locator("#live-games li", has_text="Poster").get_by_role("button").click()
    cell(guest, "a1").click()
    expect(status(guest)).to_have_text("You are watching")
    expect(guest.locator("#resign")).to_be_hidden()
    check_layout(guest)
    press(page, "Abort")
    confirm(page, "Abort")
    expect(status(guest)).to_have_text("This game was called off")


def test_a_lone_player_earns_a_rating_moves_house_and_leaves(page, guest, violations):
    press(visit(page), "New game")
    page.locator("[name=rated_level]").check()
    page.locator("[name=colour][value=red]").check()
    page.locator("#name").fill("\u200b")
    press(page, "Start")
    expect(page.locator("#new-outcome")).to_contain_text("invisible character")
    page.locator("#name").fill("Solo")
    check_layout(page, [SIZES[1]])
    press(page, "Start")
    expect(page.locator("#take-back")).to_be_disabled()
    play(page, "a1")
    expect(page.locator(".cell[data-stone=blue]")).to_have_count(1)
    press(page, "Resign")
    confirm(page, "Resign")
    expect(page.locator("#notice")).to_contain_text("Your rating is")
    press(page, "Your games")
    page.get_by_role("link", name="Your page").click()
    expect(page.locator("#standing")).to_contain_text("after 1 game")
    expect(page.locator("#online-games")).to_contain_text("Medium wins by resignation")
    assert violations(page) == []
    check_layout(page)

    press(page, "Make a private link")
    expect(page.locator("#share-link")).not_to_have_value("")
    guest.goto(page.locator("#share-link").input_value())
    confirm(guest, "Continue")
    expect(guest.locator("#online-games")).to_contain_text("Against Medium")
    assert "key=" not in guest.url
    page.keyboard.press("Escape")
    press(page, "Revoke")
    confirm(page, "Revoke")
    expect(guest.locator("#online-part")).to_be_hidden()

    with page.expect_download() as saved:
        press(page, "Download it all")
    assert json.loads(Path(saved.value.path()).read_bytes())["player"]["name"] == "Solo"
    press(page, "Delete it all")
    confirm(page, "Delete")
    expect(page.locator("#player-name")).to_have_text("There is no such player")
    assert page.context.cookies() == []
