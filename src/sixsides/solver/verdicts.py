"""Working out a table entry from its children and from the lemmas. Callers hold the lock."""

import math

import numpy as np

from sixsides.engine.bits import Bits, BitsArray, lowest, size, without_lowest
from sixsides.engine.colours import opponent_of
from sixsides.runtime.kernels import lean_kernel
from sixsides.solver.carriers import NO_KEY
from sixsides.solver.graph import Board
from sixsides.solver.lemmas import learn, recall
from sixsides.solver.survey import LOST, OPEN, WON, Surveyor, narrow
from sixsides.solver.table import CARRIER, MOVES, NONE, SETTLED, Table, key_after, key_of, look_up
from sixsides.solver.templates import split

DOUBT_STEP = 0.1
"""The logits that one unit of the table's `doubts` stands for."""
SURPRISE_POWER = 0.6
"""An untried move's proof number is the odds against that result, to this power."""
DOUBT_ON_CHANCE = 0.45
DOUBT_ON_COST = 0.35
"""How far a move's doubt lowers its chance at first, and raises its proof number for good."""
PERSISTENCE = 1.15
"""A move is left only for one that looks this many times cheaper. Finished proofs prune others."""
LOSERS_PERSISTENCE = 1.5
"""And more by the odds against the mover, to this power: all their moves must be refuted anyway."""
LATER_DISCOUNT = 0.6
"""Off each refutation but the hardest, whose lemmas and templates the others can use."""
FAITH_WORK = 200
"""Those two fade over so many nodes: a verdict that is this slow to prove may be a wrong one."""
REVISION = 0.9
"""How far an entry's hope goes by its best move's, and not by its own chance."""

_COST_FACTORS = np.exp(DOUBT_ON_COST * DOUBT_STEP * np.arange(256))
_ODDS_FACTORS = np.exp(-DOUBT_ON_CHANCE * DOUBT_STEP * np.arange(256))


@lean_kernel
def refresh(table: Table, board: Board, surveyor: Surveyor, slot: int, mover: int) -> None:
    """Find an entry's result, or else its proof numbers and the move to try next."""
    entries, sets = table.entries, table.sets
    entry = entries[slot]
    if entry.result == OPEN:
        apply_lemmas(table, board, surveyor, slot, mover)
    if entry.result != OPEN:
        return
    odds = entry.chance / (1 - entry.chance)
    faith = 1 / (1 + entry.work / FAITH_WORK)
    persistence = PERSISTENCE * max(1 / entry.hope - 1, 1) ** (faith * LOSERS_PERSISTENCE)
    proof_number, best, best_cost = math.inf, NONE, math.inf
    refutations = hardest = best_hope = 0.0
    waiting = sets[slot, MOVES]
    while waiting:
        move = lowest(waiting)
        waiting = without_lowest(waiting)
        child, pointer = look_up(table, key_after(entry.onward_key, mover, move))
        doubt = table.doubts[slot, move]
        if child == NONE or not entries[child].ready:
            its_odds = odds * _ODDS_FACTORS[doubt]
            refutation = (1 + its_odds) ** SURPRISE_POWER
            cost = (1 + 1 / its_odds) ** SURPRISE_POWER
            hope = its_odds / (1 + its_odds)
        elif entries[child].result == OPEN:
            cost, refutation = entries[child].disproof_number, entries[child].proof_number
            hope = 1 - entries[child].hope
        elif entries[child].result == LOST:
            sets[slot, CARRIER] = (
                full_carrier(table, child, pointer, opponent_of(mover)) | board.bit[move]
            )
            # The child's lemma is this one's too, unless it counts on stones that were filled in.
            is_news = pointer != NONE or bool(sets[child, SETTLED])
            conclude(table, board, slot, mover, WON, move, is_news)
            return
        else:  # Refuted, and with it all moves outside the carrier. Count the rest afresh.
            carrier = full_carrier(table, child, pointer, opponent_of(mover))
            sets[slot, CARRIER] |= carrier
            waiting = sets[slot, MOVES] = sets[slot, MOVES] & carrier
            proof_number, best, best_cost = math.inf, NONE, math.inf
            refutations = hardest = best_hope = 0.0
            continue

        cost *= _COST_FACTORS[doubt]
        proof_number, best_hope = min(proof_number, cost), max(best_hope, hope)
        refutations, hardest = refutations + refutation, max(hardest, refutation)
        if move == entry.move:
            cost /= persistence
        if child != NONE and entries[child].busy:  # Spread the threads out.
            cost = cost * (1 + entries[child].busy) if entries[child].ready else math.inf
        if cost < best_cost:
            best, best_cost = move, cost
    entry.proof_number, entry.move = min(proof_number, 1e30), best
    entry.disproof_number = min(
        refutations - faith * LATER_DISCOUNT * (refutations - hardest), 1e30
    )
    entry.hope = entry.chance + REVISION * (best_hope - entry.chance)
    if not sets[slot, MOVES]:
        conclude(table, board, slot, mover, LOST, NONE, True)


@lean_kernel
def apply_lemmas(table: Table, board: Board, surveyor: Surveyor, slot: int, mover: int) -> int:
    """Solve or narrow an entry by the lemmas that are new to it.

    Returns how many threats of the opponent's that leaves in `surveyor.threats`.
    """
    sets, lemmas = table.sets[slot], table.lemmas
    carriers, keys, count = surveyor.threats, surveyor.keys, 0
    for side in (mover, opponent_of(mover)):
        count = recall(lemmas, side, sets, table.lemmas_read[slot, side], carriers, keys)
        table.lemmas_read[slot, side] = lemmas.learnt[side]
        best = NONE
        for index in range(count):
            decides = side == mover or keys[index] == NO_KEY
            if decides and (best == NONE or size(carriers[index]) < size(carriers[best])):
                best = index
        if best != NONE:
            sets[CARRIER] = carriers[best]
            move = NONE if keys[best] == NO_KEY else keys[best]
            conclude(table, board, slot, mover, WON if side == mover else LOST, move, False)
            return 0
    sets[MOVES], sets[CARRIER] = narrow(carriers, count, sets[MOVES], sets[CARRIER])
    if count and not sets[MOVES]:
        conclude(table, board, slot, mover, LOST, NONE, True)
    return count


@lean_kernel
def conclude(
    table: Table, board: Board, slot: int, mover: int, result: int, move: int, is_news: bool
) -> None:
    """Record the result of an entry whose carrier is in place. `is_news` if no lemma covers it."""
    entry, sets = table.entries[slot], table.sets[slot]
    entry.result, entry.move = result, move
    winner = mover if result == WON else opponent_of(mover)
    if is_news:
        stones = sets[winner] if move == NONE else sets[winner] | board.bit[move]
        area = stones | sets[CARRIER]
        area = learn(table.lemmas, board, winner, stones, area, table.root[winner])
        sets[CARRIER] &= area
        split(table.templates, board, winner, stones, area)
    sets[CARRIER] |= sets[SETTLED] & sets[winner]


@lean_kernel
def full_carrier(table: Table, slot: int, pointer: int, mover: int) -> Bits:
    """Before fill-in, a proof also needs the cells that its winner captured."""
    carrier: Bits = table.sets[slot, CARRIER]
    if pointer != NONE:
        carrier |= table.sets[
            pointer, mover if table.entries[slot].result == WON else opponent_of(mover)
        ]
    return carrier


@lean_kernel
def carrier_of(table: Table, root: BitsArray, mover: int, into: BitsArray) -> bool:
    """Put a solved position's carrier in `into[0]`, if the table still has it."""
    slot, pointer = look_up(table, key_of(root, mover))
    if slot == NONE or table.entries[slot].result == OPEN:
        return False
    into[0] = full_carrier(table, slot, pointer, mover)
    return True
