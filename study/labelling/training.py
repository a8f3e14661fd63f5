"""One model from a user's table, with its scores on a test set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from study.curation.leaks import leaks
from study.curation.split import split
from study.curation.table_samples import class_samples
from study.errors import InputError
from study.formats.labelled import Labelled, NoLabel, labelled
from study.learners.base import Learner, Saveable
from study.learners.saved import Manifest, check_model_folder, scratch_folder
from study.metrics.kinds import usual_metrics
from study.metrics.scoring import collapsed
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress
from study.samples import Sample, in_order, to_table

_RESAMPLES = 2000
_VALIDATION_SHARE = 0.1
_WATCHED_ROWS = 64
"""A learner that chooses nothing by validation is given this many training rows in its place."""


@dataclass(frozen=True)
class Trained:
    """What `train` gives."""

    folder: Path
    rows: int
    classes: list[str]
    scores: pd.DataFrame | None
    """With a test set: metric, score, and low and high, its 95% interval over resampled test rows."""
    notices: list[str]


def train_model(
    learner: Learner,
    frame: pd.DataFrame,
    test: pd.DataFrame | None,
    out: Path,
    columns: tuple[Sequence[str] | str | None, str | None, NoLabel],
    nearness: Nearness,
    seed: int,
    progress: OnProgress,
) -> Trained:
    """Fit on every class, and save. `columns` are the text, the label, and the labels that mean none."""
    check_model_folder(out)
    table = labelled(frame, *columns)
    samples, classes, notices = class_samples(table), in_order(table.labels), list(table.notices)
    held_out = None if test is None else _test_table(test, table, columns)
    validation = samples[:: len(samples) // _WATCHED_ROWS + 1]
    if learner.chooses_by_validation():
        places = split(
            frame.reset_index(drop=True),
            *columns[:2],
            no_label=columns[2],
            test=_VALIDATION_SHARE,
            seed=seed,
            words=nearness.words,
        )
        aside = set(places.test.index)
        validation, samples = (
            [sample for sample in samples if (sample.row in aside) == side] for side in (True, False)
        )
        notices.append(f"This learner chooses its epoch by validation, so {len(validation):,} rows were set aside.")
    epochs = getattr(learner, "max_epochs", 1)
    with scratch_folder(out) as scratch:
        progress("Training", 0)
        encoded = (learner.encode(to_table(each, classes), scratch) for each in (samples, validation))
        fitted = learner.fit(
            next(encoded),
            next(encoded),
            objective="macro_f1",
            seed=seed,
            on_epoch=lambda epoch, score: progress("Training", epoch / epochs),
        )
        assert isinstance(fitted, Saveable)
        fitted.save(model := scratch / "model")
        replace(Manifest.read(model), text=list(map(str, table.text_columns))).install(model, out)
        if held_out is None:
            return Trained(out, len(samples), classes, None, notices)
        rows = [Sample(texts, classes[0]) for texts in held_out.texts]
        probabilities = fitted.predict(learner.encode(to_table(rows, classes), scratch))
    notices += [
        *_test_notices(held_out, classes, probabilities),
        *leaks("the test set", rows, {"training": samples}, nearness),
    ]
    scores = with_intervals(held_out.labels, [classes[place] for place in probabilities.argmax(axis=1)])
    return Trained(out, len(samples), classes, scores, notices)


def with_intervals(labels: Sequence[str], predicted: Sequence[str]) -> pd.DataFrame:
    """Every metric with a percentile interval. Resampling each class's rows is resampling its line of confusions."""
    confusions, rng = pd.crosstab(np.array(labels, object), np.array(predicted, object)), np.random.default_rng(0)
    hits_BC, called_BC = np.zeros((2, 1 + _RESAMPLES, len(confusions)))
    counted, rows_C = (
        confusions.reindex(columns=confusions.index, fill_value=0).to_numpy(),
        confusions.sum(axis=1).to_numpy(),
    )
    for place, (line, rows) in enumerate(zip(counted, rows_C, strict=True)):
        given = np.flatnonzero(line)
        drawn = rng.multinomial(rows, np.append(line[given], rows - line.sum()) / rows, _RESAMPLES)[:, :-1]
        called_BC[:, given] += (lines := np.vstack([line[given], drawn]))
        hits_BC[:, place] = lines[:, given == place].sum(axis=1)
    scores = [
        (2 * hits_BC / (called_BC + rows_C)).mean(axis=1),
        hits_BC.sum(axis=1) / rows_C.sum(),
        (hits_BC / np.maximum(called_BC, 1)).mean(axis=1),
        (hits_BC / rows_C).mean(axis=1),
    ]
    table = [
        (metric.name, own[0], *np.quantile(own[1:], [0.025, 0.975]))
        for metric, own in zip(usual_metrics(False), scores, strict=True)
    ]
    return pd.DataFrame(table, columns=["metric", "score", "low", "high"])


def _test_table(
    test: pd.DataFrame, train: Labelled, columns: tuple[Sequence[str] | str | None, str | None, NoLabel]
) -> Labelled:
    try:
        table = labelled(test, *columns).spelt_as(train)
    except InputError as error:
        raise InputError(f"In the test set: {error}") from error
    if len(table.text_columns) != len(train.text_columns):
        raise InputError("The test set and the training table differ in their number of text columns. Name them.")
    known = set(train.labels)
    if 2 * len(unseen := [label for label in table.labels if label not in known]) > len(table.labels):
        raise InputError(f"Most test rows have labels that the training table lacks: {sorted(set(unseen))[:5]}.")
    return table


def _test_notices(test: Labelled, classes: Sequence[str], probabilities: np.ndarray) -> Iterator[str]:
    yield from (f"In the test set: {notice}" for notice in test.notices)
    if unseen := sorted(set(test.labels).difference(classes)):
        yield f"The test set has labels that the training table lacks, and they count as errors: {unseen[:5]}."
    if collapsed(probabilities) and len(set(test.labels)) > 1:
        yield "The model gives every test row one label. Train it for longer, or on more rows."
