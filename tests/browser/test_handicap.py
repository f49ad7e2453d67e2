"""Games that begin with free stones."""

from playwright.sync_api import expect

from browser.layout import check_layout
from playing import play, press, saved_games, visit

PHONES = [(360, 640), (844, 340)]


def choose(page, opponent, size):
    """Gives the choice of free stones."""
    press(page, "New game")
    page.get_by_label(opponent, exact=True).check()
    page.locator("[name=size]").select_option(str(size))
    return page.get_by_role("combobox", name="Free stones")


def check_stones(page, red, blue):
    expect(page.locator(".cell[data-stone=red]")).to_have_count(red)
    expect(page.locator(".cell[data-stone=blue]")).to_have_count(blue)


def test_they_outlast_undo_a_reload_a_link_and_analysis(page, context):
    choose(visit(page), "Friend", 5).select_option(label="2 for Blue")
    press(page, "Start")
    check_stones(page, 0, 2)
    expect(page.locator("#status")).to_have_text("Red’s turn")
    play(page, "a1")
    press(page, "Undo")
    check_stones(page, 0, 2)
    expect(page.locator("#undo")).to_be_disabled()
    play(page, "a2")
    page.reload()
    check_stones(page, 1, 2)
    [row] = saved_games(page)
    assert "2 free stones for Blue" in row
    link = page.url
    press(page, "Analyse")
    page.wait_for_url("**/study*")
    check_stones(page, 1, 2)
    page.evaluate("localStorage.clear()")
    other = context.new_page()
    other.goto(link)
    check_stones(other, 1, 2)


def test_they_follow_your_colour_and_never_come_unasked(page, context):
    free_stones = choose(visit(page), "Computer", 7)
    page.get_by_label("Blue, second").check()
    for tick in ["swap_rule", "rated_level"]:
        page.locator(f"[name={tick}]").check()
    free_stones.select_option(label="3 for you")
    for tick in ["swap_rule", "rated_level"]:
        expect(page.locator(f"[name={tick}]")).to_be_hidden()
    press(page, "Start")
    check_stones(page, 1, 3)
    expect(page.locator("#status")).to_have_text("Your turn")
    other = visit(context.new_page())
    check_stones(other, 1, 0)
    press(other, "New game")
    expect(other.locator("#free-stones")).to_have_value("own-3")


def test_only_what_the_board_takes_is_offered(page, violations):
    free_stones = choose(visit(page), "Computer", 13)
    free_stones.select_option(label="6 for your opponent")
    assert violations(page) == []
    page.locator("[name=size]").select_option("4")
    expect(free_stones).to_have_value("other-1")
    offered = free_stones.locator("option:enabled")
    expect(offered).to_have_text(["None", "1 for you", "1 for your opponent"])
    page.locator("[name=size]").select_option("2")
    expect(free_stones).to_have_value("")
    expect(page.locator("[name=swap_rule]")).to_be_visible()
    for opponent in ["Computer", "Friend", "Online"]:
        page.get_by_label(opponent, exact=True).check()
        check_layout(page, PHONES)


def test_online_the_weaker_side_plays_red_and_nothing_is_rated(page):
    free_stones = choose(visit(page), "Online", 5)
    for tick in ["swap_rule", "rated"]:
        page.locator(f"[name={tick}]").check()
    free_stones.select_option(label="2 for your opponent")
    expect(page.locator("[name=rated]")).to_be_hidden()
    page.locator("#name").fill("Ann")
    press(page, "Start")
    expect(page.locator("#share-terms")).to_have_text("5×5 · 2 free stones for Red · no clock")
    expect(page.locator("#blue-name")).to_have_text("You")
    check_stones(page, 2, 0)
