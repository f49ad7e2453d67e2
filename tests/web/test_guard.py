"""All of these call the app in this process. The names and addresses are only header text."""

import asyncio
from threading import Event

import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient

from sixsides.web.app import create_app
from sixsides.web.pool import EnginePool


@pytest.mark.parametrize(
    ("listening_on", "headers", "status"),
    [
        ("127.0.0.1", {"Host": "127.0.0.1:6466", "Origin": "http://127.0.0.1:6466"}, 200),
        ("127.0.0.1", {"Host": "[::1]:6466"}, 200),
        ("127.0.0.1", {"Host": "other.example"}, 403),
        ("127.0.0.1", {"Host": "[broken"}, 403),
        ("127.0.0.1", {"Host": "192.0.2.7:6466"}, 403),
        ("127.0.0.1", {"Host": "localhost:6466", "Origin": "http://localhost:8000"}, 403),
        ("127.0.0.1", {"Host": "localhost:6466", "Origin": "null"}, 403),
        ("0.0.0.0", {"Host": "192.0.2.7:6466", "Origin": "http://192.0.2.7:6466"}, 200),
        ("0.0.0.0", {"Host": "other.example"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(listening_on, headers, status):
    client = TestClient(create_app(EnginePool(), listening_on))
    assert client.post("/api/hex/view", json={}, headers=headers).status_code == status


def test_an_oversized_request_is_refused(client):
    assert client.post("/api/hex/view", json={"moves": ["a" * 2_000_000]}).status_code == 413


def test_pages_load_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_a_full_queue_says_when_to_retry():
    client = TestClient(create_app(EnginePool(max_jobs=0)), base_url="http://localhost")
    response = client.post("/api/hex/move", json={"game": {}})
    assert (response.status_code, response.headers["Retry-After"]) == (503, "1")


def test_a_search_stops_when_its_client_leaves():
    started, stopped = Event(), Event()

    class Leaving:
        async def is_disconnected(self):
            return started.is_set()

    def search(stop):
        started.set()
        if stop.wait(60):
            stopped.set()

    with pytest.raises(HTTPException):
        asyncio.run(EnginePool().run(Leaving(), search))
    assert stopped.wait(60)
