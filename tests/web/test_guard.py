"""All of these call the app in this process. The names and addresses are only header text."""

import pytest
from fastapi.testclient import TestClient

from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool
from sixsides.web.http.visitors import Site


@pytest.mark.parametrize(
    ("listening_on", "headers", "status"),
    [
        ("127.0.0.1", {"Host": "127.0.0.1:6466", "Origin": "http://127.0.0.1:6466"}, 200),
        ("127.0.0.1", {"Host": "[::1]:6466"}, 200),
        ("127.0.0.1", {"Host": "other.example"}, 403),
        ("127.0.0.1", {"Host": "localhost.other.example"}, 403),
        ("127.0.0.1", {"Host": ""}, 403),
        ("127.0.0.1", {"Host": "[broken"}, 403),
        ("127.0.0.1", {"Host": "192.0.2.7:6466"}, 403),
        ("127.0.0.1", {"Host": "localhost:6466", "Origin": "http://localhost:8000"}, 403),
        ("127.0.0.1", {"Host": "localhost:6466", "Origin": "null"}, 403),
        ("0.0.0.0", {"Host": "192.0.2.7:6466", "Origin": "http://192.0.2.7:6466"}, 200),
        ("0.0.0.0", {"Host": "other.example"}, 403),
        ("0.0.0.0", {"Host": "192.0.2.7:6466", "Origin": "http://192.0.2.8:6466"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(listening_on, headers, status):
    client = TestClient(create_app(EnginePool(), Site(listening_on)))
    assert client.post("/api/hex/view", json={}, headers=headers).status_code == status


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/learn/rules",
        "/learn/none",
        "/study",
        "/chemhex",
        "/collection",
        "/static/shared/logo.svg",
    ],
)
def test_pages_and_pictures_load_nothing_from_elsewhere(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert set(policy.replace(";", "").split()[1::2]) == {"'self'", "'none'"}
