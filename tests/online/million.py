"""The lists, on a large store: `PYTHONPATH=tests python tests/online/million.py --help`.

It fills a database of its own, and times requests to a server of its own on loopback.
"""

import argparse
import time
from contextlib import closing
from random import Random

import httpx2
from sqlalchemy import insert, text

from databases import new_database
from online.people import Person
from processes import Server
from sixsides.hex import Colour, Position
from sixsides.online import accounts, rules
from sixsides.online.clocks import DaysAMove
from sixsides.online.game import Player, Terms
from sixsides.online.names import new_id
from sixsides.online.rows import row_of
from sixsides.store.connecting import locate
from sixsides.store.store import Store
from sixsides.store.tables import games, players, ratings

_BATCH = 10_000
_KEEN_SHARE = 0.1
"""Of all games, that one player has played."""


def _sample_rows(chance):
    """An open, a running and a finished game, of up to 60 moves on 13x13."""
    terms, someone = Terms(13, control=DaysAMove(14), rated=True), Player.of_level("easy")
    waiting = rules.offer("", terms, someone, 0, 0)
    game = rules.join(waiting, Player.of_level("hard"), 0, Colour.RED)
    for ply, cell in enumerate(chance.sample(Position.empty(13).cells, 60)):
        game = rules.play(game, game.board.to_move, ply, cell, 0)
    no_deadline = {"deadline": 1e9}
    return (
        row_of(waiting) | no_deadline,
        row_of(game) | no_deadline,
        row_of(rules.resign(game, Colour.RED, 0)),
    )


def fill(transaction, count):
    """Gives the token of the player with the most games, who is last on the leaderboard."""
    chance, run = Random(0), transaction.connection.execute
    keen, token = accounts.register(transaction, "Keen")
    ids = [new_id() for _ in range(count // 10)]
    person = {"name": "Someone", "created_at": 0, "deviation": 80, "rated_games": 20}
    means = {player_id: chance.gauss(1200, 300) for player_id in ids}
    run(
        insert(players),
        [person | {"id": i, "rating": r, "standing": r - 160} for i, r in means.items()],
    )
    waiting, running, finished = _sample_rows(chance)
    rated = 0
    for start in range(0, count, _BATCH):
        rows, points = [], []
        for number in range(start, min(count, start + _BATCH)):
            red, blue = chance.sample(ids, 2)
            red = keen.id if chance.random() < _KEEN_SHARE else red
            row = {"id": new_id(), "red_id": red, "blue_id": blue, "created_at": number}
            row["listed"] = chance.random() < 0.3
            if number % 1000 > 1:
                rows.append(finished | row | {"ended_at": number + 500})
                rated += red == keen.id
                point = {"game_id": row["id"], "rated_at": number, "rating": 900, "deviation": 80}
                points.append(
                    point | {"player_id": red, "number": rated if red == keen.id else number}
                )
            else:
                rows.append(running | row if number % 2 else waiting | row | {"blue_id": None})
        run(insert(games), rows)
        run(insert(ratings), points)
    run(players.update().filter_by(id=keen.id).values(rated_games=rated, rating=0, standing=-1000))
    if transaction.connection.dialect.name == "postgresql":
        run(text("ANALYZE"))  # As autovacuum would have, over the years.
    return token


def measure(url, count, repeats):
    """By request: the milliseconds of each, in order of size."""
    with closing(Store(locate(url))) as store:
        token = store.write(lambda transaction: fill(transaction, count))
    with (
        Server("--database", url) as server,
        httpx2.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        keen = Person(client, token=token)
        keen.post("/api/hex/move", game={"size": 19}, seconds=0.01)  # Waits out the server's start.
        time.sleep(2 if repeats > 1 else 0)
        me, last = keen.get("/me")["player"]["id"], keen.get("/me/history")[-1]["id"]
        paths = {
            "lobby": "/lobby",
            "leaderboard": "/leaderboard",
            "history": "/me/history",
            "older history": f"/me/history?before={last}",
            "unfinished games": "/me",
            "player's page": f"/players/{me}",
        }
        times = {name: [] for name in paths}
        for name, path in [*paths.items()] * repeats:
            started = time.perf_counter()
            assert keen.get(path)
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: sorted(taken) for name, taken in times.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    options = parser.parse_args()
    with new_database(options.database) as url:
        for name, taken in measure(url, options.games, repeats=50).items():
            print(f"{name}: median {taken[len(taken) // 2]:.1f} ms, worst {taken[-1]:.1f} ms")
