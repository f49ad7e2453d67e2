"""An organiser and pupils, each in a browser of their own."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.layout import SIZES, check_layout
from playing import confirm, play, press
from processes import Server
from sixsides.lessons.puzzles import load_puzzles

PUPILS = ["Ann", "Bo", "Cy", "Di", "<b>Ed"]


@pytest.fixture
def device(browser):
    """Gives a function that opens a new browser."""
    contexts, errors = [], []

    def open_one(url, width=390, height=720):
        context = browser.new_context(
            base_url=url, viewport={"width": width, "height": height}, reduced_motion="reduce"
        )
        context.set_default_timeout(90_000)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []


def make_club(page):
    """Gives its code."""
    page.goto("/club")
    page.locator("#new-club").fill("Class 5")
    page.locator("#organiser").fill("Ms Lee")
    press(page, "Make the club")
    expect(page.locator("#club-name")).to_have_text("Class 5")
    expect(page.locator("#club-code")).not_to_be_empty()
    return page.locator("#club-code").inner_text()


def enter(page, code, name=None):
    page.goto("/club")
    page.locator("#code").fill(code)
    if name:
        page.locator("#name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#greeting")).to_contain_text(f"Hello, {name or ''}")
    return page


def set_puzzle(teacher):
    press(teacher, "Choose tasks")
    teacher.locator("#tasks-form summary").nth(1).click()
    teacher.locator("[value=puzzle-1]").check()
    press(teacher, "Set these tasks")


def solve_puzzle(page):
    """With a hint for every move."""
    while not page.locator("#puzzle-tick.done").count():
        page.wait_for_function("() => !document.querySelector('[data-busy]')")
        if page.locator("#puzzle-tick.done").count():
            break
        with page.expect_response("**/answer") as hint:
            press(page, "Hint")
        page.locator(f"[data-cell={hint.value.json()['move']}]").click()


def games_of(pupils, seen):
    """Waits for the round's games to open by themselves, and gives the two pages of each."""
    waiting, games = [*pupils], {}
    while len(waiting) > len(pupils) % 2:
        for page in [*waiting]:
            if "game=" in page.url and page.url not in seen:
                games.setdefault(page.url, []).append(page)
                waiting.remove(page)
        pupils[0].wait_for_timeout(50)
    for page in (page for pair in games.values() for page in pair):
        expect(page.locator("#take-back")).to_be_visible()
    return games


def play_round(pupils, seen):
    """On 2x2, Red wins with b1 and then a2. Gives the addresses of the games so far."""
    games = games_of(pupils, seen)
    for pair in games.values():
        red, blue = pair if pair[0].locator("#red-name").inner_text() == "You" else pair[::-1]
        for mover, move in ((red, "b1"), (blue, "a1"), (red, "a2")):
            expect(mover.locator("#status")).to_have_text("Your turn")
            play(mover, move)
        expect(red.locator("#status")).to_have_text("You win!")
    return seen | {*games}


def test_a_lesson_and_a_swiss_with_a_restart_and_a_pupil_who_leaves(device, tmp_path, violations):
    with Server(env=os.environ | {"SIXSIDES_DATA": str(tmp_path / "empty")}) as server:
        teacher = device(server.url, 1280, 800)
        code = make_club(teacher)
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="Open the projector page").click()
        projector = opened.value
        pupils = [enter(device(server.url), code, name) for name in PUPILS]
        expect(projector.locator("#names li")).to_have_text(PUPILS)
        assert violations(projector) == []
        check_layout(projector)

        set_puzzle(teacher)
        puzzle = load_puzzles()[0]
        wrong = next(cell for cell in puzzle.position.empty_cells() if cell not in puzzle.winning)
        for pupil in pupils:
            pupil.get_by_role("link", name="Puzzle 1").click()
        for pupil in pupils[:2]:
            pupil.wait_for_function(
                "() => document.querySelector('.cell') && !document.querySelector('[data-busy]')"
            )
            pupil.locator(f"[data-cell={wrong}]").click()
            expect(pupil.locator("#puzzle-watch")).to_be_visible()
            pupil.locator("#puzzle-undo").click()
        for pupil in pupils:
            solve_puzzle(pupil)
        expect(teacher.locator("#grid-head")).to_contain_text("5 of 5 done")
        expect(teacher.locator("#grid-head")).to_contain_text(f"{wrong} at move 1, by 2 members")
        with teacher.expect_download() as saved:
            press(teacher, "Save as CSV")
        assert '"Ann","Done",1' in Path(saved.value.path()).read_text(encoding="utf-8-sig")

        press(teacher, "New tournament")
        teacher.locator("[name=size]").select_option("2")
        press(teacher, "Start round 1")
        expect(projector.locator("#live-boards figure:visible")).to_have_count(2)
        check_layout(projector)
        seen = play_round(pupils, set())
        press(teacher, "Start round 2")
        expect(teacher.locator("#stage")).to_contain_text("Round 2: 2 games")
        games_of(pupils, seen)
        server.stop()
        expect(teacher.locator("#connection")).to_contain_text("not answering")
        server.start()
        seen = play_round(pupils, seen)

        press(teacher, "Di")
        press(teacher, "Remove")
        confirm(teacher, "Remove")
        expect(pupils.pop(3).locator("#member-bar")).to_be_hidden()
        press(teacher, "Start round 3")
        play_round(pupils, seen)
        expect(teacher.locator("#stage")).to_have_text("Round 3 is over.")
        press(teacher, "Finish the tournament")
        confirm(teacher, "Finish it")
        expect(projector.locator("#stage")).to_have_text("Finished after 3 rounds.")
        points = projector.locator("#standings td:nth-child(3)").all_inner_texts()
        assert (len(points), sum(map(int, points))) == (5, 8)
        check_layout(pupils[0])
        press(pupils[0], "Club")
        expect(pupils[0].locator("#standings")).to_contain_text("Former member")
        for page in (teacher, pupils[0]):
            assert violations(page) == []
            check_layout(page)


def test_a_shared_tablet_passes_nothing_on_and_a_code_brings_it_back(device, origin):
    teacher, tablet = device(origin, 1280, 800), device(origin)
    code = make_club(teacher)
    tablet.goto("/club")
    tablet.evaluate("""localStorage.setItem("sixsides.learn.done.bridge", '{"version":1}')""")
    enter(tablet, code, "Ann").goto("/learn/puzzles#v=1&puzzle=1")
    tablet.locator(".cell").first.wait_for()
    solve_puzzle(tablet)
    left_open = tablet.context.new_page()
    left_open.goto("/learn")
    expect(left_open.locator(".tick:not(:empty)")).to_have_text(["1 of 210"])

    tablet.goto(f"/club#v=1&code={code.replace(' ', '')}")
    tablet.locator("#name").fill("Bo")
    press(tablet, "Join")
    expect(left_open.locator("#member-name")).to_have_text("Bo")
    expect(left_open.locator(".tick:not(:empty)")).to_have_count(0)
    press(tablet, "Not you, or finished? Sign out")
    confirm(tablet, "Sign out")
    expect(left_open.locator(".tick:not(:empty)")).to_have_text(["1 of 10"])

    press(teacher, "Ann")
    check_layout(teacher, [SIZES[0]])
    press(teacher, "Give their place back")
    expect(teacher.locator("#share-dialog")).to_be_visible()
    own_code = re.search(r"code (\w+ \w+),", teacher.locator("#share-purpose").inner_text())[1]
    phone = enter(device(origin), own_code)
    phone.goto("/learn")
    expect(phone.locator("#member-name")).to_have_text("Ann")
    expect(phone.locator(".tick:not(:empty)")).to_have_text(["1 of 210"])
    phone.goto(teacher.url)
    expect(phone.locator("#refusal")).to_be_visible()
