"""The main journey of each page, in Firefox and in WebKit."""

from urllib.parse import urlsplit

import pytest

from browser.other_engines import firefox, webkit
from chemhex_game import MOVES, SCORE, SEED

SETTLED = "document.querySelector('#status')?.dataset.waiting === ''"


@pytest.fixture(params=["firefox", "webkit"])
def tab(request, tmp_path, origin):
    address = urlsplit(origin)
    is_firefox = request.param == "firefox"
    with (
        firefox(address.hostname, address.port, tmp_path)
        if is_firefox
        else webkit(address.port) as tab
    ):
        yield tab


def test_each_pages_journey(tab):
    """One test, since starting a browser costs more than all of them."""
    for journey in (
        play_the_computer,
        win_and_review,
        learn,
        place_an_atom,
        play_online,
        join_a_club,
    ):
        journey(tab)


def play(tab, *cells):
    for cell in cells:
        tab.until(SETTLED)
        tab.click(f"[data-cell={cell}]")
        tab.shows(f"[data-cell={cell}]:not([data-stone=''])")
    tab.until(SETTLED)


def play_the_computer(tab):
    tab.visit("/")
    play(tab, "f6")
    tab.reload()
    tab.shows("[data-cell=f6][data-stone=red]")
    assert tab.count(".cell[data-stone=blue]") == 1
    tab.until(SETTLED)
    tab.click("#undo")
    tab.shows("[data-cell=f6][data-stone='']")
    tab.click("#hint")
    tab.shows(".hint")


def fill(tab, **fields):
    for name, text in fields.items():
        tab.shows(f"#{name.replace('_', '-')}")
        tab.evaluate(f"void (document.getElementById('{name.replace('_', '-')}').value = '{text}')")


def play_online(tab):
    """The computer's move comes only by the WebSocket."""
    tab.visit("/")
    tab.until(SETTLED)
    tab.click("#new-game")
    tab.click("[name=rated_level]")
    tab.click("label:has([name=colour][value=red])")
    fill(tab, name="Ann")
    tab.click("[form=new-form].primary")
    tab.shows("#take-back:not([hidden])")
    play(tab, "f6")
    tab.shows(".cell[data-stone=blue]")
    tab.until("document.title.startsWith('Your move')")
    tab.reload()
    tab.shows("[data-cell=f6][data-stone=red]")


def join_a_club(tab):
    tab.visit("/club")
    tab.shows("#club:not([data-busy])")
    fill(tab, new_club="Class 5")
    tab.click("#found-form button")
    tab.shows("#club-code:not(:empty)")
    code = tab.text("#club-code")
    tab.visit("/club")
    tab.shows("#club:not([data-busy])")
    fill(tab, code=code, name="Bo")
    tab.click("#enter-form button")
    tab.says("#greeting", "Hello, Bo")


def win_and_review(tab):
    tab.visit("/learn")
    tab.visit("/#v=1&size=3&opponent=friend")
    play(tab, "a1", "c3", "b2", "b1", "a2", "c1", "a3")
    tab.says("#status", "Red wins")
    tab.click("#study")
    tab.shows("#tab-form")
    tab.shows("[data-cell=a3][data-stone=red]")
    tab.click("#tab-form label:has([value=review])")
    tab.click("#start-review")
    tab.says("#review-summary", "The game turned at move 2")
    tab.reload()
    tab.says("#review-summary", "The game turned at move 2")


def learn(tab):
    tab.visit("/learn/rules")
    for _ in range(25):
        tab.shows("#first-game:not([data-busy]) .cell")
        if tab.text("#first-game .says").startswith("You win"):
            break
        tab.click("#first-game [id$=-hint]")
        tab.says("#first-game .says", "Try ")
        cell = tab.text("#first-game .says").removeprefix("Try ").removesuffix(".")
        tab.click(f"#first-game [data-cell={cell}]")
        tab.shows(f"#first-game [data-cell={cell}][data-stone=red]")
    tab.reload()
    tab.shows("#first-game .tick.done")


def place_an_atom(tab):
    tab.visit(f"/chemhex#v=1&seed={SEED}&moves=")
    tab.shows("[data-fit=now]")
    tab.click("[data-cell='30']")
    tab.until("/moves=\\w\\w$/.test(location.hash)")
    tab.visit("/learn")
    tab.visit(f"/chemhex#v=1&seed={SEED}&moves={MOVES}")
    tab.says("#score", str(SCORE))
