"""What the analysis and the report are given, whether the runs come from the ledger or from a file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from study.analysis.predictions import Predictions
from study.axes.kinds import vocabulary_of
from study.axes.owned import Owned
from study.axes.words import Vocabulary
from study.formats.runs import RunsFile
from study.metrics.base import MetricInfo
from study.metrics.doubts import Doubts
from study.metrics.kinds import METRICS, info_of, tuned_form
from study.space.common import EDGE_WIDTH, PEAK_SHARE, TOLERATED_LOSS


@dataclass(frozen=True)
class Adaptive:
    """How an adaptive study was steered."""

    axes: Collection[str]
    """Those of its adaptive curves."""
    edge_width: float = EDGE_WIDTH
    """The widest interval of an edge, as a share of the axis, with which a verdict is sure enough."""
    over: bool = True
    """Whether its budget is spent."""


@dataclass(frozen=True)
class Results:
    """The runs of one study."""

    name: str
    runs: pd.DataFrame
    """A row for each run on each curve. Columns: the `keys`; `axis`, the name of what the curve varies; `value`, its
    number; `seed`; `state`, one of COMPLETE, FAIL and MISSING; `collapsed`, true if the model gave every test sample
    one label; and the `metrics`, empty unless the state is COMPLETE. A run that two curves share has a row on each."""
    keys: Sequence[str]
    """The columns that, with `axis`, tell curves apart. A key is empty on a curve to which it does not apply."""
    metrics: Sequence[str]
    objective: str
    """The metric that the finding speaks of."""
    paired: bool = True
    """Whether runs with the same seed share their base sample."""
    arm: str | None = None
    """The key, if any, whose values are arms that are compared with each other at each value of the axis."""
    baseline_arm: str | None = None
    """The arm that the others are compared with."""
    trials: pd.DataFrame | None = None
    """The table of `trials.csv`, with every attempt; None for runs made elsewhere."""
    notes: Sequence[str] = ()
    """What a reader must know before trusting the numbers, such as generated text or a substitute test set."""
    published: Sequence[Mapping[str, Any]] = ()
    """Values from a paper. Each has `where` (key to value, picking curves), `value` (on the axis), `metric`, `mean`,
    `se` (or None), `source`, and `differs` (how its model or data differ from ours; empty if they do not)."""
    record: Mapping[str, Any] = field(default_factory=dict)
    """The content of `study.yaml`: `space` (resolved), `versions`, `fingerprints`, `datasets` (a list of `name`,
    `rows`, and `positive_share` or else `classes` and `largest_class_share`)
     and `command`, which reproduces the study. Empty for runs made elsewhere."""
    peak_share: float = PEAK_SHARE
    """The share of the peak gain that a window keeps."""
    tolerated_loss: float = TOLERATED_LOSS
    """The loss that a safe range stays under."""
    full_score: float = 1.0
    """A perfect score: 1 for fractions, 100 for a file in percent. `tolerated_loss` is a share of it."""
    score_columns: Mapping[str, str] = field(default_factory=dict)
    """The column of `runs` for a metric whose name another column has, such as `value`."""
    lower_is_better: Collection[str] = ()
    """Metrics such as a loss. Their means are given as they are, and their gains are falls."""
    caveat: str = ""
    """A short sentence without which the one-line finding would mislead."""
    arm_settings: Sequence[str] = ()
    """Keys that are part of an arm: two arms that differ in one are still compared with the same baseline arm."""
    predictions: Mapping[str, Predictions] = field(default_factory=dict)
    """By the key `test_set`. With them, `runs` has a column `trial`."""
    classes: Sequence[str] = ()
    """In a study of all classes, their names."""
    fixed_rows: bool = False
    """Whether every seed trains on the same rows. If the learner then ignores the seed, the test rows decide."""
    deterministic: bool = False
    """Whether the learner is known to ignore it, so that one seed will do."""
    adaptive: Adaptive | None = None
    """None where every run was fixed beforehand."""
    spend: float | None = None
    costs: Mapping[str, float] = field(default_factory=dict)
    """The prices in the report's budgets, by the names of `--cost`."""
    vocabulary: Vocabulary = field(default_factory=vocabulary_of)
    """The words for the study's axes and arms."""
    infos: Mapping[str, MetricInfo] = field(default_factory=dict)
    """The words for its metrics, where the study stores them."""
    whole_file: pd.DataFrame | None = None
    """The runs on all of a user's rows, which lie on no curve. As `runs`, with the keys `test_set`, `learner` and
    `change`, which is empty for the file as it is. `value` is the number of rows that one fit had."""
    owned_rows: int = 0
    """In a study of a user's table, its labelled rows, those held out included."""
    folds: int = 0
    """In a cross-validated study, the models that each trial fits."""
    owned: Owned = field(default_factory=Owned)
    """What else a budget needs to know of that table."""
    doubts: Doubts | None = None
    """How often a model of the whole file disagrees with its labels, on rows that it left out."""
    location: str = ""
    """The options with which a command finds this stored study from any folder."""

    @property
    def several_labels(self) -> bool:
        """Whether a row may have several labels. The study then reports the metrics that only such rows have."""
        return any(METRICS[name].needs_several for name in self.metrics if name in METRICS)

    @property
    def deciding(self) -> str:
        """The metric that advice goes by: the objective under the tuned rule, where the runs have that score."""
        tuned = tuned_form(METRICS[self.objective]).name if self.objective in METRICS else self.objective
        return tuned if tuned in self.metrics else self.objective

    def slice_test_sets(self) -> set[str]:
        """Name the test sets that could be a slice of another.

        Rows of another domain will raise that domain's score, which says nothing of the user's own.
        """
        tests = self.runs["test_set"].unique() if "test_set" in self.keys else ()
        return {f"{test} {axis}" for test in tests for axis in self.vocabulary.axes}

    def info(self, metric: str) -> MetricInfo:
        """Look up a metric's title, direction and scale."""
        return replace(self.infos.get(metric) or info_of(metric), lower_is_better=metric in self.lower_is_better)

    def sign(self, metric: str) -> int:
        """1 where a rise in the metric is a gain, and -1 where a fall is."""
        return -1 if metric in self.lower_is_better else 1

    @classmethod
    def of_file(cls, file: RunsFile) -> "Results":
        """Convert runs that were made elsewhere."""
        return cls(**vars(file))
