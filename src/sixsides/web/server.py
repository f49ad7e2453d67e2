"""Running the app until Ctrl-C."""

import asyncio
import ctypes
import gc
import os
import platform
import signal
import socket
import sys
import warnings
from contextlib import suppress
from threading import Timer
from types import FrameType

import uvicorn

from sixsides.errors import SixsidesError
from sixsides.thinking.engines import ENGINES, EVERYTHING
from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool
from sixsides.web.http.visitors import Site
from sixsides.web.online.database import Database

_FIRST_PAGE_SECONDS = 0.5
_LAST_WORDS_SECONDS = 0.1
_KEEP_ALIVE_SECONDS = 60
"""Longer than most people think about a move."""
_MOST_FILES_ON_MACOS = 10_240
_LARGEST_MESSAGE = 1000
"""Pages send none."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pool: EnginePool) -> None:
        super().__init__(config)
        self._pool = pool

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.should_exit = True  # Uvicorn would raise the signal again, but this is the normal end.

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for open requests, and one may think for a minute, or never finish."""
        self._pool.close()
        asyncio.get_running_loop().call_later(_LAST_WORDS_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve(listener: socket.socket, site: Site, database: Database) -> None:
    _tune_process()
    pool = EnginePool()
    config = uvicorn.Config(
        create_app(pool, site, database),
        log_level="error",  # Its warnings are about other programs' malformed requests.
        ws="websockets-sansio",
        ws_max_size=_LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # It would take 100 KB for each open page.
        proxy_headers=site.public_origin is not None,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1"),
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
    )
    server = _Server(config, pool)
    # Uvicorn leaves this one out. It comes when the terminal closes, unless `nohup` ignores it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)
    loading = Timer(_FIRST_PAGE_SECONDS, _load_engines)
    loading.daemon = True
    loading.start()
    server.run([listener])


def _load_engines() -> None:
    for part in EVERYTHING:
        with suppress(SixsidesError):  # Whoever needs that part is told.
            ENGINES.load(part)
    gc.freeze()  # Each full collection would stop the server to go through Numba's objects.
    # Small collections often, and full ones seldom: with 2,000 pages open, one takes 0.1 s.
    gc.set_threshold(2000, 5, 200)


def _tune_process() -> None:
    # The event loop gives up the GIL at each read and write, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    # FastAPI hushes this for a moment, which Numba undoes when it does the same in another thread.
    warnings.filterwarnings("ignore", "The '.*' attribute with value .* the `Field")
    # With huge pages, each array of a new tree takes 2 MB at its first touch.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    if sys.platform != "win32":  # Each open page takes two files, and the usual limit is 1,024.
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):
            wanted = _MOST_FILES_ON_MACOS if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    if platform.libc_ver()[0] == "glibc":
        # Once it has freed a table, glibc takes the next from a heap that it seldom gives back,
        # and clears all of it at once. And it would keep such a heap for each of many threads.
        # No library sets this in a running process. Without it a class takes four times the memory.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 2**20)
        mallopt(_M_TRIM_THRESHOLD, 2**22)
        mallopt(_M_ARENA_MAX, 2)
