"""The settings of any study that gives a learner one training set after another."""

from typing import Any, Literal, Self

from pydantic import (
    SerializeAsAny,
    ValidationInfo,
    field_validator,
    model_validator,
)

from study.learners import metrics
from study.learners.base import Learner
from study.learners.kinds import LEARNERS
from study.learners.transformer import Transformer
from study.pairs.nearness import Nearness
from study.settings import wrong_key
from study.space import plugins
from study.space.common import BaseSpace
from study.tasks.base import Folders, Task, TaskData
from study.tasks.kinds import TASKS

_CLASS_OBJECTIVES = ("macro_f1", "accuracy")

Metric = Literal["precision", "recall", "f1", "accuracy", "average_precision", "macro_f1"]


class LearningSpace(BaseSpace):
    """A task, a learner, and what they are judged by."""

    task: SerializeAsAny[Task]
    """Where samples come from, chosen by `kind`."""
    learner: SerializeAsAny[Learner] = Transformer()
    """What is trained, chosen by `kind`."""
    near: Nearness = Nearness()
    """When two texts are near."""
    objective: Metric = "f1"
    """The validation metric that picks the best epoch, and the finding's test metric. For all classes, macro_f1."""

    @field_validator("task", "learner", mode="before")
    @classmethod
    def _choose_kind(cls, given: Any, info: ValidationInfo) -> Any:
        if not isinstance(given, dict) or cls.model_fields[info.field_name or ""].annotation not in (Task, Learner):
            return given
        if info.field_name == "task":
            return plugins.chosen(given, TASKS, Task, "", info.context)
        default = "sklearn" if "estimator" in given else "transformer"
        return plugins.chosen(given, LEARNERS, Learner, default, info.context)

    @model_validator(mode="after")
    def _check_classes(self) -> Self:
        every = self.task.all_classes()
        if every and "objective" not in self.model_fields_set:
            vars(self)["objective"] = _CLASS_OBJECTIVES[0]
        if self.objective not in (allowed := _CLASS_OBJECTIVES if every else metrics.METRICS):
            raise wrong_key(
                "objective", f"{self.objective} does not apply. {self._nature}: use {' or '.join(allowed)}."
            )
        if every and not self.learner.all_classes:
            raise wrong_key(
                "learner",
                f"{type(self.learner).__name__} is written for two classes. {self._nature}: name one, or have the "
                "learner predict a column for each class and set `all_classes` on it.",
            )
        return self

    @property
    def _nature(self) -> str:
        every = self.task.all_classes()
        return (
            "This study is of all classes, as its task has no `positive`"
            if every
            else "This study has a positive class"
        )

    def load_data(self, folders: Folders) -> TaskData:
        """Read and split the task's data."""
        return self.task.load(folders, self.near)

    def own_code(self) -> list[str]:
        """Hashes of a task and a learner from outside the package. Empty for ours."""
        return plugins.own_code(self.task, TASKS) + plugins.own_code(self.learner, LEARNERS)

    @property
    def model(self) -> str:
        """The learner's value on the model axis. One without an encoder has its kind there."""
        learner = self.learner
        return learner.model if isinstance(learner, Transformer) else learner.kind or type(learner).__name__

    def learners(self) -> dict[str, Learner]:
        """The learner for each value on the model axis."""
        return {self.model: self.learner}
