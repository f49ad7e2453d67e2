"""On every page, on phones and desktops, nothing is covered and no label is cut."""

import pytest
from playwright.sync_api import expect

from browser.layout import SIZES, check_layout, layout_faults
from playing import confirm, play, press, visit
from sixsides.web.learn.chapters import CHAPTERS

APPS = [
    "/#v=1&size=11&opponent=master&you=blue&swap=1&moves=c3",
    "/study#v=1&size=11&swap=1&line=Rc3",
    "/chemhex",
]
BOOK = ["/learn", *(f"/learn/{chapter}" for chapter in CHAPTERS), "/no-such-page"]


def load(page, address):
    page.route("**/analysis", lambda _: None)
    page.goto(address)
    if address in APPS:
        page.locator(".cell").first.wait_for()
    page.wait_for_function("() => !document.querySelector('[data-busy]')")


@pytest.mark.parametrize("address", APPS + BOOK)
def test_nothing_is_covered_or_cut(page, address):
    load(page, address)
    check_layout(page)


@pytest.mark.parametrize("address", APPS)
def test_a_notice_covers_nothing(page, address):
    load(page, address)
    page.evaluate("location.hash = 'v=9'")
    expect(page.locator("#notice")).to_contain_text("newer Sixsides")
    check_layout(page)


@pytest.mark.parametrize("address", APPS)
def test_nothing_is_covered_or_cut_in_a_dialog(page, address):
    load(page, address)
    for opener in page.locator("[data-opens]:visible").all():
        opener.click()
        check_layout(page, [SIZES[0], SIZES[2]])
        page.keyboard.press("Escape")


@pytest.mark.parametrize(
    "fields", ["size=11&opponent=champion", "size=2", "size=3&height=9&opponent=robo-800"]
)
def test_play_holds_any_board_before_and_after_the_end(page, fields):
    sizes = [*SIZES, (320, 568), (750, 300)]
    play(visit(page, f"{fields}&moves=a1-b1"))
    check_layout(page, sizes)
    press(page, "Resign")
    confirm(page, "Resign")
    play(page)
    press(page, "Settings")
    page.get_by_label("Coordinates").check()
    page.keyboard.press("Escape")
    check_layout(page, sizes)


def test_the_check_finds_each_kind_of_fault(page):
    visit(page, "size=5&opponent=friend")
    for style, fault in (
        ("#undo { position: fixed; inset: 50% auto auto 45% }", 'a cell of #board and control "U'),
        (".seat { position: fixed; inset: 0; width: 100%; height: 50% }", "(#status) overlap"),
        ("#redo { margin-left: -40px }", '"Undo" (#undo) and control "Redo" (#redo) overlap'),
        ("#new-game { width: 40px }", '"New game" (#new-game) spills'),
        ("#new-game { translate: 0 40px }", '"New game" (#new-game) is off screen'),
        ("#status { width: 40px; overflow: hidden }", "(#status) is cut"),
        (".masthead nav a { flex: none }", '"Study" touches text "ChemHex"'),
        ("main { min-height: 900px }", "the page is taller than the window"),
    ):
        page.evaluate(
            """style => (document.adoptedStyleSheets = [new CSSStyleSheet()])[0].replace(style)""",
            style,
        )
        assert fault in "\n".join(layout_faults(page, SIZES[:1]))
    page.evaluate("document.adoptedStyleSheets = []")
    press(page, "Settings")
    check_layout(page, SIZES[:1])
