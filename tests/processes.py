"""The real `sixsides` command, run as users run it."""

import re
import subprocess
import sys

SIXSIDES = [sys.executable, "-m", "sixsides"]


def sixsides(*arguments, stdin="", **options):
    command = [*SIXSIDES, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=240, **options
    )


class Server:
    """`sixsides serve` on a free loopback port, which it keeps when started again."""

    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        command = [*SIXSIDES, "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, self.port = re.search(
            r"(http://.*:(\d+))/", self.process.stdout.readline()
        ).groups()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.kill()
        self.process.communicate()
