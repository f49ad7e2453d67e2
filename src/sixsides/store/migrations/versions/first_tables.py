"""Players, their games and ratings, the clock that games run on, and clubs."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, UniqueConstraint, text

revision = "sixsides_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("rated_games", Integer, nullable=False),
        Column("standing", Double),
        Column("club_id", Text),
    )
    op.create_index("players_by_standing", "players", ["standing"])
    op.create_index("players_by_club", "players", ["club_id"])
    op.create_table(
        "tokens",
        Column("hash", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        Column("device", Integer),
    )
    op.create_index("tokens_by_player", "tokens", ["player_id"])
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("swap_rule", Boolean, nullable=False),
        Column("host_colour", Text),
        Column("clock_seconds", Double),
        Column("clock_increment", Double),
        Column("clock_days", Integer),
        Column("rated", Boolean, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("level", Text),
        Column("club_id", Text),
        Column("is_paired", Boolean, nullable=False),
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
    )
    op.create_index("games_by_red", "games", ["red_id", "ended_at"])
    op.create_index("games_by_blue", "games", ["blue_id", "ended_at"])
    op.create_index("games_by_status", "games", ["status", "listed", "created_at"])
    is_due = text("deadline IS NOT NULL")
    op.create_index(
        "games_by_deadline", "games", ["deadline"], sqlite_where=is_due, postgresql_where=is_due
    )
    op.create_table(
        "ratings",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("game_id", Text, nullable=False),
        Column("rated_at", Double, nullable=False),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        UniqueConstraint("game_id", "player_id", name="ratings_once_a_game"),
    )
    uptime = op.create_table(
        "uptime",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("seconds", Double, nullable=False),
        Column("seen_at", Double, nullable=False),
        Column("held_until", Double, nullable=False),
    )
    op.bulk_insert(uptime, [{"id": 1, "seconds": 0, "seen_at": 0, "held_until": 0}])
    op.create_table(
        "clubs",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("code", Text, nullable=False),
        Column("is_open", Boolean, nullable=False),
        Column("tasks", Text, nullable=False),
        Column("link_hash", Text),
        UniqueConstraint("code", name="clubs_by_code"),
        UniqueConstraint("link_hash", name="clubs_by_link"),
    )
    op.create_table(
        "organisers",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    )
    op.create_table(
        "members",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("code", Text, nullable=False),
        Column("is_absent", Boolean, nullable=False),
        UniqueConstraint("code", name="members_by_code"),
    )
    op.create_table(
        "progress",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("task", Text, primary_key=True),
        Column("is_done", Boolean, nullable=False),
        Column("score", Integer),
        Column("slips", Text, nullable=False),
    )
    op.create_table(
        "tournaments",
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
    op.create_table(
        "pairings",
        Column(
            "tournament_id",
            Text,
            ForeignKey("tournaments.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        Column("round", Integer, primary_key=True),
        Column("board", Integer, primary_key=True),
        Column("red_id", Text, nullable=False),
        Column("blue_id", Text),
        Column("game_id", Text),
        Column("outcome", Text),
    )
