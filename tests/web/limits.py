"""Every limit of the API, at it and just past it: `python tests/web/limits.py`.

It starts a server of its own with a cap on memory, which needs Linux. For each request it also
reports the longest that a second client waited meanwhile.
"""

import json
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

ADDRESS_SPACE = 3 * 2**30
ADDRESS_SPACE_FOR_TREES = 24 * 2**30
"""Each tree reserves all of its addresses at once, though it takes memory only as it grows."""
MOST_SECONDS = 60
MB = 1_000_000
VIEW, MOVE = "/api/hex/view", "/api/hex/move"
OPEN, EXPORT, REVIEW = "/api/study/open", "/api/study/export", "/api/study/review"
JSON = {"Content-Type": "application/json"}


class Trial(NamedTuple):
    name: str
    path: str
    body: bytes
    status: int
    says: str = ""
    is_chunked: bool = False

    def content(self):
        body = self.body
        chunks = (body[at : at + 2**16] for at in range(0, len(body), 2**16))
        return chunks if self.is_chunked else body


def packed(**fields):
    return json.dumps(fields, separators=(",", ":")).encode()


def study(nodes, size=19):
    return packed(width=size, height=size, nodes=nodes)


def nested(depth):
    """Each node on the way down has a second child."""
    return [{}, *({"parent": max(2 * level - 1, 0)} for level in range(depth) for _ in "ab")]


def trials():
    for is_chunked, how in ((False, ""), (True, ", chunked")):
        for path, body, limit in ((VIEW, b"{}", 2), (OPEN, b"a1", 2), (EXPORT, study([{}]), 8)):
            name, body, says = f"{limit} MB{how}", body.ljust(limit * MB), f"{limit},000,000 bytes"
            yield Trial(name, path, body, 200, "", is_chunked)
            yield Trial(f"past {name}", path, body + b" ", 413, says, is_chunked)

    yield Trial("past 100,000 nodes", OPEN, b"(" + b";" * 100_001 + b")", 422, "100,000")
    yield Trial("past 100,000 nodes", EXPORT, study([{}] * 100_001), 422, "100000")

    for name, depth, status in (("2,000 deep", 2000, 200), ("past 2,000 deep", 2001, 422)):
        says = "2,000 deep" * (status == 422)
        yield Trial(name, OPEN, b"(;" * (depth + 1) + b")" * (depth + 1), status, says)
        yield Trial(name, EXPORT, study(nested(depth)), status, says)

    for name, count, status in (("1,000 moves", 1000, 200), ("past 1,000 moves", 1001, 422)):
        asked = packed(study={"width": 2, "height": 2, "nodes": [{}] * (count + 1)}, seconds=0.01)
        yield Trial(name, REVIEW, asked, status, "1,000 moves" * (status == 422))
    games = b"(;SZ[3];B[a1])" * 2001
    yield Trial("game 2,000", f"{OPEN}?game=2000", games, 200)
    yield Trial("past game 2,000", f"{OPEN}?game=2001", games, 422, "2000")

    # A board of one cell ends the thinking at once.
    for seconds, status in ((60, 200), (60.001, 422), (0, 422)):
        name, tiny = f"{seconds} s", {"width": 1, "height": 1}
        yield Trial(name, MOVE, packed(game={"size": 1}, seconds=seconds), status)
        yield Trial(name, "/api/study/swap-map", packed(**tiny, seconds=seconds), status)
        for path in ("/api/study/analysis", REVIEW, "/api/study/judge"):
            yield Trial(name, path, packed(study=tiny | {"nodes": [{}]}, seconds=seconds), status)

    for size, status in ((0, 422), (1, 200), (19, 200), (20, 422), (10**30, 422)):
        name = f"size {size:.3g}"
        yield Trial(name, VIEW, packed(size=size), status)
        yield Trial(name, VIEW, packed(size=5, start={"height": size}), status)
        yield Trial(name, EXPORT, study([{}], size), status)
        yield Trial(name, f"{OPEN}?size={size}", b"a1", status)
        yield Trial(name, "/api/learn/fill", packed(size=size), status)
    yield Trial("past 362 moves", VIEW, packed(size=19, moves=["a1"] * 363), 422, "362")

    for name, count, says in (("10,000", 10_000, "move 2:"), ("past 10,000", 10_001, "10,000")):
        body = packed(seed="A", moves="a0" * count)
        yield Trial(f"{name} moves, the second bad", "/api/chemhex/view", body, 422, says)


def slow_trials():
    """These are left out of the tests."""
    forks = b"(;SZ[19]" + b"(;B[s19]C[a note])" * 99_999
    yield Trial("100,000 nodes", OPEN, forks + b")", 200)
    fork = {"parent": 0, "colour": "red", "move": "s19", "comment": "a note"}
    yield Trial("100,000 nodes", EXPORT, study([{}] + [fork] * 99_999), 200)
    line = [{}] + [{"colour": "red", "move": "pass"}] * 99_999
    yield Trial("100,000 in a line", "/api/study/view", study(line), 200)
    yield Trial("far past 100,000 nodes", EXPORT, study([{}] * 2 * MB), 422)
    yield Trial("8 MB of lists", EXPORT, study([[]] * 2 * MB), 422)
    faults = dict.fromkeys(map(str, range(150_000)), 0)
    yield Trial("150,000 bad fields", VIEW, packed(**faults), 422, "150,000")


def send(port, path, content):
    with closing(HTTPConnection("127.0.0.1", port, timeout=MOST_SECONDS)) as connection:
        connection.request("POST", path, content, JSON)
        response = connection.getresponse()
        return response.status, response.read().decode()


def timed(*request):
    started = time.monotonic()
    return send(*request), time.monotonic() - started


def try_each(port):
    """Print a line for each trial, and give whether it went as it should."""
    print(f"{'':62}status      ms  other's ms")
    with ThreadPoolExecutor(1) as thread:
        for trial in [*trials(), *slow_trials()]:
            work, waits = thread.submit(timed, port, trial.path, trial.content()), [0]
            while not work.done():
                waits.append(timed(port, VIEW, b"{}")[1])
                time.sleep(0.02)
            (status, text), seconds = work.result()
            is_right = status == trial.status and trial.says in text
            print(
                f"{trial.name:32}{trial.path[:29]:30}{status:6}{1000 * seconds:8.0f}"
                f"{1000 * max(waits):12.0f}{'' if is_right else f'  WRONG: {text[:200]}'}"
            )
            yield is_right


def overfill(port, path, body, places):
    """Ask for one more long job than there are places, and for Easy's move meanwhile."""
    with ThreadPoolExecutor(places + 1) as threads:
        jobs = [threads.submit(timed, port, path, body) for _ in range(places + 1)]
        _, refusal = next(as_completed(jobs)).result()
        (status, _), easy = timed(port, MOVE, packed(game={}, level="easy"))
    statuses = Counter(job.result()[0][0] for job in jobs)
    print(f"{path}: {dict(statuses)}, the first in {refusal:.2f} s. Easy took {easy:.2f} s")
    return statuses == {200: places, 503: 1} and status == 200


if __name__ == "__main__":
    from classroom import running_server

    with running_server("127.0.0.1") as (server, port):
        server.rlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE_FOR_TREES))
        send(port, "/api/study/insight", study([{}], 11))
        results = list(try_each(port))
        server.rlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_FOR_TREES, ADDRESS_SPACE_FOR_TREES))
        results.append(overfill(port, MOVE, packed(game={"moves": ["c2"]}, seconds=5), 64))
        survey = packed(width=11, height=12, seconds=5)
        results.append(overfill(port, "/api/study/swap-map", survey, 32))
        status = Path(f"/proc/{server.pid}/status").read_text().splitlines()
        print("The server's peak memory:", *next(s for s in status if "VmHWM" in s).split()[1:])
    sys.exit(not all(results))
