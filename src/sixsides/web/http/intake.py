"""Reading a request's body: within its limit, and off the event loop if it is large."""

import json
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from sixsides.errors import SixsidesError
from sixsides.web.http.pool import Lane, Result, pool_of, unavailable
from sixsides.web.http.schema import PROBLEMS, Input, describe_fault
from sixsides.words import t, tn

MAX_BODY_BYTES = 2_000_000
LARGE_BYTES = 21_000
"""Less takes a few milliseconds. The longest game of Hex, and of ChemHex, is still less."""
MAX_LARGE_BYTES_IN_HAND = 16_000_000
"""Of all requests together. What is made of them takes up to 25 times as much."""
_MOST_FAULTS_LISTED = 2000


class _ReadRequest(Request):
    """Hands FastAPI the body as `_Route` has read and checked it."""

    content = b""
    checked: Input | None = None

    async def body(self) -> bytes:
        return self.content

    async def json(self) -> Any:
        return self.checked


class _Route(APIRoute):
    max_bytes = MAX_BODY_BYTES

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        model: Any = self.body_field.field_info.annotation if self.body_field else None

        async def check_and_handle(request: _ReadRequest) -> Response:
            if model and request.content:
                request.checked = await by_size(request, lambda: _parse(request.content, model))
            return await handle(request)

        async def take_in(arriving: Request) -> Response:
            request = _ReadRequest(arriving.scope, arriving.receive)
            request.content = b"".join([it async for it in pieces_of(arriving, self.max_bytes)])
            size, state = len(request.content), request.app.state
            if size <= LARGE_BYTES:
                return await check_and_handle(request)
            if state.large_bytes_in_hand + size > MAX_LARGE_BYTES_IN_HAND:
                raise unavailable(t("the server is busy with other large requests"))
            state.large_bytes_in_hand += size
            try:
                return await check_and_handle(request)
            finally:
                state.large_bytes_in_hand -= size

        return take_in


def api_router(prefix: str, max_bytes: int = MAX_BODY_BYTES) -> APIRouter:
    route = type("Route", (_Route,), {"max_bytes": max_bytes})
    return APIRouter(prefix=f"/api{prefix}", route_class=route, responses=PROBLEMS)


async def by_size(request: Request, job: Callable[[], Result]) -> Result:
    """Do work that grows with the request: at once if that is small, and else in a thread."""
    if len(await request.body()) <= LARGE_BYTES:
        return job()
    return await (await pool_of(request)).run(request, lambda _: job(), Lane.BULK)


async def pieces_of(request: Request, max_bytes: int) -> AsyncIterator[bytes]:
    """Starlette's own limit answers in plain text, and the API promises JSON with the cause."""
    size, promised = 0, int(request.headers.get("content-length", 0))
    try:
        if promised <= max_bytes:
            async for piece in request.stream():
                if (size := size + len(piece)) > max_bytes:
                    break
                yield piece
    except ClientDisconnect:
        raise SixsidesError(t("the request was cut off")) from None
    if max(promised, size) > max_bytes:
        raise HTTPException(413, t("a request may hold {most:,} bytes at most", most=max_bytes))


def _parse(content: bytes, model: type[Input]) -> Input:
    try:
        # Without a hook in Python, the parser would hold the GIL from start to end.
        given = json.loads(content, object_hook=lambda fields: fields)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else str(error)
        raise SixsidesError(t("the request is not valid JSON: {cause}", cause=cause)) from None
    try:
        return model.model_validate(given)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS_LISTED:  # Pydantic lists all or none, and slowly.
            raise SixsidesError(
                tn(
                    "the request has {count:,} bad field",
                    "the request has {count:,} bad fields",
                    error.error_count(),
                )
            ) from None
        first = error.errors()[0]
        raise SixsidesError(describe_fault(first["loc"], first["msg"])) from None
