"""A player's token in requests and replies: a cookie for pages, and a Bearer token for programs."""

from fastapi import Response
from starlette.requests import HTTPConnection

from sixsides.web.http.visitors import Site

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit renews it."""


def token_of(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return cookie_of(request)


def cookie_of(request: HTTPConnection) -> str | None:
    return request.cookies.get(_cookie_name(request))


def set_cookie(request: HTTPConnection, response: Response, token: str | None) -> None:
    """None removes it."""
    seconds = _COOKIE_SECONDS if token else 0
    name, secure = _cookie_name(request), _is_secure(request)
    response.set_cookie(name, token or "", seconds, secure=secure, httponly=True, samesite="lax")


def _cookie_name(request: HTTPConnection) -> str:
    if _is_secure(request):
        return "__Host-sixsides"  # No other site under the same domain can set this.
    # Cookies ignore ports, and two servers on one machine must not replace each other's.
    return f"sixsides-{request.url.port or 80}"


def _is_secure(request: HTTPConnection) -> bool:
    site: Site = request.app.state.site
    return (site.public_origin or "").startswith("https:")
