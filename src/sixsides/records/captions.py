"""A game's players and result, in words."""

from collections.abc import Mapping

from sixsides.hex import Colour, Result
from sixsides.records.nodes import Line
from sixsides.records.tree import Record
from sixsides.words import t


def side_name(colour: Colour, players: Mapping[Colour, str]) -> str:
    """`Red (Ann)`, or `Red`."""
    side, name = t("Red") if colour is Colour.RED else t("Blue"), players.get(colour)
    return t("{colour} ({name})", colour=side, name=name) if name else side


def result_sentence(result: Result, players: Mapping[Colour, str]) -> str:
    return t("{sentence}.", sentence=result.describe(side_name(result.winner, players)))


def caption(record: Record, line: Line) -> str:
    """For a picture of the line's end. It is empty if there are no names and no result."""
    players, result = record.players(line), record.result(line)
    red, blue = players.values()
    names = t("{red} against {blue}", red=red, blue=blue) if red and blue else red or blue
    if not result:
        return names
    sentence = result_sentence(result, players)
    return t("{players}. {result}", players=names, result=sentence) if names else sentence
