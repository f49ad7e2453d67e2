"""The options with which the `collection` commands choose games."""

from difflib import get_close_matches
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli import records
from sixsides.collection.dates import parse_period
from sixsides.collection.endings import Ending
from sixsides.errors import SixsidesError
from sixsides.records.names import parse_colour, parse_size

if TYPE_CHECKING:
    from sixsides.collection.search import Search
    from sixsides.collection.shelves import Shelf
    from sixsides.collection.visits import Place


class ColourName(StrEnum):
    RED = "red"
    BLUE = "blue"


Player = Annotated[str, typer.Option(metavar="NAME", help="Only this player's games.")]
PlayersColour = Annotated[
    ColourName | None, typer.Option(case_sensitive=False, help="Only where the player had it.")
]
Size = Annotated[str | None, typer.Option("--size", help="Only this board, such as 11 or 7x5.")]
Since = Annotated[
    str | None, typer.Option(metavar="DATE", help="Such as 2024, 2024-03 or 2024-03-15.")
]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="That date included.")]
Outcome = Annotated[
    Ending | None,
    typer.Option(case_sensitive=False, help="The winner, or whether the player won or lost."),
]
Position = Annotated[
    str | None, typer.Option(metavar="RECORD", help="Only games that reached this position.")
]
Limit = Annotated[int | None, typer.Option(min=1, help="Only the latest so many.")]


def search_for(
    player: str,
    colour: ColourName | None,
    size: str | None,
    since: str | None,
    until: str | None,
    result: Ending | None = None,
    position: str | None = None,
) -> "Search":
    from sixsides.collection.search import Search

    board = size or records.DEFAULT_LIST_SIZE
    return Search(
        player=player,
        colour=parse_colour(colour) if colour else None,
        size=parse_size(size) if size is not None and position is None else None,
        since=None if since is None else parse_period(since)[0],
        until=None if until is None else parse_period(until)[1],
        result=result,
        place=None if position is None else place_in(position, board),
    )


def place_in(argument: str, size: str, game: int | None = None) -> "Place":
    from sixsides.collection.visits import Place

    record = records.load_record(argument, size, game)
    return Place.at(record, record.opening_line())


def check_known(shelf: "Shelf", player: str) -> None:
    from sixsides.collection.listing import regulars
    from sixsides.collection.search import colours_of

    if not colours_of(shelf, player).any():
        names = {name.casefold(): name for name, _ in regulars(shelf)}
        alike = [folded for folded in names if player.casefold() in folded][:3]
        alike = alike or get_close_matches(player.casefold(), names)
        hint = f": try {' or '.join(repr(names[name]) for name in alike)}" if alike else ""
        raise SixsidesError(f"the collection has no game of {player[:100]!r}{hint}")
