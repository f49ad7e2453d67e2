"""The rule book's worked examples, and the consequences that it lists."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sixsides.chemhex import Atom, Board, Element, Game, Move, PlacementError
from sixsides.chemhex.board import Fit
from sixsides.chemhex.deal import DEALT_ELEMENTS, OPENING_WEIGHTS
from sixsides.chemhex.grid import CELL_AT, CELLS, COORDINATES, NEIGHBOURS
from sixsides.chemhex.molecules import REAL_MOLECULES, _names, formula, real_name
from sixsides.chemhex.players import greedy, random


def built(*placements):
    """The game after atoms such as `H0 1,0`, whatever was really dealt."""
    game = Game.new("A")
    for placement in placements:
        assert game.score == 0
        atom, place = placement.split()
        cell = CELL_AT[tuple(map(int, place.split(",")))]
        game = replace(game, held=Atom.parse(atom)).play(Move(cell))
    return game


def gains(game):
    changes = zip(DEALT_ELEMENTS, game.weights, OPENING_WEIGHTS, strict=True)
    return {element.value: now for element, now, before in changes if now != before}


def rim():
    """An O on each rim cell, bonded to its two rim neighbours. The last is at 4,0."""
    cells = [cell for cell in CELLS if len(NEIGHBOURS[cell]) < 6]
    cells.sort(key=lambda cell: COORDINATES[cell] == (4, 0))
    return [
        "O{}{} {},{}".format(*(s for s, n in NEIGHBOURS[c].items() if n in cells), *COORDINATES[c])
        for c in cells
    ]


STAR = ["H3 1,0", "H4 0,1", "H5 -1,1", "H0 -1,0", "H1 0,-1", "H2 1,-1"]
METHANOL = ["C0134 0,0", "O03 1,0", "H3 2,0", "H4 0,1", "H0 -1,0", "H1 0,-1"]
CHAIN = ["H0 -4,0", *(f"O03 {q},0" for q in range(-3, 3)), "H3 3,0"]


@pytest.mark.parametrize(
    ("placements", "score", "weights", "written", "name"),
    [
        (["H0 0,0", "H3 1,0"], 4, {"X": 4}, "H₂", "Hydrogen"),
        (["H3 1,0", "H4 0,1", "O01 0,0"], 8, {"X": 4}, "H₂O", "Water"),
        (["H3 1,0", "H5 -1,1", "N024 0,0", "H1 0,-1"], 12, {"X": 4}, "NH₃", "Ammonia"),
        (METHANOL, 20, {"X": 4}, "CH₄O", "Methanol"),
        ([*STAR, "? 0,0"], 24, {"X": 4}, "H₆Q", None),
        (CHAIN, 28, {"C": 10}, "H₂O₆", None),
        (rim(), 96, {"C": 10}, "O₂₄", None),
        (["H0 3,0", "N234 4,0", *rim()[:-1]], 100, {"N": 17}, "NHO₂₃", None),
        (["O01 0,0", "O23 1,0", "O45 0,1"], 12, {"X": 4}, "O₃", None),  # Ozone is no ring.
    ],
)
def test_molecules(placements, score, weights, written, name):
    game = built(*placements)
    assert (game.score, gains(game), game.board.atoms) == (score, weights, {})
    assert (formula(game.largest.removed), real_name(game.largest.removed)) == (written, name)


def test_isomers_have_their_own_names():
    ethanol = ["C0234 0,0", "C0135 1,0", "O03 2,0", "H3 3,0", "H4 1,1", "H2 2,-1"]
    ether = ["C0234 0,0", "O03 1,0", "C0135 2,0", "H3 3,0", "H4 2,1", "H2 3,-1"]
    left_hydrogens = ["H5 -1,1", "H0 -1,0", "H1 0,-1"]
    molecules = [built(*start, *left_hydrogens).last.removed for start in (ethanol, ether)]
    assert [formula(molecule) for molecule in molecules] == ["C₂H₆O"] * 2
    assert [real_name(molecule) for molecule in molecules] == ["Ethanol", "Dimethyl ether"]
    assert len(_names()) == len(REAL_MOLECULES)


def test_a_ring_is_named():
    ring = ["C0134 0,0", "C0235 1,0", "O45 0,1", "H0 -1,0", "H1 0,-1", "H3 2,0", "H2 2,-1"]
    assert real_name(built(*ring).last.removed) == "Ethylene oxide"


def test_helium_and_the_mystery_element():
    start = ["O03 1,0", "C0134 2,0", "N234 -1,0"]
    blasted = built(*start, "He 0,0")
    assert (blasted.score, gains(blasted), blasted.largest) == (5, {}, None)
    assert [blasted.board.open_bonds(cell).bit_count() for cell in blasted.board.atoms] == [4]
    mystery = built(*start, "? 0,0")
    assert (str(mystery.last.became), mystery.score, len(mystery.board.atoms)) == ("H0", 0, 4)
    beside_a_blank = built("H0 1,0", "? 0,0")
    assert (str(beside_a_blank.last.became), beside_a_blank.score) == ("He", 1)


@pytest.mark.parametrize(
    ("held", "counts", "examples"),
    [
        ("H0", [49, 11, 0], {(2, 0): "now", (1, 0): "turned", (-1, 0): "turned", (4, 0): "turned"}),
        ("X01234", [32, 4, 24], {(1, 0): "now", (-1, 0): "turned", (4, 0): "never"}),
        ("?", [60, 0, 0], {}),
    ],
)
def test_colours(held, counts, examples):
    board = built("H0 0,0").board
    fits = {COORDINATES[c]: board.fit(Atom.parse(held), c) for c in CELLS if c not in board.atoms}
    assert [list(fits.values()).count(fit) for fit in Fit] == counts
    assert examples.items() <= fits.items()


def test_placements_on_the_empty_board():
    expected = {"H0": 312, "O01": 288, "O02": 264, "O03": 129, "N012": 264, "N013": 240}
    expected |= {"N014": 240, "N024": 74, "C0123": 240, "C0124": 222, "C0134": 111}
    expected |= {"X01234": 222, "He": 61, "?": 61}
    assert {atom: len(list(Board().placements(Atom.parse(atom)))) for atom in expected} == expected


def test_game_over():
    game = built(*(f"H{3 * (q > 0)} {q},{r}" for q, r in COORDINATES if (q - r) % 3 == 0))
    for atom in ("X01234", "C0123", "C0134"):
        assert replace(game, held=Atom.parse(atom)).is_over
    assert (game.score, len(replace(game, held=Atom.parse("C0124")).legal_moves())) == (0, 16)


def test_turning_right_adds_one_to_each_side():
    assert [str(Atom.parse("N013").turned(turns)) for turns in (1, 3, -1)] == [
        "N124",
        "N034",
        "N025",
    ]


@pytest.mark.parametrize(
    ("placement", "cause"),
    [
        ("H3 0,0", "row 5, cell 5 already holds an atom"),
        ("H0 1,0", "Hydrogen does not fit row 5, cell 6 until it is turned"),
        ("X01234 4,0", "Chemical X does not fit row 5, cell 9 however it is turned"),
    ],
)
def test_a_refusal_names_its_cause(placement, cause):
    with pytest.raises(PlacementError, match=cause):
        built("H0 0,0", placement)


@settings(max_examples=30)
@given(st.integers(0, 10**9), st.sampled_from([random, greedy]))
def test_invariants_hold_through_a_game(seed, player):
    game, rng, moves = Game.new(str(seed)), np.random.default_rng(seed), ""
    while not game.is_over:
        move = player(game, rng)
        before, game, moves = game, game.play(move), moves + str(move)
        board, last = game.board, game.last
        assert sum(game.weights) - sum(before.weights) == 2 * last.is_molecule
        assert last.is_blast or last.points % 4 == 0
        assert sum(game.weights[3:6]) >= sum(game.weights) / 4
        for cell, bonds in board.atoms.items():
            wanted, fixed = board.demands(cell)
            assert bonds & fixed == wanted
            others = Board({other: b for other, b in board.atoms.items() if other != cell})
            assert not others.place(Atom.with_bonds(bonds), cell)[1].is_molecule
    assert game.held.element not in (Element.HELIUM, Element.MYSTERY)
    assert Game.replay(str(seed), moves) == game
