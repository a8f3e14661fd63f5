"""Training one model on a user's table: the fit, its decision rule, and its scores on a test set."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from study.curation.clusters import cluster_numbers
from study.curation.groups import Groups, group_numbers, resampling_notes, with_groups
from study.curation.leaks import LeakError, without_leaks
from study.curation.table_samples import class_samples
from study.errors import InputError, TrainingError
from study.formats.labelled import Labelled
from study.label_sets import count_names, strata
from study.labelling.folds import fold_groups
from study.labelling.known_rows import KnownRows
from study.labelling.model_scores import by_class, evidence, labels_of, with_intervals
from study.labelling.relabel import partition
from study.learners.base import Fitted, Learner
from study.learners.saved import Manifest, save_with_rule, scratch_folder
from study.metrics.base import Metric
from study.metrics.decision import DecisionRule, Evidence, tune
from study.metrics.kinds import METRICS, default_objective, rule_metric
from study.metrics.scoring import collapsed
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress
from study.samples import TWO_CLASSES, Labels, Sample, in_order, to_table

_FOLDS = 3
_VALIDATION_FOLDS = 10
"""A learner that needs validation rows gets one of this many folds."""
_ROWS_TO_SPARE = 500
"""A fine-tune on fewer rows sets none aside for its rule. They would be too few to tune it on."""
_ROWS_TO_SPARE_OF_SEVERAL = 100
"""With several labels a row, a short fine-tune would give hardly any label without a rule."""
_ENOUGH_LEFT_OUT = 5000
_UNEVEN = 1.5
"""Classes are uneven if the largest has this many times the rows of the smallest."""
_WATCHED_ROWS = 64
"""A learner that needs no validation rows is given this many training rows in their place."""


@dataclass(frozen=True)
class Trained:
    """What `train` gives. Every score is of the saved model, under its decision rule."""

    folder: Path
    rows: int
    classes: list[str]
    scores: pd.DataFrame | None
    """With a test set: metric, score, and low and high, its 95% interval over resampled test rows.

    Test rows that leak are not scored, and it is None if too few are left.
    """
    notices: list[str]
    by_class: pd.DataFrame | None = None
    """class, rows, f1, mistaken_for, low and high, the weakest first. On the test set, or else on rows left out."""
    several: bool = False
    """Whether the model gives a row several labels, or none."""


@dataclass(frozen=True)
class Training:
    """How to train one model."""

    learner: Learner
    positive: str | None
    """The class that is scored against all the others, if one is."""
    objective: Metric | None
    """What the decision rule is tuned for. By default, F1 of the positive class or else macro-F1."""
    nearness: Nearness
    seed: int
    cache: Path
    progress: OnProgress
    groups: Groups = field(default_factory=dict)
    """Those of the training and test rows."""
    picked: Collection[tuple[str, ...]] = ()
    """The texts of rows that `pick` chose. They are harder than most, so they only train."""
    command: Sequence[str] = ()
    """As for `KnownRows`."""
    mix: Mapping[str, float] = field(default_factory=dict)
    """The class mix to tune the rule for, as a study stores it. By default, that of the training rows."""

    def holds_out(self, table: Labelled) -> bool:
        """Whether it would set rows of this table aside, or cross-validate on them."""
        positive = self.positive and table.resolve(self.positive)
        if self.learner.cross_validates or self.learner.chooses_by_validation():
            return True
        labels = labels_of(table.labels, in_order(table.labels))
        is_small_fine_tune = self.learner.gpu_share() > 0 and not _has_rows_to_spare(labels)
        return not is_small_fine_tune and self._rule_may_gain(labels, positive)

    def run(self, table: Labelled, test: Labelled | None, out: Path) -> Trained:
        """Fit, tune the rule, and save. The test rows are predicted only after that."""
        class_samples(table)  # Refuses a table with one class, or with too many.
        positive = self.positive and table.resolve(self.positive)
        test = test and _spelt_as(test, table)
        if positive and table.several:
            if test and positive not in count_names(test.labels):
                raise InputError(f"No test row has the label {positive!r}. Give a test set that has it, or none.")
            table, test = table.against_rest(positive), test and test.against_rest(positive)
        name_of = _class_names(table.labels, positive)
        samples = [Sample(texts, name_of[label]) for texts, label in zip(table.texts, table.labels, strict=True)]
        classes, notices = in_order(name_of.values()), list(table.notices)
        if test:
            test, of_leaks = self._unleaked(test, samples, positive)
            notices += of_leaks
        if test:
            notices += resampling_notes("the test set", test.texts, table.texts, self.groups)
        with scratch_folder(out) as scratch:
            cache = self.cache if self.learner.encoding_is_costly else scratch
            fitted, used, left_out = self._fit(
                samples, self.learner.encode(to_table(samples, classes), cache), positive
            )
            objective = self.objective or default_objective(bool(positive))
            rule = replace(_tuned(rule_metric(objective, bool(positive)), left_out, self.mix), several=table.several)
            save_with_rule(fitted, rule, model := scratch / "model")
            text = list(map(str, table.text_columns))
            known = KnownRows.of(table.texts, table.label_columns, self.command)
            known.add_to(replace(Manifest.read(model), text=text), model).install(model, out)
            if aside := len(samples) - len(used):
                purpose = "choose the epoch" if self.learner.chooses_by_validation() else "tune the decision rule"
                notices.append(f"{aside:,} rows were set aside to {purpose}.")
            if test is None:
                of_classes = left_out and by_class(left_out, rule)
                return Trained(out, len(used), classes, None, notices, of_classes, table.several)
            rows = [Sample(texts, classes[0]) for texts in test.texts]
            probabilities = fitted.predict(self.learner.encode(to_table(rows, classes), cache))
        rest = next((name for name in classes if name != positive), "")
        names = [rest if positive and label != positive else label for label in test.labels]
        scored = evidence(names, probabilities, classes, positive)
        unseen = [0] * (len(scored.labels.classes) - len(classes))
        padded = replace(rule, offsets=[*rule.offsets, *unseen] if rule.offsets else ())
        notices += _test_notices(test, table, positive, collapsed(probabilities, rule) and len(set(names)) > 1)
        groups = cluster_numbers(list(map(" ".join, test.texts)), self.nearness, group_numbers(test.texts, self.groups))
        scores, of_classes = with_intervals(scored, padded, groups), by_class(scored, padded, groups)
        return Trained(out, len(used), classes, scores, notices, of_classes, table.several)

    def _unleaked(
        self, test: Labelled, train: Sequence[Sample], positive: str | None
    ) -> tuple[Labelled | None, list[str]]:
        """Give the test rows that are near no training row, or None if they are too few, and notices."""
        labels = [label == positive if positive else label for label in test.labels]
        rows = list(map(Sample, test.texts, labels, test.rows))
        try:
            kept, notices = without_leaks("the test set", rows, {"the training set": train}, self.nearness, "--epsilon")
        except LeakError as error:
            return None, [f"The model was not scored: {error}"]
        return test.keeping({sample.row for sample in kept}), notices

    def _fit(
        self, samples: Sequence[Sample], encoded: pa.Table, positive: str | None
    ) -> tuple[Fitted, np.ndarray, Evidence | None]:
        """The model, the rows that it was trained on, and probabilities for rows that a fit left out."""
        learner, labels, every = self.learner, Labels.of(encoded["label"]), np.arange(len(samples))
        rule_may_gain, is_fine_tune = self._rule_may_gain(labels, positive), learner.gpu_share() > 0
        if learner.cross_validates:
            encoded = with_groups(encoded, [sample.texts for sample in samples], self.groups)

        is_ordinary = np.array([sample.texts not in self.picked for sample in samples])

        def left_out(rows: np.ndarray, probabilities: np.ndarray) -> Evidence | None:
            rows, probabilities = rows[is_ordinary[rows]], probabilities[is_ordinary[rows]]
            if not len(rows):
                return None
            return evidence([samples[row].label for row in rows], probabilities, labels.classes, positive)

        if learner.chooses_by_validation() or (is_fine_tune and rule_may_gain and _has_rows_to_spare(labels)):
            is_aside = self._folds(samples, labels, _VALIDATION_FOLDS) == _VALIDATION_FOLDS - 1
            is_aside &= is_ordinary
            if not is_aside.any():
                raise InputError("This learner chooses its epoch by validation, and there are too few rows. Add rows.")
            fitted = self._fitted(encoded.filter(~is_aside), validation := encoded.filter(is_aside))
            return fitted, every[~is_aside], left_out(every[is_aside], fitted.predict(validation))
        fitted = self._fitted(encoded)
        if fitted.out_of_fold is not None:
            return fitted, every, left_out(every, fitted.out_of_fold)
        if is_fine_tune or not rule_may_gain:
            return fitted, every, None
        parts = list(self._cross_validated(encoded, self._folds(samples, labels, _FOLDS)))
        return fitted, every, left_out(*map(np.concatenate, zip(*parts, strict=True))) if parts else None

    def _cross_validated(self, encoded: pa.Table, folds: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each fold's rows and their probabilities, until there are enough to tune a rule on."""
        for fold in np.unique(folds):
            if np.sum(folds < fold) >= _ENOUGH_LEFT_OUT:
                return
            with suppress(TrainingError):  # The other folds of a tiny table may hold one class only.
                fitted = self._fitted(encoded.filter(folds != fold), step="Tuning the decision rule")
                yield np.flatnonzero(folds == fold), fitted.predict(encoded.filter(folds == fold))

    def _rule_may_gain(self, labels: Labels, positive: str | None) -> bool:
        is_users_own = self.objective is not None and self.objective.name not in METRICS
        is_uneven = labels.counts().max() >= _UNEVEN * labels.counts().min()
        return is_users_own or positive is not None or labels.several or is_uneven

    def _folds(self, samples: Sequence[Sample], labels: Labels, count: int) -> np.ndarray:
        texts, names = [sample.texts for sample in samples], strata([sample.label for sample in samples])
        groups = fold_groups(texts, names, count, self.nearness, self.progress, self.groups)
        return partition(groups, labels.strata(), count, self.seed)

    def _fitted(self, train: pa.Table, validation: pa.Table | None = None, step: str = "Training") -> Fitted:
        epochs = getattr(self.learner, "max_epochs", 1)
        self.progress(step, 0)
        return self.learner.fit(
            train,
            train[:: len(train) // _WATCHED_ROWS + 1] if validation is None else validation,
            objective=default_objective(False).name,
            seed=self.seed,
            on_epoch=lambda epoch, score: self.progress(step, epoch / epochs),
        )


def _has_rows_to_spare(labels: Labels) -> bool:
    return len(labels.numbers) >= (_ROWS_TO_SPARE_OF_SEVERAL if labels.several else _ROWS_TO_SPARE)


def _tuned(metric: Metric, left_out: Evidence | None, by_name: Mapping[str, float]) -> DecisionRule:
    """Tune the rule. A user's metric sees the positive class as number 1, as it did in their study."""
    mix = _mix_of(left_out.labels, by_name) if left_out else None
    if metric.name in METRICS or left_out is None or left_out.labels.positive != 0:
        return tune(metric, out_of_fold=left_out, mix=mix)
    swapped = Evidence(Labels.of(left_out.labels.numbers == 0), left_out.probabilities[:, ::-1])
    return DecisionRule(list(tune(metric, out_of_fold=swapped, mix=mix and mix[::-1]).offsets)[::-1])


def _mix_of(labels: Labels, by_name: Mapping[str, float]) -> list[float] | None:
    """Put a study's class mix in the order of these classes. None if they are not the study's."""
    names = labels.classes if labels.positive is None else [TWO_CLASSES[place == labels.positive] for place in (0, 1)]
    return [by_name[name] for name in names] if set(names) == set(by_name) and not labels.several else None


def _class_names(labels: Sequence[str], positive: str | None) -> dict[str, str]:
    """The class of each label. Beside a positive class, several others become one."""
    names = dict.fromkeys(labels)
    merged = positive is not None and len(names) > 2
    return {name: f"not {positive}" if merged and name != positive else name for name in names}


def _spelt_as(test: Labelled, train: Labelled) -> Labelled:
    test = test.spelt_as(train)
    if len(test.text_columns) != len(train.text_columns):
        raise InputError("The test set and the training table differ in their number of text columns. Name them.")
    first, rest = min(classes := set(in_order(train.labels)), key=len), max(classes, key=len)
    if len(classes) == 2 and rest == f"not {first}" and first in test.labels:
        test = replace(test, labels=[label if label == first else rest for label in test.labels])
    unseen = (counts := count_names(test.labels)).keys() - classes
    if 2 * sum(counts[name] for name in unseen) > counts.total():
        raise InputError(
            f"Most test rows have labels that the training table lacks: {sorted(unseen)[:5]}. Give both the same "
            "labels, or name the test set's label column with --test-label."
        )
    return test


def _test_notices(test: Labelled, train: Labelled, positive: str | None, is_collapsed: bool) -> Iterator[str]:
    yield from (f"In the test set: {notice}" for notice in test.notices)
    if unseen := sorted(count_names(test.labels).keys() - count_names(train.labels)):
        counted = "negative" if positive else "errors"
        yield f"The test set has labels that the training table lacks, and they count as {counted}: {unseen[:5]}."
    if positive and positive not in test.labels:
        yield f"No test row has the label {positive!r}, so its precision, recall and F1 say nothing."
    if is_collapsed:
        yield "The model gives every test row one label. Train it for longer, or on more rows."
