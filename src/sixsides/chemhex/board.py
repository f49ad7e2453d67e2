"""The board: where an atom fits, and what placing it does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from sixsides.chemhex.atoms import SIDES_IN, Atom, Element, distinct_turns
from sixsides.chemhex.grid import CELLS, NEIGHBOURS, SIDES, cell_name, opposite
from sixsides.errors import SixsidesError
from sixsides.words import t

BLAST_POINTS_PER_BOND = 1
MOLECULE_POINTS_PER_BOND = 2

Atoms = Mapping[int, int]
"""The bonds of the atom in each occupied cell. Their number tells its element."""

_OFF_BOARD = tuple(sum(1 << s for s in SIDES if s not in around) for around in NEIGHBOURS)
# For each cell: each neighbour, the bit of our side towards it, and the bit of its side back.
_FACING = tuple(
    tuple((cell, 1 << side, 1 << opposite(side)) for side, cell in around.items())
    for around in NEIGHBOURS
)


class PlacementError(SixsidesError):
    """The atom cannot go there."""


class Fit(StrEnum):
    NOW = "now"
    TURNED = "turned"
    NEVER = "never"


class Reaction(NamedTuple):
    """What one placement did."""

    cell: int
    played: Atom
    became: Atom
    """The same, unless it was the Mystery Element."""
    removed: Atoms
    """The victims of a blast, or else a completed molecule, or nothing."""

    @property
    def is_blast(self) -> bool:
        return self.became.element is Element.HELIUM

    @property
    def is_molecule(self) -> bool:
        return bool(self.removed) and not self.is_blast

    @property
    def points(self) -> int:
        rate = BLAST_POINTS_PER_BOND if self.is_blast else MOLECULE_POINTS_PER_BOND
        return rate * sum(bonds.bit_count() for bonds in self.removed.values())


@dataclass(frozen=True)
class Board:
    atoms: Atoms = field(default_factory=dict)

    def demands(self, cell: int) -> tuple[int, int]:
        """The sides at which an atom in `cell` must have a bond, and those that are not free."""
        wanted, fixed = 0, _OFF_BOARD[cell]
        for neighbour, towards, back in _FACING[cell]:
            if neighbour in self.atoms:
                fixed |= towards
                if self.atoms[neighbour] & back:
                    wanted |= towards
        return wanted, fixed

    def open_bonds(self, cell: int) -> int:
        """The sides of the atom in `cell` whose bonds face an empty cell."""
        return self.atoms[cell] & ~self.demands(cell)[1]

    def fit(self, atom: Atom, cell: int) -> Fit:
        """Whether `atom` can go in the empty `cell`."""
        wanted, fixed = self.demands(cell)
        if not atom.bonds or atom.bonds & fixed == wanted:
            return Fit.NOW
        turns = distinct_turns(atom).values()
        return Fit.TURNED if any(bonds & fixed == wanted for bonds in turns) else Fit.NEVER

    def placements(self, atom: Atom) -> Iterator[tuple[int, int]]:
        """Each distinct legal way to place `atom`, as a cell and a number of turns."""
        options = distinct_turns(atom).items()
        for cell in CELLS:
            if cell not in self.atoms:
                wanted, fixed = self.demands(cell)
                for turns, bonds in options:
                    if not bonds or bonds & fixed == wanted:
                        yield cell, turns

    def place(self, atom: Atom, cell: int) -> tuple[Board, Reaction]:
        """Put `atom` down as it stands, and resolve a blast or a completed molecule."""
        if cell not in CELLS:
            raise PlacementError(t("there is no cell {cell}", cell=cell))
        if cell in self.atoms:
            raise PlacementError(t("{cell} already holds an atom", cell=cell_name(cell)))
        if (fit := self.fit(atom, cell)) is not Fit.NOW:
            names = {"element": atom.element.title, "cell": cell_name(cell)}
            if fit is Fit.TURNED:
                raise PlacementError(t("{element} does not fit {cell} until it is turned", **names))
            raise PlacementError(t("{element} does not fit {cell} however it is turned", **names))

        became = Atom.with_bonds(self.demands(cell)[0]) if atom.element is Element.MYSTERY else atom
        atoms = {**self.atoms}
        if became.element is Element.HELIUM:
            leaving = [neighbour for neighbour in NEIGHBOURS[cell].values() if neighbour in atoms]
        else:
            atoms[cell] = became.bonds
            leaving = _complete_molecule(atoms, cell)
        removed = {gone: atoms.pop(gone) for gone in leaving}
        return Board(atoms), Reaction(cell, atom, became, removed)


def _complete_molecule(atoms: Atoms, start: int) -> list[int]:
    """The cells of the molecule at `start`, or none if it has an open bond."""
    molecule = [start]
    for cell in molecule:
        for side in SIDES_IN[atoms[cell]]:
            partner = NEIGHBOURS[cell][side]
            if partner not in atoms:
                return []
            if partner not in molecule:
                molecule.append(partner)
    return molecule
