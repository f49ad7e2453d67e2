"""The book, done as a reader does it, on a phone."""

import json
import re
from datetime import date

import pytest
from playwright.sync_api import expect

from browser.reading import visit
from playing import set_date
from sixsides.hex import Colour, Position
from sixsides.lessons.puzzles import daily_number, load_puzzles
from sixsides.web.learn.chapters import CHAPTERS

PHONE = {"width": 320, "height": 568}


@pytest.fixture
def page(page):
    page.set_viewport_size(PHONE)
    return page


@pytest.fixture
def finished(page, violations):
    """Check that a chapter has all of its ticks, fits the phone and passes axe-core."""

    def check(address):
        expect(page.locator(".activity .tick.done")).to_have_count(
            len(CHAPTERS[address].tasks.split()) or 1
        )
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        if address != "rules":  # Boards are most of axe-core's work, and one stands for all.
            page.locator(".board").evaluate_all("boards => boards.forEach((b) => b.remove())")
        assert violations(page) == []

    return check


def test_the_rules_by_keyboard_against_robo(page, finished):
    game = visit(page, "rules", "first-game")
    expect(game.box.locator("[role=grid]")).to_have_attribute("data-orientation", "flat")
    game.choose("800")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    with page.expect_request("**/answer") as asked:
        page.keyboard.press("Enter")
    assert asked.value.post_data_json == {"exercise": "first-game", "moves": ["c4"], "robo": 800}
    expect(page.get_by_role("log")).to_contain_text("Robo plays")
    expect(game.tap("c4").says).to_contain_text("c4 is taken")
    game.win_by_hints()
    finished("rules")


def test_no_ties(page, finished):
    names = CHAPTERS["no-ties"].tasks.split()
    trace, paint, squares, wall, water, coast = visit(page, "no-ties", *names)
    stones = trace.press("Fill at random").stones()
    board = Position(6, 6, bytes(Colour[colour.upper()] for colour in stones.values()))
    expect(trace.tap("c3").says).to_contain_text("Begin at an edge")
    expect(trace.tap(*map(str, board.winning_chain)).says).to_contain_text(
        f"You found it: {board.winner.name.title()} wins"
    )

    paint.cell("a3").hover()
    page.mouse.down()
    for name in ("b3", "c3", "d3", "e3"):
        paint.cell(name).hover()
    page.mouse.up()
    assert paint.wait().stones() == dict.fromkeys(["a3", "b3", "c3", "d3", "e3"], "red")
    paint.choose("Blue").tap("c3").choose("Red").press("Paint the rest")
    expect(paint.says).to_contain_text("The board is full, and Red has a chain")

    expect(squares.press("Checkerboard").says).to_contain_text("A tie")
    expect(squares.box.locator(".tick.done")).to_have_count(0)
    expect(squares.tap("a2", "a4").says).to_contain_text("Red has a chain")
    expect(wall.press("Pour").says).to_contain_text("Not a drop")
    expect(water.press("Pour").says).to_contain_text("wins")
    expect(coast.press("One step").says).to_contain_text("Step 2")
    winner = re.search(r"(\w+) wins", coast.press("Walk on").says.inner_text())[1].lower()
    expect(coast.box.locator(".linked").first).to_have_attribute("data-stone", winner)
    finished("no-ties")


def test_the_crumpled_map(page, finished):
    maps = visit(page, "fixed-point", "crumple")
    maps.slide("Size", 50).slide("Slide right", 50).slide("Slide down", 50).press("Find the point")
    expect(maps.says).to_contain_text("50% of the way across and 50% of the way down")
    page.locator("#crumple-maps").hover()
    page.mouse.down()
    page.locator("#crumple-maps").hover(position={"x": 1, "y": 1})
    page.mouse.up()
    expect(maps.says).to_contain_text("2% of the way across and 2% of the way down")
    maps.slide("Turn", 120).slide("Crumple", 80)
    expect(page.locator(".turnabout")).to_have_count(2)
    finished("fixed-point")


def test_the_first_player_wins(page, finished):
    names = CHAPTERS["first-player"].tasks.split()
    stealing, openings, perfect, swap = visit(page, "first-player", *names)
    for _ in range(4):
        stealing.press("Next step")
    expect(stealing.box.locator("li:visible")).to_contain_text("the book says b3")
    expect(stealing.cell("b3")).to_have_accessible_name("b3, red, the book’s cell")
    expect(stealing.cell("d4")).to_have_accessible_name(re.compile("the spare"))
    stealing.press("Next step")
    expect(stealing.box.get_by_text("This step carries the proof")).to_be_visible()
    expect(stealing.cell("c1")).to_have_attribute("aria-label", re.compile("red.*winning chain"))
    expect(stealing.cell("d4")).not_to_have_class(re.compile("linked"))
    stealing.press("Next step")

    expect(openings.tap("a1").says).to_contain_text("Blue who can force a win")
    openings.box.get_by_label("Board").first.select_option("4")
    expect(openings.says).to_contain_text("4 of the 16")
    openings.box.get_by_label("Board").first.select_option("1")
    expect(openings.says).to_have_text("Proved to win: the only first move.")

    perfect.choose("Second").press("Show me why")
    expect(perfect.says).to_contain_text("Red wins")
    assert perfect.press("Undo").stones() == {"b2": "red"}
    perfect.choose("First").tap("b2").win_by_hints()
    # At the foot of the page, Try another slides under the pointer when Swap goes.
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    swap.box.get_by_role("button", name="Swap").dblclick()
    assert swap.wait().stones()["c3"] == "blue"
    swap.win_by_hints()
    finished("first-player")


def test_the_calculator(page, finished):
    calculator = visit(page, "counting", "calculator")
    expect(calculator.says).to_have_text(
        "About 920 trillion. Looking at them all would take about 11 days."
    )
    for moves, words in [
        (2, "1,260. Looking at them all would take less than a second."),
        (6, "About 1.4 billion. Looking at them all would take about 1 second."),
        (11, "About 24 quadrillion."),
        (15, "About 7.3 sextillion."),
        (17, "A number with 25 digits. Looking at them all would take about 97 million years."),
    ]:
        expect(calculator.slide("Moves", moves).says).to_contain_text(words)
    expect(calculator.slide("Board", 2).box.locator(".huge")).to_have_text("24")
    calculator.slide("Board", 19).slide("Moves", 361)
    expect(calculator.says).to_contain_text("769 digits")
    expect(calculator.box.locator(".moral")).to_be_visible()
    expect(calculator.slide("Moves", 2).box.locator(".moral")).to_be_hidden()
    finished("counting")


def test_how_robo_thinks(page, finished):
    finish, rates = visit(page, "robo", "one-finish", "heat-map")
    assert len(finish.tap("b2").stones()) == 36
    expect(finish.says).to_contain_text("from b2")
    rates.press("Run").choose("20,000")
    expect(rates.box.locator(".heat")).to_have_count(36)
    quiet, noisy = map(float, rates.box.locator("td:last-child").all_inner_texts())
    assert noisy > 5 * quiet
    finished("robo")


def test_the_bridge_challenge(page, finished):
    game, review = visit(page, "bridge-challenge", "bridge-challenge", "blind-spot")
    expect(game.tap("b3").says).to_contain_text(re.compile(r"winning move.*gives itself [67]\d%"))
    expect(game.cell("g7")).to_have_attribute("aria-label", re.compile("win rate"))
    game.win_by_hints()
    expect(review.press("Robo’s rates").says).to_contain_text("Robo would play")
    expect(review.press("The plan").box.locator(".room")).to_have_count(10)
    page.emulate_media(color_scheme="dark")
    finished("bridge-challenge")
    page.emulate_media(color_scheme="light")


def test_strategy(page, finished):
    games = visit(page, "strategy", *CHAPTERS["strategy"].tasks.split())
    expect(page.get_by_role("log")).to_be_empty()
    bridge = games[1]
    expect(bridge.press("Try another").says).to_contain_text("Blue has played c4")
    expect(bridge.box.locator(".moral")).to_be_hidden()
    for game in games:
        game.win_by_hints()
    expect(bridge.box.locator(".moral")).to_be_visible()
    finished("strategy")


def test_a_puzzle_refutes_a_wrong_move_and_accepts_each_right_one(page, finished):
    number, puzzle = next(
        (number, puzzle)
        for number, puzzle in enumerate(load_puzzles(), start=1)
        if len(puzzle.winning) == 2 and puzzle.position.width == 5
    )
    wrong = next(cell for cell in puzzle.position.empty_cells() if cell not in puzzle.winning)
    game = visit(page, f"puzzles#v=1&puzzle={number}", "puzzle")
    start = game.stones()
    expect(game.tap(wrong).says).to_contain_text(f"{wrong} gives Blue a way to win")
    expect(game.press("Show me why").box.locator(".linked").first).to_have_attribute(
        "data-stone", "blue"
    )
    for move in puzzle.winning:
        assert game.press("Undo").stones() == start
        expect(game.tap(move).says).to_contain_text(f"{move} is a winning move")
    played = game.stones()
    page.reload()
    assert game.wait().stones() == played
    game.win_by_hints()
    page.locator("summary").first.click()
    page.get_by_role("link", name="Next puzzle").click()
    expect(game.box.locator("h3")).to_contain_text(f"Puzzle {number + 1} ")
    page.go_back()
    expect(game.says).to_contain_text("You win")
    finished("puzzles")


def test_todays_puzzle_has_an_address_that_opens_it_on_any_day(context, page):
    set_date(page, "2027-03-04T23:30")
    number = daily_number(date(2027, 3, 4))
    game = visit(page, "puzzles#v=1&puzzle=daily", "puzzle")
    page.reload()
    expect(game.wait().box.locator("h3")).to_contain_text(f"Today: puzzle {number} ")
    friend = context.new_page()
    set_date(friend, "2027-03-05T08:00")
    sent = visit(friend, page.url.split("/learn/")[1], "puzzle")
    expect(sent.box.locator("h3")).to_contain_text(f"Puzzle {number} ")
    friend.get_by_role("link", name="Today’s").click()
    expect(sent.box.locator("h3")).to_contain_text(f"puzzle {daily_number(date(2027, 3, 5))} ")
    friend.go_back()
    expect(sent.box.locator("h3")).to_contain_text(f"Puzzle {number} ")


def test_a_bad_link_to_a_puzzle(page):
    game = visit(page, "puzzles#v=1&puzzle=2", "puzzle")
    page.goto("/learn/puzzles#v=1&puzzle=999")
    expect(page.locator("#notice-text")).to_contain_text("names no puzzle")
    expect(game.box.locator("h3")).to_contain_text("Puzzle 1 ")


def test_a_failed_request_loses_no_move(page):
    game = visit(page, "puzzles", "puzzle")
    move = str(load_puzzles()[0].winning[0])
    page.route("**/answer", lambda route: route.fulfill(status=500), times=1)
    expect(game.tap(move).says).to_contain_text("the server failed")
    expect(game.tap("a1").says).to_contain_text(f"{move} is a winning move")


def test_a_stored_game_goes_on_and_remembers_its_mistake(page):
    page.goto("/static/shared/logo.svg")
    stored = json.dumps({"version": 1, "moves": ["b5", "c3"], "slip": 0})
    page.evaluate("text => sessionStorage['sixsides.learn.game.puzzle-1'] = text", stored)
    game = visit(page, "puzzles", "puzzle")
    expect(game.press("Show me why").says).to_contain_text("back to before b5")


def test_stored_progress_is_shown_and_can_be_cleared(page, violations):
    stored = {
        f"sixsides.learn.done.{task}": json.dumps({"version": 1, "time": 1798761600000})
        for task in ("first-game", "coast", "puzzle-1")
    }
    page.goto("/learn")
    page.evaluate("stored => Object.assign(localStorage, stored, {other: 'kept'})", stored)
    page.reload()
    ticks = page.locator(".contents .tick")
    expect(ticks).to_have_text(["Done", "1 of 6", *[""] * 6, f"1 of {len(load_puzzles())}"])
    assert violations(page) == []
    expect(visit(page, "puzzles", "puzzle").box.locator("h3")).to_contain_text("Puzzle 2 ")
    page.get_by_role("link", name="Contents").click()
    page.get_by_role("button", name="Clear my ticks").click()
    page.get_by_role("button", name="Clear them").click()
    expect(ticks).to_have_text([""] * 9)
    assert page.evaluate("Object.keys(localStorage)") == ["other"]
