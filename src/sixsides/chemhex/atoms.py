"""Elements and their shapes. A set of sides is an int, with a bit for each."""

from __future__ import annotations

from enum import Enum
from functools import cache
from typing import NamedTuple

from sixsides.chemhex.grid import SIDES
from sixsides.words import t

ALL_SIDES = 0b111111
SIDES_IN = tuple(tuple(s for s in SIDES if sides >> s & 1) for sides in range(ALL_SIDES + 1))


class Element(Enum):
    """The first seven stand in order of their bonds, from none to six."""

    HELIUM = "He"
    HYDROGEN = "H"
    OXYGEN = "O"
    NITROGEN = "N"
    CARBON = "C"
    CHEMICAL_X = "X"
    CHEMICAL_Q = "Q"
    MYSTERY = "?"

    @property
    def title(self) -> str:
        return _TITLES[self]


_BY_BOND_COUNT = tuple(Element)
_TITLES = {
    Element.HELIUM: t("Helium"),
    Element.HYDROGEN: t("Hydrogen"),
    Element.OXYGEN: t("Oxygen"),
    Element.NITROGEN: t("Nitrogen"),
    Element.CARBON: t("Carbon"),
    Element.CHEMICAL_X: t("Chemical X"),
    Element.CHEMICAL_Q: t("Chemical Q"),
    Element.MYSTERY: t("Mystery"),
}


class Atom(NamedTuple):
    element: Element
    bonds: int = 0

    @classmethod
    def with_bonds(cls, bonds: int) -> Atom:
        return cls(_BY_BOND_COUNT[bonds.bit_count()], bonds)

    @classmethod
    def parse(cls, text: str) -> Atom:
        """Read a symbol and then the sides that hold a bond, as in `O02`, `He` or `?`."""
        symbol = text.rstrip("012345")
        return cls(Element(symbol), sum(1 << int(side) for side in text[len(symbol) :]))

    def turned(self, turns: int) -> Atom:
        """After `turns` sixths of a circle, clockwise."""
        doubled = self.bonds << turns % 6
        return Atom(self.element, (doubled | doubled >> 6) & ALL_SIDES)

    def __str__(self) -> str:
        return self.element.value + "".join(map(str, SIDES_IN[self.bonds]))


@cache
def distinct_turns(atom: Atom) -> dict[int, int]:
    """Each way that the atom's bonds can lie, by the fewest turns that give it."""
    turned = [atom.turned(turns).bonds for turns in SIDES]
    return {turned.index(bonds): bonds for bonds in turned}
