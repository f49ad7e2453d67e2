"""Compile the slow kernels once, while the linters run. Each test worker would do it again."""

import numpy as np

from sixsides import chemhex
from sixsides.chemhex.best import best_move
from sixsides.engine.network import load_network
from sixsides.hex import Position
from sixsides.players import LEVELS, warm_up
from sixsides.solver.insight import look_into
from sixsides.training.selfplay import Table

for level in LEVELS:
    warm_up(level)
best_move(chemhex.Game.new("0"))
look_into(Position.empty())
Table(3, 3, 1, 1, np.random.default_rng(0)).step(load_network())
warm_up("master", 19, 19)
