"""ChemHex: lay atoms on a hexagonal grid, and score by completing molecules."""

from sixsides.chemhex.atoms import Atom, Element
from sixsides.chemhex.board import Board, PlacementError
from sixsides.chemhex.game import Game, Move

__all__ = ["Atom", "Board", "Element", "Game", "Move", "PlacementError"]
