"""Tokens in requests and replies: cookies for pages, and a Bearer token for programs.

A browser has one cookie for its own player, and one for the club's member who has the device. While
there is a member, online play is theirs.
"""

from enum import StrEnum

from fastapi import Response
from starlette.requests import HTTPConnection

from sixsides.web.http.visitors import Site

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit renews a browser's own."""


class Cookie(StrEnum):
    MEMBER = "sixsides-member"
    OWN = "sixsides"


def token_of(request: HTTPConnection, cookie: Cookie | None = None) -> str | None:
    """From that cookie, or else from the first that there is."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    cookie = cookie or cookie_in_use(request)
    return request.cookies.get(_name_of(request, cookie))


def tokens_of(request: HTTPConnection) -> list[str]:
    return [*dict.fromkeys(token for cookie in Cookie if (token := token_of(request, cookie)))]


def cookie_in_use(request: HTTPConnection) -> Cookie:
    return Cookie.MEMBER if request.cookies.get(_name_of(request, Cookie.MEMBER)) else Cookie.OWN


def set_cookie(
    request: HTTPConnection, response: Response, cookie: Cookie, token: str | None
) -> None:
    """None removes it."""
    seconds = _COOKIE_SECONDS if token else 0
    name, secure = _name_of(request, cookie), _is_secure(request)
    response.set_cookie(name, token or "", seconds, secure=secure, httponly=True, samesite="lax")
    # Scripts cannot see that one, and without this every page would have to ask.
    response.set_cookie(f"has-{cookie}", "1" if token else "", seconds, secure=secure)


def renew_cookie(request: HTTPConnection, response: Response, cookie: Cookie, holds: bool) -> None:
    """A member's is never renewed, since a late reply could give the device back to the last child.

    It is removed once it no longer holds, since it would hide the browser's own.
    """
    token = request.cookies.get(_name_of(request, cookie))
    if token and token == token_of(request, cookie) and holds == (cookie is Cookie.OWN):
        set_cookie(request, response, cookie, token if holds else None)


def _name_of(request: HTTPConnection, cookie: Cookie) -> str:
    if _is_secure(request):
        return f"__Host-{cookie}"  # No other site under the same domain can set this.
    # Cookies ignore ports, and two servers on one machine must not replace each other's.
    return f"{cookie}-{request.url.port or 80}"


def _is_secure(request: HTTPConnection) -> bool:
    site: Site = request.app.state.site
    return (site.public_origin or "").startswith("https:")
