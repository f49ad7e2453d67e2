"""Wording that many messages share, and text that a page may show in another language.

`t`, `tn` and `tc` give English, which is all that the commands and the library need. The server
translates it on its way out. Templates and scripts have functions of the same names.
"""

import re
from collections.abc import Mapping

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_DEFUSED = [0xFFFD if _CONTROL.match(chr(code)) else code for code in range(256)]


class Text(str):
    """English, which remembers how it was made."""

    context: str | None
    message: str
    """The singular, if it has a `number`."""
    values: Mapping[str, object]
    number: int | None


def t(message: str, /, **values: object) -> Text:
    """`message` must be a literal. A value may be a Text, or an error that holds one.

    >>> t("{cell} is move {number:,}", cell="a1", number=1200)
    'a1 is move 1,200'
    """
    return _text(message, message, values)


def tn(one: str, many: str, count: int, /, **values: object) -> Text:
    """
    >>> tn("{count:,} game", "{count:,} games", 1200)
    '1,200 games'
    """
    return _text(one if count == 1 else many, one, values | {"count": count}, count=count)


def tc(context: str, message: str, /, **values: object) -> Text:
    """For English that means two things, which another language may need two words for."""
    return _text(message, message, values, context)


def counted(count: int, noun: str) -> str:
    """For the commands, which stay in English.

    >>> counted(1, "visit"), counted(1200, "visit")
    ('1 visit', '1,200 visits')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """A record's text without the control characters that would steer a terminal."""
    return text.replace("\r\n", "\n").translate(_DEFUSED) if _CONTROL.search(text) else text


def _text(
    english: str,
    message: str,
    values: Mapping[str, object],
    context: str | None = None,
    count: int | None = None,
) -> Text:
    text = Text(english.format_map(values))
    text.context, text.message, text.values, text.number = context, message, values, count
    return text
