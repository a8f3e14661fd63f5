"""The metrics that a search space can name, and which of them a study gets unasked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from study.metrics.base import Metric, MetricInfo
from study.metrics.counting import F1, Accuracy, Macro, Mcc, MicroF1, Precision, Recall, Tuned
from study.metrics.ranking import AveragePrecision, BestThresholdF1, LogLoss, RocAuc

PRECISION, RECALL, PLAIN_F1, ACCURACY = Precision(), Recall(), F1(), Accuracy()
AVERAGE_PRECISION, BEST_THRESHOLD_F1 = AveragePrecision(), BestThresholdF1()
MACRO_F1 = Macro(PLAIN_F1, "macro-F1")
MACRO_PRECISION, MACRO_RECALL = Macro(PRECISION, "macro precision"), Macro(RECALL, "macro recall")
ROC_AUC, LOG_LOSS, MICRO_F1 = RocAuc(), LogLoss(), MicroF1()

_OF_POSITIVE = (PRECISION, RECALL, PLAIN_F1, ACCURACY, AVERAGE_PRECISION, BEST_THRESHOLD_F1)
_OF_ALL_CLASSES = (MACRO_F1, ACCURACY, MACRO_PRECISION, MACRO_RECALL)
_OF_SEVERAL = (MACRO_F1, MICRO_F1, ACCURACY, MACRO_PRECISION, MACRO_RECALL)
_TUNED = {plain.name: Tuned(plain) for plain in (PLAIN_F1, MACRO_F1, MICRO_F1, ACCURACY)}

METRICS: Mapping[str, Metric] = {
    metric.name: metric
    for metric in (*_OF_POSITIVE, *_OF_ALL_CLASSES, MICRO_F1, ROC_AUC, LOG_LOSS, Mcc(), *_TUNED.values())
}


def usual_metrics(has_positive: bool, several: bool = False) -> list[Metric]:
    """The papers' scores, which every report shows."""
    if several:
        return list(_OF_SEVERAL)
    return list(_OF_POSITIVE if has_positive else _OF_ALL_CLASSES)


def applicable_metrics(has_positive: bool, several: bool = False) -> list[Metric]:
    """Every metric that such labels have, the usual ones first. Trials record them all."""
    applicable = [metric for metric in METRICS.values() if metric.applies(has_positive, several)]
    return list(dict.fromkeys([*usual_metrics(has_positive, several), *applicable]))


def reported_metrics(
    objective: Metric, listed: Sequence[Metric], has_positive: bool, several: bool = False
) -> list[Metric]:
    """What a study's report analyses: the usual scores, the objective, and those that are listed.

    Beside any other objective, ROC AUC shows whether a model learns even if the plain rule gives every row one class.
    """
    usual = usual_metrics(has_positive, several)
    beside = [] if objective in usual else [ROC_AUC]
    return list({each.name: each for each in (*usual, objective, *beside, *listed)}.values())


def ignores_plain_rule(objective: Metric) -> bool:
    """Whether a study by this objective counts a run as collapsed only if its tuned rule gives every row one class."""
    return objective.tuned or objective.name in (ROC_AUC.name, LOG_LOSS.name)


def is_users(metric: Metric) -> bool:
    """Whether it is none of ours."""
    return metric.name not in METRICS


def default_objective(has_positive: bool) -> Metric:
    """F1 of the positive class, or macro-F1 where there is none."""
    return PLAIN_F1 if has_positive else MACRO_F1


def rule_metric(objective: Metric, has_positive: bool) -> Metric:
    """What the decision rule is tuned for. Recall, say, would be best with every row positive, so F1 stands in."""
    return objective if objective.tunable or objective.tuned else default_objective(has_positive)


def tuned_form(metric: Metric) -> Metric:
    """The same score under the tuned rule, where trials record one. Otherwise the metric itself."""
    return _TUNED.get(metric.name, metric)


def info_of(name: str) -> MetricInfo:
    """The words and the direction of one of our metrics. Any other name stands for itself."""
    return METRICS[name].info if name in METRICS else MetricInfo(name, name)


def infos_of(names: Iterable[str], own: Iterable[Mapping[str, Any]] = ()) -> dict[str, MetricInfo]:
    """Describe each of a study's metrics. `own` is what the study has stored about a user's own."""
    return {name: info_of(name) for name in names} | {each["name"]: MetricInfo(**each) for each in own}
