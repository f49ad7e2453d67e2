"""Compile the slow kernels once, while the linters run. Each test worker would do it again."""

from sixsides import chemhex
from sixsides.chemhex.best import best_move
from sixsides.hex import Position
from sixsides.players import LEVELS, warm_up
from sixsides.solver.insight import look_into
from sixsides.training import actor

for level in LEVELS:
    warm_up(level)
best_move(chemhex.Game.new("0"))
look_into(Position.empty())
actor.warm_up((3, 3))
warm_up("master", 19, 19)
