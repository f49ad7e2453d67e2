"""What the solver sees in a position without searching, for showing to people."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from sixsides.engine.bits import BitsArray, new_bits
from sixsides.engine.colours import COLOURS, RED
from sixsides.engine.set_widths import WIDE
from sixsides.hex import Action, Cell, Colour, Game, Move, Position
from sixsides.hex.swap import Value, value_of_swap
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.carriers import full_carriers
from sixsides.solver.graph import Board, board_of, cells_in, sets_of
from sixsides.solver.inferior import fill_in
from sixsides.solver.survey import Surveyor, new_surveyor, threats_of


@dataclass(frozen=True)
class Connection:
    """A link that `colour` can complete even if the opponent moves first."""

    colour: Colour
    ends: tuple[Cell, Cell]
    """A stone, and another stone or a cell on the rim."""
    to_edge: bool
    """Whether it reaches some cell of that rim, and not the very one that is named."""
    cells: list[Cell]
    """The empty cells that it needs."""


@dataclass(frozen=True)
class Insight:
    dead: list[Cell]
    """Whoever gets these, the winner is the same, given that captured cells go to their owners."""
    captured: dict[Colour, list[Cell]]
    """Cells that may as well be that colour's already."""
    must_play: list[Move] | None
    """The mover loses anywhere else. It is None if the opponent has no known threat."""
    connections: list[Connection]
    """Each is safe on its own. Two that need the same cell may not be safe together."""


def look_into(game: Game | Position) -> Insight:
    game = game.reopened() if isinstance(game, Game) else Game.from_position(game)
    position = game.position
    if position.winner:
        return Insight([], {colour: [] for colour in Colour}, None, [])
    board = board_of(position.width, position.height, WIDE)  # One width compiles in half the time.
    surveyor, filled = new_surveyor(board), sets_of(position, WIDE)
    given = new_bits(COLOURS, WIDE)
    fill_in(filled, given, surveyor.killers, surveyor.links[RED], board, int(position.to_move))
    captured = {colour: cells_in(given[colour], position) for colour in Colour}
    spoken_for = {cell for side in filled for cell in cells_in(side, position)}
    dead = spoken_for.difference(*captured.values()).intersection(position.empty_cells())

    connections = []
    for colour in Colour:
        # A captured cell is as good as a stone only for the game as a whole, not for one link.
        _connect(surveyor, board, sets_of(position, WIDE), int(colour), False)
        connections += _fewest_links(position, colour, surveyor)
    return Insight(sorted(dead), captured, _must_play(game, surveyor, board), connections)


def _must_play(game: Game, surveyor: Surveyor, board: Board) -> list[Move] | None:
    position, mover = game.position, game.to_move

    def threatens(colour: Colour) -> bool:
        return _connect(surveyor, board, sets_of(position, WIDE), int(colour), True)

    # Before the first stone, the moves that stop a threat are the very ones that get swapped.
    if game.next_stone_can_be_swapped or not threatens(mover.opponent):
        return None
    region: list[Move] = [*cells_in(surveyor.connections.must_play[0], position)]
    if game.can_swap:
        plain = Value.proven_for(mover if threatens(mover) else None, mover)
        if value_of_swap(plain).proven is not mover.opponent:
            region.append(Action.SWAP)
    return region


def _fewest_links(position: Position, colour: Colour, surveyor: Surveyor) -> list[Connection]:
    """The smallest connections, leaving out those whose ends the others already join."""
    members, links = _members(position, colour), []
    for one, other in combinations(sorted(members), 2):
        if one < len(position.cells):
            for carrier in full_carriers(surveyor.connections, one, other):
                links.append((cells_in(carrier, position), one, other))
    team = {vertex: vertex for vertex in members}
    chosen = []
    for cells, one, other in sorted(links, key=lambda link: len(link[0])):
        if team[one] != team[other]:
            team = {v: team[one] if t == team[other] else t for v, t in team.items()}
            ends, to_edge = members[other], False
            if other >= len(position.cells):
                rim = position.geometry.edges[colour][other - len(position.cells)]
                ends, to_edge = _landing(position, [position.cells[i] for i in rim], ends, cells)
            pair = _nearest_ends(position, members[one], ends, cells)
            chosen.append(Connection(colour, pair, to_edge, cells))
    return chosen


def _landing(
    position: Position, rim: list[Cell], members: list[Cell], carrier: list[Cell]
) -> tuple[list[Cell], bool]:
    """Where a link to an edge may be shown to end, and whether that stands for the whole edge.

    It may end on a stone only if that stone's group is its one way to the edge.
    """
    beside = {near for cell in carrier for near in position.neighbours(cell)}
    stones = [cell for cell in members if position[cell]]
    reached = [group for group in _groups(position, stones) if not beside.isdisjoint(group)]
    open_rim = [cell for cell in rim if cell in carrier]
    if len(reached) == 1 and not open_rim:
        return reached[0], False
    return open_rim or [cell for group in reached for cell in group if cell in rim], True


def _groups(position: Position, stones: list[Cell]) -> Iterator[list[Cell]]:
    loose = set(stones)
    while loose:
        group = [loose.pop()]
        for stone in group:
            group += loose.intersection(position.neighbours(stone))
            loose.difference_update(group)
        yield sorted(group)


def _members(position: Position, colour: Colour) -> dict[int, list[Cell]]:
    """Each solid vertex's stones. An edge also has the empty cells of its rim."""
    members = {
        len(position.cells) + edge: [position.cells[i] for i in rim if not position.stones[i]]
        for edge, rim in enumerate(position.geometry.edges[colour])
    }
    for group in _groups(position, position.cells_of(colour)):
        indices = {position.index(stone) for stone in group}
        edges = [e for e, rim in enumerate(position.geometry.edges[colour]) if indices & {*rim}]
        vertex = len(position.cells) + edges[0] if edges else min(indices)
        members.setdefault(vertex, []).extend(group)
    return members


def _nearest_ends(
    position: Position, starts: list[Cell], ends: list[Cell], carrier: list[Cell]
) -> tuple[Cell, Cell]:
    beside = {*carrier, *(near for cell in carrier for near in position.neighbours(cell))}

    def remoteness(pair: tuple[Cell, Cell]) -> tuple[int, int]:
        across, down = pair[0].column - pair[1].column, pair[0].row - pair[1].row
        return sum(end not in beside for end in pair), across**2 + across * down + down**2

    return min(product(starts, ends), key=remoteness)


@lean_kernel
def _connect(
    surveyor: Surveyor, board: Board, stones: BitsArray, side: int, may_capture: bool
) -> bool:
    """Whether the side has a threat."""
    return threats_of(surveyor, board, stones, side, may_capture, False)[0] > 0
