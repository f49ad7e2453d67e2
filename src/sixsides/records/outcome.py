"""Where and how a record's game ended, from its stones, its moves and its header together."""

from __future__ import annotations

import zlib
from functools import cached_property
from typing import TYPE_CHECKING

from sixsides.hex import Colour, Game, Position, Reason, Result
from sixsides.records.names import NAMES
from sixsides.records.nodes import LETTERS, Line, Node, RecordError, Special, swaps_sides
from sixsides.records.results import as_surrender, parse_header, surrender_in, write_header
from sixsides.words import t

if TYPE_CHECKING:
    from sixsides.records.tree import Record

PIN = "XE"
"""Our own root property: the fingerprint of the line at whose end RE was reached."""
_AFTER_SWAP = "x"
"""It follows the fingerprint if the header goes by the colours that the people ended with."""


class Outcome:
    """A chain outranks a last move that gives up, which outranks the header.

    It reads the record as it is now, so make a new one after a change.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self._stated = parse_header(record.header("RE"))
        self._pin = record.header(PIN)
        self._pinned_end = self._pin.removesuffix(_AFTER_SWAP)

    def at(self, line: Line, position: Position) -> Result | None:
        """The result, if the game ended at the end of the line, whose position is given."""
        played = _result_by_play(line, position)
        if played and played.reason is not Reason.FORFEIT:
            return played
        stated = self._stated_along(line)
        if stated is None or not self._ends_game(line):
            return played
        if played and stated != Result(played.winner, Reason.TIME):  # No move can say "time".
            return played
        return stated

    def of_game(self) -> Result | None:
        """The result, even if the main line goes on past it, or no longer reaches it."""
        line = self.played_line
        if self._stated and not self._ends_game(line):
            return self._stated_along(line)
        return self.at(line, self._record.position(line))

    def is_header_reversed(self, line: Line) -> bool:
        """Whether, at the line's end, the header's black is Blue. PB, PW and RE name people."""
        return swaps_sides(line) != self._header_is_after_swap

    def implied_surrender(self, line: Line) -> tuple[Colour, Special] | None:
        """The loser and a last move that would say so, where only the header has the result."""
        if self._stated is None:
            return None
        position = self._record.position(line)
        result = None if _result_by_play(line, position) else self.at(line, position)
        return as_surrender(result) if result else None

    def declare(self, result: Result) -> None:
        """Record how the main line ended. Raises RecordError if its moves deny that."""
        line, winner = self._record.main_line(), result.winner
        played = _result_by_play(line, self._record.position(line))
        if played and played.loser is winner:
            raise RecordError(
                t(
                    "the result says that {colour} won, but by the moves {colour} lost",
                    colour=winner,
                )
            )
        began_as = result.loser if swaps_sides(line) else winner
        self._record.root.properties["RE"] = [write_header(Result(began_as, result.reason))]

    def pin(self) -> None:
        """Tie the header's result to the moves as they are, before anyone changes the main line."""
        if self._stated and not self._pin:
            mark = _AFTER_SWAP if self._header_is_after_swap else ""
            self._record.root.properties[PIN] = [_fingerprints(self.played_line)[-1] + mark]

    def unpin(self) -> None:
        """Undo `pin`, unless the main line no longer ends where the game did."""
        if self._pinned_end == _fingerprints(self._record.main_line())[-1]:
            del self._record.root.properties[PIN]

    @cached_property
    def played_line(self) -> Line:
        """The main line as far as the game went. What follows is someone's analysis."""
        line = self._record.main_line()
        if self._pin:
            prints = _fingerprints(line)
            return (
                line[: prints.index(self._pinned_end) + 1] if self._pinned_end in prints else line
            )
        ends = (count for count, node in enumerate(line, start=1) if surrender_in(node))
        return line[: next(ends, None)] if self._stated else line

    @cached_property
    def _header_is_after_swap(self) -> bool:
        """RE shows that, if it names the colour that won on the board after a swap of sides."""
        if self._pin:
            return self._pin.endswith(_AFTER_SWAP)
        if self._stated is None or not swaps_sides(line := self.played_line):
            return False
        played = _result_by_play(line, self._record.position(line))
        return played is not None and played.winner is self._stated.winner

    def _ends_game(self, line: Line) -> bool:
        if self._pin:
            return _fingerprints(line)[-1] == self._pinned_end
        return _last_change(line) is _last_change(self.played_line)

    def _stated_along(self, line: Line) -> Result | None:
        stated = self._stated
        if stated and self.is_header_reversed(line):
            return Result(stated.loser, stated.reason)
        return stated


def _last_change(line: Line) -> Node:
    return next((node for node in reversed(line) if node.move or node.setup), line[0])


def _result_by_play(line: Line, position: Position) -> Result | None:
    return Game.from_position(position).result or surrender_in(_last_change(line))


def _fingerprints(line: Line) -> list[str]:
    """One for the line down to each node. Only moves and setup stones count."""
    found, checksum = [], 0
    for node in line:
        if node.setup:
            stones = sorted((*cell, colour or 0) for cell, colour in node.setup.items())
            checksum = zlib.crc32(bytes(part for stone in stones for part in stone), checksum)
        if node.colour and node.move:
            checksum = zlib.crc32(f"{LETTERS[node.colour]}{NAMES[node.move]}".encode(), checksum)
        found.append(f"{checksum:08x}")
    return found
