"""What Study says of a game's end and its players, on the page and in what it shares."""

import json
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.studying import keys, stored, study, transfer
from playing import cell, hold_requests, play, press, stones

ON_TIME = "(;SZ[4]PB[Ann]PW[Bo]RE[W+Time];B[b2];W[a1];B[b3])"


def plain(text):
    return text.replace("\u2068", "").replace("\u2069", "")


def saved_picture(page):
    with page.expect_download() as download:
        press(page, "Save a picture")
    content = Path(download.value.path()).read_bytes()
    assert content.startswith(b"\x89PNG")
    return download.value.suggested_filename, struct.unpack(">II", content[16:24])


@pytest.mark.parametrize(
    ("record", "status", "told"),
    [
        (ON_TIME, "Blue won on time", "Bo (Blue) won on time"),
        ("(;SZ[4]PB[Ann]RE[B+])", "Red won", "Ann (Red) won"),
        ("https://hexworld.org/board/#4,a3:sb2:rw", "Red won by resignation", None),
        (
            "(;SZ[4]PB[Ann]PW[Bo];B[a3];W[swap-sides];W[b2];B[resign])",
            "Blue won by resignation",
            "Ann (Blue) won by resignation",
        ),
    ],
)
def test_the_result_takes_the_place_of_an_estimate_and_is_listed(page, record, status, told):
    transfer(study(page, "size=2", engine=True), "paste", record)
    expect(page.locator(".cell")).to_have_count(16)
    expect(page.locator(".wash.best")).to_have_count(1)
    assert page.locator("#status").inner_text() == status
    expect(page.locator("#result")).to_contain_text("won")
    assert plain(page.locator("#result").inner_text()) == (told or status)
    page.reload()
    press(page, "Open a game")
    expect(page.locator("#studies")).to_contain_text("won")
    assert (told or status) in plain(page.locator("#studies").inner_text())


def test_a_result_that_is_slow_to_come_reaches_the_open_list(page):
    study(page, "size=4&result=W%2BT&line=Rb2")
    expect(page.locator("#result")).to_have_text("Blue won on time")
    held = hold_requests(page, "**/api/study/view")
    cell(page, "a1").click()
    press(page, "Open a game")
    expect(page.locator("#studies")).to_contain_text("2 moves")
    for route in held:
        route.continue_()
    expect(page.locator("#studies")).to_contain_text("Blue won on time", timeout=5000)


def test_the_players_change_seats_at_a_swap_of_sides(page):
    transfer(study(page), "paste", "(;SZ[4]PB[Ann]PW[Bo];B[a3];W[swap-sides];W[b2])")
    expect(page.locator(".seat b")).to_have_text(["Bo", "Ann"])
    keys(page, "Home")
    expect(page.locator(".seat b")).to_have_text(["Ann", "Bo"])


def test_a_result_stays_at_its_move_and_travels_in_the_link(page):
    """The study is as format 1 first stored it, with nothing to tie the result to a move."""
    nodes = [{"properties": {"RE": ["W+T"]}}, {"colour": "red", "move": "b2"}]
    game = {"width": 4, "height": 4, "swap_rule": False, "nodes": nodes, "at": 1}
    text = json.dumps({"version": 1, "id": "7", "revision": "8", "time": 9, "game": game})
    page.goto("/api/about")
    page.evaluate("text => localStorage['sixsides.study.game.7'] = text", text)
    status = study(page).locator("#status")
    expect(status).to_have_text("Blue won on time")
    keys(page, "ArrowLeft")
    expect(status).to_have_text("Red to move")
    assert stored(page) == [text]
    keys(page, "End")
    play(page, "a1")
    expect(status).to_have_text("Red to move")
    link = page.url
    page.goto("/api/about")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    assert len(stones(study(page, link.partition("&")[2]))) == 2
    expect(status).to_have_text("Red to move")
    keys(page, "ArrowLeft")
    expect(status).to_have_text("Blue won on time")


def test_share_gives_what_is_on_the_board(page, context):
    transfer(study(page), "paste", ON_TIME)
    expect(page.locator("#red-name")).to_have_text("Ann")
    address, before = page.url, stored(page)
    press(page, "Share")
    name, (width, height) = saved_picture(page)
    assert name == "hex-study.png"
    assert width > height > 1000
    page.keyboard.press("Escape")

    press(page, "Swap map")
    page.locator("#swap-map-form").get_by_label("Width").select_option("3")
    page.locator("#swap-map-form").get_by_label("Height").select_option("5")
    expect(page.locator(".cell")).to_have_count(15)
    press(page, "Share")
    link = page.locator("#share-link").input_value()
    assert link == page.url
    assert link.endswith("/study#v=1&size=3x5&map=swap")
    expect(page.locator("#share-dialog input:visible")).to_have_count(1)
    name, (width, height) = saved_picture(page)
    assert name == "hex-swap-map.png"
    assert height > 1400

    other = context.new_page()
    for arrive in (other.goto, lambda link: transfer(other, "paste", link), other.goto):
        arrive(link)
        expect(other.locator("#swap-map-status")).to_have_text("Proven: every cell is solved.")
        expect(cell(other, "c5")).to_be_visible()
        press(other, "Done")
        assert other.url == address
    assert stored(page) == before


def test_pasted_text_is_read_as_it_looks_whatever_it_declares(page):
    transfer(study(page), "paste", "(;CA[windows-1251]SZ[3]PB[Первый];B[a3])")
    expect(page.locator("#red-name")).to_have_text("Первый")


def test_a_complaint_goes_with_its_cause(page):
    study(page, "size=3&line=oops")
    expect(page.locator("#notice-text")).to_contain_text("is not a move")
    page.goto("/study#v=1&size=3&line=Ra1")
    expect(page.locator("#notice-text")).to_be_empty()
    press(page, "Open a game")
    page.get_by_label("Game to open").fill("a1 a1")
    press(page, "Open")
    expect(page.locator("#open-problem")).to_contain_text("already taken")
    page.get_by_label("Game to open").fill("a1 a2")
    expect(page.locator("#open-problem")).to_be_empty()
