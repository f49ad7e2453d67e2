import os
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import settings

from databases import postgres_programs, running_postgres
from sixsides.thinking.engines import ENGINES, SOLVER

# A kernel's first call compiles it, and speed is no concern of the tests.
settings.register_profile("sixsides", deadline=None, derandomize=True)
settings.load_profile("sixsides")
# No test, and no server that one starts, may touch the developer's own players and games.
DATA = TemporaryDirectory(prefix="sixsides-data-")
os.environ["SIXSIDES_DATA"] = DATA.name


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("the store's tests need PostgreSQL's pg_ctl")
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/sixsides.db"


@pytest.fixture
def solver_is_compiling(monkeypatch):
    monkeypatch.setattr(ENGINES, "_compiling", {SOLVER})
    monkeypatch.setattr(ENGINES, "_loaded", ENGINES._loaded - {SOLVER})


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as failed.")


def pytest_make_parametrize_id(val, argname):
    # Archives hold the time of their making, and parallel workers must agree on every test's name.
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
