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
    "read_record",
    "read_records",
    "review_game",
    "solve",
    "write_hexworld",
    "write_sgf",
]

if TYPE_CHECKING:
    from sixsides.library.engines import analyze, choose_move, review_game, solve
    from sixsides.library.formats import (
        draw_svg,
        draw_text,
        read_record,
        read_records,
        write_hexworld,
        write_sgf,
    )
    from sixsides.library.results import Analysis, Review
    from sixsides.records import Record, RecordError
    from sixsides.solver import Solution
else:

    def __getattr__(name: str) -> object:
        """The rest load on first use, since the engines take most of a second."""
        if name not in __all__:
            raise AttributeError(f"module 'sixsides' has no attribute {name!r}")
        home = import_module("sixsides.library.formats")
        if not hasattr(home, name):
            home = import_module("sixsides.library.engines")
        globals()[name] = getattr(home, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
