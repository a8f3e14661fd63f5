"""The kinds of study. Each part is named here and imported when it is needed, so no layer knows of any one kind."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """The parts of one kind of study, each as `module:name`."""

    space: str
    """Its settings: a `space.common.BaseSpace`."""
    plan: str
    """Makes its `engine.plan.Plan` from a name, a space, the folders and the experiments asked for."""
    report: str
    """What its report says first: a `reports.study.overview.Overview`."""


NEAR_PAIRS = Kind(
    "study.space.schema:Space", "study.engine.plans.kinds:plan_of", "study.reports.study.overview:Overview"
)
KINDS = {
    "genes": Kind("study.genes.space:GenesSpace", "study.genes.plan:GenesPlan", "study.genes.report:GenesOverview"),
    "versions": Kind(
        "study.space.comparison:ComparisonSpace",
        "study.engine.plans.comparison:ComparisonPlan",
        "study.reports.study.comparison:ComparisonOverview",
    ),
}
"""By `task.kind`. Any other task has its training sets composed."""


def kind_of(task: object) -> Kind:
    """The kind of study that a `task` block asks for, be it a mapping or its settings."""
    name = task.get("kind") if isinstance(task, dict) else getattr(task, "kind", None)
    return KINDS.get(str(name), NEAR_PAIRS)
