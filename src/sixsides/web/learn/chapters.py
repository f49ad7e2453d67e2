"""The book's pages: its contents, and an address for each chapter."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sixsides.hex import MAX_SIZE
from sixsides.lessons import crumpling, exercises
from sixsides.lessons.puzzles import load_puzzles
from sixsides.web.http.pages import render_page
from sixsides.web.learn.figures import MOST_FINISHES, ROBO_SIZE
from sixsides.words import t


@dataclass(frozen=True)
class Chapter:
    title: str
    teaser: str
    tasks: str
    """Its activities, apart by spaces. Readers' progress is stored under these names."""


CHAPTERS = {
    "rules": Chapter(t("The rules"), t("Learn them in a minute, then take on Robo."), "first-game"),
    "no-ties": Chapter(
        t("No ties"),
        t("Try to make a draw. Then see why nobody ever will."),
        "find-the-chain paint squares wall water coast",
    ),
    "fixed-point": Chapter(
        t("The crumpled map"), t("A famous theorem of topology, hiding in a board game."), "crumple"
    ),
    "first-player": Chapter(
        t("The first player wins"),
        t("A proof by theft, and the rule that makes Hex fair again."),
        "stealing openings perfect-play swap",
    ),
    "counting": Chapter(
        t("Why not look at every game?"), t("Some very large numbers."), "calculator"
    ),
    "robo": Chapter(
        t("How Robo thinks"), t("Good moves from thousands of silly games."), "one-finish heat-map"
    ),
    "bridge-challenge": Chapter(
        t("The bridge challenge"),
        t("Beat Robo with a plan that it cannot see."),
        "bridge-challenge blind-spot",
    ),
    "strategy": Chapter(
        t("Strategy"),
        t("Bridges, blocks, templates and ladders."),
        "centre bridge distant-block double-duty second-row third-row fourth-row "
        "ladder ladder-escape ladder-fork",
    ),
    "puzzles": Chapter(t("Puzzles"), t("From gentle to fiendish, and one for today."), ""),
}

router = APIRouter(prefix="/learn", include_in_schema=False)


@router.get("")
def contents() -> HTMLResponse:
    return _render("contents", missing=False)


@router.get("/{address}")
def chapter(address: str) -> HTMLResponse:
    if address not in CHAPTERS:
        return _render("contents", 404, missing=True)
    return _render(
        address,
        address=address,
        exercises=exercises.EXERCISES,
        perfect_play_sizes=exercises.PERFECT_PLAY_SIZES,
        bridge_plan={str(cell): mark for cell, mark in exercises.BRIDGE_PLAN.items()},
        largest_map=crumpling.LARGEST,
        largest_board=MAX_SIZE,
        most_finishes=MOST_FINISHES,
        robo_size=ROBO_SIZE,
    )


def _render(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return render_page(
        f"learn/{name}.html", status, chapters=CHAPTERS, puzzle_count=len(load_puzzles()), **values
    )
