"""The collection's figures in docs/speed.md: `python -m collection.crowd GAMES [URL]`, from tests/.

It adds so many games of 60 moves on 13x13 while two people play online, asks the explorer about
positions of those games, and holds some of its answers against a plain replay.
"""

import json
import random
import subprocess
import sys
import time
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from httpx2 import Client

from collection.games import random_sgf, replayed
from online.people import Person, begin
from processes import SIXSIDES, Server
from sixsides.collection.visits import Place
from sixsides.players import LEVELS
from sixsides.records import read_records
from sixsides.web.games import COLOURS
from sixsides.web.study.records import Study

REQUESTS, REPLAYS = 1000, 6
NAMES = [f"Player {number}" for number in range(300)]


def main(games, url=None):
    rng = random.Random()
    with TemporaryDirectory() as folder:
        file, database = Path(folder, "games.sgf"), ["--database", url or f"{folder}/store.db"]
        with file.open("w") as text:
            for number in range(games):
                text.write(random_sgf(rng, number, 13, 13, 60, NAMES, narrowness=20))
        with Server(*database) as server, Client(base_url=server.url, timeout=60) as client:
            people = Person(client, "Ann"), Person(client, "Bo")
            while len(client.get("/api/about").json()["ready_levels"]) < len(LEVELS):
                time.sleep(0.5)
            time.sleep(3)
            report("Moves, with no import", [*islice(moves_of(*people), 300)])
            add(file, database, moves_of(*people))
            explore(client, rng, file)


def moves_of(red, blue):
    while True:
        path = begin(red, blue, size=19)
        for ply in range(300):
            time.sleep(0.02)
            move, started = f"{chr(ord('a') + ply % 19)}{ply // 19 + 1}", time.perf_counter()
            if (red, blue)[ply % 2].refusal(f"{path}/moves", ply=ply, move=move)[0] != 200:
                break
            yield time.perf_counter() - started


def add(file, database, moves):
    started, waits, memory = time.perf_counter(), [], 0
    with psutil.Popen(
        [*SIXSIDES, "collection", "add", file, *database], stderr=subprocess.DEVNULL
    ) as adding:
        while adding.poll() is None:
            memory = max(memory, adding.memory_info().rss)
            waits.append(next(moves))
    print(f"Adding: {time.perf_counter() - started:.1f} s, {memory / 2**20:.0f} MB")
    report("Moves meanwhile", waits)


def explore(client, rng, file):
    samples, times, answers = [*islice(read_records(file.read_bytes()), 500)], {}, []
    for _ in range(REQUESTS):
        record, depth = rng.choice(samples), rng.choice([0, 0, 1, 2, 3, 5, 10, 60])
        wanted = rng.choice([{}, {}, {"player": rng.choice(NAMES), "colour": "red"}])
        study = Study.of(record).model_dump(exclude_defaults=True) | {"at": depth}
        started = time.perf_counter()
        reply = client.post("/api/collection/explore", json={"study": study, "filter": wanted})
        kind = "first" if not times else "later" if depth else "empty board"
        times.setdefault(kind, []).append(time.perf_counter() - started)
        answers.append((Place.at(record, record.main_line()[: depth + 1]), wanted, reply.text))
    for kind, seconds in (*times.items(), ("all", [*chain(*times.values())])):
        report(f"Explorer, {kind}", seconds)
    answers.sort(key=lambda answer: json.loads(answer[2])["games"])  # The fullest of each depth.
    by_depth = {place.stones: (place, wanted, reply) for place, wanted, reply in answers}
    for _, (place, wanted, reply) in sorted(by_depth.items())[:REPLAYS]:
        found, colour = json.loads(reply), COLOURS.get(wanted.get("colour"))
        counts = {it["move"]: (it["games"], it["wins"], it["losses"]) for it in found["moves"]}
        plain = replayed(read_records(file.read_bytes()), place, wanted.get("player"), colour)
        print(f"{place.stones} stones, {plain[0]:,} games:", plain == (found["games"], counts))


def report(what, seconds):
    median, p99, worst = 1000 * np.percentile(seconds, [50, 99, 100])
    print(f"{what}: {len(seconds)}, median {median:.1f} ms, p99 {p99:.1f}, worst {worst:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]), *sys.argv[2:])
