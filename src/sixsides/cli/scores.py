"""A match's score in words and as JSON fields."""

from collections.abc import Sequence
from typing import Any

from sixsides.arena.match import Outcome
from sixsides.arena.score import Score, elo_gap
from sixsides.arena.sprt import BOUND, Pairs, PairTally, Sprt
from sixsides.cli.output import print_json


def report_match(
    players: tuple[str, str],
    outcomes: Sequence[Outcome],
    test: Sprt | None,
    as_json: bool,
    **more: Any,
) -> None:
    """`more` is added to the JSON."""
    score, pairs = Score.of(outcomes), PairTally(outcomes).pairs
    if as_json:
        tested = {"sprt": _test_fields(test, pairs)} if test else {}
        print_json({**_score_fields(players, score), **tested, **more})
    else:
        print(_describe_score(players, score))
        if test:
            print(_describe_test(test, pairs))


def describe_repeats(count: int) -> str:
    return f"{count} games repeated others move for move, and are not counted"


def _test_fields(test: Sprt, pairs: Pairs) -> dict[str, Any]:
    return {
        "elo": [test.low, test.high],
        "pairs": pairs,
        "llr": test.log_likelihood_ratio(pairs),
        "accepted": {True: "high", False: "low", None: None}[test.verdict(pairs)],
    }


def _describe_test(test: Sprt, pairs: Pairs) -> str:
    low, high = f"{test.low:+g}", f"{test.high:+g}"
    finding = {
        True: f"{high} Elo is accepted against {low}",
        False: f"{low} Elo is accepted against {high}",
        None: f"the games ran out before it could tell {low} Elo from {high}",
    }[test.verdict(pairs)]
    ratio = test.log_likelihood_ratio(pairs)
    return f"Sequential test: {finding} (log-likelihood ratio {ratio:.2f}, bounds ±{BOUND:.2f})"


def _score_fields(players: tuple[str, str], score: Score) -> dict[str, Any]:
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


def _describe_score(players: tuple[str, str], score: Score) -> str:
    lines = [f"{players[0]} {score.wins[0]} - {score.wins[1]} {players[1]}"]
    if any(score.wins):
        low, high = score.share_interval
        lines += [
            f"Score: {score.share:.1%} (95% interval {low:.1%} to {high:.1%})",
            f"Elo gap: {elo_gap(score.share):+.0f}"
            f" (95% interval {elo_gap(low):+.0f} to {elo_gap(high):+.0f})",
        ]
    if score.repeats:
        lines.append(describe_repeats(score.repeats))
    for seat, name in enumerate(players):
        mean, longest = score.mean_seconds[seat], score.longest_seconds[seat]
        lines.append(f"{name} used {mean:.3f} s a move, and {longest:.3f} s at most")
        if score.faults[seat]:
            lines.append(f"{name} had a fault in {score.faults[seat]} games, which are not counted")
    return "\n".join(lines)
