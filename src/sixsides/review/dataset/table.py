"""The columns of a dataset, and its Parquet file."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sixsides.review.dataset.games import Labelled
from sixsides.runtime.extras import needs_extra

with needs_extra("dataset"):
    import pyarrow as pa
    import pyarrow.parquet as pq

FORMAT = 1
"""A new column keeps the number. A change to what a column means raises it."""
METADATA_KEY = "sixsides"
GROUP_BYTES = 16 * 2**20
"""A row group, unpacked. It is all that a writer or a reader has to hold at once."""

_COLUMNS = {
    "game": (pa.int64(), "The game's number in this run, from 1"),
    "game_id": (pa.int64(), "A hash of the game's play, equal in any file: split on this"),
    "ply": (pa.int32(), "How many stones were played or swapped before this position"),
    "width": (pa.int32(), "The board's columns"),
    "height": (pa.int32(), "The board's rows"),
    "stones": (pa.list_(pa.int8()), "Row by row from a1: 0 empty, 1 red, 2 blue"),
    "to_move": (pa.int8(), "1 red, who joins top to bottom, or 2 blue"),
    "policy": (pa.list_(pa.float32()), "Each cell's share of the search, or 1 on a proven win"),
    "value": (pa.float32(), "The search's value for the side to move, from -1 to 1"),
    "proof": (pa.int8(), "1 if the side to move is proven to win, -1 to lose, else 0"),
    "visits": (pa.int64(), "The size of the search, with what it kept from the move before"),
    "move": (pa.string(), "What was played here: a cell, swap, or null where the game stops"),
    "result": (pa.int8(), "1 if the colour to move won the game, -1 if it lost, 0 if unknown"),
    "ending": (pa.string(), "connection, resignation, time, forfeit, recorded, or null"),
    "swap_rule": (pa.bool_(), "Whether the game had it. Policy, value and proof leave it out"),
    "red_player": (pa.string(), "The record's name for who played red, or null"),
    "blue_player": (pa.string(), "The record's name for who played blue, or null"),
}
SCHEMA = pa.schema(
    pa.field(name, kind, metadata={"description": meaning})
    for name, (kind, meaning) in _COLUMNS.items()
)


def pack(number: int, game: Labelled) -> bytes:
    """A game's rows, for `write_parquet`."""
    course, result = game.course, game.course.result
    whole = {
        "game": number,
        "game_id": course.game_id,
        "ending": result and result.reason.value,
        "swap_rule": course.swap_rule,
        "red_player": course.players[0] or None,
        "blue_player": course.players[1] or None,
    }
    rows = [
        {
            **whole,
            "ply": ply,
            "width": position.width,
            "height": position.height,
            "stones": list(position.stones),
            "to_move": position.to_move.value,
            "policy": label.policy,
            "value": label.value,
            "proof": label.proof,
            "visits": label.visits,
            "move": move and str(move),
            "result": 0 if not result else 1 if result.winner is position.to_move else -1,
        }
        for (ply, position, move), label in zip(course.turns, game.labels, strict=True)
    ]
    return bytes(pa.RecordBatch.from_pylist(rows, SCHEMA).serialize())


def write_parquet(path: Path, games: Iterable[bytes], about: Mapping[str, Any]) -> tuple[int, int]:
    """Returns how many positions there are, and how many are proven. It is on disk by then."""
    schema = SCHEMA.with_metadata({METADATA_KEY: json.dumps({"format": FORMAT, **about})})
    positions = proven = 0
    with path.open("wb") as file:
        with pq.ParquetWriter(file, schema, compression="zstd") as writer:
            for group in _groups(games):
                writer.write_table(group)
                positions += len(group)
                proven += int(abs(group["proof"].to_numpy()).sum())
        file.flush()
        os.fsync(file.fileno())
    return positions, proven


def _groups(games: Iterable[bytes]) -> Iterator[Any]:
    batches, size = [], 0
    for game in games:
        batches.append(pa.ipc.read_record_batch(game, SCHEMA))
        size += len(game)
        if size >= GROUP_BYTES:
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
    if batches:
        yield pa.Table.from_batches(batches)
