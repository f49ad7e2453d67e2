"""The network's first thought on many positions at once."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.features import FULL, PLANE_NAMES, encode_all
from sixsides.engine.inference import Floats
from sixsides.engine.network import Network, load_network, read_network
from sixsides.errors import SixsidesError
from sixsides.hex import EMPTY, Colour, Game, Position
from sixsides.hex.board import geometry
from sixsides.hex.swap import Value, should_swap, value_of_cell, value_of_game
from sixsides.library.formats import AnyGame, as_game
from sixsides.records import Record, RecordError
from sixsides.records.outcome import Outcome
from sixsides.runtime.cores import core_count, within_cores
from sixsides.runtime.threads import work_together

CELLS_AT_ONCE = 2**15
"""Their planes take 1 MB, which stays in the cache, and Ctrl-C is heard between two lots."""
OPENING_TEMPERATURE = 0.02
"""Under the swap rule, an opening that is this much less even is e times less likely."""

_OWN_LENGTH, _OTHER_LENGTH = map(PLANE_NAMES.index, ("own solid length", "other solid length"))
_EXCHANGED = np.array([EMPTY, Colour.BLUE, Colour.RED], np.int8)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """All for the side to move, and on the board as it stands, whichever colour that is."""

    policy: Floats
    """[count, height, width]. It sums to 1 over the empty cells, or is 0 after a connection."""
    win_rate: Floats
    """[count], from 0 to 1. Exactly 0 or 1 once the game is over."""
    swap: NDArray[np.bool_]
    """[count]: whether the swap is allowed, and better than any cell."""


def evaluate(
    positions: Iterable[AnyGame],
    *,
    network: str | os.PathLike[str] | None = None,
    threads: int | None = None,
) -> Evaluation:
    """The network's policy and win rate, with no search. All boards must be of one size.

    `network` is a file from `sixsides train`, to use in place of Master's. A large batch is
    shared among all cores, unless `threads` says how many.

    >>> found = evaluate([Game.new(3), Game.new(3).play("b1", "a3", "b2", "c1", "b3")])
    >>> print(found.policy.shape, found.win_rate.round())
    (2, 3, 3) [1. 0.]
    """
    if isinstance(positions, AnyGame | str):
        raise TypeError("evaluate takes many positions: put a single game or position in a list")
    if threads is not None and threads < 1:
        raise SixsidesError(f"threads must be above 0, not {threads}")
    evaluator = load_network() if network is None else _network_in(Path(network))
    return _evaluate(positions, evaluator, within_cores(threads or core_count()))


def _evaluate(positions: Iterable[AnyGame], network: Network, threads: int) -> Evaluation:
    stones, movers, endings, openings = _gather(positions)
    count, height, width = stones.shape
    policy, win_rate = np.empty(stones.shape, np.float32), np.empty(count, np.float32)
    step = CELLS_AT_ONCE // max(height * width, 1)
    starts, stopped = iter(range(0, count, step)), Event()

    def work(_thread: int) -> None:
        while not stopped.is_set() and (start := next(starts, None)) is not None:
            red, blue = (start + np.flatnonzero(movers[start : start + step] == c) for c in Colour)
            if len(red):
                policy[red], win_rate[red] = _with_red_to_move(network, stones[red])
            if len(blue):  # The network knows only Red's side, so Blue's is mirrored onto it.
                mirrored = _EXCHANGED.take(stones[blue].swapaxes(1, 2))
                shares, win_rate[blue] = _with_red_to_move(network, mirrored)
                policy[blue] = shares.swapaxes(1, 2)

    work_together(work, min(threads, count // step + 1), stopped)
    found = Evaluation(policy, win_rate, np.zeros(count, np.bool_))
    win_rate[list(endings)] = list(endings.values())
    for game, places in openings.items():
        _follow_swap_rule(found, game, places, network)
    return found


class _Batch(NamedTuple):
    stones: NDArray[np.int8]  # [count, height, width]
    movers: NDArray[np.int8]  # [count]
    endings: dict[int, bool]  # By place: whether the mover has won, off the board.
    openings: dict[Game, list[int]]  # The places of each game in which the swap is still to come.


def _gather(positions: Iterable[AnyGame]) -> _Batch:
    """It keeps a byte a cell, so that a generator's games need never all be in memory."""
    stones, movers, width, height = bytearray(), bytearray(), 0, 0
    endings: dict[int, bool] = {}
    openings: dict[Game, list[int]] = {}
    for index, given in enumerate(positions):
        if isinstance(given, Position):
            position = given
        elif isinstance(given, RecordError):  # From `read_records`.
            raise given
        else:
            game = _end_of(given) if isinstance(given, Record) else as_game(given)
            position = game.position
            if game.ending:
                endings[index] = game.winner is game.to_move
            elif len(game.moves) < 2 and (game.can_swap or game.next_stone_can_be_swapped):
                openings.setdefault(game, []).append(index)
        if position.width != width or position.height != height:
            if index:
                raise SixsidesError(
                    f"position {index} is {position.width}x{position.height} and those before it "
                    f"are {width}x{height}: evaluate each size in a call of its own"
                )
            width, height = position.width, position.height
            geometry(width, height)  # The kernels trust that there is such a board.
        stones += position.stones
        movers.append(position.to_move)
    cells = np.frombuffer(stones, np.uint8)
    if len(cells) != len(movers) * height * width or cells.max(initial=0) > Colour.BLUE:
        raise SixsidesError("a position's stones must be one byte of 0, 1 or 2 for each cell")
    boards = cells.view(np.int8).reshape(len(movers), height, width)
    return _Batch(boards, np.frombuffer(movers, np.int8), endings, openings)


def _end_of(record: Record) -> Game:
    """Its moves matter only while a swap is to come, and playing them outlasts the network."""
    position = record.position(line := record.main_line())
    if len(position.stones) - position.stones.count(EMPTY) < 2:
        return record.game(line)
    return Game(position, position, ending=Outcome(record).at(line, position))


def _with_red_to_move(network: Network, boards: NDArray[np.int8]) -> tuple[Floats, Floats]:
    count, height, width = boards.shape
    features = np.empty((count, height * width, network.planes), np.uint8)
    encode_all(features, boards)
    logits, values = network(features.reshape(count, height, width, -1))
    has_won, has_lost = features[:, 0, _OWN_LENGTH] == FULL, features[:, 0, _OTHER_LENGTH] == FULL
    values[has_won], values[has_lost] = 1, -1
    is_open = (boards.reshape(count, -1) == EMPTY) & ~(has_won | has_lost)[:, None]
    return _shares(logits, is_open).reshape(boards.shape), np.divide(
        1 + values, 2, dtype=np.float32
    )


def _shares(logits: Floats, is_open: NDArray[np.bool_]) -> Floats:
    """A softmax over each row's open cells. A row with none is all zeros."""
    logits = np.where(is_open, logits, np.float32(-1e9))
    weights = np.exp(np.maximum(logits - logits.max(-1, keepdims=True), -60)) * is_open
    shares: Floats = weights / np.maximum(weights.sum(-1, keepdims=True), 1)
    return shares


def _follow_swap_rule(found: Evaluation, game: Game, places: list[int], network: Network) -> None:
    if game.can_swap:
        plain = Value(found.win_rate[places[0]])
        found.swap[places] = should_swap(game, plain)
        found.win_rate[places] = value_of_game(game, plain).win_rate
    else:  # The network's own favourite would be swapped, so each opening is tried.
        board = game.position
        replies = _evaluate(map(board.play, board.cells), network, 1).win_rate
        values = (Value(1 - reply) for reply in replies)
        pairs = zip(board.cells, values, strict=True)
        rates = np.array([value_of_cell(game, *pair).win_rate for pair in pairs], np.float32)
        shares = _shares(rates / OPENING_TEMPERATURE, np.ones(len(rates), np.bool_))
        found.policy[places] = shares.reshape(board.height, board.width)
        found.win_rate[places] = rates.max()


def _network_in(path: Path) -> Network:
    """An agent asks for every move, and a training run may replace the file meanwhile."""
    try:
        status = path.stat()
    except OSError:
        return read_network(path)  # It names the cause.
    return _network_as_of(path.resolve(), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4)
def _network_as_of(path: Path, _changed: int, _size: int) -> Network:
    return read_network(path)
