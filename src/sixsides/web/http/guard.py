"""Who may ask, and the headers that every answer carries."""

import socket
from urllib.parse import urlsplit

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._shared = is_shared(host)
        self._names = {"localhost", host.lower()}
        if self._shared:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = JSONResponse({"detail": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "the Host header is not a name of this server: see --host"
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            return "the Origin header names another site"
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        address = ip_address_in(name)
        return (self._shared or address.is_loopback) if address else name in self._names
