"""What the server does unasked: passing on changes, keeping time, and the computer's moves."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from fastapi import HTTPException
from starlette.requests import HTTPConnection

from sixsides.hex import Game, Move
from sixsides.online import accounts, playing, rules
from sixsides.online.erasing import erase_aborted_games
from sixsides.online.game import OnlineGame
from sixsides.online.playing import Sighting
from sixsides.online.ratings import MASTER_VISITS
from sixsides.online.refusals import ConflictError, NotFoundError
from sixsides.players import Budget, find_level
from sixsides.store.changes import GAP, Change
from sixsides.store.connecting import UnavailableError
from sixsides.store.store import Transaction
from sixsides.store.uptime import BEAT_SECONDS
from sixsides.web.http.pool import EnginePool
from sixsides.web.online.database import Database
from sixsides.web.online.hub import Hub
from sixsides.web.online.views import report_of
from sixsides.web.play.engines import decide, lane_of

GAP_MESSAGE = '{"kind":"gap"}'
HEARTBEAT_SECONDS = 15
"""A page that hears nothing for much longer takes its connection for dead."""
_HEARTBEATS_AT_ONCE, _HEARTBEAT_PAUSE_SECONDS = 20, 0.02
"""To 2,000 pages together, they would hold every move up for 0.1 s."""
_TIDYING_SECONDS = 3600
_REPLIES_AT_ONCE = 8
"""Of the computer, to one address in one lane. The rest wait their turn."""
_ENDINGS_AT_ONCE = 16

_LOG = logging.getLogger("sixsides")


class Steward:
    def __init__(self, database: Database, pool: EnginePool) -> None:
        self.hub = Hub()
        self._shared, self._database, self._pool = database, database.access_for(None), pool
        self._has_deadlines = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: set[tuple[str, int]] = set()
        self._queues: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._tidied = time.monotonic()

    @asynccontextmanager
    async def on_duty(self, _app: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def hear(change: Change) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._pass_on, change)

        self._shared.hear = hear
        self._start(self._repeat(self._keep_time, BEAT_SECONDS))
        self._start(self._repeat(self._end_due_games, BEAT_SECONDS))
        self._start(self._repeat(self._send_heartbeats, HEARTBEAT_SECONDS))
        yield
        for task in self._tasks:
            task.cancel()
        self._shared.close()

    def prompt_computer(self, game: OnlineGame, visitor: str | None) -> None:
        """If it is the computer's turn, it will move, whether or not anyone waits for that."""
        turn = game.id, len(game.board.moves)
        if game.is_computers_turn and turn not in self._thinking:
            self._thinking.add(turn)
            task = self._start(self._reply(game, visitor))
            task.add_done_callback(lambda _: self._thinking.discard(turn))

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _repeat(self, duty: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            try:
                await duty()
            except UnavailableError:
                pass
            except Exception:  # One game's trouble must not stop all the clocks.
                _LOG.exception("A duty of the server failed")
            await asyncio.sleep(seconds)

    async def _send_heartbeats(self) -> None:
        for number, mailbox in enumerate([*self.hub.everyone], start=1):
            mailbox.put("heartbeat", '{"kind":"heartbeat"}')
            if number % _HEARTBEATS_AT_ONCE == 0:
                await asyncio.sleep(_HEARTBEAT_PAUSE_SECONDS)

    async def _keep_time(self) -> None:
        if self._has_deadlines:  # Asking that here would let slow readers stop the clocks.
            await self._database.use(lambda store: store.uptime.beat())

    async def _end_due_games(self) -> None:
        if not self._database.exists:
            return
        self._has_deadlines = await self._database.read(playing.has_deadlines)
        thinking = {game_id for game_id, _ in self._thinking}
        due = [i for i in await self._database.read(playing.due_games) if i not in thinking]
        for start in range(0, len(due), _ENDINGS_AT_ONCE):
            await asyncio.gather(*map(self._see_to, due[start : start + _ENDINGS_AT_ONCE]))
        if time.monotonic() > self._tidied + _TIDYING_SECONDS:
            self._tidied = time.monotonic()
            await self._database.write(erase_aborted_games)

    async def _see_to(self, game_id: str) -> None:
        with suppress(NotFoundError):
            sighting = await self._database.write(partial(playing.change, game_id=game_id))
            self.prompt_computer(sighting.game, visitor=None)

    async def _reply(self, game: OnlineGame, visitor: str | None) -> None:
        colour, ply = game.board.to_move, len(game.board.moves)
        move = await self._think(game.terms.level or "", game.board, visitor)

        def play(transaction: Transaction) -> None:
            now = transaction.now
            playing.change(transaction, game.id, lambda it: rules.play(it, colour, ply, move, now))

        # If this fails and still matters, the game falls due again.
        with suppress(UnavailableError, ConflictError, NotFoundError):
            await self._database.write(play)

    async def _think(self, level: str, board: Game, visitor: str | None) -> Move:
        lane, visits = (
            lane_of(level),
            MASTER_VISITS if find_level(level).takes_thinking_time else None,
        )

        def think(budget: Budget) -> Move:
            return decide(level, board, replace(budget, visits=visits)).move

        async with self._queues.setdefault((visitor, lane), asyncio.Semaphore(_REPLIES_AT_ONCE)):
            while True:
                with suppress(HTTPException):  # The engines are busy.
                    return await self._pool.run_for(visitor, think, lane)
                await asyncio.sleep(1)

    def _pass_on(self, change: Change) -> None:
        listeners = self.hub.everyone if change is GAP else self.hub.listeners_to(change.topics)
        self._has_deadlines |= change.kind == playing.GAME
        if not listeners:
            return
        if isinstance(sighting := change.value, Sighting):
            message = f'{{"kind":"game","game":{report_of(sighting)}}}'
            for mailbox in listeners:
                mailbox.put(change.id, message, sighting.game.version)
        elif change.kind == playing.GAME:
            self._start(self._fetch_and_pass_on(change))
        elif change.kind == accounts.SIGNED_OUT:  # Those who still may will come back.
            for mailbox in listeners:
                mailbox.close()
        else:
            for mailbox in listeners:
                mailbox.put(change.kind, f'{{"kind":"{change.kind}"}}')

    async def _fetch_and_pass_on(self, change: Change) -> None:
        try:
            sighting = await self._database.read(partial(playing.look, game_id=change.id))
        except (UnavailableError, NotFoundError):
            self._pass_on(change._replace(kind=GAP.kind))
        else:
            self._pass_on(change._replace(value=sighting))


def steward_of(request: HTTPConnection) -> Steward:
    steward: Steward = request.app.state.steward
    return steward
