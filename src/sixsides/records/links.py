"""Links that hold a game: HexWorld's and trmph's."""

import re
import reprlib
from collections.abc import Iterator
from itertools import chain, islice
from urllib.parse import unquote

from sixsides.hex import DEFAULT_SIZE, Cell, Colour
from sixsides.records.names import MOVES, NAMES, not_a_move, parse_size, size_name
from sixsides.records.nodes import MAX_NODES, SURRENDERS, Line, RecordError, Special
from sixsides.records.outcome import Outcome
from sixsides.records.plain import Turn, build_record, flatten
from sixsides.records.tree import Record
from sixsides.words import t

HEXWORLD = "https://hexworld.org/board/#"
LONGEST_LINK = 10 * MAX_NODES
"""A move has 3 characters at most, or 9 with each of them escaped."""

_HEAD = re.compile(r"([0-9]+(?:x[0-9]+)?)?(?:r(?:1[0-2]|[1-9])|n|c1|m){0,9}(.*)", re.DOTALL)
_TOKEN = re.compile(r":[rf][bw]|:[sSp]|[a-z]{1,9}[0-9]{1,9}|.{1,9}", re.DOTALL)
_WORDS: dict[str, Turn] = {
    ":s": (None, Special.SWAP_PIECES),
    ":S": (None, Special.SWAP_SIDES),
    ":p": (None, Special.PASS),
    ":rb": (Colour.RED, Special.RESIGN),
    ":rw": (Colour.BLUE, Special.RESIGN),
    ":fb": (Colour.RED, Special.FORFEIT),
    ":fw": (Colour.BLUE, Special.FORFEIT),
}
_TOKENS = {turn: word for word, turn in _WORDS.items()}


def read_link(link: str) -> Record:
    """A link to HexWorld, PlayHex's analysis board or trmph, or the first two's from the `#` on."""
    check_length(link)
    site, _, game = unquote(link).partition("#")
    head, _, moves = game.rstrip(",").partition(",")
    return _read_trmph(head, moves) if "trmph" in site.lower() else _read_hexworld(head, moves)


def check_length(link: str) -> None:
    if len(link) > LONGEST_LINK:
        raise RecordError(t("a link can have at most {most:,} characters", most=LONGEST_LINK))


def holds_no_game(address: str) -> RecordError:
    return RecordError(
        t(
            "{address} holds no game: only links to Sixsides, HexWorld, trmph and "
            "PlayHex's analysis board do. Download the game as SGF instead",
            address=reprlib.repr(address),
        )
    )


def write_hexworld(record: Record, line: Line | None = None, shown: int | None = None) -> str:
    """A link to a line, the main one by default. It opens after the first `shown` nodes, or all.

    With no line given, it opens where the record does, if that is on the main line.
    """
    if line is None:
        line = record.main_line()
        marked = (count for count, node in enumerate(line, start=1) if "IP" in node.properties)
        shown = shown or next(marked, None)
    width, height, turns = flatten(record, line)
    if surrender := Outcome(record).implied_surrender(line):
        turns.append(surrender)
    played = turns
    if shown is not None and shown < len(line):
        before = flatten(record, line[: max(shown, 1)])
        played = before.turns
        if before != (width, height, turns[: len(played)]):  # A later setup cuts the future off.
            width, height, turns = before
    tokens = [
        _TOKENS[colour if move in SURRENDERS else None, move]
        if isinstance(move, Special)
        else NAMES[move]
        for colour, move in turns
    ]
    past, future = "".join(tokens[: len(played)]), "".join(tokens[len(played) :])
    return f"{HEXWORLD}{size_name(width, height)}c1,{past},{future}".rstrip(",")


def _read_hexworld(head: str, moves: str) -> Record:
    options = _HEAD.fullmatch(head)
    assert options
    if options[2]:
        raise RecordError(
            t("{text} is not an option of a HexWorld link", text=reprlib.repr(options[2]))
        )
    played, _, future = moves.partition(",")
    size = parse_size(options[1] or str(DEFAULT_SIZE))
    record = build_record(*size, (turn for part in (played, future) for turn in _turns(part)))
    if future:
        record.main_line()[sum(1 for _ in _turns(played))].properties["IP"] = [""]
    return record


def _read_trmph(head: str, moves: str) -> Record:
    turns = _turns(moves)
    if twice := re.match(r"([a-s](?:1[0-9]|[1-9]))\1(?![0-9])", moves):
        # The cell that is named twice is where the swapped stone ends up.
        opening = [(None, Cell.parse(twice[1]).mirrored()), _WORDS[":s"]]
        turns = chain(opening, islice(turns, 2, None))
    return build_record(*parse_size(head), turns)


def _turns(moves: str) -> Iterator[Turn]:
    for match in _TOKEN.finditer(moves):
        token = match[0]
        if move := MOVES.get(token):
            yield None, move
        elif token in _WORDS:
            yield _WORDS[token]
        else:
            raise not_a_move(token)
