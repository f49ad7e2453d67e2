"""Virtual connections, by H-search.

Bridges and edge templates are not given, but come out of two rules:

- AND: two full connections with a common end and separate carriers make a full one if that end is
  a group, and a semi-connection if it is an empty cell.
- OR: semi-connections between the same ends make a full one if no cell is in all their carriers.
"""

from sixsides.engine.bits import Bits, BitsArray, lowest, size, without_lowest
from sixsides.runtime.kernels import inlined_kernel, lean_kernel
from sixsides.solver.carriers import (
    FULLS,
    FULLS_USED,
    MOST_THREATS,
    NO_KEY,
    SEMIS,
    SEMIS_USED,
    Connections,
    Seeds,
    add_full,
    add_semi,
    forget,
)
from sixsides.solver.graph import Board

LONGEST_BETWEEN_CELLS = 8
LONGEST_FROM_GROUP = 14
"""The AND rule's longest carriers to an empty cell. Those pairs are many, and matter least."""
COMMON_CELL_COST = 8
"""The OR rule takes on this many more cells to be rid of one that all its parts share."""


@lean_kernel
def find_threats(
    found: Connections,
    links: BitsArray,
    captures: BitsArray,
    board: Board,
    empty: Bits,
    groups: Bits,
    enough: int,
    seeds: Seeds,
    side: int,
    is_thorough: bool,
) -> int:
    """Collect semi-connections between the edges in `threats`. Returns how many there are.

    It stops at `enough` of them, or once they add up to a full connection. A thorough search has no
    limit on a carrier's length, and takes several times as long.
    """
    bit, near, counts = board.bit, board.cells, found.counts
    _start(found, links, bit, empty, groups | bit[near] | bit[near + 1])
    threats, busy = _plant(found, board, seeds, side), True
    while busy and threats < enough and found.must_play[0]:
        # 1. AND each unused full connection with the used ones that share an end.
        busy = False
        for low in range(near + 1):
            while found.fresh_fulls[low]:
                busy, high = True, lowest(found.fresh_fulls[low])
                found.fresh_fulls[low] = without_lowest(found.fresh_fulls[low])
                pair = found.pairs[low, high]
                while counts[pair, FULLS_USED] < counts[pair, FULLS]:
                    carrier = found.fulls[pair, counts[pair, FULLS_USED]]
                    counts[pair, FULLS_USED] += 1
                    for middle, end in ((low, high), (high, low)):
                        if middle < near:
                            threats = _extend(
                                found,
                                captures,
                                board,
                                empty,
                                end,
                                middle,
                                carrier,
                                threats,
                                is_thorough,
                            )
                    if threats >= enough or not found.must_play[0]:
                        return threats
                found.partners[low] |= bit[high]
                found.partners[high] |= bit[low]
        if busy:
            continue

        # 2. Only when that has run dry, OR the new semi-connections.
        for low in range(near + 1):
            while found.fresh_semis[low]:
                busy, high = True, lowest(found.fresh_semis[low])
                found.fresh_semis[low] = without_lowest(found.fresh_semis[low])
                _combine_semis(found, captures, bit, low, high)
    return threats


@lean_kernel
def expected_replies(found: Connections, board: Board, cell: int, empty: Bits) -> int:
    """A guess at the size of the must-play region that a stone at `cell` would leave.

    After `find_threats`, a full connection to one edge and a semi-connection to the other are a
    threat. If the two overlap, they still come near one.
    """
    region, counts, safe_edges = empty, found.counts, 0
    has_both = True
    for edge in range(2):
        safe, other = (
            found.pairs[cell, board.cells + edge],
            found.pairs[cell, board.cells + 1 - edge],
        )
        safe_edges += counts[safe, FULLS] > 0
        has_both &= counts[safe, FULLS] + counts[safe, SEMIS] > 0
        for index in range(counts[safe, FULLS]):
            full = found.fulls[safe, index]
            for second in range(counts[other, SEMIS]):
                if not found.semis[other, second] & full:
                    region &= found.semis[other, second] | full
    return size(empty) >> safe_edges if region == empty and has_both else size(region)


@lean_kernel
def _start(found: Connections, links: BitsArray, bit: BitsArray, empty: Bits, solid: Bits) -> None:
    """Forget the last position, and connect all that touches."""
    nothing, found.must_play[0] = empty ^ empty, empty
    forget(found, nothing)
    vertices = empty | solid
    while vertices:
        vertex, others = lowest(vertices), links[lowest(vertices)]
        vertices = without_lowest(vertices)
        found.touching[vertex] |= others
        while others:
            add_full(found, bit, vertex, lowest(others), nothing)
            found.touching[lowest(others)] |= bit[vertex]
            others = without_lowest(others)


@lean_kernel
def _plant(found: Connections, board: Board, seeds: Seeds, side: int) -> int:
    """Returns how many of them are threats."""
    bit, threats = board.bit, 0
    for index in range(seeds.counts[side]):
        one, other = seeds.ends[side, index, 0], seeds.ends[side, index, 1]
        carrier, key = seeds.carriers[side, index], seeds.keys[side, index]
        if min(one, other) >= board.cells:
            threats = _add_threat(
                found, threats, carrier, carrier ^ carrier if key == NO_KEY else bit[key]
            )
        elif key == NO_KEY:
            add_full(found, bit, one, other, carrier)
        else:
            add_semi(found, bit, one, other, carrier)
    return threats


@inlined_kernel
def _extend(
    found: Connections,
    captures: BitsArray,
    board: Board,
    empty: Bits,
    end: int,
    middle: int,
    carrier: Bits,
    threats: int,
    is_thorough: bool,
) -> int:
    """The AND rule, for one connection from `end` to `middle`. Returns the count of threats."""
    bit, key, taken = board.bit, board.bit[middle] & empty, carrier | board.bit[end]
    others = found.partners[middle] & ~taken & ~found.touching[end]
    is_far = not key or size(carrier) >= LONGEST_BETWEEN_CELLS
    if bit[end] & empty and is_far and not is_thorough:
        others &= ~empty
    while others:
        other = lowest(others)
        others = without_lowest(others)
        pair, ends = found.pairs[middle, other], bit[end] | bit[other]
        # Two carriers may share cells that a stone at any of the three vertices would capture.
        shared = (captures[end] | captures[middle] | captures[other]) & ~ends
        if found.needs[pair] & taken & ~shared:
            continue
        longest = board.cells
        if ends & empty and max(end, other) < board.cells and not is_thorough:
            longest = LONGEST_FROM_GROUP if ends & ~empty else LONGEST_BETWEEN_CELLS
        for index in range(found.counts[pair, FULLS_USED]):
            overlap = found.fulls[pair, index] & taken
            if overlap & ~shared:
                continue
            joint = carrier | found.fulls[pair, index] | key
            if overlap:
                joint |= _covering(captures, overlap, middle, end, other) & ~ends
            if size(joint) > longest:
                continue
            if min(end, other) >= board.cells:
                threats = _add_threat(found, threats, joint, key)
            elif key:
                add_semi(found, bit, end, other, joint)
            else:
                add_full(found, bit, end, other, joint)
    return threats


@lean_kernel
def _add_threat(found: Connections, count: int, carrier: Bits, key: Bits) -> int:
    """With no key it is a full connection, which is then the last to be added."""
    region = found.must_play[0]
    if not region or count == MOST_THREATS or (key and not region & ~carrier and count):
        return count
    found.threats[count], found.keys[count] = carrier, lowest(key) if key else NO_KEY
    found.must_play[0] = region & carrier if key else key
    return count + 1


@inlined_kernel
def _combine_semis(
    found: Connections, captures: BitsArray, bit: BitsArray, low: int, high: int
) -> None:
    """The OR rule: every two that share no cell, and larger sets that free a needed cell."""
    pair, semis = found.pairs[low, high], found.semis
    count, used = found.counts[pair, SEMIS], found.counts[pair, SEMIS_USED]
    shared = (captures[low] | captures[high]) & ~bit[low] & ~bit[high]
    if found.semi_needs[pair] & ~shared:
        return
    in_new = shared | ~shared
    for index in range(used, count):
        in_new &= semis[pair, index]
    found.counts[pair, SEMIS_USED] = count

    # Only a new semi-connection can free a cell. With no full one yet, any will do.
    to_free, is_first = found.needs[pair] & ~in_new, not found.counts[pair, FULLS]
    while to_free:
        avoided = shared ^ shared if is_first else bit[lowest(to_free)]
        union, common = _gather(semis[pair], count, avoided, shared)
        if not common & ~shared:
            union |= _covering(captures, common, low, high, high) & shared
            add_full(found, bit, low, high, union)
            to_free &= union
        to_free, is_first = to_free & ~avoided, False

    for new in range(used, count):
        for other in range(new):
            if not semis[pair, new] & semis[pair, other]:
                add_full(found, bit, low, high, semis[pair, new] | semis[pair, other])


@lean_kernel
def _gather(semis: BitsArray, count: int, avoided: Bits, shared: Bits) -> tuple[Bits, Bits]:
    """Pick a few carriers without `avoided` that have least in common: their union, and that."""
    least_common, smallest = shared | ~shared, 0
    for index in range(count):
        if not semis[index] & avoided:
            least_common &= semis[index]
            if semis[smallest] & avoided or size(semis[index]) < size(semis[smallest]):
                smallest = index
    if least_common & ~shared:
        return least_common, least_common
    # Sharing captured cells swells the carrier by all that is captured, so it is the last resort.
    allowed = shared if least_common else least_common
    union = common = semis[smallest]
    while common & ~allowed:
        best, least = 0, 1 << 30
        for index in range(count):
            if common & ~allowed & ~semis[index] and not semis[index] & avoided:
                cost = COMMON_CELL_COST * size(common & semis[index]) + size(semis[index] & ~union)
                if cost < least:
                    best, least = index, cost
        union, common = union | semis[best], common & semis[best]
    return union, common


@lean_kernel
def _covering(captures: BitsArray, cells: Bits, first: int, second: int, third: int) -> Bits:
    """To treat captured `cells` as its own, a connection needs all that was captured with them."""
    needed = cells ^ cells
    for vertex in (first, second, third):
        if captures[vertex] & cells & ~needed:
            needed |= captures[vertex]
    return needed
