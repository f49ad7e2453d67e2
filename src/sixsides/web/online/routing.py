"""What the routes of online play share."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from sixsides.hex import Position
from sixsides.online import fair_play
from sixsides.online.refusals import ConflictError, ForbiddenError, NotFoundError, StrangerError
from sixsides.store.connecting import UnavailableError
from sixsides.web.http.intake import api_router
from sixsides.web.http.schema import Problem
from sixsides.web.online.allowances import Allowances
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import token_of

MAX_BODY_BYTES = 4000
Key = Annotated[str, Field(max_length=100)] | None
"""Any random text of your own. A request that repeats it gets what the first one made."""
Secret = Annotated[str, Field(min_length=16, max_length=100)] | None
"""Likewise, for a request that gives a token, so nobody else must be able to guess it."""
STATUSES = {StrangerError: 401, ForbiddenError: 403, NotFoundError: 404, ConflictError: 409}

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    **{code: {"model": Problem, "description": kind.__doc__} for kind, code in STATUSES.items()},
    429: {"model": Problem, "description": "This address has added too much today."},
}


def online_router(prefix: str = "/online", max_bytes: int = MAX_BODY_BYTES) -> APIRouter:
    router = api_router(prefix, max_bytes)
    router.responses = router.responses | _PROBLEMS
    return router


def allowances_of(request: Request) -> Allowances:
    allowances: Allowances = request.app.state.allowances
    return allowances


def spend(request: Request, kind: str) -> None:
    allowances_of(request).check(request.state.visitor, kind)
    allowances_of(request).charge(request.state.visitor, kind)


async def refuse_help(request: Request, positions: Iterable[Position]) -> None:
    """Call this before any engine says what it thinks of the positions."""
    database, token = database_of(request), token_of(request)
    if token and database.exists:
        with suppress(UnavailableError):  # Solo play does not depend on the database.
            await database.read(lambda reading: fair_play.refuse_help(reading, token, positions))
