import asyncio
from threading import Event
from types import SimpleNamespace

import pytest
from fastapi import HTTPException

from sixsides.web.http.pool import PLACES, EnginePool, Lane


class Client:
    def __init__(self, visitor=None):
        self.has_left, self.state = asyncio.Event(), SimpleNamespace(visitor=visitor)

    async def receive(self):
        await self.has_left.wait()
        return {"type": "http.disconnect"}


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr("sixsides.web.http.pool.core_count", lambda: 1)
    pool = EnginePool()
    yield pool
    pool.close()


def run(test):
    asyncio.run(asyncio.wait_for(test, 120))


def search(budget):
    while not budget.stop.wait(0.001):
        budget.give_way()


@pytest.mark.parametrize("lane", Lane)
def test_a_full_lane_refuses_at_once_and_leaves_the_others_open(pool, lane):
    async def test():
        jobs = [asyncio.create_task(pool.run(Client(), search, lane)) for _ in range(PLACES[lane])]
        await asyncio.sleep(0)
        with pytest.raises(HTTPException, match="503: the engines are busy") as refused:
            await pool.run(Client(), search, lane)
        assert refused.value.headers == {"Retry-After": "1"}
        other = Lane.THINKING if lane is Lane.QUICK else Lane.QUICK
        assert await pool.run(Client(), lambda _: "b2", other) == "b2"
        pool.close()
        endings = await asyncio.gather(*jobs, return_exceptions=True)
        assert {ending.detail for ending in endings} == {"the server is stopping"}

    run(test())


def test_one_address_cannot_take_all_the_places(pool):
    async def test():
        asked = [pool.run(Client("school"), search) for _ in range(PLACES[Lane.QUICK])]
        jobs = [*map(asyncio.create_task, asked)]
        await asyncio.sleep(0)
        assert sum(job.done() for job in jobs) == PLACES[Lane.QUICK] / 4
        assert await pool.run(Client("home"), lambda _: "b2") == "b2"
        pool.close()
        await asyncio.gather(*jobs, return_exceptions=True)

    run(test())


def test_a_search_stops_when_its_client_leaves(pool):
    stopped = Event()

    def count(budget):
        yield 1
        search(budget)
        stopped.set()

    async def test():
        client = Client()
        async for _ in pool.stream(client, count):
            client.has_left.set()

    with pytest.raises(HTTPException):
        run(test())
    assert stopped.wait(120)


def test_a_reader_who_stalls_holds_no_job_up_and_gets_the_last_result(pool):
    may_go_on, has_ended = Event(), Event()

    def count(_):
        yield 0
        may_go_on.wait(120)
        yield from range(1, 100)
        has_ended.set()

    async def test():
        results = pool.stream(Client(), count)
        assert await anext(results) == 0
        may_go_on.set()
        assert has_ended.wait(120)
        assert [result async for result in results] == [99]

    run(test())


def test_running_out_of_memory_is_a_503(pool):
    with pytest.raises(HTTPException, match="503: the server is short of memory"):
        run(pool.run(Client(), lambda _: bytes(2**62)))
