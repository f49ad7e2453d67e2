"""Driving the Collection page as a person does."""

import json

from playwright.sync_api import expect

from playing import press

HOSTILE = "<img src=x onerror=alert(1)> a&b=c#d %+"


def game(number, red="Ann", blue="Bo", **fields):
    """Red opens in a corner of 4x4, Blue answers as badly, and Red wins the odd ones."""
    header = {"red_player": red, "blue_player": blue, "date": f"{2000 + number}-03-15"}
    result = {"winner": ("blue", "red")[number % 2], "reason": "resignation"}
    moves = ["a1", "b1", "d4", "c4"]
    return json.dumps({"width": 4, "moves": moves, "swap_rule": True} | header | result | fields)


def file_of(name, content):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def settled(page):
    expect(page.locator("#collection")).not_to_have_attribute("data-busy", "")
    return page


def open_collection(page, fields="", server=""):
    page.goto(f"{server}/collection#v=1&{fields}" if fields else f"{server}/collection")
    return settled(page)


def join(page):
    """The tests' server is a shared one, where a collection needs a player."""
    open_collection(page).evaluate("""fetch("/api/online/players", {method: "POST",
        body: '{"name": "Ann"}', headers: {"Content-Type": "application/json"}})""")
    return page


def choose(page, *files):
    page.locator("#choose-files-file").set_input_files(files)


def outcome(page):
    """All that the dialog says, once it is done. Closes it."""
    dialog = page.locator("#adding-dialog")
    expect(dialog.get_by_role("button", name="Close")).to_be_visible()
    said = dialog.inner_text()
    press(page, "Close")
    return said


def fill(page, *games):
    choose(join(page), file_of("games.jsonl", "\n".join(games)))
    outcome(page)
    return found(page, len(games))


def found(page, count):
    expect(page.locator("#found")).to_have_text(f"{count:,} game{'s' * (count != 1)}")
    return settled(page)
