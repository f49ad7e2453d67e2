import sqlite3
import time
from contextlib import closing
from queue import SimpleQueue

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text, update

from databases import contents_of
from sixsides.errors import SixsidesError
from sixsides.online import accounts
from sixsides.store.changes import GAP, Change
from sixsides.store.connecting import UnavailableError, connect, file_of, locate, transaction_on
from sixsides.store.copying import copy
from sixsides.store.migrations import upgrade
from sixsides.store.store import Store, Transaction
from sixsides.store.tables import METADATA, uptime


@pytest.fixture
def store(database_url):
    with closing(Store(locate(database_url))) as store:
        yield store


def test_the_migrations_build_the_tables_that_the_code_uses(store):
    def differences(transaction):
        return compare_metadata(MigrationContext.configure(transaction.connection), METADATA)

    assert store.read(differences) == []


def test_a_newer_database_is_left_alone(store, database_url):
    store.write(
        lambda it: it.connection.execute(text("UPDATE alembic_version SET version_num='z'"))
    )
    with pytest.raises(SixsidesError, match="newer Sixsides"):
        Store(locate(database_url))


def test_work_that_fails_changes_nothing_and_tells_nobody(store, database_url):
    heard = []
    store.word.listen(heard.append)

    def fail(transaction):
        accounts.register(transaction, "Ann")
        transaction.changes.append(Change("news"))
        raise SixsidesError("no")

    with pytest.raises(SixsidesError):
        store.write(fail)
    assert contents_of(database_url)["players"] == set()
    assert Change("news") not in heard


def test_of_works_written_together_only_the_one_that_fails_is_left_out(store, database_url):
    def register(name):
        return lambda it: accounts.register(it, "Half") and accounts.register(it, name)

    ann, refused, bo = store.write_together([register(name) for name in ("Ann", "", "Bo")])
    assert (ann[0].name, type(refused), bo[0].name) == ("Ann", SixsidesError, "Bo")
    names = sorted(player.name for player in contents_of(database_url)["players"])
    assert names == ["Ann", "Bo", "Half", "Half"]


def test_another_process_hears_of_a_change(store, database_url):
    heard, change = SimpleQueue(), Change("game", "g", ("topic",), value="only for here")
    with closing(Store(locate(database_url))) as other:
        other.word.listen(heard.put)
        while heard.empty():  # It starts listening in its own time.
            store.write(lambda it: it.changes.append(GAP))
        assert heard.get() == GAP
        if not file_of(locate(database_url)):
            store.write(lambda it: it.changes.append(change))
            while (news := heard.get(timeout=60)) == GAP:
                pass
            assert news == change._replace(value=None)


def test_a_write_with_no_news_sends_no_page_to_fetch_its_game_again(tmp_path, monkeypatch):
    url, heard = locate(f"{tmp_path}/one.db"), []
    with closing(Store(url)) as server, closing(Store(url)) as other:

        def writes_between_polls():
            yield server.write(lambda it: it.changes.append(Change("own")))
            other.write(lambda it: accounts.register(it, "Quiet"))
            yield False
            assert GAP not in heard
            other.write(lambda it: it.changes.append(Change("foreign")))
            yield server.write(lambda it: it.changes.append(Change("own")))
            yield True

        writes = writes_between_polls()
        monkeypatch.setattr(server.word._closed, "wait", lambda _: next(writes))
        server.word._hear = heard.append
        server.word._poll_sqlite()
    assert heard[-1] is GAP


def test_a_database_of_the_first_version_opens_whole(database_url):
    engine = connect(locate(database_url))
    with transaction_on(engine, writes=True) as connection:
        upgrade(connection, "sixsides_1")
        ann, token = accounts.register(Transaction(connection, 0), "Ann")
    engine.dispose()
    with closing(Store(locate(database_url))) as store:
        assert store.read(lambda it: accounts.hold(it, token)) == ann


@pytest.mark.parametrize(("gap", "counts"), [(0.25, True), (3600, False), (-3600, False)])
def test_the_uptime_leaves_out_an_outage_and_a_jump_of_the_clock(store, monkeypatch, gap, counts):
    monkeypatch.setattr("sixsides.store.uptime.LONGEST_GAP", 600)
    before = store.uptime.beat()
    store.write(
        lambda it: it.connection.execute(update(uptime).values(seen_at=uptime.c.seen_at - gap))
    )
    gained = store.uptime.beat() - before
    assert gained >= gap - 0.01 if counts else gained == 0


def test_a_write_that_fails_stops_the_clocks_of_every_process(store, database_url, monkeypatch):
    monkeypatch.setattr("sixsides.store.uptime.HOLD_SECONDS", 600)
    with closing(Store(locate(database_url))) as other:
        other.uptime.beat()
        with pytest.raises(UnavailableError):
            store.write(lambda it: it.connection.execute(text("DELETE FROM lost_table")))
        stopped = store.uptime.beat()
        time.sleep(0.02)
        assert other.uptime.beat() == stopped


def test_a_restore_leaves_another_programs_tables_alone(store, database_url, tmp_path):
    store.write(lambda it: accounts.register(it, "Ann"))
    with closing(sqlite3.connect(tmp_path / "shared.db")) as shared:
        shared.executescript("CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine')")
        assert copy(locate(database_url), locate(f"{tmp_path}/shared.db"))["players"] == 1
        assert shared.execute("SELECT * FROM notes").fetchall() == [("mine",)]


def test_even_the_shortest_restart_is_an_outage(store, database_url, monkeypatch):
    monkeypatch.setattr("sixsides.store.uptime.LONGEST_GAP", 600)
    store.uptime.beat()
    stopped = store.uptime.beat()
    with closing(Store(locate(database_url))) as restarted:
        assert restarted.read(lambda it: it.now) == restarted.uptime.now() == stopped
    assert store.read(lambda it: it.connection.scalar(select(uptime.c.seconds))) == stopped


def test_the_default_is_a_private_file_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXSIDES_DATA", str(tmp_path / "a 100% odd? name"))
    Store(locate(None)).close()
    assert (tmp_path / "a 100% odd? name/sixsides.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "url",
    ["mysql://ann:secret@127.0.0.1/hex", "postgresql://ann:secret@127.0.0.1:x/hex", "sqlite://"],
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(SixsidesError, match="database") as refused:
        locate(url)
    assert "secret" not in str(refused.value)
