"""Which lines of a text are move lists, and where one game ends and the next begins."""

import math
import re
import reprlib
from collections.abc import Iterator

from sixsides.hex import Cell
from sixsides.records.list_lines import MOST_ITEMS, ListLine, Number, Score, Word, parse_line
from sixsides.records.list_moves import read_list
from sixsides.records.names import not_a_move, parse_size
from sixsides.records.nodes import SURRENDERS, TOO_MANY_NODES, RecordError, Special, attempt
from sixsides.records.places import at_move
from sixsides.records.tree import Record
from sixsides.words import t

Games = Iterator[Record | RecordError]

_HEADING = re.compile(r"\b(?:game|round|vs?|versus|against)\b", re.IGNORECASE)
_LABEL = re.compile(r"(?:(?P<game>game|round) ?#?[0-9]{0,6}|moves|result) ?:", re.IGNORECASE)
_STATED_SIZE = re.compile(
    r"\b(?:board ?)?size\W{1,3}([0-9]{1,2}(?: ?[x×] ?[0-9]{1,2})?)\b|\b(([0-9]{1,2}) ?[x×] ?\3)\b",
    re.IGNORECASE,
)
_SCRAP = re.compile(r"[a-z]\S*+|[A-Z]")
"""A line that is likelier a mistyped move than a remark."""
_TELLING_CLASHES = 4
"""Random games that should share this many cells share none about 2% of the time."""
_MOVES_AHEAD = 1000
"""More than any board holds, so enough to tell whether plain lines are one game or many."""
_MOST_PUNCTUATION = 10_000

_UNCLEAR = t(
    "these lines could be one game or several: number each game's moves from 1, "
    "or put each game on one line with blank lines between"
)


class ListReader:
    """Takes a text's lines in turn, and gives each game once it is known to have ended."""

    def __init__(self, size: tuple[int, int], *, is_alone: bool) -> None:
        """Unless the text `is_alone`, it has games in other formats, and may well discuss them."""
        self._size, self._is_alone = size, is_alone
        self._stated_size = self._first_word = ""
        self._punctuation = 0
        self._follows_blank = self._is_game_a_line = False
        self._remarks: list[ListLine] = []
        """The last heading and the last line of prose since a line of moves."""
        self._begin_game()

    def leave_blank(self) -> None:
        self._follows_blank, self._is_game_a_line = True, False

    def take(self, text: str) -> Games:
        """Raises RecordError if a game grows past the limit."""
        if label := _LABEL.match(text):
            if label["game"]:
                yield from self.finish()
            text = text[label.end() :]
        line = parse_line(text)
        if not line.items:
            self._punctuation += len(text)
            self.leave_blank()
        elif not self._is_list(line):
            yield from self._take_remark(line)
        else:
            if self._lines and self._begins_game(line):
                yield from self.finish()
            self._add(line)
            if self._is_plain and (self._is_game_a_line or self._moves > _MOVES_AHEAD):
                yield from self._release_plain_lines()

    def finish(self) -> Games:
        """The games of the lines that are in hand."""
        lines, moves, fault = self._lines, self._moves, self._fault
        may_be_many = self._is_plain and len(lines) > 1 and not self._is_in_rows
        self._begin_game()
        self._remarks, self._is_game_a_line = [], False
        if not moves or (moves == 1 and not self._is_alone and not lines[0].is_plain):
            return  # Among other games, a lone `B2` is a heading.
        if fault:
            yield fault
        elif not may_be_many or _is_wrapped(lines, math.prod(self._size)):
            yield self._read(lines)
        elif _clashes(lines):
            yield from (self._read([line]) for line in lines)
        else:
            yield RecordError(_UNCLEAR)

    def instead_of_games(self) -> Record | RecordError:
        """What a text stands for that has no moves at all."""
        if self._first_word:
            return at_move(1, not_a_move(self._first_word))
        if self._punctuation > _MOST_PUNCTUATION:
            return RecordError(t("there are only numbers and punctuation here"))
        return self._read([])

    def _begin_game(self) -> None:
        self._lines: list[ListLine] = []
        self._fault: RecordError | None = None
        self._moves = self._items = 0
        self._numbers: set[int] = set()
        self._spacings: set[bool] = set()
        """Whether lines have followed each other after a blank, without one, or both."""
        self._is_plain = self._is_in_rows = True

    def _is_list(self, line: ListLine) -> bool:
        first, is_under_way = line.items[0], bool(self._lines) and not self._follows_blank
        if not line.words:
            if line.moves or isinstance(line.items[-1], Score):
                return bool(line.moves or self._lines)
            is_one_item = len(line.items) == 1
            return is_one_item and (is_under_way or line.numbers in ([0], [1]))
        opens_as_list = isinstance(first, Cell | Number)
        if is_under_way and not (self._remarks or self._has_ended() or _HEADING.search(line.text)):
            if self._numbers and not opens_as_list and line.words > line.cells > 0:
                return False  # It is a comment, and the numbers will show if a move is missing.
            return bool(opens_as_list or line.cells or _SCRAP.fullmatch(line.text))
        if self._is_alone and isinstance(first, Cell):
            return True
        return line.cells > line.words or (self._is_alone and opens_as_list and line.cells > 0)

    def _take_remark(self, line: ListLine) -> Games:
        self._first_word = self._first_word or next(iter(line.text.split()), "")[:41]
        self._is_game_a_line = False
        stated = _STATED_SIZE.search(line.text)
        if stated and not self._lines:
            self._stated_size = stated[1] or stated[2]
        elif stated and (self._follows_blank or _HEADING.search(line.text)):
            yield from self.finish()
            self._stated_size = stated[1] or stated[2]
        self._remarks = [*(r for r in self._remarks[:1] if _HEADING.search(r.text)), line]

    def _begins_game(self, line: ListLine) -> bool:
        if not line.moves and not line.numbers:  # It is a result.
            return False
        if self._has_ended():
            return True
        if isinstance(first := line.items[0], Number):
            if first.value != 1 or first.announces_blue:
                return False
            if self._numbers and min(self._numbers) != 1:  # It counts from 0, or backwards.
                return False
            # A table may number both moves of the first pair 1.
            is_first_pair = self._numbers == {1} and self._lines[-1].moves < 2
            return not is_first_pair or self._follows_blank or bool(self._remarks)
        if any(_HEADING.search(remark.text) for remark in self._remarks):
            return True
        last = self._lines[-1]
        if not self._follows_blank or last.text.endswith(",") or not line.cells:
            return False
        return line.moves > 2 or (last.moves > 2 and not self._numbers)

    def _has_ended(self) -> bool:
        last = self._lines[-1].items[-1]
        return isinstance(last, Score) or (isinstance(last, Special) and last in SURRENDERS)

    def _add(self, line: ListLine) -> None:
        if line.is_plain or line.cells:
            self._check_place(line)
        if self._lines:  # One game's rows have one move each or two, except for the last.
            first, last = self._lines[0].moves, self._lines[-1].moves
            self._is_in_rows &= line.moves <= last == first <= 2
        self._is_plain &= line.is_plain
        if not line.is_plain:
            self._numbers.update(line.numbers)
        self._lines.append(line)
        self._moves, self._items = self._moves + line.moves, self._items + len(line.items)
        self._remarks, self._follows_blank = [], False
        if self._items > MOST_ITEMS:
            raise RecordError(TOO_MANY_NODES)

    def _check_place(self, line: ListLine) -> None:
        """With no number to vouch for a line, what was passed over before it may be a move."""
        if isinstance(line.items[0], Number) or self._fault:
            return
        remark = self._remarks[-1] if self._remarks else None
        if remark and (self._lines or (remark.cells and not _HEADING.search(remark.text))):
            word = next((i.text for i in remark.items if isinstance(i, Word)), remark.text)
            cause = t(
                "{text} is not a move: remove its line, or number the moves",
                text=reprlib.repr(word),
            )
            self._fault = at_move(self._moves + 1, cause)
        elif self._lines and not self._numbers:
            self._spacings.add(self._follows_blank)
            if len(self._spacings) > 1:
                self._fault = RecordError(_UNCLEAR)

    def _release_plain_lines(self) -> Games:
        """Give the games of a long file as they come, and not when all of it is in memory."""
        if self._fault or (self._is_in_rows and not self._is_game_a_line):
            return
        lines = self._lines
        self._begin_game()
        self._is_game_a_line = True
        yield from (self._read([line]) for line in lines)

    def _read(self, lines: list[ListLine]) -> Record | RecordError:
        stated = self._stated_size
        return attempt(lambda: read_list(lines, *(parse_size(stated) if stated else self._size)))


def _clashes(lines: list[ListLine]) -> int:
    """How many moves could not be played if the lines were one game."""
    moves = [item for line in lines for item in line.items]
    cells = [move for move in moves if isinstance(move, Cell)]
    late_swaps = moves[2:].count(Special.SWAP_PIECES)
    if moves[1] is Special.SWAP_PIECES and isinstance(moves[0], Cell):
        cells[0] = cells[0].mirrored()
    return late_swaps + len(cells) - len(set(cells))


def _is_wrapped(lines: list[ListLine], cells: int) -> bool:
    """Whether separate games this long would have shared many cells. One clash may be a slip."""
    total = sum(line.moves for line in lines)
    pairs_across_lines = sum(line.moves * (total - line.moves) for line in lines) / 2
    return pairs_across_lines / cells >= _TELLING_CLASHES and _clashes(lines) <= 1
