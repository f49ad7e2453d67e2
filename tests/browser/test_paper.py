import re

import pytest
from playwright.sync_api import expect

from browser.layout import check_layout
from playing import press
from sixsides.hex import Colour
from sixsides.lessons.puzzles import load_puzzles
from sixsides.web.paper.choices import LONGEST_TITLE, MOST_PUZZLES, read_puzzles

LONGEST = f"puzzles=151-{150 + MOST_PUZZLES}&title={'W' * LONGEST_TITLE}"
# Each sheet's parts must end inside it, or paper would cut them.
SPILLS = """[...document.querySelectorAll(".face > *, .answers div, .ink-board")].filter((part) => {
    const [box, sheet] = [part, part.closest(".sheet")].map((it) => it.getBoundingClientRect());
    return Math.max(box.bottom - sheet.bottom, box.right - sheet.right, sheet.left - box.left) > 1;
}).length"""


@pytest.mark.parametrize(
    "typed",
    ["1-3, 12 15", " 1 \u2013 3;12,15. ", "1..3 12 2 15 15", "\uff11\uff5e\uff13\uff0c12\u300115"],
)
def test_lists_are_read_as_people_type_them(typed):
    assert read_puzzles(typed, 210) == [1, 2, 3, 12, 15]


@pytest.mark.parametrize(
    ("query", "pages"),
    [
        ("puzzles=1,2,17", 2),
        ("puzzles=1-6&answers=0", 1),
        ("puzzles=1-7&answers=0", 2),
        (LONGEST, 11),
        ("size=19&per_page=1", 1),
        ("size=2&per_page=2", 1),
        ("size=11&per_page=4", 1),
        ("size=19&per_page=6", 1),
    ],
)
def test_each_sheet_is_one_page_of_a4_or_letter(page, query, pages):
    page.goto(f"/paper?{query}")
    expect(page.locator(".sheet")).to_have_count(pages)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
    page.emulate_media(media="print")
    assert page.evaluate(SPILLS) == 0


def test_the_boards_and_the_answers_are_those_of_the_puzzles(page):
    puzzles = load_puzzles()
    two_ways = next(n for n, puzzle in enumerate(puzzles, 1) if len(puzzle.winning) == 2)
    numbers = [210, two_ways, 1]
    page.goto(f"/paper?puzzles={','.join(map(str, numbers))}")
    for at, number in enumerate(numbers):
        puzzle, figure = puzzles[number - 1], page.locator("figure").nth(at)
        expect(figure.locator("figcaption")).to_have_text(f"Puzzle {number}")
        for colour in Colour:
            stones = figure.locator(f".ink-stone.{colour}")
            expect(stones).to_have_count(len(puzzle.position.cells_of(colour)))
        answer = page.locator("#answer-sheet dl div").nth(at)
        expect(answer).to_have_text(f"Puzzle {number} {', '.join(map(str, puzzle.winning))}")


def test_the_preview_and_the_address_follow_the_form_and_print_waits_for_them(page):
    page.goto("/paper")
    page.evaluate("() => { print = () => { paper.dataset.printed = preview.textContent; }; }")
    page.get_by_label("Add the answer sheet").uncheck()
    expect(page.locator("#answer-sheet")).to_have_count(0)
    page.get_by_label("Title").fill("<b>5B</b> & {x}")
    page.get_by_label("Puzzle numbers").fill("9-")
    expect(page.locator("#problem")).to_contain_text("“9-” is not a number")
    expect(page.locator("#print")).to_be_disabled()
    page.get_by_label("Puzzle numbers").fill("9-10")
    press(page, "Print")
    expect(page.locator("#paper")).to_have_attribute("data-printed", re.compile("Puzzle 10"))
    page.reload()
    expect(page.locator(".sheet h3")).to_have_text(["<b>5B</b> & {x}"])

    page.get_by_label("Blank boards").check()
    page.get_by_label("Board size").select_option("3")
    page.get_by_label("Boards on a page").select_option("4")
    expect(page).to_have_url("/paper?size=3&per_page=4")
    assert page.locator(".ink-board text").all_text_contents() == [*"abc123"] * 4


def test_a_lost_server_is_explained_and_print_tries_again(page):
    page.goto("/paper")
    page.route("**/paper?*", lambda route: route.abort(), times=1)
    page.get_by_label("Blank boards").check()
    expect(page.locator("#problem")).to_contain_text("did not answer")
    page.evaluate("() => { print = () => {}; }")
    press(page, "Print")
    expect(page.locator(".ink-board")).to_have_count(2)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("puzzles=,", "Type the numbers"),
        ("puzzles=1,<i>two", "“<i>two” is not a number"),
        (f"puzzles={'9' * 5000}", f"“{'9' * 20}…” is not a number"),
        ("puzzles=0", "no puzzle 0. They go from 1 to 210."),
        ("puzzles=1-999999999", "no puzzle 999999999"),
        ("puzzles=6-1", "smaller number first"),
        ("puzzles=1-61", "60 puzzles at most, and this one has 61"),
        (f"title={'a' * 81}", "80 characters at most"),
        ("answers=maybe", "whether to print the answer sheet"),
        ("size=20", "from 2 to 19"),
        ("per_page=3", "1, 2, 4 or 6"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_address_is_explained_on_the_page(page, query, message):
    assert page.goto(f"/paper?{query}").status == 422
    expect(page.locator("#problem")).to_contain_text(message)
    expect(page.locator(".sheet")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "scheme"),
    [
        (f"puzzles=1,210&title={'W' * 80}", "dark"),
        ("size=19&per_page=4", "light"),
        ("puzzles=x", "dark"),
    ],
    ids=["worksheet", "boards", "refusal"],
)
def test_nothing_is_covered_and_axe_finds_nothing(page, violations, query, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"/paper?{query}")
    check_layout(page)
    assert violations(page) == []
