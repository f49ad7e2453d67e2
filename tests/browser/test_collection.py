"""Searching the collection, reviewing its games, and a player's report."""

import re
from pathlib import Path

from playwright.sync_api import expect

from browser.collecting import HOSTILE, fill, found, game, open_collection, settled
from browser.layout import check_layout
from browser.test_languages import LONGEST, speak
from playing import confirm, hold_requests, press
from sixsides.records import read_records


def rows(page):
    return page.locator("#games li")


def test_the_search_lives_in_the_address(page, violations):
    others = game(30, HOSTILE, "Ann", width=5), game(31, "W" * 100, "محمد", moves=["b2"])
    fill(page, *map(game, range(23)), *others)
    expect(rows(page).nth(1)).to_contain_text(HOSTILE)
    assert page.locator("#players option").first.get_attribute("value") == "Ann"
    assert violations(page) == []
    check_layout(page)
    press(page, "Next page")
    expect(rows(page)).to_have_count(5)

    page.get_by_label("Player", exact=True).fill("ann")
    press(page, "Search")
    expect(found(page, 24).locator("#page-number")).to_have_text("Page 1 of 2")
    page.get_by_label("Player’s colour").select_option("red")
    found(page, 23).get_by_label("Result").select_option("won")
    found(page, 11).get_by_label("From", exact=True).fill("2010")
    page.get_by_label("Until").fill("2015-03")
    page.keyboard.press("Enter")
    assert found(page, 3).url.endswith(
        "#v=1&player=ann&colour=red&since=2010&until=2015-03&result=won"
    )
    page.reload()
    expect(found(page, 3).get_by_label("Until")).to_have_value("2015-03")
    page.go_back()
    expect(found(page, 6).get_by_label("Until")).to_have_value("")

    page.get_by_role("link", name="Clear the search").click()
    found(page, 25).get_by_label("Player", exact=True).fill(HOSTILE)
    press(page, "Search")
    page.reload()
    expect(rows(found(page, 1)).get_by_role("link")).to_have_attribute(
        "href", "/study#v=1&collected=24"
    )
    open_collection(page, "size=4&position=a1+b1&page=9")
    expect(found(page, 23).locator("#page-number")).to_have_text("Page 2 of 2")


def test_back_from_a_game_returns_to_its_row(page):
    page.set_viewport_size({"width": 360, "height": 640})
    rows(fill(page, *map(game, range(20)))).last.get_by_role("link").click()
    expect(page.locator("#moves")).to_contain_text("c4")
    page.go_back()
    expect(rows(page).last).to_be_in_viewport()


def test_a_bad_search_says_why_and_offers_nothing_to_remove(page):
    fill(page, game(1))
    for fields, cause in (
        ("since=soon", "is not a date"),
        ("result=won", "needs a player"),
        ("colour=green", "colour"),
        ("position=a1+a1", "already taken"),
    ):
        open_collection(page, fields)
        expect(page.locator("#search-problem")).to_contain_text(cause)
        expect(page.locator("#remove-found")).to_be_hidden()
    page.goto("/collection#v=2")
    expect(page.locator("#search-problem")).to_contain_text("newer Sixsides")
    open_collection(page, "player=An")
    expect(page.locator("#none-found")).to_be_visible()


def test_exporting_and_removing_keep_to_what_is_found(page):
    fill(page, *map(game, range(4)), game(4, "Cy", "Di"))
    found(open_collection(page, "player=Ann"), 4)
    with page.expect_download() as saving:
        press(page, "Export as SGF")
    exported = read_records(Path(saving.value.path()).read_bytes())
    assert [record.header("PB") for record in exported] == ["Ann"] * 4

    rows(page).first.get_by_role("button").click()
    confirm(page, "Cancel")
    rows(page).last.get_by_role("button").click()
    expect(page.locator("#confirm-consequence")).to_contain_text("2000-03-15")
    confirm(page, "Remove")
    press(found(page, 3), "Remove these games")
    expect(page.locator("#confirm-dialog")).to_contain_text("Remove 3 games for good?")
    confirm(page, "Remove")
    expect(page.locator("#found")).to_have_text("None found")
    page.get_by_role("link", name="Clear the search").click()
    press(found(page, 1), "Remove these games")
    expect(page.locator("#confirm-consequence")).to_contain_text("whole collection")
    confirm(page, "Remove")
    expect(page.locator("#empty")).to_be_visible()


def test_reviewing_stops_goes_on_and_passes_a_refusal_by(page):
    status = fill(page, *map(game, range(4))).locator("#review-status")
    hold_requests(page, "**/games/3/review")
    press(page, "Review these games")
    expect(status).to_contain_text(re.compile("1 of 4 done.* left"))
    press(page, "Stop")
    expect(status).to_have_text("3 still have no review.")

    page.reload()
    asked = []
    page.on("request", lambda it: it.url.endswith("/review") and asked.append(it.url))
    page.route("**/games/3/review", lambda it: it.fulfill(status=403, json={"detail": "not now"}))
    press(settled(page), "Review these games")
    expect(status).to_have_text("1 still has no review.")
    expect(page.locator("#review-problems")).to_have_text("Game 3 was not reviewed: not now.")
    assert len(asked) == 3
    check_layout(page)


def test_a_report_has_plots_with_their_numbers_and_leads_to_study(page, origin, violations):
    swapped = game(3, "Bo", "Ann", moves=["a2", "swap", "d4", "d3"])
    fill(page, game(0), game(1), game(2), swapped)
    page.get_by_label("Report", exact=True).check()
    page.locator("#regulars").get_by_role("link", name="Ann").click()
    expect(page.locator("#report-score")).to_have_text("Ann won 1 and lost 3, a score of 25%.")
    expect(page.locator("#openings tr > *")).to_have_text(["a1 4×4", "3", "0", "33%"])
    expect(page.locator("#swaps tr > *")).to_have_text(["a2 4×4", "0 of 1", "\N{EN DASH}"])
    expect(page.locator("#accuracy")).to_contain_text("Review these games")
    expect(page.locator("#deck-card")).to_be_hidden()

    press(page, "Review these games")
    expect(page.locator("#accuracy")).to_contain_text("% in 4 reviewed games")
    expect(page.locator("#periods-graph").get_by_role("img")).to_have_accessible_name(
        re.compile(r"From \d+% in the earliest games")
    )
    page.get_by_text("As a table").click()
    expect(page.locator("#periods th").first).to_have_text("2000-03-15")
    expect(page.locator("#mistakes a").first).to_have_attribute(
        "href", re.compile(r"^/study#v=1&collected=\d&at=\d$")
    )
    assert violations(page) == []
    check_layout(page)
    speak(page, origin, LONGEST)
    page.reload()
    check_layout(settled(page))
    with page.expect_navigation(url="**/study#v=1&deck=Ann"):
        page.locator("#retry").click()
