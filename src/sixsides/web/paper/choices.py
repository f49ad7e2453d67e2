"""What to print, as a teacher typed it. Each refusal is a sentence for the page."""

import re
import unicodedata

from sixsides.errors import SixsidesError
from sixsides.hex import MAX_SIZE
from sixsides.words import t

MOST_PUZZLES = 60
"""So many answers fit one page."""
LONGEST_TITLE = 80
SIZES = range(2, MAX_SIZE + 1)
BOARDS_PER_PAGE = (1, 2, 4, 6)

_DASH = re.compile(r" ?(?:[-\u2010-\u2015\u2212~\u301c]+|\.{2,3}) ?")
_ITEM = re.compile(r"[^ ,;\u3001]+")
_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_LONGEST_QUOTE = 20


def read_puzzles(typed: str, last_puzzle: int) -> list[int]:
    """In the order typed, and each once.

    >>> read_puzzles("1 - 3, 12 15; 2", 210)
    [1, 2, 3, 12, 15]
    """
    # A Chinese keyboard types digits and commas at full width.
    plain = " ".join(unicodedata.normalize("NFKC", typed).split()).rstrip(".\u3002")
    numbers: dict[int, None] = {}
    for item in _ITEM.findall(_DASH.sub("-", plain)):
        numbers |= dict.fromkeys(_read_range(item, last_puzzle))
    if not numbers:
        raise SixsidesError(t("Type the numbers of the puzzles, such as 1-6, 12."))
    if len(numbers) > MOST_PUZZLES:
        raise SixsidesError(
            t(
                "A worksheet holds {most} puzzles at most, and this one has {asked}.",
                most=MOST_PUZZLES,
                asked=len(numbers),
            )
        )
    return [*numbers]


def read_title(typed: str) -> str:
    title = " ".join(typed.split())
    if len(title) > LONGEST_TITLE:
        raise SixsidesError(t("A title may have {most} characters at most.", most=LONGEST_TITLE))
    return title


def read_answers(typed: str) -> bool:
    if typed not in ("1", "0"):
        raise SixsidesError(t("Choose whether to print the answer sheet."))
    return typed == "1"


def read_size(typed: str) -> int:
    if typed not in map(str, SIZES):
        raise SixsidesError(
            t("Choose a board size from {least} to {most}.", least=SIZES[0], most=SIZES[-1])
        )
    return int(typed)


def read_per_page(typed: str) -> int:
    if typed not in map(str, BOARDS_PER_PAGE):
        raise SixsidesError(t("Choose 1, 2, 4 or 6 boards to a page."))
    return int(typed)


def _read_range(item: str, last_puzzle: int) -> range:
    if not (found := _RANGE.fullmatch(item)):
        quote = item if len(item) <= _LONGEST_QUOTE else f"{item[:_LONGEST_QUOTE]}…"
        raise SixsidesError(t("“{typed}” is not a number, or a range such as 1-6.", typed=quote))
    first, last = int(found[1]), int(found[2] or found[1])
    for number in (first, last):
        if not 1 <= number <= last_puzzle:
            raise SixsidesError(
                t(
                    "There is no puzzle {number}. They go from 1 to {last}.",
                    number=number,
                    last=last_puzzle,
                )
            )
    if first > last:
        raise SixsidesError(t("Put the smaller number first in “{typed}”.", typed=item))
    return range(first, last + 1)
