import numpy as np
import pytest
from sklearn.metrics import f1_score

from study.analysis.bootstrap import Bootstrap
from study.analysis.classes import by_class
from study.analysis.predictions import Predictions
from study.metrics.stored import StoredPrediction
from study.samples import Labels

SEEDS = 5
PAIRS = [(seed, SEEDS + seed) for seed in range(SEEDS)]


def simulated(rng, sizes, better=0.0):
    """Each row has a difficulty of its own on each side, as when a training set changes which rows are hard."""
    labels = np.repeat(np.arange(len(sizes)), sizes)
    luck, chosen = rng.normal(size=(2, len(labels))) * 0.5 + rng.normal(size=len(labels)), {}
    for trial in range(2 * SEEDS):
        side = trial // SEEDS
        right = luck[side] + 0.5 * rng.normal(size=len(labels)) + 0.3 + side * better * (labels == 0) > 0
        chosen[trial] = np.where(right, labels, (labels + 1) % len(sizes))
    names = [f"c{number}" for number in range(len(sizes))]
    trials = {trial: StoredPrediction(np.zeros(len(labels)), own) for trial, own in chosen.items()}
    return Predictions(Labels(labels, names), trials, None)


def test_among_many_unchanged_classes_few_studies_name_one():
    rng = np.random.default_rng(0)
    found = [by_class(Bootstrap(simulated(rng, [40] * 20)), {0.5: PAIRS}, 0.5).changes for _ in range(60)]
    assert sum(changes["verdict"].ne("none").any() for changes in found) <= 6
    assert sum((changes["delta_min"] > 0).any() or (changes["delta_max"] < 0).any() for changes in found) > 15


def test_a_class_that_gains_is_found_with_its_confusion_and_a_small_one_is_not_judged():
    predictions = simulated(np.random.default_rng(1), [200, 200, 200, 200, 5, 0], better=2)
    found = by_class(Bootstrap(predictions), {0.5: PAIRS}, 0.5)
    assert found.changes["verdict"].tolist()[:1] + found.changes["verdict"].tolist()[2:] == [
        "gain",
        "none",
        "none",
        "too small",
        "too small",
    ]
    assert found.confusions.loc[0, ["label", "predicted"]].tolist() == ["c0", "c1"]
    after = [
        f1_score(predictions.labels.numbers, predictions.predicted(t), labels=range(5), average=None) for _, t in PAIRS
    ]
    assert found.changes["f1"][:5].tolist() == pytest.approx(np.mean(after, axis=0))


@pytest.mark.parametrize("metric", ["macro_f1", "accuracy"])
def test_the_margin_from_rows_is_that_of_new_test_sets(metric):
    def change(predictions):
        average = "macro" if metric == "macro_f1" else "micro"
        scores = [
            f1_score(predictions.labels.numbers, predictions.predicted(t), average=average) for t in range(2 * SEEDS)
        ]
        return np.mean(scores[SEEDS:]) - np.mean(scores[:SEEDS])

    rng = np.random.default_rng(2)
    studies = [simulated(rng, [300, 100, 60]) for _ in range(80)]
    runs = np.array([(trial, trial // SEEDS, 0) for trial in range(2 * SEEDS)]).T  # As one seed, so all noise counts.
    variances = [Bootstrap(each).noise(*runs, metric).variances(np.array([[-1, 1]])) for each in studies[:10]]
    assert np.sqrt(np.mean(variances)) == pytest.approx(np.std(list(map(change, studies))), rel=0.2)
