"""The engines' results, made short to read at a prompt and able to draw themselves."""

from dataclasses import dataclass

from sixsides.drawing.svg import draw_svg
from sixsides.hex import Cell, Move, Position
from sixsides.review import game_review
from sixsides.review.snapshot import Snapshot

SHOWN_MOVES = 5


@dataclass(frozen=True, repr=False, kw_only=True)
class Analysis(Snapshot):
    """A notebook shows the board, with the mover's chance in percent after each best move."""

    position: Position

    @property
    def move(self) -> Move | None:
        """The best move. None only if the game is over."""
        return self.candidates[0].move if self.candidates else None

    def __repr__(self) -> str:
        standing = f"{self.proven} wins" if self.proven else f"{self.visits:,} visits"
        moves = ", ".join(f"{c.move} {c.win_rate:.1%}" for c in self.candidates[:SHOWN_MOVES])
        return f"<Analysis, {self.to_move} to move, {standing}: {moves or 'the game is over'}>"

    def _repr_svg_(self) -> str:
        best = self.candidates[:SHOWN_MOVES]
        labels = {c.move: f"{100 * c.win_rate:.0f}" for c in best if isinstance(c.move, Cell)}
        return draw_svg(self.position, labels, description=repr(self))


class Review(game_review.Review):
    """A point for each position of the game, its mistakes, and the one that decided it."""

    def __repr__(self) -> str:
        mistakes = "; ".join(
            f"{m.number} {m.move} {m.grade}, better {m.better.move}" for m in self.mistakes
        )
        return f"<Review: {mistakes or 'no mistakes'}>"
