"""The engines' results, made short to read at a prompt and able to draw themselves."""

from dataclasses import dataclass

from sixsides.drawing.svg import draw_svg
from sixsides.hex import Cell, Move, Position
from sixsides.review import game_review
from sixsides.review.snapshot import Snapshot
from sixsides.words import counted

SHOWN_MOVES = 5


@dataclass(frozen=True, repr=False, kw_only=True)
class Analysis(Snapshot):
    """A notebook shows the board, with the mover's chance in percent after each best move."""

    position: Position

    @property
    def move(self) -> Move | None:
        """The best move. None only once a side has connected."""
        return self.candidates[0].move if self.candidates else None

    def __repr__(self) -> str:
        if self.result:
            return f"<Analysis: {self.result}>"
        standing = f"{self.proven} wins" if self.proven else counted(self.visits, "visit")
        moves = ", ".join(f"{c.move} {c.win_rate:.1%}" for c in self.candidates[:SHOWN_MOVES])
        return f"<Analysis, {self.to_move} to move, {standing}: {moves}>"

    def _repr_svg_(self) -> str:
        best = self.candidates[:SHOWN_MOVES]
        labels = {c.move: f"{100 * c.win_rate:.0f}" for c in best if isinstance(c.move, Cell)}
        return draw_svg(self.position, labels, description=repr(self))


class Review(game_review.Review):
    """A point for each position of the game, what each move cost, and what decided it."""

    def __repr__(self) -> str:
        mistakes = "; ".join(
            f"{m.number} {m.move} {m.grade}, better {m.better.move}" for m in self.mistakes
        )
        ending = f", {self.result}" if self.result else ""
        costliest = "; ".join(f"{c.number} {c.move} -{c.fall:.1%}" for c in self.costliest)
        verdict = mistakes or (
            f"no mistakes. Costliest: {costliest}" if costliest else "no mistakes"
        )
        return f"<Review{ending}: {verdict}>"
