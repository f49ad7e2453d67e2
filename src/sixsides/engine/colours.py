"""Colours in every kernel: the numbers of `Colour`. An array by colour leaves its row 0 unused."""

from sixsides.hex import Colour
from sixsides.runtime.kernels import lean_kernel

RED, BLUE = Colour.RED.value, Colour.BLUE.value
COLOURS = 3
"""The length of an array by colour."""


@lean_kernel
def opponent_of(colour: int) -> int:
    return RED + BLUE - colour


@lean_kernel
def mover_after(first: int, plies: int) -> int:
    return opponent_of(first) if plies % 2 else first
