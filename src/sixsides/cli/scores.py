"""A match's score in words and as JSON fields."""

from typing import Any

from sixsides.arena.score import Score, elo_gap


def score_fields(players: tuple[str, str], score: Score) -> dict[str, Any]:
    return {
        "players": players,
        "wins": score.wins,
        "faults": score.faults,
        "repeats": score.repeats,
        "share": score.share,
        "share_interval": score.share_interval,
        "elo": elo_gap(score.share),
        "elo_interval": [elo_gap(share) for share in score.share_interval],
        "mean_seconds": score.mean_seconds,
        "longest_seconds": score.longest_seconds,
    }


def describe_score(players: tuple[str, str], score: Score) -> str:
    lines = [f"{players[0]} {score.wins[0]} - {score.wins[1]} {players[1]}"]
    if any(score.wins):
        low, high = score.share_interval
        lines += [
            f"Score: {score.share:.1%} (95% interval {low:.1%} to {high:.1%})",
            f"Elo gap: {elo_gap(score.share):+.0f}"
            f" (95% interval {elo_gap(low):+.0f} to {elo_gap(high):+.0f})",
        ]
    if score.repeats:
        lines.append(f"{score.repeats} games repeated others move for move, and are not counted")
    for seat, name in enumerate(players):
        mean, longest = score.mean_seconds[seat], score.longest_seconds[seat]
        lines.append(f"{name} used {mean:.3f} s a move, and {longest:.3f} s at most")
        if score.faults[seat]:
            lines.append(f"{name} had a fault in {score.faults[seat]} games, which are not counted")
    return "\n".join(lines)
