"""The network that plays, and the smaller ones that learn from it.

A large network makes better games, and a small one is stronger for its time on a user's processor.
"""

from concurrent.futures import Executor
from functools import partial
from operator import call

from sixsides.training.learner import Learner, Pace, Role
from sixsides.training.model import Layout, Model
from sixsides.training.samples import Batch
from sixsides.training.settings import NetworkSize


class School:
    def __init__(self, teacher: Learner, pupils: list[Learner] | None = None) -> None:
        self.teacher, self.pupils = teacher, pupils or []
        self._lessons: list[Batch] = []

    @property
    def learners(self) -> list[Learner]:
        return [self.teacher, *self.pupils]

    @property
    def to_ship(self) -> Learner:
        return self.pupils[0] if self.pupils else self.teacher

    def learn(
        self, batches: list[Batch], pace: Pace, threads: Executor | None = None
    ) -> dict[str, float]:
        """The pupils are a step behind, so that all can work at once. Returns the losses."""
        pupils = self.pupils if self._lessons else []
        tasks = [partial(pupil.learn, self._lessons, pace) for pupil in pupils]
        tasks.insert(0, partial(self.teacher.learn, batches, pace))
        (losses, self._lessons), *steps = (threads.map if threads else map)(call, tasks)
        for pupil, step in zip(pupils, steps, strict=True):
            losses |= {f"{pupil.size} {name}": step.losses[name] for name in ("policy", "value")}
        return losses

    def resized(self, teacher: NetworkSize, pupils: tuple[NetworkSize, ...] | None) -> "School":
        """By default, the pupils that are smaller than the teacher stay."""
        if pupils is None:
            sizes = [pupil.size for pupil in self.pupils]
            pupils = tuple(size for size in sizes if size.fits_in(teacher) and size != teacher)
        return School(
            self._learner_of(teacher, Role.TEACHER),
            [self._learner_of(size, Role.PUPIL) for size in pupils],
        )

    def _learner_of(self, size: NetworkSize, role: Role) -> Learner:
        """Grown from the largest network here that fits, or else from nothing."""
        fitting = [learner for learner in self.learners if learner.size.fits_in(size)]
        if not fitting:
            return Learner(Model(Layout.of(*size)), self.teacher.device, role)
        base = max(fitting, key=lambda learner: (learner.size.work, learner.role is role))
        grown = base.average.grown(*size)
        is_same = grown.layout == base.model.layout and base.role is role
        return base if is_same else Learner(grown, base.device, role)
