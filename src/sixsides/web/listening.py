"""Taking a port or finding out who has it, and the addresses at which it is reached."""

import errno
import ipaddress
import json
import reprlib
import socket
from http.client import HTTPConnection, HTTPException

from sixsides.errors import SixsidesError

_REACHED_AT = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "vEthernet", "virbr", "vmnet", "tun", "utun")
"""Containers' and VPNs' addresses are seldom the classroom's, so they are listed last."""


def listen(host: str, port: int) -> socket.socket | None:
    """A listening socket, or None if Sixsides is already serving there."""
    try:
        listener = socket.create_server((host, port), family=_family(host))
    except (TypeError, UnicodeError) as error:
        raise SixsidesError(f"{reprlib.repr(host)} is not an address or a host name") from error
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


def network_addresses(host: str) -> list[str]:
    """Where other devices may reach a server on `host`. This sends nothing anywhere."""
    if host not in _REACHED_AT:
        return [host] if is_shared(host) else []
    import psutil

    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = [
        (interface, ipaddress.ip_address(entry.address))
        for interface, entries in psutil.net_if_addrs().items()
        for entry in entries
        if interface in running and entry.family == _family(host)
    ]
    addresses.sort(key=lambda found: found[0].startswith(_VIRTUAL_INTERFACES))
    return [str(ip) for _, ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def is_shared(host: str) -> bool:
    """Whether other devices can reach a server that listens on `host`."""
    address = ip_address_in(host)
    return not (address.is_loopback if address else host.lower() == "localhost")


def ip_address_in(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _is_sixsides(host: str, port: int) -> bool:
    connection = HTTPConnection(_REACHED_AT.get(host, host), port, timeout=3)
    try:
        connection.request("GET", "/api/about")
        return bool(json.loads(connection.getresponse().read(10_000))["name"] == "sixsides")
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return False
    finally:
        connection.close()
