"""The speed table: each feature, timed through the door that users call it by."""

import json
import math
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median
from typing import NamedTuple

import numpy as np

from sixsides import chemhex
from sixsides.arena.remote import launch
from sixsides.chemhex.players import PLAYERS
from sixsides.engine.features import encode_all
from sixsides.engine.grid import stones_of
from sixsides.engine.network import load_network
from sixsides.hex import Game, Position
from sixsides.library.evaluation import evaluate
from sixsides.players import Budget, create_player

SIZES = (5, 11, 19)
_COMMAND = [sys.executable, "-m", "sixsides"]
_ENGINE_TIMEOUT = 120
_OUT_OF_BOOK = ["play black c2", "genmove white"]
"""On an empty board Master does not search."""
_LONG_GAME = 1000
_BATCH = 10_000


class Figure(NamedTuple):
    name: str
    value: float
    unit: str


def measure(seconds: float, seed: int) -> Iterator[Figure]:
    """Each figure takes about `seconds`, on one core."""
    rng = np.random.default_rng(seed)
    yield from _playouts(seconds, seed)
    for size in SIZES[1:]:  # It solves the smallest board outright.
        options = ["--level", "master", "--seconds", str(seconds / 2)]
        rate = _gtp_rate(options, _OUT_OF_BOOK, size, seconds)
        yield Figure(f"Master's search, {size}x{size}, over GTP", rate, "visits/s")
    yield from _evaluations(seconds, rng)
    for size in SIZES:
        yield _hard_replies(size, seconds, rng)
    long_game = _long_chemhex_game(rng)  # First, since the server hangs up on an idle client.
    with _server() as post:
        for size in SIZES:
            yield from _round_trips(post, size, seconds, rng)
        yield from _chemhex_round_trips(post, long_game, seconds)
    simulated = _run(
        "chemhex",
        "simulate",
        "--player",
        "greedy",
        "--games",
        str(math.ceil(50 * seconds)),
        "--json",
    )
    yield Figure("ChemHex's greedy player", json.loads(simulated)["games_per_second"], "games/s")
    yield Figure("sixsides --help", _median_ms(lambda: _run("--help"), seconds), "ms")
    asked = "\n".join([*_OUT_OF_BOOK, ""])
    first_move = _median_ms(lambda: _run("gtp", "--visits", "1", stdin=asked), seconds)
    yield Figure("Master's first move, from process start, without its thinking", first_move, "ms")


def _playouts(seconds: float, seed: int) -> Iterator[Figure]:
    options = ["--level", "robo-800"]
    rates = {size: _gtp_rate(options, ["genmove black"], size, seconds) for size in SIZES}
    for size, rate in rates.items():
        yield Figure(f"Robo 800's playouts, {size}x{size}, over GTP", rate, "playouts/s")
    try:
        import pyspiel
    except ModuleNotFoundError:
        print("Install open-spiel to compare its rollouts.", file=sys.stderr)
        return
    # Python cannot call the C++ rollouts alone. A search of two simulations does nothing else.
    game, simulations, rollouts = pyspiel.load_game("hex", {"board_size": 11}), 2, 1000
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 1.0, simulations, 100, False, seed, False)
    milliseconds = _median_ms(lambda: bot.mcts_search(game.new_initial_state()), seconds)
    theirs = simulations * rollouts * 1000 / milliseconds
    yield Figure("OpenSpiel's random rollouts, 11x11", theirs, "playouts/s")
    yield Figure("Robo 800 against OpenSpiel, 11x11", rates[11] / theirs, "times")


def _gtp_rate(options: list[str], commands: list[str], size: int, seconds: float) -> float:
    """The work that an engine reports for these commands, by the clock of its client."""
    with launch(shlex.join([*_COMMAND, "gtp", *options]), _ENGINE_TIMEOUT) as engine:
        engine.ask(f"boardsize {size}")
        work, started = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - started) < seconds:
            for command in (*commands, "clear_board"):
                engine.ask(command)
            work += int(engine.ask("sixsides-visits"))
    return work / elapsed


def _evaluations(seconds: float, rng: np.random.Generator) -> Iterator[Figure]:
    """The bare network is handed its input planes. `evaluate` has to compute them."""
    board, network = Position.empty(11), load_network()
    positions = [
        board.filled(board.cells[i] for i in rng.permutation(len(board.cells))[: rng.integers(60)])
        for _ in range(math.ceil(_BATCH * min(seconds, 1)))
    ]
    boards = np.stack([stones_of(position) for position in positions])
    planes = np.empty((*boards.shape, network.planes), np.uint8)
    evaluate(positions[:1])  # It loads the kernels.
    jobs: list[Callable[[], object]] = [
        lambda: encode_all(planes.reshape(len(boards), -1, network.planes), boards),
        lambda: network(planes),
        lambda: evaluate(positions, threads=1),
    ]
    encoding, bare, whole = (_median_ms(job, seconds / 2) for job in jobs)
    name = f"evaluate on {len(positions):,} positions, 11x11"
    yield Figure(name, 1000 * len(positions) / whole, "positions/s")
    yield Figure(f"{name}, against the bare network", 100 * bare / whole, "%")
    yield Figure(f"{name}, against it and its inputs", 100 * (encoding + bare) / whole, "%")


def _hard_replies(size: int, seconds: float, rng: np.random.Generator) -> Figure:
    player, game, times = create_player("hard"), Game.new(size), [0.0]
    while sum(times) < seconds:
        started = time.perf_counter()
        game = game.play(player.choose(game, Budget(), rng).move)
        times.append(time.perf_counter() - started)
        game = Game.new(size) if game.is_over else game
    return Figure(f"Hard's slowest reply, {size}x{size}, as a library", 1000 * max(times), "ms")


Post = Callable[[str, object], object]


def _round_trips(
    post: Post, size: int, seconds: float, rng: np.random.Generator
) -> Iterator[Figure]:
    game = Game.new(size)
    for index in rng.permutation(size * size)[: size * size // 2]:
        if not (longer := game.play(game.start.cells[index])).is_over:
            game = longer
    record = {"size": size, "moves": [str(move) for move in game.moves]}
    for name, path, body in (
        ("A player's move", "/api/hex/view", record),
        ("Medium's reply", "/api/hex/move", {"game": record, "level": "medium"}),
    ):
        milliseconds = _median_ms(partial(post, path, body), seconds)
        yield Figure(f"{name}, half-full {size}x{size}, over HTTP", milliseconds, "ms")


def _long_chemhex_game(rng: np.random.Generator) -> list[str]:
    # Few games last this long, so at a dead end it goes back and tries another way.
    games, moves = [chemhex.Game.new("BENCH")], list[str]()
    while games[-1].is_over or len(moves) < _LONG_GAME:
        player = "best"
        if games[-1].is_over:
            kept, player = max(len(moves) - rng.geometric(0.02), 0), "greedy"
            del games[kept + 1 :], moves[kept:]
        move = PLAYERS[player](games[-1], rng)
        games.append(games[-1].play(move))
        moves.append(str(move))
    return moves


def _chemhex_round_trips(post: Post, moves: list[str], seconds: float) -> Iterator[Figure]:
    for name, path in (("move", "/api/chemhex/view"), ("hint", "/api/chemhex/hint")):
        for count in (10, _LONG_GAME):
            body = {"seed": "BENCH", "moves": "".join(moves[:count])}
            milliseconds = _median_ms(partial(post, path, body), seconds)
            yield Figure(f"A ChemHex {name} at move {count:,}, over HTTP", milliseconds, "ms")


@contextmanager
def _server() -> Iterator[Post]:
    command = [*_COMMAND, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            [port] = re.findall(r":(\d+)/", process.stdout.readline())
            with closing(HTTPConnection("127.0.0.1", int(port))) as connection:

                def post(path: str, body: object) -> object:
                    headers = {"Content-Type": "application/json"}
                    connection.request("POST", path, json.dumps(body).encode(), headers)
                    response = connection.getresponse()
                    if response.status != 200:
                        raise RuntimeError(f"{path} answered {response.read()!r}")
                    return json.load(response)

                # By the end of this move the server has warmed up.
                post("/api/hex/move", {"game": {"moves": ["c2"]}, "seconds": 0.01})
                yield post
        finally:
            process.terminate()


def _run(*arguments: str, stdin: str = "") -> str:
    command = [*_COMMAND, *arguments]
    return subprocess.check_output(command, input=stdin, text=True, stderr=subprocess.DEVNULL)


def _median_ms(job: Callable[[], object], seconds: float) -> float:
    times: list[float] = []
    while sum(times) < seconds:
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return 1000 * median(times)
