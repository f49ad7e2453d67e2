"""The first game, which teaches itself by leading the player to water."""

from typing import NamedTuple

from sixsides.chemhex.game import Game
from sixsides.chemhex.grid import CELL_AT, CELLS
from sixsides.words import t

LESSON_SEED = "WATER634"
"""It deals Oxygen, Hydrogen and Hydrogen."""

_STEPS = (
    t("Let’s make water. This Oxygen has two bonds. Put it on the marked circle."),
    t("Hydrogen has one bond. Turn it until a marked circle is green, and put it there."),
    t("One bond is still open. Close it with this Hydrogen."),
)
_ENDING = t("Water: 8 points, and a page in your notebook! Now go on while your atoms fit.")


class Step(NamedTuple):
    text: str
    cells: list[int]
    """Where the atom should go. Empty once the player is on their own."""


def lesson_step(game: Game) -> Step | None:
    if game.seed != LESSON_SEED or game.placed > len(_STEPS):
        return None
    if game.placed == len(_STEPS):
        return Step(_ENDING, [])
    board = game.board
    wanted = [cell for cell in CELLS if cell not in board.atoms and board.demands(cell)[0]]
    return Step(_STEPS[game.placed], wanted or [CELL_AT[0, 0]])
