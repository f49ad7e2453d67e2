"""kill -9 during live games: `PYTHONPATH=tests python tests/online/crashes.py --help`.

It starts a server of its own on loopback, and holds every answer against the database at the end.
"""

import argparse
import asyncio
import sqlite3
from collections import Counter
from random import Random

from databases import contents_of, new_database
from online.clients import Program
from processes import Server
from sixsides.hex import Position

SIZE = 4
"""Small, so that many games end, and are rated, as the server dies."""


class Ledger:
    def __init__(self):
        self.acknowledged, self.is_closing = {}, False
        self.moves_in_doubt = 0
        """Those whose first sending got no answer."""

    async def play(self, port, seed):
        chance = Random(seed)
        players = [await Program(port).register(name) for name in ("Red", "Blue")]
        while not self.is_closing:
            terms = {"size": SIZE, "rated": True, "clock": {"seconds": 600}}
            game = await players[0].insist("/games", terms | {"key": str(chance.random())})
            path, moves = f"/games/{game['id']}", self.acknowledged.setdefault(game["id"], [])
            await players[1].insist(f"{path}/join")
            for ply, cell in enumerate(chance.sample(Position.empty(SIZE).cells, SIZE**2)):
                await asyncio.sleep(chance.uniform(0, 0.1))
                player, move = players[ply % 2], {"ply": ply, "move": str(cell)}
                status, game = await player.ask(f"{path}/moves", move)
                if status != 200:
                    self.moves_in_doubt += 1
                    game = await player.insist(f"{path}/moves", move)
                moves.append(str(cell))
                assert game["moves"] == moves
                if game["result"]:
                    break
        for player in players:
            player.close()

    def check(self, url):
        stored = contents_of(url)
        assert {game.id: game.moves.split() for game in stored["games"]} == self.acknowledged
        assert {game.reason for game in stored["games"]} == {"connection"}
        rated = Counter(point.game_id for point in stored["ratings"])
        assert rated == dict.fromkeys(self.acknowledged, 2)
        for player in stored["players"]:
            gains = [g.red_gain for g in stored["games"] if g.red_id == player.id]
            gains += [g.blue_gain for g in stored["games"] if g.blue_id == player.id]
            assert (player.rated_games, round(1000 + sum(gains) - player.rating, 6)) == (
                len(gains),
                0,
            )
        if url.startswith("sqlite"):
            database = sqlite3.connect(url.removeprefix("sqlite:///"))
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            database.close()

    def describe(self):
        moves = sum(map(len, self.acknowledged.values()))
        return (
            f"{moves:,} moves of {len(self.acknowledged):,} games "
            f"are stored once each, and rated once. {self.moves_in_doubt:,} had to be sent again."
        )


async def _crash_and_play(server, ledger, kills, games):
    chance, probe = Random(0), Program(server.port)
    tables = asyncio.gather(*(ledger.play(server.port, seed) for seed in range(games)))
    for _ in range(kills):
        await probe.insist("/leaderboard", method="GET")
        await asyncio.sleep(chance.uniform(0.1, 0.9))
        server.stop()
        await asyncio.to_thread(server.start)
    ledger.is_closing = True
    await tables
    probe.close()


def survive(url, kills, games):
    with Server("--database", url) as server:
        asyncio.run(_crash_and_play(server, ledger := Ledger(), kills, games))
    ledger.check(url)
    return ledger


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    options = parser.parse_args()
    with new_database(options.database) as url:
        print(survive(url, options.kills, options.games).describe())
