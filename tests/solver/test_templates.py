"""Templates, against exhaustive search of the small game that each one claims to win."""

import random
from functools import cache

import pytest

from sixsides.engine.bits import int_from
from sixsides.engine.network import LADDER_NETWORK, load_network
from sixsides.hex import Colour, Game, Position
from sixsides.solver import Solver
from sixsides.solver.carriers import NO_KEY, new_seeds
from sixsides.solver.graph import board_of, sets_of
from sixsides.solver.templates import sow

MOST_CELLS = 12


def holds(position, colour, ends, stones, carrier):
    """Whether `colour` joins the two vertices by way of those cells, with the opponent first."""
    cells, neighbours, edges = position.geometry
    beside = [{*near} for near in neighbours] + [{*rim} for rim in edges[colour]]
    for edge, rim in enumerate(edges[colour], start=len(cells)):
        for cell in rim:
            beside[cell].add(edge)

    @cache
    def joins(own):
        reached, waiting = {ends[0]}, [ends[0]]
        while waiting:
            fresh = {v for v in beside[waiting.pop()] - reached if v in own or v == ends[1]}
            reached |= fresh
            waiting += fresh
        return ends[1] in reached

    @cache
    def wins(own, free, is_to_move):
        if joins(own) or not joins(own | free):
            return joins(own)
        if is_to_move:
            return any(wins(own | {cell}, free - {cell}, False) for cell in free)
        return all(wins(own, free - {cell}, True) for cell in free)

    return wins(frozenset(stones), frozenset(carrier), False)


def members(bits):
    return {index for index in range(128) if int_from(bits) >> index & 1}


@pytest.fixture(scope="module")
def solved():
    """Positions, each with the templates that were learnt in proving it."""
    found, chance = [], random.Random(0)
    for _ in range(60):
        solver, board = Solver(load_network(LADDER_NETWORK), 2**22), Position.empty(7)
        position = board.filled(chance.sample(board.cells, 4))
        solver.solve(position)
        found.append((position, solver._table.templates))
    return found


def test_a_template_joins_its_ends_on_its_own_with_the_opponent_to_move(solved):
    checked = 0
    for position, (learnt, areas, stones, ends) in solved:
        for colour in Colour:
            for place in range(learnt[colour]):
                own, pair = members(stones[colour, place]), ends[colour, place].tolist()
                carrier = members(areas[colour, place]) - own - {*pair}
                if len(carrier) <= MOST_CELLS:
                    assert holds(position, colour, pair, own, carrier)
                    checked += 1
    assert checked >= 30


def test_a_seed_holds_in_whichever_position_it_is_sown(solved):
    chance, board, checked = random.Random(1), board_of(7, 7), {True: 0, False: 0}
    seeds = new_seeds(board)
    for position, templates in solved:
        for colour in [*Colour] * 3:
            for cell in chance.sample(position.empty_cells(), 1):
                position = position.with_stone(cell, chance.choice([*Colour]))
            sow(templates, board, int(colour), sets_of(position), seeds)
            own = {*map(position.index, position.cells_of(colour))}
            for index in range(seeds.counts[colour]):
                carrier, key = members(seeds.carriers[colour, index]), seeds.keys[colour, index]
                pair = seeds.ends[colour, index].tolist()
                assert not any(position.stones[cell] for cell in carrier)
                if len(carrier) <= MOST_CELLS:
                    own_and_edges = {*own, key, board.cells, board.cells + 1}
                    assert holds(position, colour, pair, own_and_edges, carrier - {key})
                    checked[key == NO_KEY] += 1
    assert min(checked.values()) >= 5


@pytest.mark.parametrize(
    ("size", "moves"),
    [
        (11, "d10 k5 b6 b7 c6 c7 d6 d7 e6 e7 f6 f7 h6 g8 h8 h7 j6 i6 j5 i5"),
        (
            13,
            "a3 g7 h7 h6 j5 g8 h8 g9 h9 j4 i5 i4 h5 h4 g5 g4 f5 f4 d5 c4 e3 e5 d6 e6 c8 d9 b10 d7 "
            "c7 b11 c10 c11 d10 d11 e10 e11 f10 f12 f11 e12 g11 g12 i11 h11 j9",
        ),
    ],
)
def test_fights_on_two_sides_of_a_group_are_not_searched_in_every_combination(size, moves):
    solver = Solver(load_network(LADDER_NETWORK))
    assert solver.solve(Game.new(size).play(*moves.split()).position).winner is Colour.RED
    assert solver.nodes < 1000
