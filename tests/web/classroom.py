"""A class at play: `python tests/web/classroom.py --help`.

It starts a server of its own, talks to it over loopback, and reports what the pupils met.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import time
import zlib
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from random import Random
from statistics import mean

import psutil

from sixsides.players import LEVELS

RULES = "rules only"
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
MEMORY_SAMPLES = 10
OPENING_STONES = 4


@dataclass
class Findings:
    errors: list[str] = field(default_factory=list)
    refusals: list[float] = field(default_factory=list)
    """How long each 503 took to come."""
    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """Seconds, by the kind of request."""
    thinking: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By Master's pupil: the seconds on a core that each second of its budget got."""
    visits: Counter[int] = field(default_factory=Counter)
    """By analysis."""
    memory: list[int] = field(default_factory=list)
    server_seconds: float = 0


class Pupil:
    """One browser. Like the page, it asks again a second after a 503."""

    def __init__(self, number, port, options, findings):
        self.number, self.options, self.findings = number, options, findings
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.chance = Random(number)
        self.bell = time.monotonic() + options.seconds

    def attend(self, activity, *arguments):
        """Go through `activity` at least once, and then until the bell."""
        time.sleep(self.chance.uniform(0, self.options.pause))
        with closing(self.connection):
            while True:
                try:
                    activity(self, *arguments)
                except (OSError, HTTPException) as error:
                    self.findings.errors.append(f"{activity.__name__}: {error!r}")
                    return
                if self.is_dismissed():
                    return

    def play(self, level, seconds):
        """One game of random moves against a level."""
        game = {"size": self.chance.choice(self.options.sizes), "moves": []}
        kind = level if seconds == self.options.think else f"{level}, {seconds:g} s"
        asked = {"game": game, "level": level}
        if LEVELS[level].takes_thinking_time:
            asked["seconds"] = seconds
        view, _ = self.ask(RULES, "/api/hex/view", game)
        while not view["winner"]:
            game["moves"].append(self.chance.choice(view["legal_moves"]))
            if self.ask(RULES, "/api/hex/view", game)[0]["winner"]:
                return
            reply, headers = self.ask(kind, "/api/hex/move", asked)
            game["moves"].append(reply["move"])
            view = reply["view"]
            # A proof ends the thinking early, which says nothing about fairness.
            if kind == "master" and not reply["proven"]:
                [milliseconds] = re.findall(r"dur=([\d.]+)", headers.get("Server-Timing", "dur=0"))
                self.findings.thinking[self.number].append(float(milliseconds) / 1000 / seconds)
            if self.is_dismissed():
                return
            time.sleep(self.options.pause * self.chance.uniform(0.5, 1.5))

    def analyse(self):
        """Watch the analysis of a new 11x11 opening."""
        view, _ = self.ask(RULES, "/api/hex/view", {})
        cells = self.chance.sample(view["legal_moves"], OPENING_STONES)
        nodes = [{"colour": ("red", "blue")[i % 2], "move": cell} for i, cell in enumerate(cells)]
        study = {"width": 11, "height": 11, "nodes": [{}, *nodes]}
        self.ask(RULES, "/api/study/view", study)
        asked = {"study": study, "seconds": min(10, self.options.seconds)}
        since, response = self.send("/api/study/analysis", asked)
        for report in reports_in(response):
            if "detail" in report:
                raise HTTPException(report["detail"])
            self.findings.waits["analysis, between reports"].append(time.monotonic() - since)
            since = time.monotonic()
            if self.is_dismissed():  # In an empty room it would get more than its share.
                break
        self.findings.visits[self.number] += report["visits"]

    def ask(self, kind, path, body):
        sent, response = self.send(path, body)
        content = response.read()
        self.findings.waits[kind].append(time.monotonic() - sent)
        is_packed = response.headers["Content-Encoding"] == "gzip"
        return json.loads(gzip.decompress(content) if is_packed else content), response.headers

    def send(self, path, body):
        """When the request that was accepted was sent, and its response."""
        while True:
            sent = time.monotonic()
            self.connection.request("POST", path, json.dumps(body).encode(), HEADERS)
            response = self.connection.getresponse()
            if response.status == 200:
                return sent, response
            content = response.read()
            if response.status != 503 or time.monotonic() > self.bell + 120:
                raise HTTPException(f"{path} answered {response.status} {content[:200]!r}")
            self.findings.refusals.append(time.monotonic() - sent)
            time.sleep(int(response.headers["Retry-After"]))

    def is_dismissed(self):
        return time.monotonic() > self.bell


def reports_in(response):
    """Each line of a stream, as soon as it has come."""
    is_packed = response.headers["Content-Encoding"] == "gzip"
    unpack = zlib.decompressobj(zlib.MAX_WBITS + 16).decompress if is_packed else bytes
    unread = b""
    while part := response.read1():
        *lines, unread = (unread + unpack(part)).split(b"\n")
        yield from map(json.loads, lines)


@contextmanager
def running_server(host):
    command = [sys.executable, "-m", "sixsides", "serve", "--no-browser", "--port=0"]
    with subprocess.Popen([*command, "--host", host], stdout=subprocess.PIPE, text=True) as process:
        try:
            [port] = re.findall(r":(\d+)/", process.stdout.readline())
            yield psutil.Process(process.pid), int(port)
        finally:
            process.kill()


def hold_class(server, port, options):
    # The class comes in once every level has loaded.
    teacher = Pupil(-1, port, options, Findings())
    with closing(teacher.connection):
        for level in options.levels:
            teacher.ask(level, "/api/hex/move", {"game": {}, "level": level, "seconds": 0.01})

    levels, findings = options.levels, Findings()
    plans = [(Pupil.play, levels[i % len(levels)], options.think) for i in range(options.players)]
    plans += [(Pupil.play, "master", options.long_think)] * options.long_thinkers
    plans += [(Pupil.analyse,)] * options.analyses
    findings.server_seconds -= sum(server.cpu_times()[:2])
    with ThreadPoolExecutor(len(plans)) as threads:
        pupils = [
            threads.submit(Pupil(number, port, options, findings).attend, *plan)
            for number, plan in enumerate(plans)
        ]
        for _ in range(MEMORY_SAMPLES):
            time.sleep(options.seconds / MEMORY_SAMPLES)
            findings.memory.append(server.memory_info().rss)
        findings.server_seconds += sum(server.cpu_times()[:2])
        for pupil in pupils:
            pupil.result()
    return findings


def describe(findings):
    yield f"Errors: {len(findings.errors)}"
    yield from findings.errors[:10]
    slowest = (
        f", the slowest in {max(findings.refusals) * 1000:.0f} ms" if findings.refusals else ""
    )
    yield f"Refused with 503, and sent again: {len(findings.refusals)}{slowest}"
    yield f"{'Milliseconds':28}{'count':>8}{'median':>8}{'90%':>8}{'99%':>8}{'most':>8}"
    for kind, waits in sorted(findings.waits.items(), key=lambda item: mean(item[1])):
        waits = sorted(waits)
        points = [waits[int(share * (len(waits) - 1))] for share in (0.5, 0.9, 0.99, 1)]
        yield f"{kind:28}{len(waits):8}" + "".join(f"{1000 * point:8.0f}" for point in points)
    shares = sorted(mean(moves) for moves in findings.thinking.values())
    yield "Share of a core for each Master: " + " ".join(f"{share:.0%}" for share in shares)
    yield "Visits for each analysis: " + " ".join(f"{n:,}" for n in findings.visits.values())
    yield "Server's resident MB over time: " + " ".join(str(n // 2**20) for n in findings.memory)
    yield f"Server's CPU seconds: {findings.server_seconds:.1f}"


def parse(arguments):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--players", type=int, default=30, help="who take the levels in turn")
    add("--levels", nargs="+", choices=LEVELS, default=[*LEVELS], metavar="LEVEL", help="to take")
    add("--analyses", type=int, default=3, help="that run all the time")
    add("--seconds", type=float, default=300, help="the length of the lesson")
    add("--pause", type=float, default=2, help="a player's mean seconds between moves, or 0")
    add("--sizes", nargs="+", type=int, default=[7, 9, 11, 11, 13], help="drawn for each game")
    add("--think", type=float, default=1, help="Master's seconds")
    add("--long-thinkers", type=int, default=0, help="more players, who give Master a long time")
    add("--long-think", type=float, default=60, help="their Master's seconds")
    add("--host", choices=["127.0.0.1", "0.0.0.0"], default="127.0.0.1", help="for the server")
    return parser.parse_args(arguments)


if __name__ == "__main__":
    options = parse(sys.argv[1:])
    with running_server(options.host) as (server, port):
        findings = hold_class(server, port, options)
    print(*describe(findings), sep="\n")
    sys.exit(bool(findings.errors))
