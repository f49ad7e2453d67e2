"""Who may ask, in which language, and the headers that every answer carries."""

import socket
from urllib.parse import urlsplit

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from sixsides.web.http.visitors import Site, visitor_of
from sixsides.web.languages.catalogue import LANGUAGE, choose
from sixsides.web.listening import ip_address_in, is_shared

_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A page names its scripts' edition, so it must itself be fresh.
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses other sites' pages, and names that may have been rebound to us."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._shared = is_shared(site.host)
        self._names = {"localhost", site.host.lower()}
        if site.public_origin:
            self._names.add(urlsplit(site.public_origin).hostname or "")
        if self._shared:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if scope["path"].startswith("/api/"):  # It may be one player's own.
                    headers.setdefault("Cache-Control", "no-store")
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        scope.setdefault("state", {})["visitor"] = visitor_of(scope, self._site)
        request, app = HTTPConnection(scope), self._app
        accepted = request.headers.get("accept-language", "")
        LANGUAGE.set(choose(request.cookies.get("language"), accepted))
        if refusal := self._refusal(request.headers):
            is_http = scope["type"] == "http"
            app = JSONResponse({"detail": refusal}, 403) if is_http else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "the Host header is not a name of this server: see --host and --public-url"
        public = self._site.public_origin
        origins = [public] if public else [f"http://{host}", f"https://{host}"]
        if "origin" in headers and headers["origin"] not in origins:
            return "the Origin header names another site"
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        address = ip_address_in(name)
        return (self._shared or address.is_loopback) if address else name in self._names
