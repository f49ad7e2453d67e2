"""What the engines tell the Study page."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pydantic import BaseModel

from sixsides.hex import Colour, Move
from sixsides.records import Special
from sixsides.review.grading import Cost, Grade, Mistake, Point, Slide, Step
from sixsides.review.retry import Retrial, Verdict
from sixsides.review.snapshot import Candidate, Snapshot
from sixsides.review.swap_map import worth_swapping
from sixsides.web.games import NAMES, ColourName, ResultView, name_of
from sixsides.web.study.records import move_name

if TYPE_CHECKING:
    from sixsides.review.game_review import Review
    from sixsides.solver.insight import Insight

_DIGITS = 4


class CandidateReport(BaseModel):
    move: str
    win_rate: float
    """The mover's chance after it."""
    visits: int
    line: list[str]
    proven: ColourName | None
    """Who wins after it, once that is proven."""

    @classmethod
    def of(cls, candidate: Candidate) -> CandidateReport:
        return cls(
            move=str(candidate.move),
            win_rate=round(candidate.win_rate, _DIGITS),
            visits=candidate.visits,
            line=[str(move) for move in candidate.line],
            proven=name_of(candidate.proven),
        )


class PointReport(BaseModel):
    red_win_rate: float
    proven: ColourName | None
    result: ResultView | None
    """If the game ended here, the rate is 1 or 0 by this."""

    @classmethod
    def of(cls, point: Point) -> PointReport:
        return cls(
            red_win_rate=round(point.red_win_rate, _DIGITS),
            proven=name_of(point.proven),
            result=ResultView.of(point.result),
        )


class AnalysisReport(BaseModel):
    to_move: ColourName
    standing: PointReport
    candidates: list[CandidateReport]
    """The best first."""
    visits: int
    priors: dict[str, float]
    """The network's first thought."""
    finished: bool
    """Whether more time would add nothing."""
    solver_is_compiling: bool
    """If so, there are only estimates for now."""

    @classmethod
    def of(cls, snapshot: Snapshot, solver_is_compiling: bool = False) -> AnalysisReport:
        return cls(
            to_move=NAMES[snapshot.to_move],
            standing=PointReport.of(Point.of(snapshot)),
            candidates=[CandidateReport.of(candidate) for candidate in snapshot.candidates],
            visits=snapshot.visits,
            priors={str(cell): round(share, _DIGITS) for cell, share in snapshot.priors.items()},
            finished=snapshot.finished,
            solver_is_compiling=solver_is_compiling,
        )


class SwapMapReport(AnalysisReport):
    worth_swapping: list[str]
    """The first moves that Blue should swap."""

    @classmethod
    def of_map(cls, width: int, height: int, found: Snapshot) -> SwapMapReport:
        swapped = _names(worth_swapping(width, height, found))
        return cls(**dict(AnalysisReport.of(found)), worth_swapping=swapped)


class CostReport(BaseModel):
    index: int
    """Its place in the line, where the root is 0."""
    number: int
    colour: ColourName
    ends_as: ColourName
    """The colour that its maker holds at the end of the line."""
    move: str
    before: float
    """The mover's chance with the better move."""
    after: float
    better: CandidateReport

    @classmethod
    def of(cls, cost: Cost) -> CostReport:
        return cls(
            index=cost.index,
            number=cost.number,
            colour=NAMES[cost.colour],
            ends_as=NAMES[cost.ends_as],
            move=move_name(cost.move),
            before=round(cost.before, _DIGITS),
            after=round(cost.after, _DIGITS),
            better=CandidateReport.of(cost.better),
        )


class MistakeReport(CostReport):
    grade: Grade
    proven: bool

    @classmethod
    def of_mistake(cls, mistake: Mistake) -> MistakeReport:
        return cls(**dict(CostReport.of(mistake)), grade=mistake.grade, proven=mistake.proven)


class SlideReport(BaseModel):
    colour: ColourName
    first: int
    """The number of the move after which this player stood at `before`."""
    last: int
    before: float
    after: float

    @classmethod
    def of(cls, slide: Slide) -> SlideReport:
        return cls(
            colour=NAMES[slide.colour],
            first=slide.first,
            last=slide.last,
            before=round(slide.before, _DIGITS),
            after=round(slide.after, _DIGITS),
        )


class ReviewReport(BaseModel):
    points: list[PointReport | None]
    """One for each node of the line. Null has not been looked at yet."""
    mistakes: list[MistakeReport]
    costliest: dict[ColourName, list[CostReport]]
    """Each player's three costliest moves, mistakes or not, the worst first. By `ends_as`."""
    turning_point: int | None
    """The `index` of one of the mistakes."""
    slide: SlideReport | None
    """Where the loser's chance went, if no one move explains it."""
    progress: float
    """From 0 to 1, which only the last report has."""

    @classmethod
    def of(cls, review: Review) -> ReviewReport:
        return cls(
            points=[PointReport.of(point) if point else None for point in review.points],
            mistakes=[MistakeReport.of_mistake(mistake) for mistake in review.mistakes],
            costliest={NAMES[c]: [*map(CostReport.of, review.costliest_of(c))] for c in Colour},
            turning_point=review.turning_point.index if review.turning_point else None,
            slide=SlideReport.of(review.slide) if review.slide else None,
            progress=round(review.progress, _DIGITS),
        )


class Judgement(BaseModel):
    mistake: MistakeReport | None
    """Null if the move is about as good as the best."""

    @classmethod
    def of(cls, mistake: Mistake | None) -> Judgement:
        return cls(mistake=MistakeReport.of_mistake(mistake) if mistake else None)


class RetryReport(BaseModel):
    verdict: Verdict
    passes: bool
    tried: CandidateReport
    played: CandidateReport
    best: CandidateReport

    @classmethod
    def of(cls, step: Step, retrial: Retrial) -> RetryReport:
        name, (rate, proven) = move_name(step.node.move or Special.PASS), retrial.played
        return cls(
            verdict=retrial.verdict,
            passes=retrial.verdict.passes,
            tried=CandidateReport.of(retrial.tried),
            played=CandidateReport(
                move=name, win_rate=round(rate, _DIGITS), visits=0, line=[], proven=name_of(proven)
            ),
            best=CandidateReport.of(retrial.best),
        )


class ConnectionReport(BaseModel):
    colour: ColourName
    ends: list[str]
    to_edge: bool
    cells: list[str]


class InsightReport(BaseModel):
    dead: list[str]
    captured: dict[ColourName, list[str]]
    must_play: list[str] | None
    """Null if no threat is known, and empty if nothing stops it. It may hold `swap`."""
    connections: list[ConnectionReport]

    @classmethod
    def of(cls, insight: Insight) -> InsightReport:
        return cls(
            dead=_names(insight.dead),
            captured={NAMES[colour]: _names(cells) for colour, cells in insight.captured.items()},
            must_play=None if insight.must_play is None else _names(insight.must_play),
            connections=[
                ConnectionReport(
                    colour=NAMES[found.colour],
                    ends=_names(found.ends),
                    to_edge=found.to_edge,
                    cells=_names(found.cells),
                )
                for found in insight.connections
            ],
        )


def _names(moves: Iterable[Move]) -> list[str]:
    return [str(move) for move in moves]
