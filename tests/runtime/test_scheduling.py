"""The schedule, on a clock that the tests move by hand."""

from random import Random

import pytest

from sixsides.runtime.scheduling import OVERRUN, TURN_SECONDS, Scheduler, Turn
from sixsides.web.http.pool import PACES, Lane


class Room:
    def __init__(self, cores):
        self.now, self.jobs, self.chance = 0.0, [], Random(0)
        self.turns = Scheduler(cores, clock=lambda: self.now)

    def add(self, lane=Lane.THINKING, owner=None):
        self.jobs.append(job := Turn(self.turns, PACES[lane], owner))
        self.turns.ask(job)
        return job

    def running(self):
        return [job for job in self.jobs if job.has_core.is_set()]

    def work(self, turns, quick=()):
        """Turns run a little over. A `quick` job ends after one, and a new one takes its place."""
        quick = set(quick)
        for _ in range(turns):
            job = min(self.running(), key=lambda job: job.ends)
            self.now = max(self.now, job.ends + self.chance.uniform(0, TURN_SECONDS / 5))
            if job in quick:
                self.turns.leave(job)
                self.jobs.remove(job)
                quick.add(self.add(Lane.QUICK))
            else:
                self.turns.ask(job)


def test_equal_jobs_get_equal_time_and_analyses_about_half():
    room = Room(2)
    moves, analyses = [room.add() for _ in range(9)], [room.add(Lane.STREAM) for _ in range(3)]
    room.work(2000)
    assert len(room.running()) == 2
    assert sum(job.seconds for job in room.jobs) == pytest.approx(2 * room.now, 0.01)
    for equals in (moves, analyses):
        assert [job.seconds for job in equals] == pytest.approx(
            [equals[0].seconds] * len(equals), 0.03
        )
    assert 0.4 < analyses[0].seconds / moves[0].seconds < 0.6


@pytest.mark.parametrize("turns_before", [0, 200])
def test_a_quick_job_goes_ahead_of_any_number_of_long_ones(turns_before):
    room = Room(2)
    for _ in range(40):
        room.add()
    room.work(turns_before)
    easy, head_start = room.add(Lane.QUICK), PACES[Lane.QUICK].head_start
    room.work(12)  # Of 41 jobs, it would else have had one turn at most.
    assert easy.seconds >= head_start


def test_an_endless_run_of_quick_jobs_starves_nobody():
    room = Room(2)
    move, analysis = room.add(), room.add(Lane.STREAM)
    room.work(2000, quick=[room.add(Lane.QUICK) for _ in range(30)])
    fair = 2 * room.now / 32
    assert min(move.seconds, analysis.seconds) > fair / 5


@pytest.mark.parametrize("lane", [Lane.THINKING, Lane.QUICK])
def test_one_owners_many_jobs_leave_another_a_fair_part(lane):
    room = Room(2)
    flood, lone = [room.add(lane) for _ in range(48)], room.add(owner="home")
    room.work(2000, quick=flood if lane is Lane.QUICK else ())
    assert lone.seconds > room.now / 4  # Shared by jobs, it would get a 24th.


def test_a_job_that_is_stuck_gives_up_its_core():
    room = Room(1)
    compiling, waiting = room.add(), room.add()
    assert room.running() == [compiling]
    room.now += OVERRUN
    room.turns.deal()
    assert waiting.has_core.is_set()


def test_one_slow_turn_costs_little():
    room = Room(1)
    analysis = room.add(Lane.STREAM)
    for _ in range(10):
        room.add()
    room.now += 5
    room.work(1)
    had = analysis.seconds
    room.work(200)
    assert analysis.seconds > had >= 5
