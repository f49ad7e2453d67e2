from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from playing import cell, confirm, hold_requests, play, press, saved_games, stones, visit


def test_a_whole_game_against_the_computer(page):
    visit(page)
    expect(page.locator(".cell")).to_have_count(121)
    expect(page.locator("#blue-name")).to_have_text("Medium")
    play(page, "f6")
    # Within the page, since pointing at each cell costs more than playing there.
    page.wait_for_function("""() => {
        const status = document.querySelector("#status");
        if (status.textContent.includes("win")) return true;
        if (!status.dataset.waiting) document.querySelector('.cell[data-stone=""]')
            .dispatchEvent(new MouseEvent("click", {bubbles: true}));
    }""")
    assert page.locator(".cell.linked").count() >= 11
    expect(page.locator(".ring")).to_have_count(1)
    [result] = saved_games(page)
    assert result.startswith(page.locator("#status").inner_text())


def test_friends_play_undo_after_the_end_and_the_finished_game_is_kept(page):
    visit(page)
    press(page, "New game")
    page.get_by_label("Friend").check()
    page.locator("[name=size]").select_option("2")
    press(page, "Start")
    expect(page.locator(".cell")).to_have_count(4)
    play(page, "b1", "a1", "a2")
    expect(page.locator("#status")).to_have_text("Red wins!")
    press(page, "Undo")
    assert stones(page) == {"b1": "red", "a1": "blue"}
    assert [row.split("\n")[0] for row in saved_games(page)] == ["Red wins!"]


def test_undo_takes_back_a_move_with_its_answer_but_not_the_computers_opening(page):
    visit(page, "size=5&opponent=hard&you=blue&moves=c3")
    expect(page.locator("#undo")).to_be_disabled()
    play(page, "a1")
    assert len(stones(page)) == 3
    press(page, "Undo")
    assert stones(page) == {"c3": "red"}


def test_the_stone_shows_before_the_server_answers_and_more_clicks_do_nothing(page):
    visit(page, "size=5&opponent=friend")
    held = hold_requests(page, "**/view")
    cell(page, "c3").dblclick()
    cell(page, "a1").click()
    expect(cell(page, "c3")).to_have_attribute("data-stone", "red")
    [request] = held
    request.continue_()
    assert stones(page) == {"c3": "red"}


def test_undo_while_the_computer_thinks_drops_its_late_reply(page):
    visit(page, "size=5&opponent=medium")
    held = hold_requests(page, "**/move")
    cell(page, "c3").click()
    expect(page.locator("#status")).to_have_text("Medium is thinking")
    press(page, "Undo")
    assert stones(page) == {}
    held[0].continue_()
    page.unroute("**/move")
    play(page, "a1")
    assert [name for name, stone in stones(page).items() if stone == "red"] == ["a1"]


def test_an_empty_cell_shows_a_ghost_and_an_occupied_one_is_explained(page):
    visit(page, "size=5&opponent=friend&moves=c3")
    cell(page, "a1").hover()
    expect(cell(page, "a1").locator(".ghost")).to_have_attribute("href", "#blue-stone")
    cell(page, "c3").click()
    expect(page.locator(".ghost")).to_have_count(0)
    expect(page.get_by_role("log")).to_contain_text("c3 is already taken")
    expect(page.locator("#status")).to_have_text("Blue’s turn")
    assert stones(page) == {"c3": "red"}


def test_the_swap(page):
    visit(page, "size=5&opponent=friend&swap=1")
    expect(page.locator("#swap")).to_be_hidden()
    play(page, "a3")
    press(page, "Swap")
    assert stones(page) == {"c1": "blue"}
    expect(page.locator("#status")).to_have_text("Swapped! Red’s turn")


def test_a_hint_marks_the_winning_cell_and_plays_nothing(page):
    visit(page, "size=3&opponent=friend&moves=b1-a3-b2-c1")
    press(page, "Hint")
    expect(cell(page, "b3").locator(".hint")).to_be_visible()
    expect(page.locator("#status")).to_have_text("Hint: b3 wins, proven")
    assert len(stones(page)) == 4


def test_resigning_and_thinking_better_of_it(page):
    visit(page, "size=5&opponent=easy&moves=c3-a1")
    press(page, "Resign")
    confirm(page, "Cancel")
    expect(page.locator("#status")).to_have_text("Your turn")
    press(page, "Resign")
    confirm(page, "Resign")
    expect(page.locator("#status")).to_have_text("Easy wins by resignation")
    press(page, "Undo")
    expect(page.locator("#status")).to_have_text("Your turn")
    assert len(stones(page)) == 2


def test_the_keyboard_plays_and_moves_are_announced(page):
    visit(page, "size=5&opponent=friend")
    page.get_by_label("Help").first.focus()
    for key in ("Tab", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("Red plays e2. Blue’s turn")
    expect(cell(page, "e2")).to_be_focused()
    expect(cell(page, "e2")).to_have_accessible_name("e2, red, blue edge, last move")


@pytest.mark.parametrize("size", [(1280, 800), (390, 844)])
def test_arrow_keys_go_straight_across_the_diamond(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    start = cell(visit(page, "size=9&opponent=friend"), "e5")
    for key, along, across, sign in (("ArrowRight", "x", "y", 1), ("ArrowUp", "y", "x", -1)):
        start.focus()
        for _ in range(4):
            page.keyboard.press(key)
        before, after = start.bounding_box(), page.locator(".cell:focus").bounding_box()
        assert sign * (after[along] - before[along]) > 2.5 * before["width"]
        assert abs(after[across] - before[across]) < 2


def test_a_game_names_every_level_that_played_in_it(page):
    visit(page, "size=5&opponent=easy&moves=c3-a1")
    for level in ("Medium", "Hard"):
        press(page, "New game")
        page.get_by_label("Level").select_option(label=level)
        press(page, f"Resume against {level}")
    play(page, "e5")
    press(page, "Undo")
    press(page, "Redo")
    assert "Easy, then Hard · 5×5" in saved_games(page)[0]
    for _ in range(2):
        press(page, "Undo")
        play(page)
    play(page, "c3")
    assert "\nHard · 5×5" in saved_games(page)[0]


def test_the_board_stands_up_on_a_phone_and_can_lie_flat(page):
    board = visit(page).get_by_role("grid")
    expect(board).to_have_attribute("data-orientation", "diamond")
    page.set_viewport_size({"width": 390, "height": 844})
    expect(board).to_have_attribute("data-orientation", "upright")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert cell(page, "f6").bounding_box()["width"] > 32
    press(page, "Settings")
    page.get_by_label("Flat").check()
    page.get_by_label("Coordinates").check()
    page.reload()
    expect(board).to_have_attribute("data-orientation", "flat")
    expect(page.locator(".coordinate")).to_have_count(22)


def test_reduced_motion_stills_everything(page):
    page.emulate_media(reduced_motion="no-preference")
    press(visit(page, "size=2&opponent=friend&moves=b1-a1"), "Hint")
    page.wait_for_function("() => document.querySelector('.hint')?.getAnimations().length")
    page.emulate_media(reduced_motion="reduce")
    play(page, "a2")
    assert page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing(page, violations, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, "size=4&opponent=master&swap=1&you=blue&moves=b2")
    cell(page, "b2").click()
    assert violations(page) == []
    press(page, "Swap")
    play(page)
    for dialog in ("New game", "Your games", "Settings", "Help", "Resign"):
        press(page, dialog)
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_a_double_click_on_start_plays_no_stone(page):
    press(visit(page), "New game")
    page.get_by_role("button", name="Start").hover()
    for count in (1, 2):
        with page.expect_response("**/view") if count == 1 else nullcontext():
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
    assert stones(page) == {}


def test_undo_shows_at_once_while_the_server_is_away(page):
    visit(page, "size=3&opponent=friend&moves=b1-a1")
    page.route("**/view", lambda route: route.abort())
    press(page, "Undo")
    expect(cell(page, "a1")).to_have_attribute("data-stone", "")
    expect(page.locator("#status")).to_have_text("One moment")


def test_a_server_failure_can_be_retried(page):
    visit(page, "size=3&opponent=friend")
    page.route("**/view", lambda route: route.fulfill(status=500), times=1)
    play(page, "b2")
    expect(page.locator("#status")).to_have_text("Tap the board to try again")
    play(page, "a1")
    expect(page.locator("#status")).to_have_text("Blue’s turn")


def test_a_hint_goes_with_its_position(page):
    press(visit(page, "size=3&opponent=friend&moves=b1-a3-b2-c1"), "Hint")
    expect(page.locator("#status")).to_contain_text("Hint: b3")
    press(page, "Undo")
    expect(page.locator("#status")).to_have_text("Blue’s turn")
    expect(page.locator(".hint")).to_have_count(0)


def test_a_finished_game_is_stepped_through_by_button_key_and_stone(page):
    visit(page, "size=3&opponent=friend&swap=1&moves=a2-swap-c3&resigned=blue")
    for act, status, shown in (
        (lambda: press(page, "Back"), "Move 2 of 3: swap", {"b1": "blue"}),
        (lambda: page.keyboard.press("ArrowLeft"), "Move 1 of 3: a2", {"a2": "red"}),
        (lambda: press(page, "Last"), "Red wins by resignation", {"b1": "blue", "c3": "red"}),
        (lambda: cell(page, "b1").click(), "Move 2 of 3: swap", {"b1": "blue"}),
        (lambda: press(page, "Next"), "Red wins by resignation", {"b1": "blue", "c3": "red"}),
        (lambda: press(page, "First"), "Before the first move", {}),
    ):
        act()
        expect(page.locator("#status")).to_have_text(status)
        assert stones(page) == shown


@pytest.mark.parametrize(
    ("fields", "winner", "result"),
    [
        ("size=5&opponent=easy&you=blue&moves=a3&resigned=blue", "Easy", "Red won by resignation"),
        ("size=2&opponent=easy&moves=b1-a1-a2", "You", "Red has won"),
    ],
)
def test_study_is_handed_the_players_and_the_result(page, fields, winner, result):
    page.route("**/analysis", lambda _: None)
    press(visit(page, fields), "Analyse")
    page.wait_for_url("**/study#*")
    expect(page.locator("#status")).to_have_text(result)
    expect(page.locator("#red-name")).to_have_text(winner)


@pytest.mark.parametrize(
    ("address", "least_pixels"),
    [("/#v=1&size=11&opponent=master&you=blue&swap=1&moves=c3", 25), ("/chemhex", 30)],
)
def test_small_screens_hold_the_whole_page_and_a_playable_board(page, address, least_pixels):
    page.goto(address)
    page.locator(".cell").first.wait_for()
    for width, height in ((320, 568), (375, 553), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        assert page.locator(".cell .target").first.bounding_box()["width"] > least_pixels
        size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert size == [width, height]
        link = page.get_by_role("link", name="ChemHex").bounding_box()
        assert link["x"] + link["width"] <= page.locator(".masthead-tools").bounding_box()["x"]


def test_the_language_is_kept_in_a_cookie_until_it_is_auto_again(page, context):
    visit(page)
    for before, chosen in [("", "en"), ("en", "")]:
        press(page, "Settings")
        expect(page.locator("#language")).to_have_value(before)
        with page.expect_event("load"):
            page.locator("#language").select_option(chosen)
        kept = [it["value"] for it in context.cookies() if it["name"] == "language"]
        assert kept == ([chosen] if chosen else [])
