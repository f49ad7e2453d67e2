"""Master's first move and its swap, from the maps of openings that ship."""

from typing import NamedTuple

from sixsides.hex import Action, Cell, Colour, Game, Position
from sixsides.hex.swap import Value, should_swap, value_of_cell, value_of_swap
from sixsides.players.protocol import Decision
from sixsides.solver.maps import proven_openings
from sixsides.thinking.opening_maps import shipped_map


class SwapAdvice(NamedTuple):
    swap: Decision | None
    """None if it is better to stay."""


def first_move(game: Game) -> Decision | None:
    """The best cell of a searched map. Under the swap rule, that is the most even one."""
    if not (found := shipped_map(game.position)):
        return None
    rates = {
        cell: value_of_cell(game, cell, Value(opening.win_rate)).win_rate
        for cell, opening in sorted(found.openings.items())
    }
    return Decision(max(rates, key=rates.__getitem__), rates)


def swap_advice(game: Game) -> SwapAdvice | None:
    """Where Blue may swap, and a map knows the first move."""
    board = game.start
    if not game.can_swap or board != Position.empty(board.width):
        return None
    cell = game.moves[0]
    assert isinstance(cell, Cell)
    if found := shipped_map(board):
        opening = found.openings[cell]
        plain = Value(1 - opening.win_rate)
        rates = {opening.line[1]: plain.win_rate}
    elif winner := proven_openings(board.width).get(cell):
        plain = Value.proven_for(winner, Colour.BLUE)
        rates = dict.fromkeys(game.position.empty_cells(), 0.0)
    else:
        return None
    if not should_swap(game, plain):
        return SwapAdvice(None)
    return SwapAdvice(Decision(Action.SWAP, rates, proven=value_of_swap(plain).proven))
