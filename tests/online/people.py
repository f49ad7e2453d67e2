"""Players who call the API, of an app in this process or of a real server."""

import time
from contextlib import contextmanager

from fastapi.testclient import TestClient

from sixsides.store.connecting import locate
from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool
from sixsides.web.online.database import Database


@contextmanager
def running_app(database_url, site=None, **options):
    app = create_app(EnginePool(), site, Database(locate(database_url)))
    with TestClient(app, base_url="http://localhost:6466", **options) as client:
        yield client


class Person:
    def __init__(self, client, name=None, token=None):
        self.client, self.token = client, token
        if name:
            admission = self.post("/players", name=name)
            self.token, self.id = admission["token"], admission["id"]

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def send(self, method, path, body=None):
        self.client.cookies.clear()
        url = path if path.startswith("/api") else f"/api/online{path}"
        return self.client.request(method, url, json=body, headers=self.headers)

    def get(self, path):
        return _accepted(self.send("GET", path))

    def post(self, path, **body):
        return _accepted(self.send("POST", path, body or None))

    def delete(self, path):
        return _accepted(self.send("DELETE", path))

    def refusal(self, path, **body):
        reply = self.send("POST", path, body or None)
        return reply.status_code, reply.json().get("detail")


def begin(red, blue, moves="", **terms):
    """The path of a game between the two."""
    path = f"/games/{red.post('/games', **{'size': 5} | terms)['id']}"
    blue.post(f"{path}/join")
    for ply, move in enumerate(moves.split()):
        (red, blue)[ply % 2].post(f"{path}/moves", ply=ply, move=move)
    return path


def routes_of(client, prefix):
    """From the schema, so that a new route is tried without being listed here."""
    api = client.app.openapi()
    for path, operations in api["paths"].items():
        for method, operation in operations.items() if path.startswith(prefix) else ():
            content = operation.get("requestBody", {}).get("content", {}).get("application/json")
            model = (
                content and api["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]]
            )
            yield method.upper(), path.removeprefix(prefix), model and model["examples"][0]


def next_news(socket):
    while (message := socket.receive_json())["kind"] in ("gap", "heartbeat"):
        pass
    return message


def eventually(find):
    for _ in range(3000):
        if found := find():
            return found
        time.sleep(0.02)
    raise TimeoutError


def _accepted(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()
