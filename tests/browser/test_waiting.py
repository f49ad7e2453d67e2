"""What the pages do and say while the server is busy or compiling."""

import pytest
from playwright.sync_api import expect

from playing import cell, hold_requests, stones, visit


def refuse(route):
    route.fulfill(status=503, headers={"Retry-After": "1"}, json={"detail": "the engines are busy"})


@pytest.mark.parametrize(
    ("address", "path", "result"),
    [
        ("/#v=1&size=3&opponent=easy&you=blue", "hex/move", "[data-stone=red]"),
        ("/learn/puzzles", "learn/view", ".cell"),
        ("/study#v=1&size=2", "study/analysis", ".wash.best"),
        ("/chemhex", "chemhex/view", ".cell"),
    ],
)
def test_a_refused_request_is_explained_and_sent_again(page, address, path, result):
    page.route(f"**/api/{path}", refuse)
    page.goto(address)
    expect(page.locator("#connection")).to_contain_text("The engines are busy. Nothing is lost")
    page.unroute(f"**/api/{path}")
    expect(page.locator(result).first).to_be_attached()
    expect(page.locator("#connection")).to_be_empty()


def test_the_explanation_goes_when_the_request_is_no_longer_wanted(page):
    page.route("**/analysis", refuse)
    page.goto("/study#v=1&size=2")
    expect(page.locator("#connection")).to_contain_text("busy")
    page.get_by_role("switch").uncheck()
    expect(page.locator("#connection")).to_be_empty()


def test_a_wait_for_the_compiler_is_explained(page):
    visit(page, "size=3&opponent=easy")
    about = {"levels": ["easy"], "ready_levels": []}
    page.route("**/about", lambda route: route.fulfill(json=about))
    held = hold_requests(page, "**/move")
    cell(page, "b2").click()
    expect(page.locator("#connection")).to_contain_text("the engines are compiling")
    held[0].continue_()
    assert len(stones(page)) == 2
    expect(page.locator("#connection")).to_be_empty()
