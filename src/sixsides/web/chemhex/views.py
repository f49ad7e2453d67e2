"""A game of ChemHex as its page draws it.

Elements and molecules go by their English names, which the page stores and compares.
"""

from pydantic import BaseModel

from sixsides.chemhex import Atom, Element, Game, Move
from sixsides.chemhex.atoms import SIDES_IN
from sixsides.chemhex.board import Fit, Reaction
from sixsides.chemhex.deal import DEALT_ELEMENTS
from sixsides.chemhex.game import favoured_by
from sixsides.chemhex.grid import CELLS, COORDINATES, SIDES, cell_name
from sixsides.chemhex.lesson import lesson_step
from sixsides.chemhex.molecules import formula, real_name
from sixsides.web.languages.catalogue import translate

_CELL_NAMES = [cell_name(cell) for cell in CELLS]


class AtomView(BaseModel):
    symbol: str
    name: str
    bonds: tuple[int, ...]
    open_bonds: tuple[int, ...]

    @classmethod
    def of(cls, atom: Atom, open_bonds: int) -> "AtomView":
        return cls(
            symbol=atom.element.value,
            name=atom.element.title,
            bonds=SIDES_IN[atom.bonds],
            open_bonds=SIDES_IN[open_bonds],
        )


class CellView(BaseModel):
    q: int
    r: int
    name: str
    atom: AtomView | None


class TurnView(BaseModel):
    """The held atom after so many turns. Both lists go by cell, with null where one is occupied."""

    atom: AtomView
    fits: list[Fit | None]
    moves: list[str | None]
    """What to add to the game's moves in order to play there, if that is legal."""

    @classmethod
    def of(cls, game: Game, turns: int) -> "TurnView":
        atom, board = game.held.turned(turns), game.board
        fits = [None if cell in board.atoms else board.fit(atom, cell) for cell in CELLS]
        moves = [str(Move(cell, turns)) if fits[cell] is Fit.NOW else None for cell in CELLS]
        return cls(atom=AtomView.of(atom, atom.bonds), fits=fits, moves=moves)


class MoleculeView(BaseModel):
    formula: str
    name: str | None
    points: int
    favours: str

    @classmethod
    def of(cls, reaction: Reaction) -> "MoleculeView":
        return cls(
            formula=formula(reaction.removed),
            name=real_name(reaction.removed),
            points=reaction.points,
            favours=favoured_by(reaction.points).title,
        )


class ReactionView(BaseModel):
    cell: int
    became: AtomView
    was_mystery: bool
    is_blast: bool
    removed: dict[int, AtomView]
    points: int
    molecule: MoleculeView | None

    @classmethod
    def of(cls, reaction: Reaction) -> "ReactionView":
        return cls(
            cell=reaction.cell,
            became=AtomView.of(reaction.became, 0),
            was_mystery=reaction.played.element is Element.MYSTERY,
            is_blast=reaction.is_blast,
            removed={c: AtomView.of(Atom.with_bonds(b), 0) for c, b in reaction.removed.items()},
            points=reaction.points,
            molecule=MoleculeView.of(reaction) if reaction.is_molecule else None,
        )


class Chance(BaseModel):
    symbol: str
    name: str
    share: float


class LessonView(BaseModel):
    text: str
    cells: list[int]


class ChemView(BaseModel):
    seed: str
    placed: int
    score: int
    is_over: bool
    cells: list[CellView]
    turns: list[TurnView]
    """All six, so that turning needs no request."""
    chances: list[Chance]
    last: ReactionView | None
    largest: MoleculeView | None
    lesson: LessonView | None

    @classmethod
    def of(cls, game: Game) -> "ChemView":
        board, step = game.board, lesson_step(game)
        atoms = {
            cell: AtomView.of(Atom.with_bonds(bonds), board.open_bonds(cell))
            for cell, bonds in board.atoms.items()
        }
        return cls(
            seed=game.seed,
            placed=game.placed,
            score=game.score,
            is_over=game.is_over,
            cells=[
                CellView(q=q, r=r, name=translate(_CELL_NAMES[cell]), atom=atoms.get(cell))
                for cell, (q, r) in enumerate(COORDINATES)
            ],
            turns=[TurnView.of(game, turns) for turns in SIDES],
            chances=[
                Chance(symbol=element.value, name=element.title, share=weight / sum(game.weights))
                for element, weight in zip(DEALT_ELEMENTS, game.weights, strict=True)
            ],
            last=ReactionView.of(game.last) if game.last else None,
            largest=MoleculeView.of(game.largest) if game.largest else None,
            lesson=LessonView(text=translate(step.text), cells=step.cells) if step else None,
        )
