"""The page that prints. Its address holds every choice, so any sheet can be linked to."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, Colour
from sixsides.lessons.puzzles import load_puzzles
from sixsides.web.http import pages
from sixsides.web.paper import choices
from sixsides.web.paper.figures import figure_of

_WORKSHEET = {"puzzles": "1-6", "title": "", "answers": "1"}
_BOARDS = {"size": str(DEFAULT_SIZE), "per_page": "2"}


@pages.router.get("/paper")
def page(request: Request) -> HTMLResponse:
    asked = request.query_params
    typed = _WORKSHEET | _BOARDS | dict(asked)
    wants_boards = "puzzles" not in asked and any(name in asked for name in _BOARDS)
    sheets, problem = None, None
    try:
        sheets = _boards(typed) if wants_boards else _worksheet(typed)
    except SixsidesError as error:
        problem = error.args[0]
    return pages.render_page(
        "paper.html",
        422 if problem else 200,
        typed=typed,
        wants_boards=wants_boards,
        sheets=sheets,
        problem=problem,
        choices=choices,
        puzzle_count=len(load_puzzles()),
        figure_of=figure_of,
        colours=Colour,
    )


def _worksheet(typed: dict[str, str]) -> dict[str, object]:
    puzzles = load_puzzles()
    numbers = choices.read_puzzles(typed["puzzles"], len(puzzles))
    return {
        "puzzles": [(number, puzzles[number - 1]) for number in numbers],
        "title": choices.read_title(typed["title"]),
        "has_answers": choices.read_answers(typed["answers"]),
    }


def _boards(typed: dict[str, str]) -> dict[str, object]:
    return {
        "size": choices.read_size(typed["size"]),
        "per_page": choices.read_per_page(typed["per_page"]),
    }
