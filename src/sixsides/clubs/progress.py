"""How members are doing: what their pages report, and the grid that is made of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select

from sixsides.store.packing import Packed
from sixsides.store.store import Transaction
from sixsides.store.tables import players, progress

STUCK_SLIPS = 3
"""So many different losing moves, in something that is still not done."""
MAX_SLIPS = 20
"""That are kept of one member's exercise."""


class Work(NamedTuple):
    """One member's, on one activity, puzzle or game of ChemHex."""

    is_done: bool = False
    score: int | None = None
    slips: tuple[tuple[int, str], ...] = ()
    """Each losing move, after its ply."""

    def joined(self, news: "Work") -> "Work":
        """Neither a repeated nor a late report changes anything."""
        scores = [score for score in (self.score, news.score) if score is not None]
        slips = tuple(dict.fromkeys(self.slips + news.slips))[:MAX_SLIPS]
        return Work(self.is_done or news.is_done, max(scores, default=None), slips)


class State(StrEnum):
    NOT_BEGUN = "not-begun"
    BEGUN = "begun"
    STUCK = "stuck"
    DONE = "done"


class Standing(NamedTuple):
    """One member's, on a task. A chapter's parts are its activities, and any other has one."""

    state: State
    parts_done: int
    slips: int
    score: int | None


class CommonSlip(NamedTuple):
    part: str
    ply: int
    move: str
    members: int


def standing(works: Mapping[str, Work], parts: Sequence[str]) -> Standing:
    begun = [works[part] for part in parts if part in works]
    done = sum(work.is_done for work in begun)
    if done == len(parts):
        state = State.DONE
    elif any(not work.is_done and len(work.slips) >= STUCK_SLIPS for work in begun):
        state = State.STUCK
    else:
        state = State.BEGUN if begun else State.NOT_BEGUN
    return Standing(
        state, done, sum(len(w.slips) for w in begun), begun[0].score if begun else None
    )


def commonest_slip(
    everyone: Iterable[Mapping[str, Work]], parts: Sequence[str]
) -> CommonSlip | None:
    counts = Counter(
        (part, *slip)
        for works in everyone
        for part in parts
        if part in works
        for slip in works[part].slips
    )
    commonest = min(counts, key=lambda slip: (-counts[slip], slip[1], slip), default=None)
    return CommonSlip(*commonest, counts[commonest]) if commonest else None


def record(transaction: Transaction, member_id: str, task: str, news: Work) -> None:
    """The caller has locked the member."""
    is_wanted = (progress.c.player_id == member_id) & (progress.c.task == task)
    before = _where(transaction, is_wanted).get(member_id, {}).get(task)
    work = (before or Work()).joined(news)
    if work != before:
        slips = " ".join(f"{ply}:{move}" for ply, move in work.slips)
        row = {"player_id": member_id, "task": task, "is_done": work.is_done, "score": work.score}
        transaction.connection.execute(delete(progress).where(is_wanted))
        transaction.connection.execute(insert(progress), row | {"slips": slips})


def of_member(transaction: Transaction, member_id: str) -> dict[str, Work]:
    return _where(transaction, progress.c.player_id == member_id).get(member_id, {})


def of_club(
    transaction: Transaction, club_id: str, parts: Iterable[str]
) -> dict[str, dict[str, Work]]:
    """By member, and then by part."""
    in_club = progress.c.player_id.in_(select(players.c.id).filter_by(club_id=club_id))
    return _where(transaction, in_club & progress.c.task.in_(parts))


def _where(transaction: Transaction, is_wanted: ColumnElement[bool]) -> dict[str, dict[str, Work]]:
    works: dict[str, dict[str, Work]] = {}
    rows = transaction.connection.scalars(select(Packed(*progress.c)).where(is_wanted))
    for member_id, task, is_done, score, slips in rows:
        pairs = (slip.split(":") for slip in slips.split())
        work = Work(bool(is_done), score, tuple((int(ply), move) for ply, move in pairs))
        works.setdefault(member_id, {})[task] = work
    return works
