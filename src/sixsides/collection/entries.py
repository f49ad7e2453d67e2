"""What the collection keeps of a game, and when two records are the same game."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from sixsides.collection.dates import date_in
from sixsides.collection.paths import Path, path_of
from sixsides.hex import Colour, Result
from sixsides.online.names import likeness
from sixsides.records import Record, RecordError, write_sgf
from sixsides.records.outcome import Outcome
from sixsides.words import printable, t

MAX_GAME_BYTES = 1_000_000
"""As SGF, with its variations and comments."""
_LONGEST_NAME, _LONGEST_ADDRESS = 100, 200
_ROW_BYTES = 150
"""About what a game's row and indexes take, beside its text and its path."""
_OCCASION = ("PC", "EV", "RO", "GN", "GC")
"""Headers that may tell two games with the same moves apart."""


class Online(NamedTuple):
    """A game of this server, and its people. The computer has no id."""

    game_id: str
    red_id: str | None
    blue_id: str | None


@dataclass(frozen=True, slots=True)
class Entry:
    sgf: str
    swap_rule: bool
    path: Path
    names: tuple[str, str]
    """Of those who ended as Red and as Blue."""
    result: Result | None
    date: int
    address: str | None
    facts: dict[str, object]
    """What the record says beside its moves."""
    online: Online | None

    @classmethod
    def of(cls, record: Record, online: Online | None = None) -> "Entry":
        outcome = Outcome(record)
        line = outcome.played_line
        end = record.position(line)
        result, date = outcome.at(line, end) or outcome.of_game(), date_in(record.header("DT"))
        red, blue = map(tidy_name, record.players(line).values())
        facts = {name: record.header(name) for name in _OCCASION} | {
            "red": name_key(red),
            "blue": name_key(blue),
            "winner": result and int(result.winner),
            "date": date,
            "online": online and online.game_id,
        }
        stated: dict[str, object] = {name: fact for name, fact in facts.items() if fact}
        if not (stated or any(end.stones)):
            raise RecordError(t("it has no moves"))
        for name, player_id in zip(("PB", "PW"), online[1:] if online else (), strict=False):
            if player_id:
                record.root.properties.pop(name, None)
        sgf = write_sgf(record).encode(errors="replace")
        if len(sgf) > MAX_GAME_BYTES:
            raise RecordError(t("a game may take {most:,} bytes at most", most=MAX_GAME_BYTES))
        return cls(
            sgf=sgf.decode(),
            swap_rule=record.swap_rule,
            path=path_of(record, line, end),
            names=(red, blue),
            result=result,
            date=date,
            address=_address_of(record),
            facts=stated,
            online=online,
        )

    @property
    def stored_bytes(self) -> int:
        return len(self.sgf.encode()) + len(self.path.steps) + _ROW_BYTES

    @property
    def keys(self) -> tuple[int, ...]:
        """How the index knows Red and Blue."""
        ids = self.online[1:] if self.online else (None, None)
        seats = zip(self.names, ids, strict=True)
        return tuple(id_key(player) if player else name_key(name) for name, player in seats)

    @property
    def winner(self) -> Colour | None:
        return self.result.winner if self.result else None

    def fingerprints(self) -> tuple[str, str]:
        """The first game with these moves is stored under one, and any later one under the other.

        So a game is held against two others at most, however many have the same moves.
        """
        digest = blake2b(f"{self.path.width} {self.path.height} {self.path.swap}".encode())
        digest.update(self.path.steps)
        of_moves = digest.hexdigest()[:24]
        digest.update(ascii(self.online.game_id if self.online else self.facts).encode())
        return of_moves, digest.hexdigest()[:24]

    def is_same_game(self, other: "Entry") -> bool:
        """One leads to the other, and they agree on all that both say."""
        shared = self.facts.keys() & other.facts.keys()
        agree = all(self.facts[name] == other.facts[name] for name in shared)
        return agree and (self.path.leads_to(other.path) or other.path.leads_to(self.path))

    def improves_on(self, other: "Entry") -> bool:
        """Whether it can stand in for another record of the same game, and says more."""
        says_all = self.facts.keys() >= other.facts.keys() and other.path.leads_to(self.path)
        return says_all and not other.online and len(self.sgf) > len(other.sgf)


def tidy_name(name: str) -> str:
    """On one line, and the same before and after it has been stored as SGF."""
    stored = printable(name[: 10 * _LONGEST_NAME]).encode(errors="replace").decode()
    return " ".join(stored.split())[:_LONGEST_NAME]


@lru_cache(4096)
def name_key(name: str) -> int:
    """The same whatever the case, and 0 for no name."""
    return _key(likeness(unicodedata.normalize("NFC", tidy_name(name)))) if name else 0


def id_key(player_id: str) -> int:
    return _key(f"\0{player_id}")


def _key(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def _address_of(record: Record) -> str | None:
    """By this a game that was saved while it ran is known again."""
    if "littlegolem" in record.header("SO"):
        address = record.header("GC")
    else:
        address = record.header("PC") if "/games/" in record.header("PC") else ""
    return address if address.isprintable() and 0 < len(address) <= _LONGEST_ADDRESS else None
