"""On Play, looking at a game never changes it, and one game is one entry in Your games."""

import pytest
from playwright.sync_api import expect

from playing import cell, play, press, saved_games, stones, visit

RESIGNED = "size=5&opponent=friend&moves=c3-a1-b4&resigned=blue"
WON = "size=2&opponent=friend&moves=b1-a1-a2"


def listed(page):
    """Each entry's title and count of moves."""
    play(page)
    rows = [row.split("\n") for row in saved_games(page)]
    return [f"{title}, {details.split(' · ')[-1]}" for title, details, _ in rows]


def stored(page):
    play(page)
    return page.evaluate("({...localStorage})")


def reload(page):
    play(page)
    page.reload()
    play(page)


@pytest.mark.parametrize("fields", [RESIGNED, WON])
def test_no_way_of_going_back_changes_a_finished_game(page, fields):
    before = stored(visit(page, fields))
    press(page, "Your games")
    with page.expect_response("**/view"):
        page.get_by_role("button", name="View").click()
    for button in ("Undo", "Undo", "Redo", "Redo", "Back", "Play on", "Undo", "Undo"):
        press(page, button)
        assert stored(page) == before
        if button != "Back":
            reload(page)
            assert stored(page) == before


def test_a_win_undone_and_repeated_is_listed_once_even_after_another_try(page):
    press(visit(page, WON), "Undo")
    play(page, "a2")
    assert listed(page) == ["Red wins!, 3 moves"]
    press(page, "First")
    press(page, "Play on")
    play(page, "a1")
    assert listed(page) == ["Unfinished, 1 move", "Red wins!, 3 moves"]
    reload(page)
    press(page, "Undo")
    play(page, "b1", "a1", "a2")
    assert listed(page) == ["Red wins!, 3 moves"]


def test_a_new_game_is_a_game_of_its_own_even_with_the_same_moves(page):
    press(visit(page, WON), "New game")
    page.get_by_label("Friend").check()
    page.locator("[name=size]").select_option("2")
    press(page, "Start")
    expect(page.locator("#status")).to_have_text("Red’s turn")
    play(page, "b1", "a1", "a2")
    assert listed(page) == ["Red wins!, 3 moves"] * 2


def test_reloading_undoing_and_playing_on_leaves_no_copies(page):
    play(visit(page, "size=5&opponent=friend"), "c3", "a1")
    for move in ("b1", "c1", "d1"):
        reload(page)
        press(page, "Undo")
        play(page, move)
    assert listed(page) == ["Unfinished, 2 moves"]


def test_a_game_that_the_computer_opens_is_listed_from_your_first_move(page):
    opening = stones(visit(page, "size=5&opponent=easy&you=blue"))
    reload(page)
    assert stones(page) == opening
    assert listed(page) == []
    play(page, "a1" if "a1" not in opening else "b1")
    assert listed(page) == ["Unfinished, 3 moves"]


def test_undo_can_be_undone_from_an_empty_board_and_in_another_tab(context, page):
    play(visit(page, "size=5&opponent=easy"), "c3")
    before = stones(page)
    press(page, "Undo")
    assert stones(page) == {}
    page.close()
    other = visit(context.new_page())
    press(other, "Redo")
    assert stones(other) == before
    expect(other.locator("#redo")).to_be_disabled()
    assert listed(other) == ["Unfinished, 2 moves"]


def test_two_tabs_share_an_entry_until_their_moves_differ(context, page):
    play(visit(page, "size=5&opponent=friend"), "c3", "a1")
    other = visit(context.new_page())
    press(other, "Undo")
    play(other)
    play(page, "e5", "e4")
    assert listed(page) == ["Unfinished, 4 moves"]
    play(other, "a1")
    assert listed(other) == ["Unfinished, 4 moves"]
    play(other, "b5")
    assert listed(other) == ["Unfinished, 3 moves", "Unfinished, 4 moves"]


def test_the_back_button_returns_to_the_game_as_it_now_stands(page):
    play(visit(page, "size=5&opponent=friend"), "c3")
    for link in ("Learn", "Play"):
        page.get_by_role("link", name=link).first.click()
    play(page, "a1")
    visit(page, "size=3&opponent=friend&moves=b2")
    expect(page.locator(".cell")).to_have_count(9)
    for _ in range(3):
        page.go_back()
    expect(cell(page, "a1")).to_have_attribute("data-stone", "blue")
    play(page, "e5")
    assert listed(page) == ["Unfinished, 3 moves", "Unfinished, 1 move"]


def test_a_link_to_an_earlier_stage_adds_nothing(context, page):
    play(visit(page, "size=5&opponent=friend"), "c3", "a1")
    before = stored(page)
    other = visit(context.new_page(), "size=5&moves=C3")
    assert stones(other) == {"c3": "red"}
    assert stored(other) == before


def test_choosing_the_next_opponent_leaves_the_friends_game_alone(page):
    play(visit(page, "size=11&opponent=friend"), "f6", "e7", "g5")
    press(page, "New game")
    page.get_by_label("Computer").check()
    page.get_by_label("Level").select_option("easy")
    expect(page.locator("#hand-over")).to_be_hidden()
    press(page, "Start")
    expect(page.locator("#blue-name")).to_have_text("Easy")
    [row] = saved_games(page)
    assert "Friend · 11×11 · 3 moves" in row


def test_a_chosen_level_outlives_a_reload_and_another_tabs_choices(context, page):
    other = visit(context.new_page())
    press(other, "New game")
    press(visit(page, "size=5&opponent=medium&moves=c3-a1&resigned=red"), "New game")
    page.get_by_label("Level").select_option("hard")
    other.get_by_label("Friend").check()
    other.get_by_label("Computer").check()
    reload(page)
    expect(page.locator("#status")).to_have_text("Medium wins by resignation")
    press(page, "New game")
    expect(page.get_by_label("Level")).to_have_value("hard")
