"""One game's lines as a record, with its numbers, colours and result held against its moves."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import cast

from sixsides.hex import Cell, Colour, Result
from sixsides.records.list_lines import Item, ListLine, Mover, Number, Score
from sixsides.records.names import not_a_move
from sixsides.records.nodes import SURRENDERS, RecordError, Special, swaps_sides
from sixsides.records.outcome import Outcome
from sixsides.records.plain import Turn, build_record
from sixsides.records.tree import Record
from sixsides.words import t

_BLUE_NAMES = {"w", "white", "blue", "..."}


def read_list(lines: list[ListLine], width: int, height: int) -> Record:
    if len(lines) == 1 and lines[0].is_plain:  # It has nothing to check, and files hold millions.
        moves = cast(list[Cell | Special], lines[0].items)
        return build_record(width, height, zip(repeat(None), moves))
    items = _in_order(lines)
    record = build_record(width, height, _turns(items))
    results = dict.fromkeys(item for item in items if isinstance(item, Score))
    for count, result in enumerate(results):
        has_moved_seat = result.is_by_seat and swaps_sides(record.main_line())
        winner = result.winner.opponent if has_moved_seat else result.winner
        if count and record.winner() is not winner:
            raise RecordError(t("the game has two results, which name different winners"))
        Outcome(record).declare(Result(winner, result.reason))
    return record


def _in_order(lines: list[ListLine]) -> list[Item]:
    """A score sheet may run down several columns, or from its last move up."""
    items = list(chain.from_iterable(line.items for line in lines))
    if len(lines) < 2 or not isinstance(items[0], Number):
        return items
    rows = [numbers for line in lines if (numbers := line.numbers)]
    firsts = [row[0] for row in rows]
    if any(row != sorted(row) for row in rows) or sorted(firsts) not in (firsts, firsts[::-1]):
        return items
    groups: list[tuple[int, list[Item]]] = []
    for item in items:
        if isinstance(item, Number):
            groups.append((item.value, []))
        if not isinstance(item, Score):
            groups[-1][1].append(item)
    groups.sort(key=lambda group: group[0])
    results = (item for item in items if isinstance(item, Score))
    return [*chain.from_iterable(group for _, group in groups), *results]


class _Numbering:
    """A list counts single moves, from 1 or 0, or else pairs, and keeps to its choice."""

    def __init__(self, items: list[Item]) -> None:
        is_from_0 = bool(items) and isinstance(items[0], Number) and items[0].value == 0
        self._ways = ["moves from 0"] if is_from_0 else ["moves", "pairs"]
        self._last = 0

    def check(self, number: Number, made: int) -> None:
        due = {"moves": made + 1, "moves from 0": made, "pairs": made // 2 + 1}
        if number.announces_blue and made % 2 == 0:
            raise RecordError(
                t("'{number}...' announces Blue's move, but Red's is missing", number=number.value)
            )
        fitting = [way for way in self._ways if due[way] == number.value]
        if made % 2 and number.value != self._last and not number.announces_blue:
            fitting = [way for way in fitting if way != "pairs"]  # A pair begins with Red's move.
        if not fitting:
            raise RecordError(
                t(
                    "the number {number} does not fit here: "
                    "a move is missing, repeated or out of order",
                    number=number.value,
                )
            )
        self._ways, self._last = fitting, number.value


def _turns(items: list[Item]) -> Iterator[Turn]:
    numbering, is_numbered = _Numbering(items), bool(items) and isinstance(items[0], Number)
    blue_names = _blue_names(items)
    numbers: list[Number] = []
    made, to_move, mover, has_result = 0, Colour.RED, None, False
    for item in items:
        if isinstance(item, Cell | Special):
            if has_result:
                raise RecordError(t("it follows the result: begin each game on a new line"))
            for number in numbers:  # Those with no move after them are a score sheet's empty rows.
                numbering.check(number, made)
            colour = mover and (Colour.BLUE if mover.name in blue_names else Colour.RED)
            if colour and colour is not to_move and item not in SURRENDERS:
                raise RecordError(
                    t(
                        "{move} is given to {colour}, but it is {other}'s turn",
                        move=item,
                        colour=colour,
                        other=to_move,
                    )
                )
            yield colour, item
            if isinstance(item, Cell) or item is Special.PASS or item is Special.SWAP_PIECES:
                to_move = to_move.opponent
            made, numbers, mover = made + 1, [], None
        elif mover:
            break
        elif isinstance(item, Number):
            if not (item.stop or is_numbered):
                raise not_a_move(str(item.value))
            numbers.append(item)
        elif isinstance(item, Mover):
            mover = item
        elif isinstance(item, Score):
            has_result = True
        else:
            raise not_a_move(item.text)
    if mover:
        raise not_a_move(mover.name)
    # Pairs may be numbered by their first moves, but two cannot show that no row was lost.
    if made > 2 and [item.value for item in items if isinstance(item, Number)] == [1, 3]:
        raise RecordError(t("the numbers go from 1 to 3: if no move is missing, make them 1 and 2"))


def _blue_names(items: Iterable[Item]) -> set[str]:
    """B is Black, who is Red, unless the list has an R for Red."""
    has_red = any(isinstance(item, Mover) and item.name in ("r", "red") for item in items)
    return _BLUE_NAMES | {"b"} if has_red else _BLUE_NAMES
