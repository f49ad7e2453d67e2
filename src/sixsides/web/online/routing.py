"""What the routes of online play share."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request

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
STATUSES = {StrangerError: 401, ForbiddenError: 403, NotFoundError: 404, ConflictError: 409}

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    **{code: {"model": Problem, "description": kind.__doc__} for kind, code in STATUSES.items()},
    429: {"model": Problem, "description": "This address has added too much today."},
}


def online_router(prefix: str = "") -> APIRouter:
    router = api_router(f"/online{prefix}", MAX_BODY_BYTES)
    router.responses = router.responses | _PROBLEMS
    return router


def spend(request: Request, kind: str) -> None:
    allowances: Allowances = request.app.state.allowances
    allowances.spend(request.state.visitor, kind)


async def refuse_help(request: Request, positions: Iterable[Position]) -> None:
    """Call this before any engine says what it thinks of the positions."""
    database, token = database_of(request), token_of(request)
    if token and database.exists:
        with suppress(UnavailableError):  # Solo play does not depend on the database.
            await database.read(lambda reading: fair_play.refuse_help(reading, token, positions))
