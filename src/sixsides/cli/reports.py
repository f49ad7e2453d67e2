"""A player's report, as text with bars and as JSON."""

from collections.abc import Iterator
from typing import Any

from sixsides.cli.collections import rate_of
from sixsides.collection.explorer import Score
from sixsides.collection.report import Accuracy, Report
from sixsides.words import counted

_BAR = 30


def report_fields(player: str, report: Report) -> dict[str, Any]:
    return {
        "player": player,
        **report.score._asdict(),
        "reviewed": report.reviewed,
        "accuracy": report.accuracy._asdict(),
        "phases": {phase: accuracy._asdict() for phase, accuracy in report.phases.items()},
        "periods": [_fields(period) for period in report.periods],
        "openings": [_fields(opening) for opening in report.openings],
        "swaps": [_fields(decision) for decision in report.swaps],
        "swap_accuracy": report.swap_accuracy._asdict(),
        "mistakes": [
            {"game": game, "number": it.number, "move": it.move, "better": it.better}
            | {"before": it.before, "after": it.after}
            for game, it in report.mistakes
        ],
    }


def report_lines(player: str, report: Report) -> Iterator[str]:
    games, wins, losses = report.score
    yield f"{player}: {counted(games, 'game')}, {wins:,} won and {losses:,} lost."
    if report.reviewed < games:
        yield f"{report.reviewed:,} reviewed. `sixsides collection review` does the rest."
    if report.accuracy.moves:
        yield "\nAccuracy: the share of moves that gave away under 10 points of winning chance"
        yield _accuracy_line("All", report.accuracy)
        for phase, accuracy in report.phases.items():
            yield _accuracy_line(phase.capitalize(), accuracy)
        yield _accuracy_line("Swap decisions", report.swap_accuracy)
    if len(report.periods) > 1:
        yield "\nAccuracy over time"
        for period in report.periods:
            yield _accuracy_line(period.last or "No date", period.accuracy)
    if report.openings:
        yield f"\n{'Own first moves':18}{'Games':>7}{'Score':>7}{'Swapped':>9}"
    for (width, height), move, score, swapped in report.openings:
        bar = _bar(score.rate)
        yield f"  {f'{width}x{height} {move}':16}{_cells(score)}{swapped:9,}  {bar}"
    if report.swaps:
        yield f"\n{'Against':18}{'Swapped':>7}{'Score':>7}{'Did not':>9}{'Score':>7}"
    for (width, height), move, swapping, staying in report.swaps:
        yield f"  {f'{width}x{height} {move}':16}{_cells(swapping)}  {_cells(staying)}"
    if report.mistakes:
        yield "\nCostliest mistakes, which the Collection page has as a deck to retry"
    for game, mistake in report.mistakes:
        fall = f"{mistake.before:.0%} to {mistake.after:.0%}"
        place = f"Game {game}, move {mistake.number}"
        yield f"  {place}: {mistake.move} went from {fall}. Better: {mistake.better}"


def _fields(row: Any) -> dict[str, Any]:
    fields: dict[str, Any] = row._asdict()
    for name, value in fields.items():
        if isinstance(value, Score | Accuracy):
            fields[name] = value._asdict()
    return fields | {"move": str(fields["move"])} if "move" in fields else fields


def _accuracy_line(label: str, accuracy: Accuracy) -> str:
    rate = "-" if accuracy.rate is None else f"{accuracy.rate:.0%}"
    return f"  {label:16}{rate:>5}  {_bar(accuracy.rate)}  {counted(accuracy.moves, 'move')}"


def _cells(score: Score) -> str:
    return f"{score.games:7,}{rate_of(score):>7}"


def _bar(share: float | None) -> str:
    return ("#" * round(_BAR * (share or 0))).ljust(_BAR, ".")
