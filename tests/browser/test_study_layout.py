"""Each of Study's modes, on phones and on a desktop."""

import re

from playwright.sync_api import expect

from browser.layout import SIZES, check_layout
from browser.studying import keys, review, study
from playing import cell, press

NAMED = "size=5&swap=1&red=Alexandra+the+Great&blue=Bartholomew+the+Lesser"
LEAST_FONT_PIXELS = 11


def test_nothing_is_covered_or_cut_in_any_mode(page):
    sizes = [*SIZES, (750, 300), (840, 660)]
    review(study(page, f"{NAMED}&line=Ra1.Bb2.Rc3.Bd4.Rresign"))
    check_layout(page, sizes)
    keys(page, "ArrowLeft")
    page.set_viewport_size({"width": 360, "height": 640})
    for tab in ("Engine", "Moves", "Review"):
        page.get_by_role("radio", name=tab).check()
        check_layout(page, sizes)
    for opener in ("Retry Blue’s mistakes", "Set up", "Swap map"):
        press(page, opener)
        check_layout(page, sizes)
        press(page, "Done")
    keys(page, "Home", "ArrowRight")
    expect(page.locator("#swap")).to_be_visible()
    check_layout(page, sizes)


def test_a_large_swap_map_can_be_read_on_a_small_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    figure = study(page, "size=13&map=swap").locator(".cell:has(.opening) .note").first
    figure.wait_for()
    # In one step, since each report of the search replaces the figures.
    pixels = "([it]) => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a"
    assert figure.evaluate_all(pixels) >= LEAST_FONT_PIXELS


def test_a_dead_cell_keeps_its_cross_where_every_move_wins(page):
    study(page, "size=4&start=rb2_rb3_ra3_ra2_rc2_rc1_bd1_bd2_bd4_bc4_tred", engine=True)
    page.get_by_label("Dead cells").check()
    expect(page.locator("#progress")).to_have_text("Solved")
    crossed = page.locator(".cell:has(.wash:is(.dead, .captured))")
    expect(crossed.first).to_be_visible()
    assert set(crossed.all_text_contents()) == {"×"}
    expect(cell(page, "b1")).to_have_accessible_name(re.compile("(dead|captured).*win, proven"))


def test_the_swap_button_leaves_room_for_blues_name(page):
    study(page, "size=3&swap=1&line=Rb2", engine=True)
    expect(page.locator("#status")).to_have_text("Blue wins, proven")
    check_layout(page)


def test_a_long_game_opens_with_its_result_in_sight(page):
    page.set_viewport_size({"width": 360, "height": 640})
    line = ".".join(f"Ra{row}.Bk{row}" for row in range(1, 11))
    result = study(page, f"size=11&result=W%2BT&line={line}").locator("#result")
    expect(result).to_have_text("Blue won on time")
    for part in (result, page.locator("#moves [aria-current]")):
        expect(part).to_be_in_viewport(ratio=0.95, timeout=5000)
