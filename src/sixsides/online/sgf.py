"""An online game as a record."""

from datetime import UTC, datetime

from sixsides.online.clocks import DaysAMove
from sixsides.online.game import OnlineGame
from sixsides.records.tree import Record


def record_of(game: OnlineGame) -> Record:
    header = {"DT": datetime.fromtimestamp(game.created_at, UTC).date().isoformat()}
    header |= {name: seat.name for name, seat in (("PB", game.red), ("PW", game.blue)) if seat}
    if isinstance(control := game.terms.control, DaysAMove):
        header |= {"TM": f"{control.seconds:.0f}", "OT": f"{control.days} days a move"}
    elif control:
        header |= {"TM": f"{control.seconds:g}", "OT": f"{control.increment:g} fischer"}
    return Record.from_game(game.board, header)
