"""The clock of a game at one screen, on a time that the tests move."""

import pytest
from playwright.sync_api import expect

from browser.layout import check_layout
from playing import play, press, saved_games, visit


@pytest.fixture
def page(context):
    page = context.new_page()
    page.add_init_script("window.now = 0; performance.now = () => now")
    return page


def wait(page, seconds):
    page.evaluate("seconds => { now += 1000 * seconds }", seconds)


def check_clocks(page, red, blue):
    expect(page.locator(".clock")).to_have_text([red, blue])


def test_it_starts_with_the_first_move_and_outlasts_undo_and_a_reload(page):
    press(visit(page), "New game")
    page.get_by_label("Friend", exact=True).check()
    page.locator("#friends-clock").select_option("60-2")
    press(page, "Start")
    check_clocks(page, "1:00", "1:00")
    wait(page, 500)
    play(page, "a1")
    wait(page, 20)
    play(page, "b2")
    wait(page, 30)
    check_clocks(page, "0:32", "0:42")
    page.reload()
    check_clocks(page, "0:32", "0:42")
    check_layout(page)
    press(page, "Undo")
    check_clocks(page, "1:02", "1:00")
    press(page, "Redo")
    check_clocks(page, "1:02", "0:42")
    assert len(saved_games(page)) == 1


def test_a_fallen_flag_ends_the_game_everywhere(page):
    play(visit(page, "size=3&opponent=friend&clock=60-0"), "a1")
    wait(page, 60)
    expect(page.locator("#status")).to_have_text("Red wins on time")
    assert saved_games(page)[0].startswith("Red wins on time")
    assert "late=blue" in page.url
    press(page, "Analyse")
    expect(page.locator("main")).to_contain_text("on time")
    page.go_back()
    press(page, "Undo")
    expect(page.locator("#status")).to_have_text("Blue’s turn")
    check_clocks(page, "1:00", "1:00")
