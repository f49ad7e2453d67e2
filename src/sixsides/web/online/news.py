"""The WebSocket on which a page hears of changes. Nothing is asked or done through it."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from sixsides.online import accounts, playing
from sixsides.store.connecting import UnavailableError
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import token_of
from sixsides.web.online.steward import GAP_MESSAGE, steward_of

MAX_SOCKETS = 3000
"""From one address."""
_TRY_AGAIN_LATER = 1013

router = APIRouter()


@router.websocket("/api/online/news")
async def news(socket: WebSocket) -> None:
    """Tells of the player's own games, of `?game=ID` and, with `?lobby`, of the lobby."""
    await socket.accept()
    with suppress(WebSocketDisconnect, UnavailableError):
        await _tell(socket)
    with suppress(WebSocketDisconnect, RuntimeError):  # Uvicorn's word for one that has closed.
        await socket.close(_TRY_AGAIN_LATER)


async def _tell(socket: WebSocket) -> None:
    hub, visitor = steward_of(socket).hub, socket.state.visitor
    topics = {playing.LOBBY} if "lobby" in socket.query_params else set()
    if game_id := socket.query_params.get("game"):
        topics.add(playing.topic_of(game_id))
    if player_id := await _player_of(socket):
        topics.add(accounts.topic_of(player_id))
    if visitor and hub.by_visitor[visitor] >= MAX_SOCKETS:
        return
    with hub.mailbox(topics, visitor) as mailbox:
        if player_id and not await _player_of(socket):  # Revoked just before it could be told.
            return
        mailbox.put("gap", GAP_MESSAGE)
        leaving = asyncio.create_task(socket.receive())
        leaving.add_done_callback(lambda _: mailbox.close())
        try:
            while messages := await mailbox.take():
                for message in messages:
                    await socket.send_text(message)
        except RuntimeError:
            pass
        finally:
            leaving.cancel()


async def _player_of(socket: WebSocket) -> str | None:
    if not (token := token_of(socket)):
        return None
    return await database_of(socket).read(lambda reading: accounts.holder_of(reading, token))
