"""The pages in the longest language, and in one where any English left over stands out."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from browser.layout import SIZES, check_layout
from browser.test_layout import APPS, BOOK, load
from sixsides.web.languages.catalogue import CODES, FOLDER, catalogue_of
from sixsides.words import t

LONGEST = max(CODES[1:], key=lambda code: len((FOLDER / f"{code}.po").read_text(encoding="utf-8")))
OTHERS = ["/lobby", "/club", "/collection", "/paper?puzzles=1-3"]
SHOWN_TEXT = """() => [
    document.title,
    ...[...document.querySelectorAll("[aria-label], [title], [placeholder]")].flatMap((it) =>
        ["aria-label", "title", "placeholder"].map((name) => it.getAttribute(name) ?? "")),
    ...[...document.body.querySelectorAll("*:not(noscript, [lang])")].flatMap((it) =>
        [...it.childNodes].filter((node) => node instanceof Text).map((node) => node.data)),
].join(" ")"""


def speak(page, origin, code):
    page.context.add_cookies([{"name": "language", "value": code, "url": origin}])


def english_in(page):
    translations = re.findall(
        r'^msgstr(?:\[0\])? "(.*)"', (FOLDER / "zh.po").read_text("utf-8"), re.M
    )
    kept = {*re.findall("[A-Za-z]+", re.sub(r"\{.*?\}|<.*?>", " ", " ".join(translations)))}
    text = re.sub(r"\S*\d\S*|PlayHex", " ", page.evaluate(SHOWN_TEXT))  # Codes, cells, links.
    return {*re.findall("[A-Z]?[a-z]{3,}", text)} - kept - {"Chem", "World"}


@pytest.mark.parametrize(
    ("code", "address"), [*product(CODES[1:], APPS), *product([LONGEST], BOOK + OTHERS)]
)
def test_nothing_is_covered_or_cut(page, origin, code, address):
    speak(page, origin, code)
    load(page, address)
    check_layout(page)
    for opener in page.locator("[data-opens]:visible").all() if address in APPS else ():
        opener.click()
        check_layout(page, [SIZES[0], SIZES[2]])
        page.keyboard.press("Escape")


@pytest.mark.parametrize("address", APPS + BOOK + OTHERS)
def test_no_english_is_left_on_a_chinese_page(page, origin, address):
    speak(page, origin, "zh")
    load(page, address)
    assert english_in(page) == set()


@pytest.mark.parametrize("code", CODES[1:])
def test_a_club_and_its_game_in_another_language(page, origin, code):
    def check():
        if code == "zh":
            assert english_in(page) == set()
        check_layout(page)

    speak(page, origin, code)
    page.goto("/club")
    call = """([path, body, credentials]) => fetch(`/api/clubs${path}`, {
        method: "POST", credentials, body: JSON.stringify(body),
        headers: {"Content-Type": "application/json"}}).then((it) => it.json())"""
    club = page.evaluate(call, ["", {"name": "5B", "organiser": "Li"}, "include"])["id"]
    tasks = {"tasks": ["chapter-first-player", "puzzle-1"]}
    page.evaluate(call, [f"/{club}/changes", tasks, "include"])
    page.goto(f"/club/{club}")
    expect(page.locator("#club-code")).not_to_be_empty()
    for name in ("Al", "Bo", "Cy", "Di"):
        entering = {"code": page.locator("#club-code").inner_text(), "name": name}
        own_code = page.evaluate(call, ["/enter", entering, "omit"])["code"]
    swiss = {"system": "swiss", "size": 7, "clock": {"seconds": 600}}
    page.evaluate(call, [f"/{club}/tournaments/1", swiss, "include"])
    expect(page.locator("#boards li")).to_have_count(2)
    check()
    page.goto(f"/club/{club}/projector")
    expect(page.locator("#live-boards figure")).to_have_count(2)
    check()
    page.evaluate(call, ["/enter", {"code": own_code}, "include"])
    page.goto("/learn")  # From any page, the game opens by itself.
    expect(page.locator("#say")).to_be_visible()
    check()
    page.locator("#resign").click()
    page.locator("#confirm-yes").click()
    expect(page.locator("#to-club")).to_be_visible()
    check()
    page.locator("#to-club").click()
    expect(page.locator("#boards li")).to_have_count(2)
    check()


def test_the_browsers_language_is_the_default(browser, origin):
    with browser.new_context(locale="es-MX") as context:
        page = context.new_page()
        page.goto(f"{origin}/#v=1&size=3&opponent=easy")
        expect(page.locator("#status")).to_have_text(catalogue_of("es").translate(t("Your turn")))
        assert page.locator("#status").inner_text() != "Your turn"
