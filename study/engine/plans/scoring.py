"""What a trial does with a fitted model: tune its decision rule, score the test sets, and keep their predictions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from study import user_code
from study.engine.plan import Outcome
from study.errors import InputError, TrainingError
from study.learners.base import Fitted
from study.learners.saved import save_with_rule
from study.metrics import kinds
from study.metrics.base import Metric
from study.metrics.decision import DecisionRule, Evidence, tune
from study.metrics.doubts import Doubts, doubts_of, stored_doubts
from study.metrics.resamples import Resamples
from study.metrics.scoring import MetricName, check_applies, collapsed, metric_named, scores_of, weighted_scores
from study.metrics.stored import StoredPrediction
from study.metrics.tally import Weights
from study.samples import Label, Labels
from study.space.learning import LearningSpace
from study.tasks.base import TaskData

_PROBED_ROWS = 2000


@dataclass(frozen=True)
class Fit:
    """What is left of one fold's model, once it has predicted its test rows."""

    tests: Mapping[str, Evidence]
    rule: DecisionRule
    validation_score: float
    epochs: int
    best_epoch: int
    save: Callable[[Path], None] | None
    doubts: Doubts | None


@dataclass(frozen=True)
class _RuleByFold(DecisionRule):
    """Decides the rows of folds that lie end to end, each by the rule of its own model."""

    rules: Sequence[DecisionRule] = ()
    starts: Sequence[int] = ()
    """Of every fold but the first."""

    def predict(self, probabilities: np.ndarray) -> np.ndarray:
        parts = zip(self.rules, np.split(probabilities, self.starts), strict=True)
        return np.concatenate([rule.predict(part) for rule, part in parts])


@dataclass(frozen=True)
class Scoring:
    """The metrics of a study."""

    objective: MetricName
    reported: Sequence[Metric]
    """Those that its report analyses. Trials also record every other one that applies."""
    has_positive: bool
    validation_is_held_out: bool
    test_groups: Mapping[str, np.ndarray] = field(default_factory=dict)
    """Each row's cluster, for the test sets that have groups or near pairs."""
    several: bool = False
    """Whether a row may have several labels."""

    @classmethod
    def of(cls, space: LearningSpace, data: TaskData) -> "Scoring":
        """Raises `InputError` if a user's metric cannot be resampled."""
        labels, objective = Labels.of(data.validation["label"]), metric_named(space.objective)
        has_positive = labels.positive is not None
        tuned = [kinds.tuned_form(objective)] if data.validation_is_held_out or data.folds else []
        listed = [*tuned, *map(metric_named, space.metric_names)]
        reported = kinds.reported_metrics(objective, listed, has_positive, labels.several)
        for metric in reported:
            check_applies(metric, labels)
        for metric in filter(kinds.is_users, reported):
            _check_weights(metric, labels)
        name = MetricName.of(objective, _class_mix(data.test_mix, labels))
        return cls(name, reported, has_positive, data.validation_is_held_out, data.test_groups(), labels.several)

    @property
    def own(self) -> list[Metric]:
        """The user's own."""
        return list(filter(kinds.is_users, self.reported))

    @property
    def recorded(self) -> list[Metric]:
        """List the metrics that each trial is scored by."""
        return [*kinds.applicable_metrics(self.has_positive, self.several), *self.own]

    @property
    def resampled(self) -> list[Metric]:
        """List the metrics that trials must score on the resamples, since stored predictions cannot give them later."""
        return [kinds.ROC_AUC, kinds.LOG_LOSS, *self.own] if self.several else self.own

    def for_training_mix(self) -> "Scoring":
        """Tune the rule for the class mix of the rows that it is tuned on, as `study train` does with a file."""
        return replace(self, objective=MetricName.of(self.objective.metric))

    def described(self) -> dict[str, Any]:
        """The fields of a study's `Description` that concern its metrics."""
        return {
            "objective": self.objective.metric.name,
            "metrics": [metric.name for metric in self.reported],
            "scores": [metric.name for metric in self.recorded],
            "own_metrics": [vars(metric.info) for metric in self.own],
        }

    def predicted(self, fitted: Fitted, train: pa.Table, validation: pa.Table, tests: Mapping[str, pa.Table]) -> Fit:
        """Predict a fold's test rows. The rule is fixed before any of them is seen."""
        out_of_fold = getattr(fitted, "out_of_fold", None)
        left_out = None if out_of_fold is None else _checked(out_of_fold, train, "training")
        rule, score = self._rule(fitted, left_out, validation), float(fitted.validation_score)
        if left_out and not self.validation_is_held_out:
            score = scores_of([self.objective.metric], left_out, rule)[self.objective.metric.name]
        rows = {name: _checked(fitted.predict(test), test, "test") for name, test in tests.items() if len(test)}
        save = partial(save_with_rule, fitted, rule) if hasattr(fitted, "save") else None
        return Fit(rows, rule, score, int(fitted.epochs), int(fitted.best_epoch), save, doubts_of(left_out))

    def outcome(self, fits: Sequence[Fit], tests: Iterable[str]) -> Outcome:
        """Score each test set once, on the predictions of all the folds. The model that is kept is the first's."""
        objective, first, scores, predictions = self.objective.metric, fits[0], {}, {}
        for name in tests:
            rows, rule = _pooled([(fit.tests[name], fit.rule) for fit in fits if name in fit.tests])
            judged_by = rule if kinds.ignores_plain_rule(objective) else DecisionRule.plain(rows.labels)
            scores[name] = scores_of(self.recorded, rows, rule) | {
                "collapsed": collapsed(rows.probabilities, judged_by)
            }
            own_rows = rows if len(fits) > 1 else None  # Under cross-validation the test rows are the user's own.
            scores[name] |= stored_doubts([each for fit in fits if (each := fit.doubts or doubts_of(own_rows))])
            groups = self.test_groups.get(name)
            metrics = self.resampled
            resampled = weighted_scores(metrics, rows, rule, Resamples(rows.labels, groups)) if metrics else {}
            predictions[name] = StoredPrediction.of(rows, rule, resampled)
        score = fmean(fit.validation_score for fit in fits)
        return Outcome(score, scores, first.epochs, first.best_epoch, first.save, predictions)

    def _rule(self, fitted: Fitted, left_out: Evidence | None, validation: pa.Table) -> DecisionRule:
        held_out = self.validation_is_held_out
        if left_out is None and not held_out and (tuned := [metric.name for metric in self.reported if metric.tuned]):
            raise TrainingError(f"{tuned[0]} needs rows to tune its decision rule on. Give a validation set.")
        rule = tune(
            kinds.rule_metric(self.objective.metric, self.has_positive),
            _checked(fitted.predict(validation), validation, "validation") if held_out else None,
            left_out,
            self.objective.mix,
        )
        return replace(rule, several=self.several)


def _pooled(folds: Sequence[tuple[Evidence, DecisionRule]]) -> tuple[Evidence, DecisionRule]:
    if len(folds) == 1:
        return folds[0]
    parts, rules = zip(*folds, strict=True)
    labels = replace(parts[0].labels, numbers=np.concatenate([part.labels.numbers for part in parts]))
    starts = np.cumsum([len(part.probabilities) for part in parts[:-1]]).tolist()
    pooled = Evidence(labels, np.concatenate([part.probabilities for part in parts]))
    return pooled, _RuleByFold(rules=rules, starts=starts)


def _checked(predicted: ArrayLike, table: pa.Table, kind: str) -> Evidence:
    """Scores or two columns from a user's learner would otherwise be cut at 0.5 without a word."""
    labels, found = Labels.of(table["label"]), np.asarray(predicted, float)
    shape = labels.as_given(np.broadcast_to(0, (len(table), len(labels.classes)))).shape
    if found.shape != shape or not ((found >= 0) & (found <= 1)).all():
        what = f"{shape[1]:,} probabilities" if len(shape) == 2 else "one probability"
        raise TrainingError(f"The learner must predict {what} from 0 to 1 for each of the {len(table):,} {kind} rows.")
    return Evidence(labels, labels.columns(found))


def _class_mix(stated: Mapping[Label, float] | None, labels: Labels) -> list[float] | None:
    if stated is None:
        return None
    if labels.several:
        raise InputError("Rows with several labels have no class mix, so their task cannot state a test_mix.")
    known: Sequence[Label] = labels.classes if labels.positive is None else (False, True)
    shares = np.array([stated.get(label, 0) for label in known], float)
    if not (set(stated) <= set(known) and (shares >= 0).all() and np.isclose(shares.sum(), 1, atol=0.01)):
        raise InputError(f"A task's test_mix gives shares that add up to 1, for the labels {list(known)[:10]}.")
    return shares.tolist()


def _check_weights(metric: Metric, labels: Labels) -> None:
    """A metric that ignored its weights would be the same on every resample, and every change would look certain."""
    rng = np.random.default_rng(0)
    numbers = rng.permutation(labels.numbers)[:_PROBED_ROWS]
    probabilities, times = rng.dirichlet(np.ones(len(labels.classes)), len(numbers)), rng.integers(1, 4, len(numbers))

    def score(repeats: np.ndarray | int, weights: np.ndarray | None = None) -> float:
        own = Labels(numbers.repeat(repeats, axis=0), labels.classes, labels.positive)
        rows = Evidence(own, probabilities.repeat(repeats, axis=0))
        with user_code.blamed():
            given = Weights(np.ones(len(own.numbers)) if weights is None else weights)
            return float(weighted_scores([metric], rows, None, given)[metric.name][0])

    if score(1, times) == score(1) != score(times):
        raise InputError(
            f"{type(metric).__name__}.score ignores `weights`, which its intervals need. Count each row as often as "
            "its weight says, as np.average(values, weights=weights) does."
        )
