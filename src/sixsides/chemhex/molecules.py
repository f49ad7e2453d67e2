"""A completed molecule's formula and, if it is a real one, its name."""

from collections import Counter
from collections.abc import Hashable
from functools import cache

from sixsides.chemhex.atoms import SIDES_IN, Atom
from sixsides.chemhex.board import Atoms
from sixsides.chemhex.grid import NEIGHBOURS
from sixsides.words import t

# In SMILES, with the hydrogens left out. Every bond in ChemHex is a single one.
# The notebook is stored under the English names, so none may change.
REAL_MOLECULES: dict[str, str] = {
    t("Hydrogen"): "H",
    t("Water"): "O",
    t("Ammonia"): "N",
    t("Methane"): "C",
    t("Hydrogen peroxide"): "OO",
    t("Hydroxylamine"): "NO",
    t("Hydrazine"): "NN",
    t("Methanol"): "CO",
    t("Methylamine"): "CN",
    t("Ethane"): "CC",
    t("Trioxidane"): "OOO",
    t("Triazane"): "NNN",
    t("Methyl hydroperoxide"): "COO",
    t("Methanediol"): "OCO",
    t("Methoxyamine"): "CON",
    t("N-Methylhydroxylamine"): "CNO",
    t("Methylhydrazine"): "CNN",
    t("Ethanol"): "CCO",
    t("Dimethyl ether"): "COC",
    t("Ethylamine"): "CCN",
    t("Dimethylamine"): "CNC",
    t("Propane"): "CCC",
    t("Dioxirane"): "C1OO1",
    t("Ethylene oxide"): "C1CO1",
    t("Aziridine"): "C1CN1",
    t("Cyclopropane"): "C1CC1",
    t("Dimethyl peroxide"): "COOC",
    t("Ethylene glycol"): "OCCO",
    t("Ethanolamine"): "NCCO",
    t("Ethylenediamine"): "NCCN",
    t("Trimethylamine"): "CN(C)C",
    t("Propanol"): "CCCO",
    t("Isopropanol"): "CC(C)O",
    t("Butane"): "CCCC",
    t("Isobutane"): "CC(C)C",
    t("Diethyl ether"): "CCOCC",
    t("Tetrahydrofuran"): "C1CCOC1",
    t("Glycerol"): "OCC(O)CO",
    t("Dioxane"): "C1COCCO1",
    t("Cyclohexane"): "C1CCCCC1",
}

_VALENCES = {"H": 1, "O": 2, "N": 3, "C": 4}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Links = dict[int, list[int]]
"""Each atom's partners. How many it has tells its element."""


def formula(molecule: Atoms) -> str:
    """In Hill's order, except that nitrogen leads when there is no carbon: NH₃."""
    counts = Counter(Atom.with_bonds(bonds).element.value for bonds in molecule.values())
    order = "CHNOQX" if counts["C"] else "NHOQX"
    parts = (s if counts[s] == 1 else f"{s}{counts[s]}" for s in order if counts[s])
    return "".join(parts).translate(_SUBSCRIPTS)


def real_name(molecule: Atoms) -> str | None:
    """By which atom is joined to which, so ethanol and dimethyl ether are told apart."""
    links = {
        cell: [NEIGHBOURS[cell][side] for side in SIDES_IN[bonds]]
        for cell, bonds in molecule.items()
    }
    return _names().get(_structure(links))


@cache
def _names() -> dict[Hashable, str]:
    return {_structure(_read_smiles(smiles)): name for name, smiles in REAL_MOLECULES.items()}


def _structure(links: Links) -> Hashable:
    """Colour refinement. It tells any molecule with at most one ring from every other."""
    colours, rounds = dict.fromkeys(links, 0), []
    for _ in links:
        seen = {atom: (colours[atom], *sorted(colours[p] for p in links[atom])) for atom in links}
        ranked = sorted(seen.values())
        colours = {atom: ranked.index(seen[atom]) for atom in links}
        rounds.append(tuple(ranked))
    return tuple(rounds)


def _read_smiles(smiles: str) -> Links:
    """Only what the table uses: atoms, branches and one ring."""
    links: Links = {}
    valences, chain, ring_start = {}, list[int](), None

    def join(first: int, second: int) -> None:
        links.setdefault(first, []).append(second)
        links.setdefault(second, []).append(first)

    for atom, mark in enumerate(smiles):
        if mark == "(":
            chain.append(chain[-1])
        elif mark == ")":
            chain.pop()
        elif mark != "1":
            valences[atom], links[atom] = _VALENCES[mark], []
            if chain:
                join(chain.pop(), atom)
            chain.append(atom)
        elif ring_start is None:
            ring_start = chain[-1]
        else:
            join(ring_start, chain[-1])
    for atom, valence in valences.items():
        while len(links[atom]) < valence:
            join(atom, -len(links))
    return links
