"""Finding the links that hold games in a line of text, such as a message or a spreadsheet's row."""

import re
from collections.abc import Iterator
from functools import partial

from sixsides.records.links import read_link
from sixsides.records.nodes import RecordError, attempt
from sixsides.records.own_links import read_own_link
from sixsides.records.tree import Record
from sixsides.words import t

_REST = r"""[^\s;<>"'`|()\[\]\u2018-\u201d]*+"""
_HASH = r"(?:\#|%23)"
_OPTION = r"(?:r[0-9]{1,2}|n|c1|m)"
_MOVE = r"(?:[a-z][0-9]{1,2}|:[sSp]|:[rf][bw])"

ADDRESS = re.compile(rf"(?:https?://|\bwww\.){_REST}")
"""Any address on the web."""
_GAME_LINK = re.compile(
    rf"""(?P<site> (?i: hexworld\.org/board | trmph\.com/hex/board | playhex\.org/hexplorer )
            (?: [-\w/.?=&]{{0,500}}+ {_HASH} {_REST} | /?\Z ) )
      | (?P<own> (?: /[-\w/]{{0,40}}+ (?:\?[-\w.=&]{{0,500}}+)? )? {_HASH} v(?:=|%3D)[0-9] {_REST} )
      | (?<![\w/]) (?P<fragment> \#[0-9]++ [^\#\s,]{{0,20}}+ , (?=,|{_MOVE}|:) {_REST} )
    """,
    re.VERBOSE,
)
_SIGN = re.compile(r"[#/%]")
"""Much quicker to look for, and every link has one."""

# With no address or `#`, it takes an option, or moves run together, to tell one from a row of CSV.
_BARE = re.compile(
    rf"""[0-9]{{1,2}} (?: x[0-9]{{1,2}} {_OPTION}* | {_OPTION}+ ) , (?:,|{_MOVE})\S*+
       | (?!1,) [0-9]{{1,2}} ,,? {_MOVE}{{2}} \S*+
       | \# {_OPTION}* , (?:,|{_MOVE})\S*+
    """,
    re.VERBOSE,
)
_BARE_IF_ALONE = re.compile(rf"\#[0-9]\S*+|(?![01],)[0-9]{{1,2}},,?{_MOVE}")
_BROKEN_OFF = re.compile(
    rf"[ \t]++(?:[, ]*+{_MOVE})++[.\s]*+(?:[\r\n]|\Z)"
    rf"|[ \t]*+\r?\n[> ]*+(?![0-9x]++{_OPTION}*+,)[0-9]{{0,2}}+"
    rf"(?:[-,.]?[RB]?{_MOVE})++[ \t]*+(?:[\r\n]|\Z)"
)
"""What follows a link that a mail program or a hand has split."""
_BLANK = re.compile(r"[\s\ufeff]*+")


def has_game_link(text: str) -> bool:
    return bool(_SIGN.search(text) and _GAME_LINK.search(text))


def read_links_in(line: re.Match[str]) -> Iterator[Record | RecordError]:
    """The game of each link in a line, which is given as its place in the whole text."""
    text, words = line.string, line[0].rstrip()
    if _BARE.fullmatch(words) or (_BARE_IF_ALONE.fullmatch(words) and _is_whole_text(line)):
        yield attempt(partial(read_link, "#" + words.removeprefix("#")))
        return
    previous = ""
    for found in _GAME_LINK.finditer(words) if _SIGN.search(words) else ():
        link = found[0].rstrip(".,:!?*")
        if link == previous:  # Markdown and mail give an address twice: as text, and as target.
            continue
        if "#" not in link and "%" not in link and " " in words:  # It only names the site.
            continue
        previous = link
        if link == found[0].rstrip(",") and _BROKEN_OFF.match(text, line.start() + found.end()):
            yield RecordError(t("moves follow the link after a space or a line break: join them"))
        else:
            yield attempt(partial(read_own_link if found["own"] else read_link, link))


def _is_whole_text(line: re.Match[str]) -> bool:
    text = line.string
    return bool(_BLANK.fullmatch(text, line.end()) and _BLANK.fullmatch(text, 0, line.start()))
