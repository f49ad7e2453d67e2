"""Dates as numbers such as 20240315. What a record leaves out is 0, so March 2024 is 20240300."""

import re
import reprlib
from datetime import date

from sixsides.errors import SixsidesError
from sixsides.words import t

_DATE = re.compile(r"\s*([0-9]{4})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?(?![-./]?[0-9])")


def date_in(text: str) -> int:
    """The date that SGF's DT begins with, or 0."""
    if not (found := _DATE.match(text)):
        return 0
    year, month, day = (int(part or 0) for part in found.groups())
    try:
        date(year, month or 1, day or 1)
    except ValueError:
        return 0
    return 10_000 * year + 100 * month + (day if month else 0)


def parse_period(text: str) -> tuple[int, int]:
    """The first and last date of a year, a month or a day.

    >>> parse_period("2024-03")
    (20240300, 20240399)
    """
    if not (_DATE.fullmatch(text.rstrip()) and (first := date_in(text))):
        raise SixsidesError(
            t("{text} is not a date, such as 2024, 2024-03 or 2024-03-15", text=reprlib.repr(text))
        )
    return first, first + (9999 if first % 10_000 == 0 else 99 if first % 100 == 0 else 0)


def date_name(number: int) -> str | None:
    parts = f"{number // 10_000:04}", f"{number // 100 % 100:02}", f"{number % 100:02}"
    return "-".join(part for part in parts if int(part)) or None
