"""A self-play game's record: when it ends, and the targets that it gives."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.colours import BLUE, RED
from sixsides.engine.grid import stones_of
from sixsides.engine.inference import Floats
from sixsides.hex import EMPTY, Colour, Position
from sixsides.training.samples import Samples

RESIGN_BEYOND = 0.9
"""A game ends once two moves in a row find it this one-sided."""
SEEN_BEYOND = 0.75
"""A proof ends a game only once the search agrees. Until then it has true values to learn."""
UNEVEN_OPENING = 0.3
"""A decided game teaches little. The further past this an opening is, the likelier it is left."""


class Ending(Enum):
    """How soon a game may stop."""

    RESIGNED = auto()
    PROVED = auto()
    """For a position that the network may be sure of, and wrong about."""
    PLAYED_OUT = auto()


class Verdict(NamedTuple):
    """What the search made of a position, for its mover."""

    cell: int
    value: float
    proof: int
    """WON, LOST or UNPROVEN, by the search or the solver."""


@dataclass
class SelfPlayGame:
    """It holds no tree, so that any actor can go on with it."""

    start: Position
    ending: Ending
    verdicts: list[Verdict] = field(default_factory=list)
    targets: list[NDArray[np.float16]] = field(default_factory=list)
    """[the policy and the moves' values, cells] for each move."""

    def add(self, verdict: Verdict, policy: Floats, move_values: Floats) -> None:
        self.verdicts.append(verdict)
        self.targets.append(np.array([policy, move_values], np.float16))

    def position(self, plies: int | None = None) -> Position:
        """After so many of its moves, or all."""
        stones, mover = bytearray(self.start.stones), self.start.to_move
        for verdict in self.verdicts[:plies]:
            stones[verdict.cell], mover = mover, mover.opponent
        return replace(self.start, stones=bytes(stones), to_move=mover)

    def is_decided(self, rng: np.random.Generator) -> bool:
        last = self.verdicts[-1]
        if self.ending is Ending.PLAYED_OUT:
            return False
        if last.proof:
            return last.proof * last.value > SEEN_BEYOND
        if self.ending is Ending.PROVED:
            return False
        if len(self.verdicts) == 1:
            return abs(last.value) > rng.uniform(UNEVEN_OPENING, 1)
        before, now = self.verdicts[-2].value, last.value
        return before * now < 0 and min(abs(before), abs(now)) > RESIGN_BEYOND

    @property
    def is_in_opening(self) -> bool:
        """Until then moves are drawn from the improved policy, so that games vary."""
        stones = len(self.start.stones) - self.start.stones.count(EMPTY) + len(self.verdicts)
        return stones < self._side

    @property
    def has_blind_spot(self) -> bool:
        """Whether the solver has proved the opposite of what a search was sure of."""
        return any(found.proof * found.value < -SEEN_BEYOND for found in self.verdicts)

    def most_misjudged(self) -> Position:
        """The position whose search was furthest from how the game went on."""
        values = np.array([verdict.value for verdict in self.verdicts])
        return self.position(int(np.abs(self._value_targets() - values).argmax()))

    def samples(self) -> list[Samples]:
        """One part for each colour, since the two see a rectangle in different shapes."""
        plies, start = len(self.verdicts), stones_of(self.start)
        movers = [self.start.to_move, self.start.to_move.opponent]
        boards = np.tile(start.ravel(), (plies, 1))
        for ply, verdict in enumerate(self.verdicts):
            boards[ply + 1 :, verdict.cell] = movers[ply % 2]
        values = self._value_targets()

        parts = []
        for first, mover in enumerate(movers[:plies]):
            own = slice(first, None, 2)
            by_cell = [boards[own], *np.array(self.targets[own]).swapaxes(0, 1)]
            by_cell = [planes.reshape(-1, *start.shape) for planes in by_cell]
            if mover is Colour.BLUE:
                by_cell[0] = -by_cell[0] % np.int8(RED + BLUE)
                by_cell = [planes.swapaxes(1, 2) for planes in by_cell]
            fields = [*by_cell, values[own].astype(np.float16)]
            parts.append(Samples._make(map(np.ascontiguousarray, fields)))
        return parts

    @property
    def _side(self) -> int:
        return min(self.start.width, self.start.height)

    def _value_targets(self) -> NDArray[np.float64]:
        """A proven value stands. Any other leans on those that follow, for longer in long games."""
        own_share = 1 / self._side
        targets = np.array(
            [verdict.proof or verdict.value for verdict in self.verdicts], np.float64
        )
        for ply in reversed(range(len(targets) - 1)):
            if not self.verdicts[ply].proof:
                targets[ply] = own_share * targets[ply] - (1 - own_share) * targets[ply + 1]
        return targets
