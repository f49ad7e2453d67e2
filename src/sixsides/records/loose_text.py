"""Text that is not SGF: links, JSON and move lists, with people's words around them."""

import re
from collections.abc import Iterator

from sixsides.records.link_search import ADDRESS, has_game_link, read_links_in
from sixsides.records.links import holds_no_game
from sixsides.records.list_games import ListReader
from sixsides.records.nodes import RecordError
from sixsides.records.summary import JSON_START, read_json
from sixsides.records.tree import Record
from sixsides.words import t

Games = Iterator[Record | RecordError]

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*+")
_BLANK_LINE = re.compile(r"(?>\r\n|\r|\n)[^\S\r\n]*+[\r\n]")
_SGF_PROPERTY = re.compile(r"[A-Z]\[")
_HEX_SITE = re.compile(r"littlegolem|playhex|boardgamearena|hexworld|trmph")
"""A line with only such an address is meant as a game. Any other may be a signature."""
_STRAY_WORD = re.compile(r"[a-z]\S*+")
_NOT_TEXT = re.compile(r"[\0\ufffd]")
_MOST_IDLE_LINES = 500_000
"""Lines in a row that complete no game. It ends the search of a file that is no record."""


def read_loose_text(text: str, size: tuple[int, int], *, is_alone: bool, or_empty: bool) -> Games:
    """Each game in the text, which `is_alone` if it has no SGF beside it.

    With `or_empty`, such a text always gives something: no moves are an empty board, or an error.
    """
    reader, count = _Reader(text, size, is_alone), 0
    try:
        for game in reader.games():
            count += 1
            yield game
    except RecordError as error:  # A limit, past which the rest is not worth reading.
        yield error
    else:
        if is_alone and or_empty and not count:
            yield reader.instead_of_games()


class _Reader:
    def __init__(self, text: str, size: tuple[int, int], is_alone: bool) -> None:
        self._text, self._is_alone = text, is_alone
        self._lists = ListReader(size, is_alone=is_alone and not has_game_link(text))
        self._other_address = ""
        self._follows_link = self._is_in_broken_sgf = False
        self._stray_word = ""

    def games(self) -> Games:
        position = idle_lines = 0
        while line := _LINE.search(self._text, position):
            if _BLANK_LINE.search(self._text, position, line.start()):
                self._lists.leave_blank()
            if JSON_START.match(self._text, line.start()):
                yield from self._lists.finish()
                position, idle_lines = (yield from read_json(self._text, line.start())), 0
                continue
            position, idle_lines = line.end(), idle_lines + 1
            for game in self._read_line(line):
                idle_lines = 0
                yield game
            if idle_lines > _MOST_IDLE_LINES:
                raise RecordError(
                    t("there is no game in {lines:,} lines of text", lines=_MOST_IDLE_LINES)
                )
        yield from self._lists.finish()

    def instead_of_games(self) -> Record | RecordError:
        if _NOT_TEXT.search(self._text):
            return RecordError(t("this is not text in UTF-8, UTF-16 or Latin-1"))
        if self._other_address:
            return holds_no_game(self._other_address)
        return self._lists.instead_of_games()

    def _read_line(self, line: re.Match[str]) -> Games:
        words = line[0].rstrip()
        stray_word, self._stray_word = self._stray_word, ""
        follows_link, self._follows_link = self._follows_link, False
        for game in read_links_in(line):
            if not self._follows_link:
                yield from self._lists.finish()
                if stray_word:  # In a column of links it is what remains of one, and no title.
                    yield holds_no_game(stray_word)
            self._follows_link = True
            yield game
        if self._follows_link or self._is_in_broken_sgf:
            return
        if address := ADDRESS.search(words):
            self._other_address = self._other_address or address[0]
            if self._is_alone and address[0] == words and _HEX_SITE.search(words):
                yield from self._lists.finish()
                yield holds_no_game(words)
            else:
                yield from self._lists.take(ADDRESS.sub("Link", words))
        elif stray := _SGF_PROPERTY.search(words):
            yield from self._lists.finish()
            shown = words[stray.start() : stray.start() + 20]
            yield RecordError(
                t("{text} stands outside a game, which begins with '(;'", text=repr(shown))
            )
            self._is_in_broken_sgf = True
        else:
            if follows_link and _STRAY_WORD.fullmatch(words):
                self._stray_word = words
            yield from self._lists.take(words)
