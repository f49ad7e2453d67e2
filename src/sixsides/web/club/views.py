"""Clubs, as the API shows them."""

from collections.abc import Mapping

from pydantic import BaseModel

from sixsides.clubs import clubs, members, progress, tournaments
from sixsides.clubs.clubs import Club
from sixsides.clubs.members import Member
from sixsides.clubs.progress import State, Work
from sixsides.online import lists
from sixsides.store.store import Transaction
from sixsides.web.club.tasks import Task, find_task, ticks
from sixsides.web.languages.catalogue import translate


class Named(BaseModel):
    id: str
    name: str


class TaskView(BaseModel):
    id: str
    title: str
    address: str
    parts: int

    @classmethod
    def of(cls, task: Task) -> "TaskView":
        return cls(
            id=task.id, title=translate(task.title), address=task.address, parts=len(task.parts)
        )


class TaskStanding(BaseModel):
    state: State
    parts_done: int
    slips: int
    """Different losing moves."""
    score: int | None
    """In ChemHex, the best."""


class SlipView(BaseModel):
    part: str
    ply: int
    move: str
    members: int


class MemberRow(Named):
    is_absent: bool
    standings: list[TaskStanding]
    """For each of the club's tasks."""

    @classmethod
    def of(cls, member: Member, works: Mapping[str, Work], tasks: list[Task]) -> "MemberRow":
        found = (progress.standing(works, task.parts) for task in tasks)
        return cls(
            id=member.id,
            name=member.name,
            is_absent=member.is_absent,
            standings=[TaskStanding(**standing._asdict()) for standing in found],
        )


class ClubView(Named):
    """For its organisers."""

    code: str
    is_open: bool
    organisers: list[Named]
    tasks: list[TaskView]
    commonest_slips: list[SlipView | None]
    """For each task."""
    members: list[MemberRow]
    tournaments: int

    @classmethod
    def of(cls, transaction: Transaction, club: Club) -> "ClubView":
        tasks = [*map(find_task, club.tasks)]
        works = progress.of_club(transaction, club.id, [part for it in tasks for part in it.parts])
        slips = (progress.commonest_slip(works.values(), task.parts) for task in tasks)
        everyone = members.all_of(transaction, club.id)
        return cls(
            id=club.id,
            name=club.name,
            code=club.code,
            is_open=club.is_open,
            organisers=[
                Named(id=it.id, name=it.name) for it in clubs.organisers_of(transaction, club.id)
            ],
            tasks=[*map(TaskView.of, tasks)],
            commonest_slips=[slip and SlipView(**slip._asdict()) for slip in slips],
            members=[MemberRow.of(member, works.get(member.id, {}), tasks) for member in everyone],
            tournaments=tournaments.count_of(transaction, club.id),
        )


class Membership(BaseModel):
    """For the member."""

    club: Named
    member: MemberRow
    code: str
    """Their own."""
    tasks: list[TaskView]
    ticks: list[str]
    """All that they have done in Learn, on any device."""
    game_id: str | None
    """Of their running game in a tournament."""
    tournaments: int

    @classmethod
    def of(cls, transaction: Transaction, member: Member) -> "Membership":
        club, works = (
            clubs.find(transaction, member.club_id),
            progress.of_member(transaction, member.id),
        )
        tasks, running = [*map(find_task, club.tasks)], lists.unfinished(transaction, member.id)
        return cls(
            club=Named(id=club.id, name=club.name),
            member=MemberRow.of(member, works, tasks),
            code=member.code,
            tasks=[*map(TaskView.of, tasks)],
            ticks=[task for task, work in works.items() if work.is_done and task in ticks()],
            game_id=next((game.id for game in running if game.terms.is_paired), None),
            tournaments=tournaments.count_of(transaction, club.id),
        )
