"""A board as an SVG picture that stands alone."""

import math
import re
from collections.abc import Container, Mapping
from functools import cache
from html import escape
from string import ascii_lowercase

from sixsides.drawing.stars import star_points
from sixsides.hex import Cell, Colour, Position
from sixsides.hex.board import geometry
from sixsides.words import t

UNTITLED = t("A Hex board")

_RADIUS = 20
_ACROSS, _DOWN = _RADIUS * math.sqrt(3), _RADIUS * 1.5
_MARGIN = 52
_FILLS = {Colour.RED: "#d23c32", Colour.BLUE: "#2569c8"}
_WHITE = ' fill="#fff"'
_NOT_IN_XML = re.compile("[^\t\n\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def draw_svg(
    position: Position, labels: Mapping[Cell, str] = {}, title: str = "", description: str = ""
) -> str:
    """One line of SVG. `labels`, such as move numbers, are written on their cells."""
    opening, board, places = _empty_board(position.width, position.height)
    parts = [opening, f"<title>{_text(title or UNTITLED)}</title>"]
    if description:
        parts.append(f"<desc>{_text(description)}</desc>")
    parts.append(board)
    if dots := star_dots(position.width, position.height, but=labels):
        parts.append(f'<path class="stars" d="{dots}" fill="#8a8372"/>')
    taken: set[Cell] = set()
    for colour, fill in _FILLS.items():
        cells = position.cells_of(colour)
        taken.update(cells)
        stones = "".join([places[cell][0] for cell in cells])
        parts.append(f'<g class="{colour}" fill="{fill}">{stones}</g>')
    parts += [
        f"{places[cell][1]}{_WHITE if cell in taken else ''}>{_text(label)}</text>"
        for cell, label in labels.items()
    ]
    return "".join([*parts, "</svg>"])


def _text(text: str) -> str:
    if text.isalnum():
        return text
    return escape(_NOT_IN_XML.sub("\ufffd", text)).replace("\n", "&#10;")


def centre_of(column: float, row: float) -> tuple[float, float]:
    return _MARGIN + (column + row / 2) * _ACROSS, _MARGIN + row * _DOWN


def corner_of(column: int, row: int, turn: float) -> str:
    """Corners are counted clockwise from the top. A half is the middle of a side."""
    x, y = centre_of(column, row)
    reach = _RADIUS if turn % 1 == 0 else _ACROSS / 2
    angle = turn * math.pi / 3
    return f"{x + reach * math.sin(angle):.1f},{y - reach * math.cos(angle):.1f}"


def star_dots(width: int, height: int, but: Container[Cell] = ()) -> str:
    """A path to fill. A dot under a label would blot it."""
    centres = [centre_of(*cell) for cell in star_points(width, height) if cell not in but]
    return "".join(f"M{x - 3:.1f},{y:g}a3,3 0 0 0 6,0a3,3 0 0 0-6,0z" for x, y in centres)


def _open_text(column: float, row: float) -> str:
    x, y = centre_of(column, row)
    return f'<text x="{x:.0f}" y="{y + 4.5:.0f}"'


@cache
def _empty_board(width: int, height: int) -> tuple[str, str, dict[Cell, tuple[str, str]]]:
    """The opening tag, the bare board, and each cell's stone and opening of a label."""
    right, bottom = (round(far + _MARGIN) for far in centre_of(width - 1, height - 1))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" width="{right}" '
        f'height="{bottom}" role="img" font-family="sans-serif" font-size="13" '
        'text-anchor="middle" fill="#333">'
    )
    cells = geometry(width, height).cells
    outline = "".join(
        f"M{' '.join(corner_of(*cell, turn) for turn in range(6))}z" for cell in cells
    )
    parts = [
        f'<rect width="{right}" height="{bottom}" fill="#fff"/>',
        *edge_lines(width, height),
        f'<path d="{outline}" fill="#f3ecdc" stroke="#8a8372"/>',
        *(f"{_open_text(c, -1.1)}>{ascii_lowercase[c]}</text>" for c in range(width)),
        *(f"{_open_text(-1.05, row)}>{row + 1}</text>" for row in range(height)),
    ]
    places = {}
    for cell in cells:
        x, y = centre_of(*cell)
        stone = f'<circle cx="{x:.1f}" cy="{y:g}" r="14" data-cell="{cell}"/>'
        places[cell] = stone, _open_text(*cell)
    return opening, "".join(parts), places


def edge_lines(width: int, height: int) -> list[str]:
    """The colours meet at a corner of the acute cells, and in mid-side of the obtuse ones."""
    right, bottom = width - 1, height - 1
    top = [(column, 0, turn) for column in range(width) for turn in (5, 0)]
    low = [(column, bottom, turn) for column in reversed(range(width)) for turn in (2, 3)]
    east = [(right, row, turn) for row in range(height) for turn in (1, 2)]
    west = [(0, row, turn) for row in reversed(range(height)) for turn in (4, 5)]
    north_east, south_west = (right, 0, 0.5), (0, bottom, 3.5)
    lines: dict[Colour, list[list[tuple[int, int, float]]]] = {
        Colour.RED: [[*top, north_east], [*low, south_west]],
        Colour.BLUE: [[north_east, *east], [south_west, *west]],
    }
    return [
        f'<polyline points="{" ".join(corner_of(*point) for point in line)}" fill="none" '
        f'stroke="{_FILLS[colour]}" stroke-width="10" stroke-linejoin="round" '
        'stroke-linecap="round"/>'
        for colour, pair in lines.items()
        for line in pair
    ]
