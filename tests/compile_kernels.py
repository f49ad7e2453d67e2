"""Compile the slow kernels once, while the linters run. Each test worker would do it again."""

from sixsides.thinking.engines import ENGINES, EVERYTHING
from sixsides.training import actor

ENGINES.load(*EVERYTHING)
actor.warm_up((3, 3))
