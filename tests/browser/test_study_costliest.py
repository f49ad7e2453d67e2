"""A game with no mistakes still has moves to visit and to retry."""

import json

from playwright.sync_api import expect

from browser.studying import study
from playing import cell, press, stones


def cost(number, move, better, after):
    candidate = {"move": better, "win_rate": 0.48, "visits": 9, "line": [better], "proven": None}
    place = {"index": number, "number": number, "colour": "blue", "ends_as": "blue", "move": move}
    return place | {
        "before": after if move == better else 0.48,
        "after": after,
        "better": candidate,
    }


def test_the_costliest_moves_are_listed_kept_and_retried(page):
    report = {
        "points": [{"red_win_rate": 0.6, "proven": None}] * 5,
        "mistakes": [],
        "costliest": {"red": [], "blue": [cost(4, "e5", "c6", 0.44), cost(2, "f6", "f6", 0.4)]},
        "turning_point": None,
        "slide": {"colour": "blue", "first": 1, "last": 4, "before": 0.5, "after": 0.2},
        "progress": 1,
    }
    page.route("**/api/study/review", lambda route: route.fulfill(body=json.dumps(report) + "\n"))
    study(page, "size=11&line=Rc2.Bf6.Rd7.Be5").get_by_role("radio", name="Review").check()
    press(page, "Review this game")
    expect(page.locator("#start-review")).to_have_text("Review again")
    page.reload()
    summary, rows = page.locator("#review-summary"), page.locator("#mistakes button")
    expect(summary).to_contain_text("Blue’s chance slid from 50% at move 1 to 20% at move 4.")
    expect(rows).to_contain_text(["48% → 40%, the engine’s choice too", "44%, better c6"])
    rows.last.click()
    expect(cell(page, "c6").locator(".hint")).to_be_visible()
    press(page, "Retry Blue’s mistakes")
    expect(page.locator("#retry-title")).to_have_text("Costly move 1 of 1")
    assert set(stones(page)) == {"c2", "f6", "d7"}
    press(page, "Skip")
    expect(page.locator("#retry-words")).to_have_text("You improved on 0 of 1 move.")


def test_a_star_point_shows_until_a_stone_takes_its_cell(page):
    study(page, "size=11&line=Rd4")
    dotted = page.locator(".cell:has(.star-point)")
    expect(dotted).to_have_count(3)
    assert dotted.evaluate_all("all => all.map(it => it.dataset.cell)") == ["h4", "d8", "h8"]
