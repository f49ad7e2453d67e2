"""The WebSocket on which a page hears of changes. Nothing is asked or done through it."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from sixsides.clubs import clubs
from sixsides.online import accounts, playing
from sixsides.online.refusals import ForbiddenError, NotFoundError
from sixsides.store.connecting import UnavailableError
from sixsides.store.store import Transaction
from sixsides.web.online.database import database_of
from sixsides.web.online.identity import tokens_of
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
    topics = await _topics_for(socket)
    if visitor and hub.by_visitor[visitor] >= MAX_SOCKETS:
        return
    with hub.mailbox(topics, visitor) as mailbox:
        if topics != await _topics_for(socket):  # Its right went just before it could be told.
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


async def _topics_for(socket: WebSocket) -> set[str]:
    shown, game_id = tokens_of(socket), socket.query_params.get("game")
    topics = {playing.LOBBY} if "lobby" in socket.query_params else set()

    def read(transaction: Transaction) -> None:
        for player_id in filter(None, (accounts.holder_of(transaction, token) for token in shown)):
            topics.add(accounts.topic_of(player_id))
            if club_id := accounts.find(transaction, player_id).club_id:
                topics.add(clubs.topic_of(club_id))
        with suppress(NotFoundError, ForbiddenError):
            topics.add(playing.topic_of(playing.watch(transaction, shown, game_id or "").game.id))

    if shown or game_id:
        await database_of(socket).read(read)
    return topics
