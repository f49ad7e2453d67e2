"""The real `sixsides` command, run as users run it."""

import io
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

from sixsides.cli.main import run

SIXSIDES = [sys.executable, "-m", "sixsides"]


def sixsides(*arguments, stdin="", **options):
    command = [*SIXSIDES, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=240, **options
    )


def in_process(*arguments):
    """The same in this process, which saves up to a second of start-up. It has no stdin."""
    stdout, stderr = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr):
        status = run([*map(str, arguments)])
    said = stdout.detach().getvalue().decode()
    return subprocess.CompletedProcess(arguments, status, said, stderr.getvalue())


class Server:
    """`sixsides serve` on a free loopback port, which it keeps when started again."""

    def __init__(self, *options, **popen_options):
        self.port, self._options, self._popen_options = 0, options, popen_options
        self.start()

    def start(self):
        command = [*SIXSIDES, "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *self._options], stdout=subprocess.PIPE, text=True, **self._popen_options
        )
        self.url, self.port = re.search(
            r"(http://.*:(\d+))/", self.process.stdout.readline()
        ).groups()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
