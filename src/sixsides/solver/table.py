"""The solver's transposition table: a fixed number of entries, the least worked on giving way."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import BitsArray, lowest, new_bits, without_lowest
from sixsides.engine.colours import BLUE, COLOURS, RED
from sixsides.engine.set_widths import set_width
from sixsides.hex import MAX_SIZE
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.lemmas import Lemmas, new_lemmas
from sixsides.solver.spinlock import SpinLock, new_lock
from sixsides.solver.templates import Templates, new_templates

NONE = -1
EVICTION_CHOICES = 8

# Costs and results are for the side to move.
ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("filled_key", np.uint64),  # Where fill-in leads. If elsewhere, this is only a pointer.
        ("onward_key", np.uint64),  # With its settled region filled too. Moves start from here.
        ("proof_number", np.float32),  # The work that proving a win still looks like.
        ("disproof_number", np.float32),
        ("chance", np.float32),  # Of a win, by the network.
        ("hope", np.float32),  # The same, as the search below has revised it.
        ("work", np.uint32),
        ("thorough_at", np.uint32),  # The work at which it has earned a thorough H-search.
        ("next", np.int32),  # In its bucket.
        ("busy", np.int16),  # The threads that are below it.
        ("move", np.int16),  # The winning move, or else the one being worked on.
        ("result", np.int8),
        ("ready", np.bool_),
    ],
    align=True,
)

# An entry's sets. RED and BLUE are the stones or, in a pointer, their captured cells.
MOVES, CARRIER, SETTLED, SETS = 0, 3, 4, 5

# Keys are XORs of these. Two positions sharing 64 bits is taken never to happen.
STONE_KEYS = np.random.default_rng(6).integers(1, 2**64, (COLOURS, MAX_SIZE**2), np.uint64)
TURN_KEYS = STONE_KEYS[0, :COLOURS].copy()


class Table(NamedTuple):
    """Slots are handed out in order, so a small proof touches little memory.

    A pointer is an entry that only leads to its position after fill-in. A move's doubt is how far
    its logit is below the best move's. Settled cells are explained in regions.py.
    """

    lock: SpinLock
    buckets: NDArray[np.int32]  # [a power of two]: the first slot with such a key.
    claimed: NDArray[np.int64]  # [1]: how many slots have been handed out or looked at for it.
    entries: NDArray[Any]  # [slots]
    sets: BitsArray  # [slots, SETS]
    doubts: NDArray[np.uint8]  # [slots, cells]
    lemmas: Lemmas
    templates: Templates
    lemmas_read: NDArray[np.int64]  # [slots, sides]: how many it has been held against.
    root: BitsArray  # [COLOURS]: the stones of the position that is being solved.


def new_table(cells: int, memory: int) -> Table:
    """A table of at most `memory` bytes, which are taken only as it fills."""
    width = set_width(cells)
    slots = memory // (ENTRY.itemsize + SETS * width // 8 + cells + 8 * COLOURS + 2)
    return Table(
        new_lock(),
        np.full(1 << slots.bit_length() - 2, NONE, np.int32),
        np.zeros(1, np.int64),
        np.zeros(slots, ENTRY),
        new_bits((slots, SETS), width),
        np.zeros((slots, cells), np.uint8),
        new_lemmas(cells),
        new_templates(cells),
        np.zeros((slots, COLOURS), np.int64),
        new_bits(COLOURS, width),
    )


def clear(table: Table) -> None:
    table.buckets[:] = NONE
    table.claimed[:] = table.lemmas.learnt[:] = table.templates.learnt[:] = 0


@lean_kernel
def find(table: Table, key: np.uint64) -> int:
    slot = int(table.buckets[key & np.uint64(len(table.buckets) - 1)])
    while slot != NONE and table.entries[slot].key != key:
        slot = table.entries[slot].next
    return slot


@lean_kernel
def claim(table: Table, key: np.uint64, filled_key: np.uint64) -> int:
    """A slot for a key that is not in the table. No busy entry is evicted for it."""
    entries, mask = table.entries, np.uint64(len(table.buckets) - 1)
    slot = int(table.claimed[0])
    table.claimed[0] += 1
    if slot >= len(entries):
        slot, seen = NONE, 0
        while seen < EVICTION_CHOICES or slot == NONE:
            other, seen = table.claimed[0] % len(entries), seen + 1
            table.claimed[0] += 1
            if not entries[other].busy and (
                slot == NONE or entries[other].work < entries[slot].work
            ):
                slot = other
        before = table.buckets[entries[slot].key & mask]
        if before == slot:
            table.buckets[entries[slot].key & mask] = entries[slot].next
        else:
            while entries[before].next != slot:
                before = entries[before].next
            entries[before].next = entries[slot].next

    entry = entries[slot]
    entry.key, entry.filled_key, entry.next = key, filled_key, table.buckets[key & mask]
    entry.work = entry.busy = entry.result = 0
    entry.onward_key, entry.move, entry.ready = key, NONE, False
    table.lemmas_read[slot, RED] = table.lemmas_read[slot, BLUE] = 0
    table.buckets[key & mask] = slot
    return slot


@lean_kernel
def key_of(stones: BitsArray, mover: int) -> np.uint64:
    key: np.uint64 = TURN_KEYS[mover]
    for side in (RED, BLUE):
        cells = stones[side]
        while cells:
            key ^= STONE_KEYS[side, lowest(cells)]
            cells = without_lowest(cells)
    return key


@lean_kernel
def key_after(key: np.uint64, mover: int, move: int) -> np.uint64:
    return np.uint64(key ^ STONE_KEYS[mover, move] ^ TURN_KEYS[RED] ^ TURN_KEYS[BLUE])


@lean_kernel
def look_up(table: Table, key: np.uint64) -> tuple[int, int]:
    """The slot of a position after fill-in, and that of the pointer to it. Either may be NONE."""
    slot = find(table, key)
    if slot == NONE or table.entries[slot].filled_key == key:
        return slot, NONE
    return find(table, table.entries[slot].filled_key), slot
