"""Driving the pages as a person does."""

from playwright.sync_api import expect


def visit(page, fields="", server=""):
    page.goto(f"{server}/#v=1&{fields}" if fields else f"{server}/")
    page.locator(".cell").first.wait_for()
    return page


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def play(page, *names):
    for name in names:
        expect(page.locator("#status")).to_have_attribute("data-waiting", "")
        cell(page, name).click()
    expect(page.locator("#status")).to_have_attribute("data-waiting", "")


def stones(page):
    """Once nothing is awaited."""
    expect(page.locator("#status")).to_have_attribute("data-waiting", "")
    return page.evaluate("""Object.fromEntries([...document.querySelectorAll(".cell")]
        .map(({dataset}) => [dataset.cell, dataset.stone]).filter(([, stone]) => stone))""")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def confirm(page, name):
    page.locator("#confirm-dialog").get_by_role("button", name=name).click()


def set_date(page, moment):
    """For this tab alone. Playwright's own clock would stay set for the tests that follow."""
    page.add_init_script(f"""Date = class extends Date {{
        constructor(when = "{moment}") {{ super(when); }} }}""")


def saved_games(page):
    press(page, "Your games")
    rows = page.locator("#games li div").all_inner_texts()
    page.keyboard.press("Escape")
    return rows


def hold_requests(page, pattern):
    """Keep matching requests from the server until the test lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held
