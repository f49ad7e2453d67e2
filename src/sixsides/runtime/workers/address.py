"""A quick look at a cluster's address, before Ray is loaded and given it."""

import os
import reprlib
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from sixsides.errors import SixsidesError

ANSWERING_SECONDS = 3

# Ray speaks gRPC, which is HTTP/2. A server answers this greeting with a frame of settings.
_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_SETTINGS = b"\4"


class ClusterError(SixsidesError):
    """The cluster cannot be reached, or cannot do the work."""


def check_address(address: str) -> None:
    """Only HOST:PORT will do. Ray's other forms start a cluster, or need its client's server."""
    host = port = None
    with suppress(ValueError):
        parts = urlsplit(f"//{address}")
        if parts.netloc == address and "@" not in address:
            host, port = parts.hostname, parts.port
    if not host or not port:
        raise ClusterError(
            f"{reprlib.repr(address)} is not a Ray address: give the head node's HOST:PORT"
        )
    try:
        with socket.create_connection((host, port), ANSWERING_SECONDS) as connection:
            if os.environ.get("RAY_USE_TLS", "").lower() in ("1", "true"):
                return
            connection.sendall(_GREETING)
            frame_type = connection.recv(4)[3:]
    except (OSError, UnicodeError) as error:
        raise ClusterError(f"cannot reach a Ray cluster at {address!r}: {error}") from error
    if frame_type != _SETTINGS:
        raise ClusterError(f"the program at {address!r} is not Ray: its usual port is 6379")
