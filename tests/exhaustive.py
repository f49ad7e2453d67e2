"""Plain exhaustive search, which the fast code is held against."""

import random
from functools import cache

from sixsides.hex import Colour, Position


@cache
def perfect_winner(position):
    """Every move is tried, until one wins. The only shortcut: an extra stone never hurts."""
    for colour in Colour:
        filled = bytes(stone or colour.opponent for stone in position.stones)
        if Position(position.width, position.height, filled).winner is colour:
            return colour
    mover = position.to_move
    wins = any(perfect_winner(position.play(cell)) is mover for cell in position.empty_cells())
    return mover if wins else mover.opponent


def random_positions(count, seed, most_empty=9):
    """Unfinished ones, on boards up to 5x5, with any stones and either side to move."""
    chance = random.Random(seed)
    while count:
        width, height = (chance.choice([1, 2, 3, 4, 4, 5, 5, 5]) for _ in range(2))
        empty = min(chance.randint(most_empty - 4, most_empty), width * height)
        stones = [0] * empty + chance.choices((1, 2), k=width * height - empty)
        chance.shuffle(stones)
        position = Position(width, height, bytes(stones), chance.choice(list(Colour)))
        if not position.winner:
            count -= 1
            yield position
