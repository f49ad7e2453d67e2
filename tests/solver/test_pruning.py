"""Each rule on its own, against exhaustive search."""

from itertools import product

import pytest
from numba import njit

from boards import with_stones
from exhaustive import perfect_winner, random_positions
from sixsides.engine.bits import int_from, new_bits
from sixsides.engine.colours import BLUE, RED, opponent_of
from sixsides.engine.network import LADDER_NETWORK, load_network
from sixsides.hex import Colour, Position
from sixsides.solver import Solver
from sixsides.solver.carriers import MOST_THREATS, NO_KEY
from sixsides.solver.connections import find_threats
from sixsides.solver.graph import board_of, cells_in, link, sets_of
from sixsides.solver.inferior import blocks_as_well, examine, fill_in, find_captures
from sixsides.solver.regions import enclosed, find_settled
from sixsides.solver.survey import new_surveyor

POSITIONS = list(random_positions(80, seed=1, most_empty=8))
POSITIONS += random_positions(500, seed=4, most_empty=12)


@njit
def _analyse(surveyor, board, stones, mover, out, is_thorough=False):
    empty = board.everywhere[0] & ~stones[RED] & ~stones[BLUE]
    own, theirs = surveyor.links[mover], surveyor.links[opponent_of(mover)]
    link(own, board, mover, stones[mover], empty)
    _, groups = link(theirs, board, opponent_of(mover), stones[opponent_of(mover)], empty)
    captures = surveyor.captures[opponent_of(mover)]
    find_captures(captures, own, board, empty)
    threats = find_threats(
        surveyor.connections,
        theirs,
        captures,
        board,
        empty,
        groups,
        MOST_THREATS,
        surveyor.seeds,
        mover,
        is_thorough,
    )
    out[4, 0], out[4, 1] = find_settled(surveyor.connections, theirs, board, empty, groups)
    for cell in range(board.cells):
        if board.bit[cell] & groups:
            out[4, 2] |= enclosed(theirs, board, empty, cell, cell)
        if board.bit[cell] & empty:
            dead, out[1, cell] = examine(cell, own, board, empty)
            out[0, 0] |= board.bit[cell] if dead else empty ^ empty
            for other in range(board.cells):
                if board.bit[other] & empty and blocks_as_well(other, cell, theirs, board, empty):
                    out[2, cell] |= board.bit[other]
    fill_in(stones, out[3], surveyor.killers, own, board, mover)
    return threats


class Analysis:
    def __init__(self, position, is_thorough=False):
        board = board_of(position.width, position.height)
        surveyor, stones, out = new_surveyor(board), sets_of(position), new_bits((5, 26), 128)
        count = _analyse(surveyor, board, stones, int(position.to_move), out, is_thorough)

        def cells(bits):
            return cells_in(bits, position)

        def pairs(sets):
            return [(a, b) for a in position.empty_cells() for b in cells(sets[position.index(a)])]

        found = surveyor.connections
        self.dead, self.killers, self.rivals = cells(out[0, 0]), pairs(out[1]), pairs(out[2])
        captures = surveyor.captures[position.to_move.opponent]
        self.captures = {c: cells(captures[position.index(c)]) for c in position.empty_cells()}
        self.settled, self.dead_once_settled, self.enclosed = map(cells, out[4, :3])
        self.threats = [(found.keys[i], cells(found.threats[i])) for i in range(count)]
        self.filled = with_stones(
            with_stones(position, cells(stones[RED]), Colour.RED), cells(stones[BLUE]), Colour.BLUE
        )


def is_dead(position, cell):
    """By the definition: on no full board does its colour matter."""
    rest = [index for index, stone in enumerate(position.stones) if not stone]
    for colours in product(b"\1\2", repeat=len(rest)):
        fill = dict(zip(rest, colours, strict=True))
        stones = bytes(fill.get(index, stone) for index, stone in enumerate(position.stones))
        full = Position(position.width, position.height, stones)
        if (
            full[cell] is Colour.RED
            and full.winner is not full.with_stone(cell, Colour.BLUE).winner
        ):
            return False
    return True


def same_whoever_moves(first, second):
    return all(
        perfect_winner(first.with_turn(c)) is perfect_winner(second.with_turn(c)) for c in Colour
    )


@pytest.fixture(scope="module")
def cases():
    return [(position, Analysis(position)) for position in POSITIONS]


def check(results, at_least):
    results = list(results)
    assert len(results) >= at_least
    assert all(results)


def test_dead_cells_never_matter(cases):
    check((is_dead(p, cell) for p, found in cases[:80] for cell in found.dead), 50)


def test_enclosed_cells_never_matter(cases):
    def outcomes():
        for position, found in cases:
            if found.enclosed:
                yield same_whoever_moves(
                    *(with_stones(position, found.enclosed, c) for c in Colour)
                )

    check(outcomes(), 30)


def test_a_settled_region_may_as_well_be_filled(cases):
    def outcomes():
        for position, found in cases:
            if found.settled:
                filled = with_stones(position, found.settled, position.to_move.opponent)
                filled = with_stones(filled, found.dead_once_settled, position.to_move)
                yield same_whoever_moves(position, filled)

    check(outcomes(), 15)


def test_a_lemma_wins_on_its_own_with_the_opponent_to_move():
    # With a network that never changes, so that the number of lemmas stays.
    solver, board = Solver(load_network(LADDER_NETWORK), 2**22), Position.empty(5)
    solver.solve_moves(board)
    lemmas = solver._table.lemmas

    def outcomes():
        for colour, learnt, areas, stones in zip(
            Colour, *(rows[RED:] for rows in lemmas), strict=True
        ):
            for area, own in zip(areas[:learnt], stones, strict=False):
                outside = {*board.cells} - {*cells_in(area, board)}
                bare = with_stones(
                    with_stones(board, outside, colour.opponent), cells_in(own, board), colour
                )
                if len(bare.empty_cells()) <= 16:
                    yield perfect_winner(bare.with_turn(colour.opponent)) is colour

    check(outcomes(), 20)


def test_a_killer_makes_its_cell_dead(cases):
    killed = [(p.with_stone(k, p.to_move.opponent), c) for p, f in cases[:80] for c, k in f.killers]
    check((is_dead(*case) for case in killed), 100)


def test_fill_in_keeps_the_winner(cases):
    check((same_whoever_moves(p, found.filled) for p, found in cases if found.filled != p), 100)


def test_what_a_stone_captures_may_as_well_be_its_own(cases):
    def outcomes():
        for position, found in cases:
            for cell, captured in found.captures.items():
                placed = position.with_stone(cell, owner := position.to_move.opponent)
                if captured:
                    yield same_whoever_moves(placed, with_stones(placed, captured, owner))

    check(outcomes(), 500)


def test_a_move_that_blocks_as_well_wins_as_well(cases):
    wins = [(p, b) for p, f in cases for a, b in f.rivals if perfect_winner(p.play(a)) is p.to_move]
    check((perfect_winner(p.play(better)) is p.to_move for p, better in wins), 500)


@pytest.mark.parametrize("is_thorough", [False, True])
def test_a_threat_wins_within_its_carrier(is_thorough):
    def outcomes():
        for position in POSITIONS:
            for key, carrier in Analysis(position, is_thorough).threats:
                confined = with_stones(
                    position, {*position.empty_cells()} - {*carrier}, position.to_move
                )
                if key != NO_KEY:
                    confined = confined.with_stone(position.cells[key], position.to_move.opponent)
                yield perfect_winner(confined) is position.to_move.opponent

    check(outcomes(), 200)


@pytest.mark.parametrize("row", [1, 2, 3])
def test_edge_templates_are_derived(row):
    """A Red wall comes down to the second, third or fourth row from the bottom."""
    position = Position.empty(9, 5).with_turn(Colour.BLUE)
    position = with_stones(
        position, [cell for cell in position.cells if cell.row < 4 - row], Colour.BLUE
    )
    wall = [cell for cell in position.cells if cell.column == 5 and cell.row <= 4 - row]
    board = board_of(9, 5)
    surveyor, stones = new_surveyor(board), sets_of(with_stones(position, wall, Colour.RED))
    _analyse(surveyor, board, stones, BLUE, new_bits((5, 46), 128))
    assert int_from(surveyor.connections.must_play[0]) == 0
