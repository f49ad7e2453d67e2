"""Taking a port, or finding out who has it."""

import errno
import json
import socket
from http.client import HTTPConnection, HTTPException

from sixsides.errors import SixsidesError

_REACHED_AT = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket | None:
    """A listening socket, or None if Sixsides is already serving there."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise SixsidesError(f"cannot listen on {host} port {port}: {error.strerror}") from error
        if _is_sixsides(host, port):
            return None
        raise SixsidesError(
            f"another program is using port {port}: close it, or choose a port with --port"
        ) from error
    # Connections inherit this. Without it each reply waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def page_address(host: str, port: int) -> str:
    host = _REACHED_AT.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _is_sixsides(host: str, port: int) -> bool:
    connection = HTTPConnection(_REACHED_AT.get(host, host), port, timeout=3)
    try:
        connection.request("GET", "/api/about")
        return bool(json.loads(connection.getresponse().read(10_000))["name"] == "sixsides")
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return False
    finally:
        connection.close()
