from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from benchmarks._simulated_studies import Design, predictions_of, scored, simulate

from study.analysis.change import Change
from study.analysis.findings import analyse
from study.analysis.recommendation import choose, recommend
from study.analysis.results import Results
from study.analysis.selection import corrected_gain
from study.metrics.resamples import Resamples
from study.reports.study.overview import overview
from tests.analysis.studies import curve_of, noisy, results_of, runs_of


def recommended(**gains):
    """Each keyword is AXIS__TESTSET, with its true gains at the values 0 to 3."""
    rng, rows = np.random.default_rng(0), []
    for key, curve in gains.items():
        axis, test_set = key.split("__")
        rows += [
            {"axis": axis, "test_set": test_set, "value": value, "seed": seed, "f1": 0.6 + gain + rng.normal(0, 0.005)}
            for value, gain in enumerate(curve)
            for seed in range(5)
        ]
    runs = pd.DataFrame(rows).assign(state="COMPLETE", collapsed=False)
    best = recommend(analyse(Results("study", runs, ["test_set"], ["f1"], "f1", record={"space": {}})))
    return best and (best.curve.axis, best.value)


@pytest.mark.parametrize(
    ("gains", "expected"),
    [
        ({"a__x": [0, 0, 0, 0]}, None),
        ({"train_size__x": [0, 0.1, 0.2, 0.25]}, None),
        ({"a__x": [0, 0.02, 0.03, 0.03], "b__x": [0, 0.06, 0.12, 0.04]}, ("b", 2)),
        ({"a__x": [0, 0.1, 0.2, 0.3], "a__y": [0, -0.05, -0.08, -0.1]}, None),
        ({"a__x": [0, 0.05, 0.1, 0.15], "a__y": [0, 0, 0, 0]}, ("a", 3)),
        ({"a__x": [0, 0.05, 0.095, 0.1]}, ("a", 2)),
    ],
)
def test_the_largest_clear_gain_that_harms_nothing(gains, expected):
    assert recommended(**gains) == expected


def test_a_gain_that_had_to_pass_a_bar_is_not_overstated():
    truth, bar = 0.9, 2.2
    measured = [x for x in np.random.default_rng(0).normal(truth, 0.9, 3000) if x > bar]
    found = [corrected_gain(Change(x, 0.9, 1000), (x - bar) / 0.9) for x in measured]
    assert np.mean(measured) > 2.5 and abs(np.mean([each.best for each in found]) - truth) < 0.5
    assert np.mean([each.min <= truth <= each.max for each in found]) >= 0.95
    assert corrected_gain(Change(10, 1, 1000), 7).best == pytest.approx(10, abs=0.01)


def with_gain_only_on(third_numbers, results):
    """Outside those thirds of the test rows, every trial predicts as its seed's baseline does."""
    (name, own), runs = *results.predictions.items(), results.runs
    kept = Resamples(own.labels).thirds(*third_numbers).rows > 0
    baseline = runs["seed"].map(runs.query("value == 0").drop_duplicates("seed").set_index("seed")["trial"])
    predicted = {
        trial: np.where(kept, own.predicted(trial), own.predicted(first))
        for trial, first in zip(runs["trial"], baseline, strict=True)
    }
    return scored(results, {name: predictions_of(own.labels, predicted, None)})


def test_the_rows_that_choose_a_recipe_do_not_give_its_gain():
    results = simulate(Design(seeds=4, rows=3000, gain=0.08), np.random.default_rng(0))
    best = recommend(analyse(results))
    assert best.value == 0.5 and sum(best.rows) == 3000 and best.rows[0] == pytest.approx(1000, abs=10)
    assert best.gain.min < 0.08 < best.gain.max

    findings = analyse(with_gain_only_on([0], results))
    assert findings.curves[0].effects[results.objective].verdict == "gain"
    assert recommend(findings) is None and choose(findings).gain.best == 0
    advice = overview(findings).advice()
    assert "too early to tell" in advice.use and "do not confirm it" in advice.sure


@pytest.mark.parametrize(("tuned", "is_free"), [([0.6, 0.6, 0.6], True), ([0.52, 0.6, 0.62], False)])
def test_a_gain_that_a_threshold_gives_is_not_recommended(tuned, is_free):
    runs = runs_of(noisy([0.5, 0.58, 0.6]), [0, 0.3, 0.6])
    runs["tuned_f1"] = noisy(tuned, seed=1).ravel()
    findings = analyse(replace(results_of(runs), metrics=["f1", "tuned_f1"], record={"space": {}}))
    first = overview(findings)
    assert ("threshold gives most of that gain for nothing" in first.sentences()[0]) == is_free
    assert (recommend(findings) is None) == ("tune the threshold" in first.advice().use) == is_free


def test_a_safe_range_ends_where_the_loss_may_begin():
    window = curve_of(noisy([0.6, 0.6, 0.59, 0.57, 0.5, 0.4], noise=0.02)).effects["f1"].window
    assert 0 < window.high.best == window.high.min < window.high.max
