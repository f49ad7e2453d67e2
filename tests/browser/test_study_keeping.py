"""One game is one study, and no edit destroys work unasked."""

from playwright.sync_api import expect

from browser.studying import keys, moves, review, stored, study, transfer
from playing import confirm, play, press, stones, visit

GAME = "size=5&line=Ra1.Bb2.Rc3.Bd4.Re5"


def grades(page):
    return [label.split(",")[0] for label in moves(page) if "blunder" in label]


def worked_on(page):
    """With a review, a comment and a variation."""
    review(study(page, GAME))
    page.locator("#comment").fill("the end")
    press(page, "2 b2, blue, blunder")
    play(page, "a5")
    return page


def test_its_own_address_at_any_move_opens_the_whole_study_and_changes_nothing(page, context):
    before, listed = stored(worked_on(page)), moves(page)
    for link, count in [(f"{GAME}&at=1", 1), (GAME, 5), ("size=5&line=Ra1.Bb2.Ra5&at=2", 2)]:
        other = study(context.new_page(), link)
        assert (len(stones(other)), moves(other), stored(other)) == (count, listed, before)
    assert moves(study(context.new_page())) == listed


def test_a_tab_takes_up_what_another_has_added(page, context):
    play(study(page, GAME))
    play(study(context.new_page(), f"{GAME}&at=1"), "a5")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("button", name="2 a5, blue")).to_be_visible()
    play(page, "b5")
    assert len(stored(page)) == 1


def test_other_games_that_begin_alike_are_studies_of_their_own(page):
    worked_on(page)
    others = ["size=5&line=Ra1.Bb2", f"{GAME}&red=Ann", f"{GAME}&swap=1", f"{GAME}.Ba2", "size=5"]
    for link in others:
        page.goto("/api/about")
        assert grades(study(page, link)) == []
    assert len(stored(page)) == 5


def test_a_game_from_play_is_one_study_however_often_and_late_it_is_analysed(page):
    game = "size=5&opponent=easy&you=red&moves=a1-b2-c3-d4"
    study(page)
    press(visit(page, game), "Analyse")
    review(page)
    play(page, "e1")
    for played, count in [(game, 4), (f"{game}-e5-a5", 6), (game, 4)]:
        press(visit(page, played), "Analyse")
        page.wait_for_url("**/study#*")
        assert (len(stones(page)), grades(page)) == (count, ["2 b2", "4 d4"])
        assert len(stored(page)) == 1
    assert moves(page)[-3:] == ["5 e5, red", "5 e1, red", "6 a5, blue"]


def test_a_file_opened_again_is_the_same_study_unless_it_says_more(page):
    sgf = "(;SZ[4]PB[Ann]RE[B+T];B[a1]C[odd];W[b2])"
    transfer(study(page), "drop", sgf, as_file=True)
    expect(page.locator("#red-name")).to_have_text("Ann")
    play(page, "c3")
    transfer(page, "paste", sgf)
    expect(page.locator("#status")).to_have_text("Red won on time")
    assert (len(moves(page)), len(stored(page))) == (4, 1)
    transfer(page, "paste", sgf.replace("odd", "a new thought"))
    expect(page.locator("#moves button")).to_have_count(3)
    assert len(stored(page)) == 2


def test_deleting_a_reviewed_move_asks_and_keeps_the_rest_of_the_review(page):
    review(study(page, GAME))
    for left in (["2 b2", "4 d4"], ["2 b2"]):
        page.get_by_role("button", name="Delete from here").press("Enter")
        confirm(page, "Delete")
        page.reload()
        stones(page)
        assert grades(page) == left


def test_a_review_outlasts_a_change_of_the_swap_rule(page):
    review(study(page, GAME))
    for left in (["4 d4"], ["2 b2", "4 d4"]):
        press(page, "Settings")
        page.locator("#swap-rule").click()
        page.reload()
        stones(page)
        assert grades(page) == left


def test_each_line_keeps_its_own_review(page):
    play(worked_on(page), "b5")
    review(page, "Review this line")
    review(page, "Review again")
    page.reload()
    stones(page)
    assert grades(page) == ["2 b2", "4 b5", "4 d4"]
    assert stored(page)[0].count("turning_point") == 2
    for move in ("b5", "d4"):
        press(page, f"4 {move}, blue, blunder")
        expect(page.locator("#review-summary")).to_contain_text(f"Blue’s {move}")


def test_losing_a_resignation_or_a_position_that_was_set_up_asks_first(page):
    study(page, "size=3&line=Ra1.Bresign")
    keys(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("“2. Blue resign” will go for good")
    page.keyboard.press("Escape")
    page.goto("/study#v=1&size=3&start=ra1_bb2")
    expect(page.locator("#moves button")).to_have_count(1)
    press(page, "Set up")
    press(page, "Clear the board")
    assert len(stones(page)) == 2
    confirm(page, "Clear")
    assert stones(page) == {}
