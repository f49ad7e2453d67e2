"""Where the site is, and whom a request counts against."""

import ipaddress
from typing import NamedTuple

from pydantic import HttpUrl, ValidationError
from starlette.types import Scope

from sixsides.errors import SixsidesError
from sixsides.web.listening import ip_address_in

DEFAULT_QUOTA_MB = 50


class Site(NamedTuple):
    host: str = "127.0.0.1"
    """That the server listens on."""
    public_origin: str | None = None
    """Where a proxy serves it, spelt as a browser's Origin header spells it."""
    collection_bytes: int = DEFAULT_QUOTA_MB * 2**20
    """Each player's quota."""


def origin_of(public_url: str) -> str:
    try:
        url = HttpUrl(public_url)
    except ValidationError:
        raise SixsidesError("--public-url is an address such as https://hex.example.org") from None
    if url.path != "/" or url.query or url.fragment or url.username:
        raise SixsidesError(
            "--public-url cannot have a path: Sixsides needs a host name of its own"
        )
    return str(url).removesuffix("/")


def visitor_of(scope: Scope, site: Site) -> str | None:
    """The client's address, or None for the server's own machine, which has no limits."""
    client = (scope.get("client") or [""])[0]
    address = ip_address_in(client)
    address = getattr(address, "ipv4_mapped", None) or address
    if not site.public_origin and (address is None or address.is_loopback):
        return None
    if isinstance(address, ipaddress.IPv6Address):  # Each household has a whole network of them.
        return str(ipaddress.ip_network((int(address), 64), strict=False))
    return str(address or "unknown")
