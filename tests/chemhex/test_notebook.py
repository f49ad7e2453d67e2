import pytest

from sixsides.chemhex import Atom, Board
from sixsides.chemhex.deal import SHAPES
from sixsides.chemhex.grid import CELL_AT, NEIGHBOURS
from sixsides.chemhex.molecules import REAL_MOLECULES, _read_smiles, real_name

DEALT = {shape.turned(turns) for shapes in SHAPES for shape in shapes for turns in range(6)}


def lay_out(links, cells):
    """A cell for each atom, beside all its partners, or None. The most hemmed in goes first."""

    def room(atom):
        beside = [set(NEIGHBOURS[cells[other]].values()) for other in links[atom] if other in cells]
        return set.intersection(*beside) - set(cells.values())

    due = [atom for atom in links if atom not in cells and cells.keys() & links[atom]]
    if not due:
        return cells
    atom = min(due, key=lambda atom: (bool(room(atom)), len(links[atom]) == 1, len(room(atom))))
    return next(filter(None, (lay_out(links, {**cells, atom: cell}) for cell in room(atom))), None)


@pytest.mark.parametrize("name", REAL_MOLECULES)
def test_every_molecule_of_the_notebook_can_be_built_from_dealt_atoms(name):
    links, board = _read_smiles(REAL_MOLECULES[name]), Board()
    cells = lay_out(links, {0: CELL_AT[0, 0]})
    for atom, cell in cells.items():
        partners = {cells[other] for other in links[atom]}
        bonds = sum(1 << side for side, beside in NEIGHBOURS[cell].items() if beside in partners)
        assert Atom.with_bonds(bonds) in DEALT
        board, reaction = board.place(Atom.with_bonds(bonds), cell)
    assert (real_name(reaction.removed), board.atoms) == (name, {})
