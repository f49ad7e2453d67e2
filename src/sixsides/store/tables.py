"""The tables as they now stand. A change here needs a migration, and a test checks that.

Times named `..._at` are seconds since 1970. `since` and `deadline` are on the clock of `uptime.py`.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

METADATA = MetaData()

players = Table(
    "players",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("rated_games", Integer, nullable=False),
    Column("standing", Double),  # The leaderboard's order. Null until a game has been rated.
    Index("players_by_standing", "standing"),
)

tokens = Table(
    "tokens",
    METADATA,
    Column("hash", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("device", Integer),  # Numbered in the order that they joined. Null for a private link.
    Index("tokens_by_player", "player_id"),
)

games = Table(
    "games",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("swap_rule", Boolean, nullable=False),
    Column("host_colour", Text),  # Null if it is drawn by lot.
    Column("clock_seconds", Double),
    Column("clock_increment", Double),
    Column("clock_days", Integer),
    Column("rated", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("level", Text),  # The computer, which has the seat that is null.
    Column("red_id", Text, ForeignKey("players.id", ondelete="SET NULL")),
    Column("blue_id", Text, ForeignKey("players.id", ondelete="SET NULL")),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("moves", Text, nullable=False),
    Column("winner", Text),
    Column("reason", Text),
    Column("red_seconds", Double, nullable=False),
    Column("blue_seconds", Double, nullable=False),
    Column("since", Double, nullable=False),
    Column("deadline", Double),
    Column("takebacks", Integer, nullable=False),
    Column("takeback_by", Text),
    Column("takeback_refused", Boolean, nullable=False),
    Column("rematch_by", Text),
    Column("rematch_id", Text),
    Column("phrases", Text, nullable=False),
    Column("red_gain", Double),
    Column("blue_gain", Double),
    Index("games_by_red", "red_id", "ended_at"),
    Index("games_by_blue", "blue_id", "ended_at"),
    Index("games_by_status", "status", "listed", "created_at"),
    Index(
        "games_by_deadline",
        "deadline",
        sqlite_where=text("deadline IS NOT NULL"),
        postgresql_where=text("deadline IS NOT NULL"),
    ),
)

ratings = Table(
    "ratings",
    METADATA,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("rated_at", Double, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    UniqueConstraint("game_id", "player_id", name="ratings_once_a_game"),
)

uptime = Table(
    "uptime",
    METADATA,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seconds", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("held_until", Double, nullable=False),
)
