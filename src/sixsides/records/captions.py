"""A game's players and result, in words."""

from collections.abc import Mapping

from sixsides.hex import Colour, Result
from sixsides.records.nodes import Line
from sixsides.records.tree import Record


def side_name(colour: Colour, players: Mapping[Colour, str]) -> str:
    """`Red (Ann)`, or `Red`."""
    name = players.get(colour)
    return f"{colour.name.title()} ({name})" if name else colour.name.title()


def result_sentence(result: Result, players: Mapping[Colour, str]) -> str:
    return f"{result.describe(side_name(result.winner, players))}."


def caption(record: Record, line: Line) -> str:
    """For a picture of the line's end. It is empty if there are no names and no result."""
    players, result = record.players(line), record.result(line)
    names = " against ".join(filter(None, players.values()))
    return ". ".join(filter(None, [names, result_sentence(result, players) if result else ""]))
