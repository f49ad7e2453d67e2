"""A completed molecule's formula and, if it is a real one, its name."""

from collections import Counter
from collections.abc import Hashable
from functools import cache

from sixsides.chemhex.atoms import SIDES_IN, Atom
from sixsides.chemhex.board import Atoms
from sixsides.chemhex.grid import NEIGHBOURS

# In SMILES, with the hydrogens left out. Every bond in ChemHex is a single one.
REAL_MOLECULES = {
    "Hydrogen": "H",
    "Water": "O",
    "Ammonia": "N",
    "Methane": "C",
    "Hydrogen peroxide": "OO",
    "Hydroxylamine": "NO",
    "Hydrazine": "NN",
    "Methanol": "CO",
    "Methylamine": "CN",
    "Ethane": "CC",
    "Trioxidane": "OOO",
    "Triazane": "NNN",
    "Methyl hydroperoxide": "COO",
    "Methanediol": "OCO",
    "Methoxyamine": "CON",
    "N-Methylhydroxylamine": "CNO",
    "Methylhydrazine": "CNN",
    "Ethanol": "CCO",
    "Dimethyl ether": "COC",
    "Ethylamine": "CCN",
    "Dimethylamine": "CNC",
    "Propane": "CCC",
    "Dioxirane": "C1OO1",
    "Ethylene oxide": "C1CO1",
    "Aziridine": "C1CN1",
    "Cyclopropane": "C1CC1",
    "Dimethyl peroxide": "COOC",
    "Ethylene glycol": "OCCO",
    "Ethanolamine": "NCCO",
    "Ethylenediamine": "NCCN",
    "Trimethylamine": "CN(C)C",
    "Propanol": "CCCO",
    "Isopropanol": "CC(C)O",
    "Butane": "CCCC",
    "Isobutane": "CC(C)C",
    "Diethyl ether": "CCOCC",
    "Tetrahydrofuran": "C1CCOC1",
    "Glycerol": "OCC(O)CO",
    "Dioxane": "C1COCCO1",
    "Cyclohexane": "C1CCCCC1",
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
