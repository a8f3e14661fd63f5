"""The settings of any study that gives a learner one training set after another."""

from typing import Any, Self

from pydantic import (
    SerializeAsAny,
    ValidationInfo,
    field_validator,
    model_validator,
)

from study.learners.base import Learner
from study.learners.kinds import LEARNERS
from study.learners.transformer import Transformer
from study.metrics.kinds import BEST_THRESHOLD_F1, applicable_metrics, default_objective
from study.metrics.scoring import metric_named
from study.pairs.nearness import Nearness
from study.settings import wrong_key
from study.space import plugins
from study.space.common import BaseSpace, Values
from study.space.metric_names import MetricChoice, UsersMetric
from study.tasks.base import Folders, Task, TaskData
from study.tasks.kinds import TASKS


class LearningSpace(BaseSpace):
    """A task, a learner, and what they are judged by."""

    task: SerializeAsAny[Task]
    """Where samples come from, chosen by `kind`."""
    learner: SerializeAsAny[Learner] = Transformer()
    """What is trained, chosen by `kind`."""
    near: Nearness = Nearness()
    """When two texts are near."""
    objective: MetricChoice = default_objective(has_positive=True).name
    """The validation metric that picks the best epoch, and the finding's test metric. For all classes, macro_f1."""
    metrics: Values[MetricChoice] | None = None
    """Further metrics for the report: their names, or `module:Class` for your own."""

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
            vars(self)["objective"] = default_objective(has_positive=False).name
        self._check_metrics(has_positive=not every)
        if every and not self.learner.all_classes:
            raise wrong_key(
                "learner",
                f"{type(self.learner).__name__} is written for two classes. {self._nature}: name one, or have the "
                "learner predict a column for each class and set `all_classes` on it.",
            )
        return self

    def _check_metrics(self, has_positive: bool) -> None:
        choices = ", ".join(each.name for each in applicable_metrics(has_positive) if each is not BEST_THRESHOLD_F1)
        if metric_named(self.objective) is BEST_THRESHOLD_F1:
            raise wrong_key("objective", f"{self.objective} is chosen by the test labels. Use one of {choices}.")
        classes: dict[str, type] = {}
        for key, name in [("objective", self.objective), *(("metrics", name) for name in self.metrics or ())]:
            if (metric := metric_named(name)).needs_positive and not has_positive:
                raise wrong_key(key, f"{name} does not apply. {self._nature}: use one of {choices}.")
            if name in getattr(self, "axes", ()):
                raise wrong_key(key, f"{name} is also the name of an axis. Rename one of them.")
            if classes.setdefault(name, type(metric)) is not type(metric):
                raise wrong_key(key, f"two metrics are called {name}. Set another `name` on one.")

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
        """Hashes of a task, a learner and metrics from outside the package. Empty for ours."""
        return plugins.own_code(self.task, TASKS) + plugins.own_code(self.learner, LEARNERS) + self._own_metrics_code()

    def _own_metrics_code(self) -> list[str]:
        return [part for name in self.metric_names if isinstance(name, UsersMetric) for part in name.own_code()]

    @property
    def metric_names(self) -> list[str]:
        """The objective, and then the other metrics that the space names."""
        return list(dict.fromkeys([self.objective, *(self.metrics or ())]))

    @property
    def model(self) -> str:
        """The learner's value on the model axis. One without an encoder has its kind there."""
        learner = self.learner
        return learner.model if isinstance(learner, Transformer) else learner.kind or type(learner).__name__

    def learners(self) -> dict[str, Learner]:
        """The learner for each value on the model axis."""
        return {self.model: self.learner}
