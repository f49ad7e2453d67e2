"""Retry passes on the server's verdict, and decides nothing itself."""

import json

import pytest
from playwright.sync_api import expect

from browser.studying import THROWN_GAME, review, study
from playing import cell, press, stones
from sixsides.review.retry import Verdict

WORDS = {
    Verdict.BEST: ("Yes, c1 is the best", "You mended 1 of 1"),
    Verdict.GOOD: ("Yes, c1 is good too", "You mended 1 of 1"),
    Verdict.PLAYED: ("what was played", "You mended 0 of 1"),
    Verdict.LOSES: ("proven to lose", "You mended 0 of 1"),
    Verdict.NO_BETTER: ("no better than the game’s move (30%, against 40%)", "You mended 0 of 1"),
    Verdict.NOT_ENOUGH: ("there is much better", "You mended 0 of 1"),
    Verdict.HOPELESS: ("every move loses", "nothing to mend"),
    Verdict.NO_MISTAKE: ("nothing better", "nothing to mend"),
}


@pytest.mark.parametrize("verdict", Verdict)
def test_even_the_reviews_own_move_passes_only_if_the_server_says_so(page, verdict):
    line = {
        "verdict": verdict,
        "passes": verdict.passes,
        "tried": {"move": "c1", "win_rate": 0.3, "proven": None},
        "played": {"win_rate": 0.4, "proven": None},
        "best": {"move": "b2", "win_rate": 0.9, "proven": None},
    }
    page.route("**/api/study/retry", lambda route: route.fulfill(body=json.dumps(line) + "\n"))
    review(study(page, THROWN_GAME))
    page.get_by_role("radio", name="Review").check()
    press(page, "Retry Blue’s mistakes")
    stones(page)
    cell(page, "c1").click()
    said, score = WORDS[verdict]
    expect(page.locator("#retry-words")).to_contain_text(said)
    assert ("c1" in stones(page)) == verdict.passes
    page.locator("#retry-next").press("Enter")
    expect(page.locator("#retry-words")).to_contain_text(score)
