"""Play, learn and analyse the game of Hex."""

from sixsides.errors import SixsidesError
from sixsides.hex import Action, Cell, Colour, Game, Position

__all__ = ["Action", "Cell", "Colour", "Game", "Position", "SixsidesError"]
