"""Driving the Study page."""

import json
import secrets

from playwright.sync_api import expect

from playing import press, stones

THROWN_GAME = "size=3&line=Ra1.Bc3.Rb2"
"""Blue wins at b2, and plays c3."""


def study(page, fields="", *, engine=False):
    """The engine is off unless it is wanted, since it would take a core from the other tests."""
    choice = json.dumps({"version": 1, "engine": "on" if engine else ""})
    page.add_init_script(f"localStorage['sixsides.study.overlay-form'] ??= '{choice}'")
    page.goto(f"/study#v=1&{fields}" if fields else "/study")
    page.locator(".cell").first.wait_for()
    return page


def transfer(page, event, text, as_file=False):
    page.evaluate(
        """([type, text, asFile]) => {
            const data = new DataTransfer();
            if (asFile) data.items.add(new File([text], "game.sgf"));
            else data.setData("text/plain", text);
            const options = {bubbles: true, clipboardData: data, dataTransfer: data};
            document.body.dispatchEvent(new (asFile ? DragEvent : ClipboardEvent)(type, options));
        }""",
        [event, text, as_file],
    )


def moves(page):
    return page.locator("#moves button").evaluate_all("all => all.map(it => it.ariaLabel)")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)
    return stones(page)


def stored(page):
    """The text of each saved study."""
    return page.evaluate("""Object.keys(localStorage).filter((key) => key.includes("study.game"))
        .sort().map((key) => localStorage[key])""")


def review(page, button="Review this game"):
    """The engine's part is played by the test, so that every second move is a blunder."""

    def answer(route):
        nodes = route.request.post_data_json["study"]["nodes"]
        better = {"move": "c1", "win_rate": 0.9, "visits": 9, "line": ["c1"], "proven": None}
        mistakes = [
            {"index": index, "number": index, "grade": "blunder", "before": 0.9, "after": 0.1}
            | {"colour": nodes[index]["colour"], "move": nodes[index]["move"], "better": better}
            for index in range(2, len(nodes), 2)
        ]
        points = [{"red_win_rate": 0.9, "proven": None}] * len(nodes)
        turn = mistakes[-1]["index"]
        report = {"points": points, "mistakes": mistakes, "turning_point": turn, "progress": 1}
        route.fulfill(body=json.dumps(report) + "\n")

    page.route("**/api/study/review", answer)
    page.get_by_role("radio", name="Review").check()
    press(page, button)
    expect(page.locator("#start-review")).to_have_text("Review again")
    page.get_by_role("radio", name="Moves").check()
    page.unroute("**/api/study/review")


def call(page, path, body):
    """Post as the page's own player."""
    status, reply = page.evaluate(
        """async ([path, body]) => {
            const type = body.startsWith("{") ? "json" : "octet-stream";
            const headers = {"Content-Type": `application/${type}`};
            const response = await fetch(path, {method: "POST", headers, body});
            return [response.status, await response.json()];
        }""",
        [path, body if isinstance(body, str) else json.dumps(body)],
    )
    assert status == 200, reply
    return reply


def collect(page, *games):
    """The test server is a shared one, so a new player has a collection of their own."""
    page.goto("/static/shared/logo.svg")
    call(page, "/api/online/players", {"name": f"Keeper {secrets.randbelow(10**8)}"})
    if games:
        assert call(page, "/api/collection/games", "".join(games))["added"] == len(games)
    return page
