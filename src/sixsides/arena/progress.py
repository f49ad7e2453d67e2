"""A tournament's progress file: a line of JSON for its settings, and then one for each game.

It is only ever added to. A line that a kill or a power cut tore is passed over.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from io import FileIO
from pathlib import Path
from typing import Any

from sixsides.arena.match import Match, Outcome
from sixsides.arena.tournament import Pair, Slot, Tournament
from sixsides.errors import SixsidesError
from sixsides.hex import Game, parse_move
from sixsides.runtime.files import append_whole, data_folder, write_atomically

KIND, FORMAT = "sixsides tournament", 1
_LONGEST_HEADER = 10_000
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def settings_of(rules: Match) -> dict[str, object]:
    """What games must share to be rated together, under the names of the command's options."""
    openings = [(g.start.stones.hex(), g.start.to_move, *map(str, g.moves)) for g in rules.openings]
    return {
        "size": rules.size,
        "swap": rules.swap,
        "openings": _digest(openings) if openings else None,
        "seconds": rules.seconds,
        "visits": rules.visits,
        "resign": rules.resigns,
    }


def default_path(rules: Match, seed: int | None) -> Path:
    """One for each choice of settings in each folder, since a player's name may be a path."""
    folder = data_folder() / "tournaments"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{_digest([settings_of(rules), seed, str(Path.cwd())])}.jsonl"


def read_seed(path: Path, rules: Match, seed: int | None) -> int | None:
    """The seed to go on with, if any. Refuses a file of another kind, or of other settings."""
    if not _is_begun(path):
        return seed
    with path.open("rb") as file:
        header = _parse(file.readline(_LONGEST_HEADER))
    if header.get("kind") == KIND and header.get("format") != FORMAT:
        raise SixsidesError(f"{path} is from another version of Sixsides")
    if header.get("kind") != KIND or not isinstance(kept := header.get("seed"), int) or kept < 0:
        raise SixsidesError(f"{path} is not a tournament's progress: name a new file")
    for name, value in {**settings_of(rules), "seed": kept if seed is None else seed}.items():
        if header.get(name) != value:
            raise SixsidesError(
                f"{path} was played {_difference(name, header.get(name), value)}:"
                " use its settings, or another --progress file"
            )
    return kept


class Progress:
    """The finished games. Those with a fault are not kept, so the next run tries them again."""

    def __init__(self, path: Path, tournament: Tournament) -> None:
        """Call `read_seed` first, which checks the file."""
        self._path, self._tournament = path, tournament
        self.outcomes: dict[Slot, Outcome] = {}
        self.outdated: Counter[str] = Counter()
        """For each player whose file has changed, how many of its games no longer count."""
        self._gap = b""
        editions, rules = tournament.editions, tournament.rules
        if not _is_begun(path):
            header = {"kind": KIND, "format": FORMAT, **settings_of(rules), "seed": rules.seed}
            write_atomically(path, _line(header))
        changed: dict[Slot, list[str]] = {}
        for entry in self._entries():
            with suppress(*_DAMAGE):
                if "forget" in entry:
                    self._drop(entry["forget"])
                    continue
                slot = pair, number = tuple(entry["players"]), entry["number"]
                if pair not in tournament.matches or not 0 <= number < rules.games:
                    continue
                then = dict(zip(pair, entry["editions"], strict=True))
                if names := [name for name in pair if then[name] != editions[name]]:
                    changed[slot] = names
                else:
                    self.outcomes[slot] = _outcome(tournament.matches[pair].start(number), entry)
        for slot in changed.keys() - self.outcomes.keys():
            self.outdated.update(changed[slot])

    def add(self, pair: Pair, outcome: Outcome) -> None:
        game = outcome.game
        self.outcomes[pair, outcome.number] = outcome
        self._append(
            {
                "players": pair,
                "editions": [self._tournament.editions[name] for name in pair],
                "number": outcome.number,
                "moves": " ".join(map(str, game.moves)),
                "resigned": game.ending is not None,
                "seconds": [[round(each, 4) for each in seat] for seat in outcome.thinking],
            }
        )

    def forget(self, name: str) -> None:
        """The player's games so far no longer count."""
        self._append({"forget": name})
        self._drop(name)

    def _drop(self, name: str) -> None:
        self.outcomes = {slot: kept for slot, kept in self.outcomes.items() if name not in slot[0]}

    def _entries(self) -> Iterator[dict[str, Any]]:
        with self._path.open("rb") as file:
            for line in file:
                self._gap = b"" if line.endswith(b"\n") else b"\n"
                yield _parse(line)

    def _append(self, entry: Mapping[str, object]) -> None:
        with FileIO(self._path, "a") as file:
            append_whole(file, self._gap + _line(entry))
        self._gap = b""


def _outcome(start: Game, entry: Mapping[str, Any]) -> Outcome:
    moves = [parse_move(name) for name in entry["moves"].split()]
    game = Game.restored(start.start, moves, swap_rule=start.swap_rule)
    game = game.resign() if entry["resigned"] else game
    if not game.is_over:
        raise ValueError("the game is unfinished")
    first, second = ([float(each) for each in seat] for seat in entry["seconds"])
    return Outcome(entry["number"], game, (first, second))


def _difference(name: str, then: object, now: object) -> str:
    if then is None or then is False:
        return f"without --{name}"
    if name == "openings":
        return "with other --openings" if now else "with --openings"
    return f"with --{name}" if then is True else f"with --{name} {then}"


def _is_begun(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _parse(line: bytes) -> dict[str, Any]:
    with suppress(*_DAMAGE):
        if isinstance(entry := json.loads(line), dict):
            return entry
    return {}


def _line(entry: Mapping[str, object]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]
