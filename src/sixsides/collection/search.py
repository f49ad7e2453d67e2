"""Choosing games by player, size, date, result and position."""

from dataclasses import dataclass

import numpy as np

from sixsides.collection.endings import Ending
from sixsides.collection.entries import id_key, name_key
from sixsides.collection.index import Array, shape_code
from sixsides.collection.shelves import Shelf
from sixsides.collection.visits import Place, Visits, visits_to
from sixsides.errors import SixsidesError
from sixsides.hex import Colour
from sixsides.words import t

_WINNERS = {Ending.RED: Colour.RED, Ending.BLUE: Colour.BLUE, Ending.NONE: 0}


@dataclass(frozen=True)
class Search:
    """A game must meet all that is given."""

    player: str = ""
    colour: Colour | None = None
    """The player's: in the position if there is one, and else at the end of the game."""
    size: tuple[int, int] | None = None
    since: int | None = None
    until: int | None = None
    """With either, a game that has no date is left out."""
    result: Ending | None = None
    place: Place | None = None

    def __post_init__(self) -> None:
        if not self.player and (self.colour or self.result in (Ending.WON, Ending.LOST)):
            raise SixsidesError(t("a colour, a win or a loss needs a player"))


def find(shelf: Shelf, search: Search) -> Array:
    """The games, as places in the index."""
    if search.place:
        return games_of(find_visits(shelf, search, search.place), search.place)
    colours = colours_of(shelf, search.player) if search.player else None
    is_wanted = _meet(shelf, search, colours)
    if colours is not None and search.colour:
        is_wanted &= colours & search.colour > 0
    return np.flatnonzero(is_wanted)


def find_visits(shelf: Shelf, search: Search, place: Place) -> Visits:
    colours = colours_of(shelf, search.player) if search.player else None
    visits = visits_to(shelf.index, place, _meet(shelf, search, colours))
    if colours is None or not search.colour:
        return visits
    is_to_move = search.colour is place.position.to_move
    seats = visits.movers if is_to_move else Colour.RED + Colour.BLUE - visits.movers
    return visits.where(colours[visits.games] & seats > 0)


def games_of(visits: Visits, place: Place) -> Array:
    """Each once."""
    if not place.may_swap:
        return visits.games
    is_found = np.zeros(visits.games.max(initial=0) + 1, bool)
    is_found[visits.games] = True
    return np.flatnonzero(is_found)


def colours_of(shelf: Shelf, player: str) -> Array:
    """For each game, the sum of the colours that the player held: they may have had both."""
    key, index = name_key(player), shelf.index
    namesakes = (id_key(who) for who, name in shelf.online_names().items() if name_key(name) == key)
    keys = [key, *namesakes]
    as_red, as_blue = (np.isin(seats, keys).view(np.uint8) for seats in (index.reds, index.blues))
    colours: Array = as_red | as_blue << 1
    return colours


def _meet(shelf: Shelf, search: Search, colours: Array | None) -> Array:
    index = shelf.index
    is_wanted: Array = np.ones(len(index), bool) if colours is None else colours > 0
    if search.size:
        is_wanted &= index.shapes == shape_code(*search.size)
    if search.since or search.until:
        is_wanted &= index.dates >= (search.since or 1)
    if search.until:
        is_wanted &= index.dates <= search.until
    if search.result in _WINNERS:
        is_wanted &= index.winners == _WINNERS[search.result]
    elif search.result and colours is not None:
        winners = colours if search.result is Ending.WON else ~colours
        is_wanted &= index.winners & winners > 0
    return is_wanted
