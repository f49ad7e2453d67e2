"""Analyses and reviews, as the terminal shows them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sixsides.cli.records import players_along
from sixsides.drawing.text import draw_text
from sixsides.hex import Action, Cell, Colour, Game, Reason
from sixsides.records import Record
from sixsides.records.captions import result_sentence, side_name
from sixsides.review.game_review import Review
from sixsides.review.grading import Cost, Grade, Mistake, Point, Slide, Step
from sixsides.review.snapshot import Candidate, Snapshot
from sixsides.words import counted

_MARKS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
_BAR_LENGTH = 20
_SHOWN_PLIES = 8


def percent(rate: float) -> str:
    """Only a proof may claim certainty."""
    return f"{min(max(round(100 * rate), 1), 99)}%"


def analysis_text(game: Game, snapshot: Snapshot, players: Mapping[Colour, str], top: int) -> str:
    shown, mover = snapshot.candidates[:top], snapshot.to_move
    labels = {c.move: str(rank) for rank, c in enumerate(shown[:9], 1) if isinstance(c.move, Cell)}
    board = draw_text(game.position, [game.last_stone], labels)
    if result := snapshot.result:
        standing = result_sentence(result, players)
        if not shown:
            return f"{board}\n{standing}"
        standing += f" Had the game gone on, {_title(mover)} could have played:"
    elif snapshot.proven:
        standing = f"{_title(mover)} to move. {_title(snapshot.proven)} wins, proven."
    else:
        estimate = f"{percent(snapshot.win_rate)}, after {counted(snapshot.visits, 'visit')}"
        standing = f"{_title(mover)} to move. {_title(mover)} has {estimate}."
    rows = [
        f"{rank:>2}  {c.move!s:<4} {_outlook(c, mover):>12} {c.visits:>9,}  {_line(c)}"
        for rank, c in enumerate(shown, start=1)
    ]
    heading = f"    Move {'Win rate':>12} {'Visits':>9}  Expected line"
    return "\n".join([board, standing, heading, *rows])


def analysis_fields(snapshot: Snapshot, top: int) -> dict[str, Any]:
    return {
        "to_move": str(snapshot.to_move),
        "win_rate": round(snapshot.win_rate, 4),
        "proven": _name(snapshot.proven),
        "visits": snapshot.visits,
        "candidates": [_candidate_fields(candidate) for candidate in snapshot.candidates[:top]],
    }


def map_fields(snapshot: Snapshot, swapped: Sequence[Cell] | None) -> dict[str, Any]:
    advice = {} if swapped is None else {"worth_swapping": [str(cell) for cell in swapped]}
    return analysis_fields(snapshot, len(snapshot.candidates)) | advice


def map_text(
    game: Game, snapshot: Snapshot, players: Mapping[Colour, str], swapped: Sequence[Cell] | None
) -> str:
    """A cell holds one character, so a chance is in tenths. Only the swap map has `swapped`."""
    marks = {snapshot.to_move: "W", snapshot.to_move.opponent: "L"}
    labels = dict.fromkeys(game.position.empty_cells(), "?") | {
        c.move: marks[c.proven] if c.proven else str(min(int(10 * c.win_rate), 9))
        for c in snapshot.candidates
        if isinstance(c.move, Cell)
    }
    mover = _title(snapshot.to_move)
    key = f"W wins for {mover} and L loses, both proven. A digit is an estimate: 7 is 70-79%."
    lines = [draw_text(game.position, labels=labels), key]
    if swapped is not None:
        advice = " ".join(map(str, swapped)) or "none"
        lines.append(f"That is if Blue does not swap. Worth swapping: {advice}")
    if swap := snapshot.candidate(Action.SWAP):
        lines.append(f"The swap: {_outlook(swap, snapshot.to_move)}")
    if snapshot.result:
        lines.append(result_sentence(snapshot.result, players))
    return "\n".join(lines)


def review_lines(record: Record, steps: Sequence[Step], review: Review) -> Iterator[str]:
    players = players_along(record)
    red, blue = (side_name(colour, players) for colour in Colour)
    yield f"{red} against {blue}, {record.width}x{record.height}"
    mistakes = {mistake.index: mistake for mistake in review.mistakes}
    for step, point in zip(steps, review.points, strict=True):
        if point and (step.node.move or step.index == 0):
            mistake = mistakes.get(step.index)
            move = f"{step.node.move or 'start'}{_MARKS[mistake.grade] if mistake else ''}"
            mover = f"{step.number:>3} {step.node.colour!s:<4}" if step.node.move else " " * 8
            advice = f"{mistake.grade}: {mistake.better.move} was better" if mistake else ""
            yield f"{mover} {move:<13} {_bar(point)} {_standing(point):<17} {advice}".rstrip()
    if result := record.result():
        yield result_sentence(result, players)
    if not any(step.node.move for step in steps):
        yield "The game has no moves."
        return
    for colour in Colour:
        grades = [mistake.grade for mistake in review.mistakes if mistake.ends_as is colour]
        counts = ", ".join(f"{grade} {grades.count(grade)}" for grade in Grade)
        yield f"{side_name(colour, players)}: {counts}"
    for colour in Colour:
        yield from _costliest_lines(side_name(colour, players), review.costliest_of(colour))
    yield _turning_point(review.turning_point)
    if slide := review.slide:
        start = f"{percent(slide.before)} at move {slide.first}"
        end = f"{percent(slide.after)} at move {slide.last}"
        yield f"{_title(slide.colour)}'s chance slid from {start} to {end}."


def review_fields(steps: Sequence[Step], review: Review) -> dict[str, Any]:
    return {
        "moves": [
            {
                "number": step.number,
                "colour": _name(step.node.colour),
                "move": str(step.node.move),
                "red_win_rate": round(point.red_win_rate, 4),
                "proven": _name(point.proven),
            }
            for step, point in zip(steps, review.points, strict=True)
            if point and step.node.move
        ],
        "mistakes": [
            _cost_fields(mistake) | {"grade": str(mistake.grade), "proven": mistake.proven}
            for mistake in review.mistakes
        ],
        "costliest": [_cost_fields(cost) for cost in review.costliest],
        "costliest_by_player": {
            str(colour): [_cost_fields(cost) for cost in review.costliest_of(colour)]
            for colour in Colour
        },
        "turning_point": review.turning_point.number if review.turning_point else None,
        "slide": _slide_fields(review.slide) if review.slide else None,
    }


def _costliest_lines(name: str, costs: Sequence[Cost]) -> Iterator[str]:
    yield f"Costliest moves of {name}:{'' if costs else ' none cost anything.'}"
    for cost in costs:
        fall = f"{100 * cost.fall:5.1f} points, from {_fall(cost)}"
        advice = f"Better: {_line(cost.better)}" if cost.loss else "The engine's choice too."
        yield f"{cost.number:>3} {cost.move!s:<6} {fall}. {advice}"


def _cost_fields(cost: Cost) -> dict[str, Any]:
    return {
        "number": cost.number,
        "colour": str(cost.colour),
        "move": str(cost.move),
        "ends_as": str(cost.ends_as),
        "before": round(cost.before, 4),
        "after": round(cost.after, 4),
        "loss": round(cost.loss, 4),
        "fall": round(cost.fall, 4),
        "better": _candidate_fields(cost.better),
    }


def _slide_fields(slide: Slide) -> dict[str, Any]:
    return {
        "colour": str(slide.colour),
        "first": slide.first,
        "last": slide.last,
        "before": round(slide.before, 4),
        "after": round(slide.after, 4),
    }


def _fall(cost: Cost) -> str:
    before = "a proven win" if cost.better.proven else percent(cost.better.win_rate)
    return f"{before} to {percent(cost.after) if cost.after else 'a loss'}"


def _turning_point(turn: Mistake | None) -> str:
    if turn is None:
        return "No one move decided the game."
    cost = f"took {_title(turn.colour)} from {_fall(turn)}"
    return f"Turning point: move {turn.number}, {turn.move}, {cost}. Better: {_line(turn.better)}"


def _candidate_fields(candidate: Candidate) -> dict[str, Any]:
    return {
        "move": str(candidate.move),
        "win_rate": round(candidate.win_rate, 4),
        "proven": _name(candidate.proven),
        "visits": candidate.visits,
        "line": [str(move) for move in candidate.line],
    }


def _outlook(candidate: Candidate, mover: Colour) -> str:
    if candidate.proven:
        return "proven win" if candidate.proven is mover else "proven loss"
    return percent(candidate.win_rate)


def _standing(point: Point) -> str:
    if point.result and point.result.reason is not Reason.CONNECTION:
        return f"{_title(point.result.winner)} won"
    if point.proven:
        return f"{_title(point.proven)} wins, proven"
    leader = Colour.RED if point.red_win_rate >= 0.5 else Colour.BLUE
    return f"{_title(leader)} {percent(point.win_rate_of(leader))}"


def _bar(point: Point) -> str:
    return ("#" * round(_BAR_LENGTH * point.red_win_rate)).ljust(_BAR_LENGTH, ".")


def _line(candidate: Candidate) -> str:
    return " ".join(map(str, candidate.line[:_SHOWN_PLIES]))


def _name(colour: Colour | None) -> str | None:
    return str(colour) if colour else None


def _title(colour: Colour) -> str:
    return colour.name.title()
