"""Whole games with their labels, from self-play or from a record. This is a worker's part."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sixsides.hex import Action, Cell, Game, Move, Position, Result
from sixsides.records import Record, RecordError
from sixsides.records.nodes import SWAPS
from sixsides.review.dataset.labels import Label, Labeller, Teacher
from sixsides.review.game_review import MAX_STEPS

LONGEST_NAME = 200
"""Each row repeats it."""


class Turn(NamedTuple):
    ply: int
    """The moves that were made before it."""
    position: Position
    move: Move | None
    """None where the game stops."""


class Course(NamedTuple):
    """How a game went: each position in which nobody had connected, and the result."""

    turns: Sequence[Turn]
    result: Result | None
    swap_rule: bool = False
    players: tuple[str, ...] = ("", "")
    """Red's name and Blue's."""

    @property
    def game_id(self) -> int:
        """From its play alone, so that a game that is there twice falls in one part of a split."""
        digest = blake2b(digest_size=8)
        for _, position, move in self.turns:
            digest.update(bytes([position.width, position.to_move]) + position.stones)
            digest.update(f"{move or ''};".encode())
        return int.from_bytes(digest.digest(), "big") >> 1


class Labelled(NamedTuple):
    course: Course
    labels: Sequence[Label]


class SelfPlay(NamedTuple):
    width: int
    height: int
    seed: int
    random_moves: int


def play_game(teacher: Teacher, settings: SelfPlay, number: int) -> Labelled:
    """For variety: random moves, then a side's length of moves drawn from the policy."""
    rng, label_of = np.random.default_rng([settings.seed, number]), Labeller(teacher)
    game, turns, labels = Game.new(settings.width, settings.height), [], []
    while not game.is_over:
        position, ply = game.position, len(game.moves)
        labels.append(label := label_of(position))
        if ply < settings.random_moves:
            cells = position.empty_cells()
            cell = cells[rng.integers(len(cells))]
        elif ply < settings.random_moves + min(settings.width, settings.height):
            cell = position.cells[rng.choice(len(label.policy), p=label.policy)]
        else:
            cell = label.best
        turns.append(Turn(ply, position, cell))
        game = game.play(cell)
    return Labelled(Course(turns, game.result), labels)


def label_game(teacher: Teacher, course: Course) -> Labelled:
    """From the end backwards, so that each proof helps with the one before."""
    label_of = Labeller(teacher)
    return Labelled(course, [label_of(turn.position) for turn in reversed(course.turns)][::-1])


def course_of(record: Record) -> Course:
    """Its main line. Raises RecordError if that has nothing to label, or too much."""
    line = record.main_line()
    if len(line) > MAX_STEPS + 1:
        raise RecordError(f"a game may have at most {MAX_STEPS:,} moves, not {len(line) - 1:,}")
    positions, turns, ply = list(record.positions(line)), list[Turn](), 0
    for node, (before, after) in zip(line[1:], pairwise(positions), strict=True):
        if isinstance(node.move, Cell) and node.colour:
            # Its node may also set up stones, or be out of turn.
            before = after.with_stone(node.move, None).with_turn(node.colour)
            turns.append(Turn(ply, before, node.move))
        elif node.move in SWAPS:
            turns.append(Turn(ply, before, Action.SWAP))
        ply += isinstance(node.move, Cell) or node.move in SWAPS
    turns.append(Turn(ply, positions[-1], None))
    if not (turns := [turn for turn in turns if not turn.position.winner]):
        raise RecordError("a side has connected before its first move")
    names = (name[:LONGEST_NAME].encode(errors="replace") for name in record.players().values())
    players = tuple(name.decode() for name in names)
    return Course(turns, record.result(), record.shows_swap_rule(line), players)
