"""A large club at work: `PYTHONPATH=tests python tests/clubs/big_swiss.py --help`.

It starts a server of its own on loopback. Members hear of their games on a WebSocket, as pages do.
"""

import argparse
import asyncio
import json
import time
from random import Random

from websockets.asyncio.client import connect

from databases import new_database
from online.clients import Program
from processes import Server

LOOKING_SECONDS = 0.7
"""As the organiser's page waits between two looks."""


class Meeting:
    def __init__(self, port, options):
        self.port, self.options, self.chance = port, options, Random(0)
        self.pairing_seconds, self.grid_delays, self.reported, self.moves = [], [], {}, 0

    async def hold(self):
        teacher = Program(self.port)
        made = await teacher.insist("/api/clubs", {"name": "Big", "organiser": "Organiser"})
        teacher.token, self.path = made["token"], f"/api/clubs/{made['id']}"
        tasks = [f"puzzle-{number}" for number in range(1, self.options.rounds + 1)]
        await teacher.insist(f"{self.path}/changes", {"tasks": tasks})
        code = (await teacher.insist(self.path, method="GET"))["code"]
        async with asyncio.TaskGroup() as group:
            running = [
                group.create_task(self.attend(*await self.enter(code, n)))
                for n in range(self.options.members)
            ]
            terms = {"system": "swiss", "size": 7, "clock": {"seconds": 300, "increment": 5}}
            for number in range(1, self.options.rounds + 1):
                route, body = ("/rounds", {"round": number}) if number > 1 else ("", terms)
                started = time.monotonic()
                await teacher.insist(f"{self.path}/tournaments/1{route}", body)
                self.pairing_seconds.append(time.monotonic() - started)
                while (await self.look(teacher))["undecided"] or self.reported:
                    await asyncio.sleep(LOOKING_SECONDS)
            for task in running:
                task.cancel()
        self.standings = (await self.look(teacher))["standings"]
        teacher.close()

    async def look(self, teacher):
        for member in (await teacher.insist(self.path, method="GET"))["members"]:
            for number, standing in enumerate(member["standings"], start=1):
                if standing["state"] == "done" and (
                    sent := self.reported.pop((member["id"], number), None)
                ):
                    self.grid_delays.append(time.monotonic() - sent)
        return await teacher.insist(f"{self.path}/tournaments/1?live=true", method="GET")

    async def enter(self, code, number):
        member = Program(self.port)
        entry = await member.insist("/api/clubs/enter", {"code": code, "name": f"Member {number}"})
        member.token, member.id = entry["token"], entry["member"]["id"]
        headers = {"Authorization": f"Bearer {member.token}"}
        socket = await connect(
            f"ws://127.0.0.1:{self.port}/api/online/news", additional_headers=headers, proxy=None
        )
        await socket.recv()
        return member, socket

    async def attend(self, member, socket):
        """Plays each game at random, and after it solves a puzzle and looks at the standings."""
        games = 0
        try:
            async for message in socket:
                if (news := json.loads(message))["kind"] == "club":
                    await member.insist("/api/clubs/mine", method="GET")
                if not (game := news.get("game")):
                    continue
                if game["result"]:
                    games += 1
                    self.reported[member.id, games] = time.monotonic()
                    await member.insist("/api/clubs/progress", {"task": f"puzzle-{games}"})
                    await member.insist(f"{self.path}/tournaments/1", method="GET")
                elif game[game["to_move"]]["id"] == member.id:
                    await asyncio.sleep(self.chance.uniform(0, 2 * self.options.pause))
                    move = {
                        "ply": len(game["moves"]),
                        "move": self.chance.choice(game["view"]["legal_moves"]),
                    }
                    await member.insist(f"/games/{game['id']}/moves", move)
                    self.moves += 1
        finally:
            member.close()
            await socket.close()

    def describe(self):
        starts, delays = self.pairing_seconds, self.grid_delays
        return (
            f"{len(self.standings)} members, {len(starts)} rounds, {self.moves:,} moves\n"
            f"Starting a round: {min(starts):.2f} to {max(starts):.2f} s\n"
            f"From a tick to the grid: {max(delays):.2f} s at most, of {len(delays)}"
        )


def parse(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--pause", type=float, default=0.5, help="mean seconds for a move")
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    return parser.parse_args(arguments)


def measure(options):
    with new_database(options.database) as url, Server("--database", url) as server:
        asyncio.run((meeting := Meeting(server.port, options)).hold())
    return meeting


if __name__ == "__main__":
    print(measure(parse()).describe())
