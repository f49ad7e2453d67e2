"""What the pages are told of a collection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import BaseModel

from sixsides.records.names import size_name
from sixsides.web.games import ResultView

if TYPE_CHECKING:
    from sixsides.collection.deck import Deck
    from sixsides.collection.explorer import NextMove, Score
    from sixsides.collection.listing import Listed
    from sixsides.collection.report import Accuracy, Report
    from sixsides.collection.reviews import Judged


class CollectedGame(BaseModel):
    number: int
    red: str
    """By the colours that they ended with. Empty if there is no name."""
    blue: str
    size: str
    moves: int
    result: ResultView | None
    date: str | None
    """A year, a month or a day, such as 2024-03."""
    is_online: bool
    is_reviewed: bool

    @classmethod
    def of(cls, game: Listed) -> CollectedGame:
        shown = {"size": f"{game.width}×{game.height}", "result": ResultView.of(game.result)}
        return cls.model_validate(vars(game) | shown)


class ScoreView(BaseModel):
    games: int
    wins: int
    losses: int
    rate: float | None
    """Wins as a share of the games that have a result."""

    @classmethod
    def of(cls, score: Score) -> ScoreView:
        return cls(**score._asdict(), rate=score.rate)


class ExploredMove(ScoreView):
    """The score is that of the person who made the move."""

    move: str
    twin: str | None
    """Its image, if a half turn leaves the position as it is. That counts as the same move."""

    @classmethod
    def of_move(cls, found: NextMove) -> ExploredMove:
        twin, score = str(found.twin) if found.twin else None, found.score
        return cls(move=str(found.move), twin=twin, **score._asdict(), rate=score.rate)


class AccuracyView(BaseModel):
    moves: int
    """That were made with something still to lose."""
    rate: float | None
    """The share of those that gave away under 10 points of winning chance."""
    mean_loss: float | None

    @classmethod
    def of(cls, accuracy: Accuracy) -> AccuracyView:
        return cls(**accuracy._asdict())


class PeriodView(BaseModel):
    games: int
    first: str | None
    last: str | None
    accuracy: AccuracyView


class OpeningView(BaseModel):
    """The player's own first move."""

    size: str
    move: str
    score: ScoreView
    swapped: int


class SwapView(BaseModel):
    """The opponent's first move, and the player's score with each answer to it."""

    size: str
    move: str
    swapped: ScoreView
    stayed: ScoreView


class MistakeCard(BaseModel):
    game: int
    node: int
    """Its place in the game's main line, where the root is 0."""
    number: int
    move: str
    better: str
    before: float
    after: float
    was_failed: bool = False

    @classmethod
    def of(cls, game: int, mistake: Judged, was_failed: bool = False) -> MistakeCard:
        return cls(game=game, was_failed=was_failed, **mistake._asdict())


class DeckView(BaseModel):
    cards: list[MistakeCard] = []
    """The next few: those that are due, then new ones, then those that have just been failed."""
    resting: int = 0
    """Will come back on a later day."""
    learnt: int = 0

    @classmethod
    def of(cls, deck: Deck) -> DeckView:
        cards = [MistakeCard.of(*card) for card in deck.cards]
        return cls(cards=cards, resting=deck.resting, learnt=deck.learnt)


class PlayerReport(BaseModel):
    score: ScoreView
    reviewed: int
    accuracy: AccuracyView
    opening: AccuracyView
    middle: AccuracyView
    end: AccuracyView
    swap_accuracy: AccuracyView
    periods: list[PeriodView]
    """Of equally many games, the earliest first."""
    openings: list[OpeningView]
    swaps: list[SwapView]
    mistakes: list[MistakeCard]
    """The costliest."""

    @classmethod
    def of(cls, report: Report) -> PlayerReport:
        score, accuracy = ScoreView.of, AccuracyView.of
        return cls(
            score=score(report.score),
            reviewed=report.reviewed,
            accuracy=accuracy(report.accuracy),
            **{phase.value: accuracy(found) for phase, found in report.phases.items()},
            swap_accuracy=accuracy(report.swap_accuracy),
            periods=[
                PeriodView(games=games, first=first, last=last, accuracy=accuracy(found))
                for games, first, last, found in report.periods
            ],
            openings=[
                OpeningView(size=size_name(*size), move=str(move), score=score(own), swapped=taken)
                for size, move, own, taken in report.openings
            ],
            swaps=[
                SwapView(
                    size=size_name(*size), move=str(move), swapped=score(yes), stayed=score(no)
                )
                for size, move, yes, no in report.swaps
            ],
            mistakes=[MistakeCard.of(*mistake) for mistake in report.mistakes],
        )
