"""Collections of games, with their index, reviews and decks."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    LargeBinary,
    Text,
    UniqueConstraint,
    text,
)

revision = "sixsides_2"
down_revision = "sixsides_1"


def upgrade() -> None:
    word = op.create_table(
        "word",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("sender", Text, nullable=False),
        Column("turns", BigInteger, nullable=False),
    )
    op.bulk_insert(word, [{"id": 1, "sender": "", "turns": 0}])
    _index_where_set("games_by_end", "games", "ended_at", "ended_at")
    collections = op.create_table(
        "collections",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE")),
        Column("edition", Text, nullable=False),
        Column("last_number", Integer, nullable=False),
        Column("games", Integer, nullable=False),
        Column("bytes", BigInteger, nullable=False),
        Column("online_until", Double, nullable=False),
    )
    op.create_index("collections_by_player", "collections", ["player_id"])
    nothing = dict.fromkeys(("last_number", "games", "bytes", "online_until"), 0)
    op.bulk_insert(collections, [{"id": "local", "edition": "", **nothing}])
    op.create_table(
        "collected",
        Column("owner", Text, ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("fingerprint", Text, nullable=False),
        Column("address", Text),
        Column("bytes", Integer, nullable=False),
        Column("swap_rule", Boolean, nullable=False),
        Column("online_id", Text),
        Column("red_id", Text),
        Column("blue_id", Text),
        Column("sgf", Text, nullable=False),
        UniqueConstraint("owner", "fingerprint", name="collected_once"),
    )
    _index_where_set("collected_by_address", "collected", "address", "owner address")
    _index_where_set("collected_online", "collected", "online_id", "owner online_id red_id blue_id")
    op.create_table(
        "index_blocks",
        Column("owner", Text, ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True),
        Column("block", Integer, primary_key=True),
        Column("heads", LargeBinary, nullable=False),
        Column("paths", LargeBinary, nullable=False),
    )
    op.create_table(
        "reviews",
        Column("owner", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("visits", Integer, nullable=False),
        Column("moves", Text, nullable=False),
        _of_a_game(),
    )
    op.create_table(
        "cards",
        Column("owner", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("node", Integer, primary_key=True),
        Column("passes", Integer, nullable=False),
        Column("due_at", Double),
        _of_a_game(),
    )


def _index_where_set(name: str, table: str, column: str, columns: str) -> None:
    is_set = text(f"{column} IS NOT NULL")
    op.create_index(name, table, columns.split(), sqlite_where=is_set, postgresql_where=is_set)


def _of_a_game() -> ForeignKeyConstraint:
    game = ["collected.owner", "collected.number"]
    return ForeignKeyConstraint(["owner", "number"], game, ondelete="CASCADE")
