"""Play, learn and analyse the game of Hex."""

from importlib import import_module
from typing import TYPE_CHECKING

from sixsides.errors import SixsidesError
from sixsides.hex import (
    Action,
    Cell,
    Colour,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Position,
    Reason,
    Result,
)

__all__ = [
    "Action",
    "Analysis",
    "Cell",
    "Colour",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Reason",
    "Record",
    "RecordError",
    "Result",
    "Review",
    "SixsidesError",
    "Solution",
    "analyze",
    "choose_move",
    "draw_svg",
    "draw_text",
    "evaluate",
    "match",
    "read_record",
    "read_records",
    "review_game",
    "solve",
    "write_hexworld",
    "write_sgf",
]

if TYPE_CHECKING:
    from sixsides.library.engines import analyze, choose_move, review_game, solve
    from sixsides.library.evaluation import evaluate
    from sixsides.library.formats import (
        draw_svg,
        draw_text,
        read_record,
        read_records,
        write_hexworld,
        write_sgf,
    )
    from sixsides.library.matches import match
    from sixsides.library.results import Analysis, Review
    from sixsides.records import Record, RecordError
    from sixsides.solver import Solution
else:

    def __getattr__(name: str) -> object:
        """The rest load on first use, since the engines take most of a second."""
        if name not in __all__:
            raise AttributeError(f"module 'sixsides' has no attribute {name!r}")
        modules = ("formats", "engines", "evaluation", "matches")
        homes = (import_module(f"sixsides.library.{module}") for module in modules)
        globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
