"""What `backup` and `restore` say."""

from sixsides.cli.output import print_json
from sixsides.words import counted


def report(verb: str, rows: dict[str, int], as_json: bool) -> None:
    players, games = rows["players"], rows["games"]
    collected = rows.get("collected", 0)
    if as_json:
        print_json({"players": players, "games": games, "collected": collected})
    else:
        also = f", with {counted(collected, 'collected game')}" if collected else ""
        print(f"{verb} {counted(players, 'player')} and {counted(games, 'game')}{also}.")
