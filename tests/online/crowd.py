"""Many live games at once: `PYTHONPATH=tests python tests/online/crowd.py --help`.

It starts a server of its own on loopback. Each player has a WebSocket, as a page does.
"""

import argparse
import asyncio
import gc
import json
import time
from random import Random

import psutil
from websockets.asyncio.client import connect

from databases import new_database
from online.clients import Program
from processes import Server
from sixsides.hex import Position

_ARRIVALS_AT_ONCE = 20
_STONES_TO_BEGIN_WITH = 40


class Table:
    """Two players, who play one rated game after another."""

    def __init__(self, number, port, options, crowd):
        self.players, self.options, self.crowd = [Program(port), Program(port)], options, crowd
        self.chance, self.tasks, self.sent = Random(number), [], {}

    async def sit(self):
        for seat, player in enumerate(self.players):
            await player.register(f"Player {seat}")
            socket = await connect(
                f"ws://127.0.0.1:{player.port}/api/online/news",
                additional_headers={"Authorization": f"Bearer {player.token}"},
                ping_interval=None,
                proxy=None,
            )
            self.tasks.append(asyncio.create_task(self.listen(seat, socket)))
        await self.begin()
        for _ in range(self.chance.randrange(_STONES_TO_BEGIN_WITH)):
            await self.move()

    async def begin(self):
        terms = {"size": self.options.size, "rated": True, "clock": {"seconds": 3600}}
        self.game = await self.players[0].insist("/games", terms)
        await self.players[1].insist(f"/games/{self.game['id']}/join")
        self.cells = [*map(str, Position.empty(self.options.size).cells)]
        self.chance.shuffle(self.cells)

    async def move(self, is_timed=False):
        if self.game["result"]:
            await self.begin()
        game_id, ply = self.game["id"], len(self.game["moves"])
        if is_timed:
            self.sent[game_id, ply + 1, 1 - ply % 2] = time.monotonic()
        move = {"ply": ply, "move": self.cells[ply]}
        status, reply = await self.players[ply % 2].ask(f"/games/{game_id}/moves", move)
        if status == 200:
            self.game = {name: reply[name] for name in ("id", "moves", "result")}
        else:
            self.crowd.errors.append((status, reply))

    async def play(self, start):
        moment = start + self.chance.uniform(0, self.options.pause)
        while moment < start + self.options.seconds:
            await asyncio.sleep(moment - time.monotonic())
            await self.move(is_timed=True)
            moment += self.options.pause * self.chance.uniform(0.5, 1.5)

    def hang_up(self):
        for player in self.players:
            player.close()

    async def listen(self, seat, socket):
        async for message in socket:
            game = json.loads(message).get("game") if self.sent else None
            if game and (sent := self.sent.pop((game["id"], len(game["moves"]), seat), None)):
                self.crowd.delays.append(time.monotonic() - sent)


class Crowd:
    def __init__(self):
        self.delays, self.errors, self.masters_moves, self.unheard = [], [], 0, 0

    async def gather(self, server, options):
        tables = [Table(number, server.port, options, self) for number in range(options.games)]
        for at in range(0, len(tables), _ARRIVALS_AT_ONCE):
            await asyncio.gather(*(table.sit() for table in tables[at : at + _ARRIVALS_AT_ONCE]))
        for table in tables:  # Or the server would have closed those that sat down first.
            table.hang_up()
        await self.think(server.port, until=0)
        gc.disable()  # Its pauses here would be counted against the server.
        process, start = psutil.Process(server.process.pid), time.monotonic()
        process.cpu_percent()
        masters = [self.think(server.port, start + options.seconds) for _ in range(options.masters)]
        await asyncio.gather(*masters, *(table.play(start) for table in tables))
        self.cpu, self.seconds = process.cpu_percent(), time.monotonic() - start
        gc.enable()
        await asyncio.sleep(1)
        self.memory = process.memory_info().rss
        self.unheard = sum(len(table.sent) for table in tables)
        for table in tables:
            table.hang_up()

    async def think(self, port, until):
        """Master plays itself, a second a move."""
        program, moves = Program(port), []
        while True:
            reply = await program.insist("/api/hex/move", {"game": {"moves": moves}})
            moves = [] if reply["proven"] else [*moves, reply["move"]]
            self.masters_moves += 1
            if time.monotonic() > until:
                return program.close()

    def describe(self):
        delays = sorted(self.delays)
        median, p99, worst = (1000 * delays[int(p * (len(delays) - 1))] for p in (0.5, 0.99, 1))
        return (
            f"{len(delays):,} moves in {self.seconds:.0f} s, {len(self.errors)} refused, "
            f"{self.unheard} unheard. Master made {self.masters_moves}.\n"
            f"To the opponent: median {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.0f} ms\n"
            f"The server: {self.memory / 1e6:.0f} MB, {self.cpu / 100:.2f} cores"
        )


def parse(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--masters", type=int, default=3)
    parser.add_argument("--size", type=int, default=11)
    parser.add_argument(
        "--pause", type=float, default=5, help="mean seconds between a game's moves"
    )
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    return parser.parse_args(arguments)


def measure(options):
    with new_database(options.database) as url, Server("--database", url) as server:
        asyncio.run((crowd := Crowd()).gather(server, options))
    return crowd


if __name__ == "__main__":
    print(measure(parse()).describe())
