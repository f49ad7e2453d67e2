"""A tournament's ratings and cross table, in words and as JSON."""

import math
from collections.abc import Collection, Sequence
from typing import Any

from sixsides.arena.standings import Standing, Standings
from sixsides.cli.output import print_json
from sixsides.cli.scores import describe_repeats
from sixsides.words import counted, printable


def report_standings(
    standings: Standings, withdrawn: Collection[str], as_json: bool, **more: Any
) -> None:
    """`more` is added to the JSON."""
    if not as_json:
        print(printable("\n".join(_describe(standings, withdrawn))))
        return
    print_json(
        {
            "players": [row.player for row in standings.rows],
            "ratings": [_fields(row, row.player in withdrawn) for row in standings.rows],
            "wins": standings.wins,
            "anchor": standings.anchor,
            "repeats": standings.repeats,
            **more,
        }
    )


def _fields(row: Standing, is_withdrawn: bool) -> dict[str, Any]:
    return {
        "player": row.player,
        "elo": row.rating.elo,
        "elo_interval": [row.rating.low, row.rating.high],
        "wins": row.wins,
        "games": row.games,
        "faults": row.faults,
        "withdrawn": is_withdrawn,
        "mean_seconds": row.mean_seconds,
    }


def _describe(standings: Standings, withdrawn: Collection[str]) -> list[str]:
    rows, wins = standings.rows, standings.wins
    places = range(len(rows))
    ratings = [["", "Player", "Elo", "95% interval", "Score", "Won", "s a move"]]
    cross_table = [["", "Won-lost against", *(str(place + 1) for place in places)]]
    for place, row in enumerate(rows):
        who = [str(place + 1), row.player]
        score = f"{row.wins / row.games:.1%}" if row.games else ""
        rating = _rating(row, is_anchor=row.player == standings.anchor)
        ratings.append([*who, *rating, score, f"{row.wins}/{row.games}", f"{row.mean_seconds:.3f}"])
        results = ["." if o == place else f"{wins[place][o]}-{wins[o][place]}" for o in places]
        cross_table.append([*who, *results])
    notes = [describe_repeats(standings.repeats)] if standings.repeats else []
    for row in rows:
        if row.faults:
            fate = ", and was withdrawn" if row.player in withdrawn else ""
            notes.append(f"{row.player} had a fault in {counted(row.faults, 'game')}{fate}")
    if any(row.faults for row in rows):
        notes.append("Games with a fault are not counted. The same command plays them again.")
    return [*_aligned(ratings), "", *_aligned(cross_table), *([""] if notes else []), *notes]


def _rating(row: Standing, *, is_anchor: bool) -> tuple[str, str]:
    elo, low, high = row.rating
    if math.isnan(elo) or not row.games:
        return "?", ""
    if is_anchor:
        return "0", "the anchor"
    if math.isfinite(low) and math.isfinite(high):
        interval = f"{low:+z.0f} to {high:+z.0f}"
    elif math.isfinite(low):
        interval = f"above {low:+z.0f}"
    else:
        interval = f"below {high:+z.0f}" if math.isfinite(high) else "unbounded"
    return f"{elo:+z.0f}", interval


def _aligned(table: Sequence[Sequence[str]]) -> list[str]:
    """The second column holds names, and the others figures."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(
            text.ljust(width) if column == 1 else text.rjust(width)
            for column, (text, width) in enumerate(zip(line, widths, strict=True))
        )
        for line in table
    ]
