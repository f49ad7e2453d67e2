import json

import pytest
from playwright.sync_api import expect

from browser.layout import SIZES, check_layout
from chemhex_game import MOVES, SCORE, SEED, STUCK_WITH
from playing import press, set_date
from sixsides.chemhex.game import _MOVES
from sixsides.chemhex.lesson import LESSON_SEED

CENTRE, EAST, SOUTH_WEST = 30, 31, 38
PHONE = {"width": 390, "height": 844}


def visit(page, moves=None):
    page.goto("/chemhex" + ("" if moves is None else f"#v=1&seed={SEED}&moves={moves}"))
    page.locator("#lab[data-state]").wait_for()
    return page


def cell(page, index):
    return page.locator(f'[data-cell="{index}"]')


def settled(page):
    expect(page.locator("#lab")).not_to_have_attribute("data-state", "placing")


def place(page, index, turns=0):
    settled(page)
    for _ in range(turns):
        press(page, "Turn right")
    cell(page, index).click()
    settled(page)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_to(page, target):
    page.mouse.move(**middle(page.locator("#held")))
    page.mouse.down()
    page.mouse.move(**middle(target), steps=4)


def test_the_lesson_by_dragging_then_the_notebook_and_a_reload(context, page):
    page.emulate_media(reduced_motion="no-preference")
    visit(page)
    cell(page, 0).click()
    expect(page.locator("#caption")).to_contain_text("Use a marked circle")
    drag_to(page, cell(page, CENTRE))
    expect(cell(page, CENTRE).locator(".ghost")).to_be_visible()
    page.mouse.up()
    expect(cell(page, EAST)).to_have_attribute("data-fit", "turned")
    settled(page)
    for _ in range(3):
        drag_to(page, page.locator("#turn-left"))
        page.mouse.up()
    expect(cell(page, EAST)).to_have_attribute("data-fit", "now")
    place(page, EAST)
    place(page, SOUTH_WEST, turns=5)
    expect(page.locator(".cheering")).to_have_text("WaterH₂O +8")
    expect(page.locator(".chances .risen")).to_contain_text("3.9%")
    page.reload()
    expect(page.locator("#score")).to_have_text("8")
    other = visit(context.new_page())
    press(other, "Notebook")
    expect(other.locator("#notebook")).to_have_text("OHHWaterH₂O")


def test_a_finger_can_drag(context, page):
    page.set_viewport_size(PHONE)
    visit(page)
    device = context.new_cdp_session(page)
    start, end = middle(page.locator("#held")), middle(cell(page, CENTRE))
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(cell(page, CENTRE)).to_have_accessible_name(
        "row 5, cell 5: Oxygen, open to the east and south-west"
    )
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [390, 844]


def test_the_keyboard_plays_and_turning_needs_no_request(page):
    visit(page)
    for key in ("w", "s", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("You hold Hydrogen, open to the east")
    requests = []
    page.on("request", lambda request: requests.append(request))
    for key in ("d", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(cell(page, EAST)).to_have_accessible_name("row 5, cell 6: fits, marked")
    assert requests == []
    page.keyboard.press("Space")
    expect(cell(page, EAST)).to_have_accessible_name("row 5, cell 6: Hydrogen")


def test_an_illegal_placement_is_explained_and_changes_nothing(page):
    visit(page, MOVES[:-2])
    address = page.url
    page.locator('[data-fit=""]').first.click()
    expect(page.locator("#caption")).to_have_text("That cell already holds an atom.")
    page.locator('[data-fit="never"]').first.click()
    expect(page.locator("#caption")).to_contain_text("cannot go there")
    assert page.url == address


def test_game_over_the_best_scores_and_the_replay(page):
    visit(page, MOVES[:-2])
    press(page, "Hint")
    expect(page.locator(".marker")).to_have_count(1)
    page.reload()
    page.locator("#lab[data-state]").wait_for()
    place(page, *_MOVES[MOVES[-2:]])
    ending = page.get_by_role("dialog", name="Game over")
    expect(ending).to_contain_text(f"{STUCK_WITH} fits nowhere")
    expect(ending).to_contain_text(f"{SCORE} points, with hints")
    press(page, "Watch the replay")
    expect(page.locator("#caption")).to_contain_text("Move 2 of")
    page.get_by_role("slider").fill("0")
    expect(page.locator(".cell .atom")).to_have_count(0)
    press(page, "Done")
    expect(page.locator("#score")).to_have_text(str(SCORE))


def test_the_daily_puzzle_and_a_friends_code(page):
    set_date(page, "2027-03-09T12:00")
    press(visit(page), "New game")
    press(page, "Today’s puzzle")
    expect(page.locator("#code")).to_have_text("20270309")
    for typed in ("k7m 2qx", "A" * 21):
        press(page, "New game")
        page.locator("#code-entry").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#code")).to_have_text(SEED)
    expect(page.locator("#notice")).to_contain_text("is not a game code of 1 to 20")


def start_todays_puzzle(page):
    press(page, "New game")
    press(page, "Today’s puzzle")


def scores(page):
    press(page, "Best scores")
    rows = page.locator("#games li b").all_inner_texts()
    page.keyboard.press("Escape")
    return rows


def test_an_unfinished_puzzle_is_offered_before_its_code_starts_again(page, violations):
    set_date(page, "2027-03-09T12:00")
    start_todays_puzzle(visit(page, ""))
    expect(page.locator("#code")).to_have_text("20270309")
    place(page, CENTRE)
    begun = page.url
    question = page.get_by_role("dialog", name="Go on with your game?")

    press(page, "New game")
    press(page, "Random game")
    expect(page).not_to_have_url(begun)
    start_todays_puzzle(page)
    expect(question).to_contain_text("today’s puzzle unfinished, after 1 atom")
    assert violations(page) == []
    check_layout(page)
    page.keyboard.press("Escape")
    expect(page).to_have_url(begun)

    page.goto("/chemhex#v=1&seed=2o27-o3o9")
    press(page, "Go on")
    expect(page).to_have_url(begun)
    place(page, 12)
    assert len(scores(page)) == 1

    start_todays_puzzle(page)
    press(page, "Start again")
    expect(page).to_have_url(begun.split("&moves")[0])
    place(page, EAST)
    assert len(scores(page)) == 2


def test_shared_links_give_the_start_or_the_game_and_never_the_senders_hints(context, page):
    press(visit(page, ""), "Hint")
    page.locator(".cell:focus").click()
    settled(page)
    assert scores(page) == ["0 points, with hints, unfinished"]
    own = page.url
    press(page, "Share")
    press(page, "Copy the link: Challenge a friend")
    expect(page.locator("#share-status")).to_have_text("Copied.")
    check_layout(page)
    start, game = (page.locator(f"#share-{name}").input_value() for name in ("start", "game"))
    assert game == own == f"{start}&moves={own[-2:]}"

    # Links used to say `hinted`. One of those still finds the player's own game.
    marked = own.replace("&moves", "&hinted=1&moves")
    other = context.new_page()
    other.goto(marked)
    expect(other).to_have_url(own)
    assert scores(other) == ["0 points, with hints, unfinished"]

    for link, marks in [(start, ""), (game, "from a link, "), (marked, "from a link, ")]:
        page.evaluate("localStorage.clear()")
        friend = context.new_page()
        friend.goto(link)
        friend.locator("#lab[data-state]").wait_for()
        place(friend, 12)
        assert scores(friend) == [f"0 points, {marks}unfinished"]


def test_a_club_hears_of_points_but_not_of_a_game_from_a_link(page):
    spy = "window.reports = []; export const reportChemHex = (...all) => reports.push(all);"
    page.route(
        "**/club/reporting.js",
        lambda route: route.fulfill(body=spy, content_type="text/javascript"),
    )
    visit(page)
    for index, turns in [(CENTRE, 0), (EAST, 3), (SOUTH_WEST, 5)]:
        place(page, index, turns)
    assert page.evaluate("reports") == [[LESSON_SEED, page.url[-6:]]]
    visit(page, MOVES[:-2])
    expect(page.locator("#code")).to_have_text(SEED)
    place(page, *_MOVES[MOVES[-2:]])
    expect(page.locator("#lab")).to_have_attribute("data-state", "over")
    assert len(page.evaluate("reports")) == 1


def test_a_refusal_goes_when_the_atom_is_turned(page):
    visit(page, "")
    before = page.locator("#caption").inner_text()
    page.locator('[data-fit="turned"]').first.click()
    expect(page.locator("#caption")).to_contain_text("only after turning")
    press(page, "Turn right")
    expect(page.locator("#caption")).to_have_text(before)


def test_nothing_is_covered_or_cut_by_long_words_or_a_replay(page):
    sizes = [*SIZES, (320, 568), (750, 300)]
    page.goto(f"/chemhex#v=1&seed={'W' * 20}")
    page.locator("#lab[data-state]").wait_for()
    check_layout(page, sizes)
    page.goto(f"/chemhex#v=1&seed={SEED}&moves={MOVES[:-2]}")
    page.locator('[data-fit="never"]').first.click()
    check_layout(page, sizes)
    press(page, "Hint")
    expect(page.locator(".marker")).to_have_count(1)
    check_layout(page, sizes)
    place(page, *_MOVES[MOVES[-2:]])
    expect(page.get_by_role("dialog", name="Game over")).to_be_visible()
    check_layout(page, sizes)
    press(page, "Watch the replay")
    page.get_by_role("slider").fill("9")
    expect(page.locator("#caption")).to_contain_text("Move 9 of")
    check_layout(page, sizes)


def test_format_1_opens_and_a_damaged_link_leaves_it_be(page):
    game = {
        "seed": SEED,
        "moves": MOVES[:6],
        "hinted": False,
        "linked": False,
        "score": 0,
        "is_over": False,
    }
    saved = {"version": 1, "id": "7", "revision": "8", "time": 1_800_000_000_000, "game": game}
    page.goto("/api/about")
    page.evaluate(
        "text => localStorage.setItem('sixsides.chemhex.game.7', text)", json.dumps(saved)
    )
    visit(page, MOVES[:9])
    expect(page.locator("#notice")).to_contain_text("The link cannot be opened: move 5")
    assert page.url.endswith(f"#v=1&seed={SEED}&moves={MOVES[:6]}")


@pytest.mark.parametrize(("scheme", "width"), [("dark", 1280), ("light", 390)])
def test_axe_finds_nothing(page, violations, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, MOVES)
    assert violations(page) == []
    for dialog in ("New game", "Result", "Share", "Notebook", "Best scores", "Help"):
        press(page, dialog)
        assert violations(page) == []
        page.keyboard.press("Escape")
