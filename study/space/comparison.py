"""The settings of a comparison of whole training files."""

from study.learners.kinds import LEARNERS
from study.space import plugins
from study.space.learning import LearningSpace
from study.tasks.versions import Versions


class ComparisonSpace(LearningSpace):
    """What `study compare` writes. Its one axis is the version."""

    task: Versions
    """The files, and how to read them."""

    def own_code(self) -> list[str]:
        return plugins.own_code(self.learner, LEARNERS) + self._own_metrics_code()
