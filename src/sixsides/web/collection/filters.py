"""A search, as requests give it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field

from sixsides.collection.dates import parse_period
from sixsides.collection.endings import Ending
from sixsides.hex import DEFAULT_SIZE
from sixsides.records import parse_size, read_record
from sixsides.web.games import COLOURS, ColourName
from sixsides.web.http.schema import Input

if TYPE_CHECKING:
    from sixsides.collection.search import Search

Short = Annotated[str, Field(max_length=200)]


class Filter(Input):
    """A game must meet all that is given. Empty text counts as not given."""

    example: ClassVar = {"player": "Ann", "since": "2024"}
    player: Short = ""
    """The whole name, in any case."""
    colour: ColourName | None = None
    """The player's: in the position if there is one, and else at the end of the game."""
    size: Short = ""
    """Such as 11 or 7x5."""
    since: Short = ""
    """Such as 2024, 2024-03 or 2024-03-15."""
    until: Short = ""
    result: Literal["red", "blue", "none", "won", "lost"] | None = None
    """The winner, or whether the player won or lost."""
    position: Annotated[str, Field(max_length=10_000)] = ""
    """A link, SGF, or moves on the board that `size` gives."""

    def search(self) -> Search:
        from sixsides.collection.search import Search
        from sixsides.collection.visits import Place

        size, place = parse_size(self.size) if self.size else None, None
        if self.position:
            record = read_record(self.position, size or DEFAULT_SIZE)
            size, place = None, Place.at(record, record.opening_line())
        return Search(
            player=self.player.strip(),
            colour=COLOURS[self.colour] if self.colour else None,
            size=size,
            since=parse_period(self.since)[0] if self.since else None,
            until=parse_period(self.until)[1] if self.until else None,
            result=Ending(self.result) if self.result else None,
            place=place,
        )
