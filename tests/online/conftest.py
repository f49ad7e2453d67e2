import pytest

from online.people import Person, running_app


@pytest.fixture
def client(database_url):
    with running_app(database_url) as client:
        yield client


@pytest.fixture
def ann(client):
    return Person(client, "Ann")


@pytest.fixture
def bo(client):
    return Person(client, "Bo")


@pytest.fixture
def wait(client, monkeypatch):
    """Stops the server's time, and gives a function that moves it on."""
    uptime, waits = client.app.state.database.open().uptime, [1000]
    for reading in ("now", "last_known"):
        monkeypatch.setattr(uptime, reading, lambda: sum(waits))
    return waits.append
