"""The tables as they now stand. A change here needs a migration, and a test checks that.

Times named `..._at` are seconds since 1970. `since` and `deadline` are on the clock of `uptime.py`.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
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
    Column("club_id", Text),  # A member is a player of one club, and of nothing outside it.
    Index("players_by_standing", "standing"),
    Index("players_by_club", "club_id"),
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
    Column("club_id", Text),
    Column("is_paired", Boolean, nullable=False),  # By a tournament.
    Column("handicap_stones", Integer),
    Column("handicap_colour", Text),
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
    Index(
        "games_by_end",
        "ended_at",
        sqlite_where=text("ended_at IS NOT NULL"),
        postgresql_where=text("ended_at IS NOT NULL"),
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

clubs = Table(
    "clubs",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("code", Text, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("tasks", Text, nullable=False),
    Column("link_hash", Text),  # Of the link that makes another organiser.
    UniqueConstraint("code", name="clubs_by_code"),
    UniqueConstraint("link_hash", name="clubs_by_link"),
)

organisers = Table(
    "organisers",
    METADATA,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
)

members = Table(
    "members",
    METADATA,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("code", Text, nullable=False),  # Brings the member back on any device.
    Column("is_absent", Boolean, nullable=False),
    UniqueConstraint("code", name="members_by_code"),
)

progress = Table(
    "progress",
    METADATA,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("task", Text, primary_key=True),
    Column("is_done", Boolean, nullable=False),
    Column("score", Integer),
    Column("slips", Text, nullable=False),
)

tournaments = Table(
    "tournaments",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("system", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("swap_rule", Boolean, nullable=False),
    Column("clock_seconds", Double),
    Column("clock_increment", Double),
    Column("clock_days", Integer),
    Column("is_finished", Boolean, nullable=False),
    UniqueConstraint("club_id", "number", name="tournaments_by_club"),
)

pairings = Table(
    "pairings",
    METADATA,
    Column(
        "tournament_id", Text, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("round", Integer, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("red_id", Text, nullable=False),  # No foreign key: a result outlasts its players.
    Column("blue_id", Text),  # Null for a bye.
    Column("game_id", Text),
    Column("outcome", Text),  # Once it is fixed. Until then the game's winner counts.
)

word = Table(
    "word",  # For SQLite: which process last had news, and how often that has changed hands.
    METADATA,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("sender", Text, nullable=False),
    Column("turns", BigInteger, nullable=False),
)

collections = Table(
    "collections",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE")),
    Column("edition", Text, nullable=False),  # Random, and new with each change of its games.
    Column("last_number", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Column("bytes", BigInteger, nullable=False),
    Column("online_until", Double, nullable=False),  # Games that ended earlier have been taken in.
    Index("collections_by_player", "player_id"),
)

collected = Table(
    "collected",
    METADATA,
    Column("owner", Text, ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("address", Text),  # On the site where it was played.
    Column("bytes", Integer, nullable=False),
    Column("swap_rule", Boolean, nullable=False),
    # Online players are named by id, so that a new name or a deletion reaches their games.
    Column("online_id", Text),
    Column("red_id", Text),
    Column("blue_id", Text),
    Column("sgf", Text, nullable=False),
    UniqueConstraint("owner", "fingerprint", name="collected_once"),
    Index(
        "collected_by_address",
        "owner",
        "address",
        sqlite_where=text("address IS NOT NULL"),
        postgresql_where=text("address IS NOT NULL"),
    ),
    Index(
        "collected_online",
        "owner",
        "online_id",
        "red_id",
        "blue_id",
        sqlite_where=text("online_id IS NOT NULL"),
        postgresql_where=text("online_id IS NOT NULL"),
    ),
)

index_blocks = Table(
    "index_blocks",  # The arrays of `collection/index.py`.
    METADATA,
    Column("owner", Text, ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True),
    Column("block", Integer, primary_key=True),
    Column("heads", LargeBinary, nullable=False),
    Column("paths", LargeBinary, nullable=False),
)

reviews = Table(
    "reviews",
    METADATA,
    Column("owner", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("visits", Integer, nullable=False),
    Column("moves", Text, nullable=False),
    ForeignKeyConstraint(
        ["owner", "number"], ["collected.owner", "collected.number"], ondelete="CASCADE"
    ),
)

cards = Table(
    "cards",  # Mistakes that have been tried again.
    METADATA,
    Column("owner", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("node", Integer, primary_key=True),
    Column("passes", Integer, nullable=False),  # Since it was last failed.
    Column("due_at", Double),  # Null once it is learnt.
    ForeignKeyConstraint(
        ["owner", "number"], ["collected.owner", "collected.number"], ondelete="CASCADE"
    ),
)
