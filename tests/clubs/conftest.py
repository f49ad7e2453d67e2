import pytest

from clubs.school import School
from online.people import running_app


@pytest.fixture
def client(database_url):
    with running_app(database_url) as client:
        yield client


@pytest.fixture
def school(client):
    return School(client, "Ann", "Bo", "Cy")
