"""A collection's games and the explorer's moves, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from sixsides.collection.explorer import Exploration, NextMove, Score
from sixsides.collection.listing import Listed
from sixsides.hex import Position
from sixsides.records.summary import result_fields
from sixsides.words import counted


def listed_fields(game: Listed) -> dict[str, Any]:
    return {
        "number": game.number,
        "date": game.date,
        "width": game.width,
        "height": game.height,
        "red_player": game.red or None,
        "blue_player": game.blue or None,
        "moves": game.moves,
        **result_fields(game.result),
        "online": game.is_online,
        "reviewed": game.is_reviewed,
    }


def listed_line(game: Listed) -> str:
    board, moves = f"{game.width}x{game.height}", counted(game.moves, "move")
    players = f"{game.red or '?'} - {game.blue or '?'}"
    result = game.result or "no result"
    return f"{game.number:>7}  {game.date or '':10}  {board:5}  {moves:>9}  {players}: {result}"


def next_move_fields(found: NextMove) -> dict[str, Any]:
    twin = str(found.twin) if found.twin else None
    return {"move": str(found.move), **found.score._asdict(), "twin": twin}


def exploration_lines(position: Position, found: Exploration) -> Iterator[str]:
    place = f"{position.width}x{position.height}, {position.to_move} to move"
    yield f"{counted(found.games, 'game')} reached this position: {place}."
    if found.moves:
        yield f"\n{'Move':12}{'Games':>8}{'Wins':>8}{'Losses':>8}{'Score':>7}"
    for move in found.moves:
        name = f"{move.move} = {move.twin}" if move.twin else str(move.move)
        games, wins, losses = move.score
        yield f"{name:12}{games:8,}{wins:8,}{losses:8,}{rate_of(move.score):>7}"
    if found.latest:
        yield "\nThe latest:"
        yield from map(listed_line, found.latest)


def rate_of(score: Score) -> str:
    return "-" if score.rate is None else f"{score.rate:.0%}"
