"""What the book's games say and keep, when a reader slips, watches, reloads or starts again."""

import re

import pytest
from playwright.sync_api import expect

from browser.layout import check_layout
from browser.reading import visit
from playing import confirm, press
from sixsides.lessons.puzzles import load_puzzles

SEED_OF_TWO_CHAINS = 99
"""Its boards have a shortest chain that is not the shore."""


def seed_requests(page, pattern, seed):
    def send(route):
        route.continue_(post_data=route.request.post_data_json | {"seed": seed})

    page.route(pattern, send)


def ticks(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.includes('learn.done'))")


def test_show_me_why_shows_the_win_that_robo_missed_and_changes_nothing(page):
    seed_requests(page, "**/answer", 1)
    game = visit(page, "bridge-challenge", "bridge-challenge")
    start = game.stones()
    expect(game.tap("c3").says).to_contain_text("c3 gives Robo a way to win, but it misses it")
    played = game.stones()
    expect(game.press("Show me why").says).to_contain_text("Blue wins")
    expect(game.box.locator(".linked").first).to_have_attribute("data-stone", "blue")
    expect(game.box.locator(".moral")).to_be_hidden()
    page.reload()
    assert game.wait().stones() == played
    expect(game.says).to_contain_text("c3 gave Robo a way to win")
    assert game.press("Show me why").press("Undo").stones() == start
    assert ticks(page) == []


def test_a_second_slip_after_robo_lets_the_reader_off_is_named(page):
    seed_requests(page, "**/answer", 1)
    game = visit(page, "bridge-challenge", "bridge-challenge")
    spared = game.tap("c3").stones()
    expect(game.tap("g7").says).to_contain_text("g7 gives Robo a way to win")
    assert game.press("Undo").stones() == spared


def test_a_moral_stands_only_under_a_won_game(page):
    game = visit(page, "first-player", "perfect-play")
    moral = game.box.locator(".moral")
    game.win_by_hints()
    expect(moral).to_be_visible()
    game.choose("Second")
    expect(moral).to_be_hidden()
    game.choose("First")
    expect(moral).to_be_visible()
    expect(game.press("Restart").tap("a1").press("Show me why").says).to_contain_text("Blue wins")
    expect(moral).to_be_hidden()
    expect(game.box.locator(".tick.done")).to_be_visible()


def test_cleared_ticks_stay_cleared_until_they_are_earned_again(page):
    for address, name in [("first-player", "perfect-play"), ("puzzles#v=1&puzzle=1", "puzzle")]:
        visit(page, address, name).win_by_hints()
        assert len(ticks(page)) == 1
        page.goto("/learn")
        press(page, "Clear my ticks")
        confirm(page, "Clear them")
        game = visit(page, address, name)
        expect(game.press("Restart").press("Undo").says).to_contain_text("You win")
        assert ticks(page) == []
    game.press("Undo").win_by_hints()
    assert len(ticks(page)) == 1


def test_each_tab_keeps_its_board_and_turn_through_a_reload(context, page):
    game = visit(page, "first-player", "perfect-play")
    played = game.choose("5×5").choose("Second").tap("a1").stones()
    visit(context.new_page(), "first-player", "perfect-play").choose("4×4")
    page.reload()
    assert game.wait().stones() == played
    expect(game.box.locator(".cell")).to_have_count(25)


def test_robo_keeps_its_strength_and_another_robo_gets_a_new_game_after_a_win(page):
    game = visit(page, "rules", "first-game")
    played = game.tap("c4").stones()
    game.choose("800")
    page.reload()
    assert game.wait().stones() == played
    expect(game.box.get_by_label("800")).to_be_checked()
    won = game.win_by_hints().stones()
    assert game.choose("200").stones() == {}
    expect(game.says).to_have_text("You are Red. Your move.")
    page.reload()
    assert game.wait().press("Undo").stones() == won


def test_a_wrong_swap_is_named_in_plain_words(page):
    game = visit(page, "first-player", "swap")
    expect(game.press("Try another").press("Swap").says).to_contain_text("Swapping gives Red")
    expect(game.press("Show me why").says).to_contain_text("back to before your swap")
    assert game.press("Undo").stones() == {"b1": "red"}


def test_the_walk_and_the_water_light_the_shore_that_they_met(page):
    seed_requests(page, "**/fill", SEED_OF_TWO_CHAINS)
    coast, water = visit(page, "no-ties", "coast", "water")
    for box, button in [(coast, "Walk on"), (water, "Pour")]:
        with page.expect_response("**/fill") as reply:
            box.press("Another board")
        filled = reply.value.json()
        lit = box.press(button).box.locator(".linked")
        names = {*lit.evaluate_all("cells => cells.map((cell) => cell.dataset.cell)")}
        passed = {cell for step in filled["walk"] for cell in step["hands"]}
        assert {*filled["chain"]} == names <= passed
        assert not {*filled["view"]["winning_chain"]} <= passed


@pytest.mark.parametrize("size", [(360, 640), (390, 720), (844, 340), (1280, 720)], ids=str)
def test_a_large_puzzle_lies_flat_with_its_verdict_in_sight(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    number, puzzle = next(p for p in enumerate(load_puzzles(), 1) if p[1].position.width == 9)
    wrong = next(cell for cell in puzzle.position.empty_cells() if cell not in puzzle.winning)
    game = visit(page, f"puzzles#v=1&puzzle={number}", "puzzle")
    expect(game.box.locator("[role=grid]")).to_have_attribute("data-orientation", "flat")
    expect(game.tap(wrong).says).to_contain_text(re.compile("a way to win"))
    for part in (game.says, game.cell("a1"), game.cell("i9")):
        expect(part).to_be_in_viewport(ratio=1, timeout=5000)
    assert game.cell("i9").locator(".target").bounding_box()["width"] >= 24
    check_layout(page, [size])


def test_nothing_is_covered_or_cut_after_a_slip_or_a_win(page):
    perfect, swap = visit(page, "first-player", "perfect-play", "swap")
    perfect.win_by_hints()
    swap.tap("a1")
    check_layout(page)
    visit(page, "bridge-challenge", "bridge-challenge").tap("c3")
    check_layout(page)
