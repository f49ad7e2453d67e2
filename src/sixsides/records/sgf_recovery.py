"""Where the next game begins in a damaged SGF file, whose brackets cannot be trusted."""

import re

_HEADER = re.compile(r"\(\s*+;(?:\s*+[A-Z]++\[[^][]*+\])*?\s*+(?:FF|GM|SZ)\[[0-9:]++\]")
_HEADER_MARK = re.compile(r"(?:FF|GM|SZ)\[[0-9:]++\]")
_LONGEST_HEADER = 2000
_OPENING_LINE = re.compile(r"\n\(;(?!\s*+W\[)")


class Landmarks:
    """Asked in the order of the text, it searches each part of it only once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._header = self._line = 0

    def next_game(self, start: int, *, by_lines: bool = True) -> int:
        """The next header after the game at `start`, or the end of the text.

        A file whose games have no header has only its lines to go by. Elsewhere they would
        mislead, since HexGui gives each variation a line.
        """
        text = self._text
        if self._header <= start:
            self._header = self._find_header(start)
        if not by_lines or _HEADER.match(text, start, start + _LONGEST_HEADER):
            return self._header
        if self._line <= start:
            line = _OPENING_LINE.search(text, start)
            self._line = line.start() + 1 if line else len(text)
        return min(self._header, self._line)

    def _find_header(self, after: int) -> int:
        """Where a game begins that gives its format or size, as no variation does."""
        # Marks are far quicker to find than headers, which counts in a huge damaged game.
        for mark in _HEADER_MARK.finditer(self._text, after):
            earliest = max(after + 1, mark.start() - _LONGEST_HEADER)
            if header := _HEADER.search(self._text, earliest, mark.end()):
                return header.start()
            after = mark.start()
        return len(self._text)
