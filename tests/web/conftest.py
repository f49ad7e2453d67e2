import pytest
from fastapi.testclient import TestClient

from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app(EnginePool()), base_url="http://localhost:6466")
