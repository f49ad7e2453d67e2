"""Running the app until Ctrl-C."""

import socket
from types import FrameType

import uvicorn

from sixsides.web.app import create_app
from sixsides.web.pool import EnginePool


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pool: EnginePool) -> None:
        super().__init__(config)
        self._pool = pool

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._pool.close()  # Uvicorn waits for open requests, and one may be thinking for a minute.
        self.should_exit = True


def serve(listener: socket.socket, host: str) -> None:
    pool = EnginePool()
    config = uvicorn.Config(
        create_app(pool, host), log_level="warning", timeout_graceful_shutdown=1
    )
    pool.warm_up_soon()
    _Server(config, pool).run([listener])
