"""What stored predictions add: the noise of the test rows, the size that a test set should have, and changed rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from study.analysis.bootstrap import Bootstrap
from study.analysis.findings import analyse
from study.analysis.predictions import Predictions
from study.curation.set_size import SetSize, small_test_sets
from study.metrics.decision import DecisionRule
from study.metrics.kinds import applicable_metrics, usual_metrics
from study.metrics.scoring import evidence_of, scores_of
from study.metrics.stored import StoredPrediction
from study.reports.study.overview import headline
from study.reports.study.sentences import statements
from study.reports.study.sheets import changed_sheet, summary_sheet, windows_sheet
from study.samples import Labels, Sample, to_table
from tests.analysis.studies import results_of

ALL = [metric.name for metric in usual_metrics(has_positive=True)]
RULE = DecisionRule([0, 0.8])


def simulated(positives, negatives, lifts=(0, 0.3, 0.6), seeds=3, wobble=0.3, seed=0):
    """Each value has its own opinion of each row, which all seeds share, and each run wobbles about that."""
    rng, labels = np.random.default_rng(seed), np.arange(positives + negatives) < positives
    sign, hard = np.where(labels, 1, -1), rng.normal(0, 1, len(labels))
    margins = [sign * (0.8 + lift) + hard + rng.normal(0, 0.6, len(labels)) for lift in lifts]
    cells = [(run, value) for run in range(seeds) for value in range(len(lifts))]
    trials = {
        n: StoredPrediction.of(evidence_of(labels, expit(margins[v] + rng.normal(0, wobble, len(labels)))), RULE)
        for n, (_, v) in enumerate(cells)
    }
    runs = [
        {"test_set": "test", "axis": "adversarial_rate", "value": value / 4, "seed": run, "trial": trial}
        | {"state": "COMPLETE", "collapsed": False, **scored(labels, trials[trial].probability)}
        for trial, (run, value) in enumerate(cells)
    ]
    predictions = Predictions(
        Labels.of(labels), trials, lambda rows: pd.DataFrame({"text": [f"t{n}" for n in set(rows)]}, [*set(rows)])
    )
    return results_of(pd.DataFrame(runs), keys=["test_set"], metrics=ALL, predictions={"test": predictions})


def scored(labels, probabilities):
    return scores_of(applicable_metrics(has_positive=True), evidence_of(labels, probabilities), RULE)


@pytest.mark.parametrize(("positives", "negatives"), [(60, 200), (700, 2000)])
def test_the_resampled_scores_spread_as_those_of_a_plain_bootstrap(positives, negatives):
    predictions, rng = simulated(positives, negatives).predictions["test"], np.random.default_rng(1)
    draws = [
        np.append(rng.choice(positives, positives), positives + rng.choice(negatives, negatives)) for _ in range(150)
    ]
    plain = pd.DataFrame(
        [scored(predictions.labels.numbers[rows], predictions.trials[0].probability[rows]) for rows in draws]
    )
    bootstrap = Bootstrap(predictions)
    ours = pd.DataFrame({metric: bootstrap.scores(0, metric) for metric in plain})
    np.testing.assert_allclose(ours.mean(), plain.mean(), atol=0.01)
    np.testing.assert_allclose(ours.std(), plain.std(), rtol=0.25)


def test_an_interval_needs_the_test_rows_to_hold_the_change_on_all_texts():
    def change(results, **fields):
        return analyse(replace(results, metrics=["f1"], **fields)).curves[0].cells["f1"][1]

    truth = change(simulated(20_000, 60_000, (0, 0.3), wobble=0.1), predictions={}).delta
    studies = [simulated(30, 90, (0, 0.3), wobble=0.1, seed=seed) for seed in range(60)]
    assert np.mean([abs(cell.delta - truth) < cell.margin for cell in map(change, studies)]) >= 0.92
    of_seeds = [change(results, predictions={}) for results in studies]
    assert np.mean([abs(cell.delta - truth) < (cell.margin or 0) for cell in of_seeds]) < 0.85


def test_models_that_agree_on_every_test_row_still_get_an_interval():
    results = simulated(50, 150, (0, 0), seeds=1)
    trials, first = results.predictions["test"].trials, results.runs.iloc[0]
    trials[1] = trials[0]
    runs = results.runs.assign(**{metric: first[metric] for metric in ALL})
    effect = analyse(replace(results, runs=runs, fixed_rows=True, deterministic=True)).curves[0].effects["accuracy"]
    assert effect.verdict == "none" and effect.step.best == 0
    assert effect.step.max == -effect.step.min == pytest.approx(3 / 200, rel=0.1)  # The rule of three.


@pytest.mark.parametrize("seed", range(5))
def test_eight_positives_ask_for_rows_and_not_for_seeds(seed):
    findings = analyse(simulated(8, 150, (0, 0, 0), wobble=0.8, seed=seed))
    said, row = (
        statements(findings.sets[0], findings.results)[0],
        windows_sheet(findings).query("metric == 'f1'").iloc[0],
    )
    assert f"8 positives among 158 rows, and should have about {row.test_rows_needed:,.0f} rows" in headline(findings)
    assert "seeds would settle" not in said and pd.isna(row.seeds_needed) and row.test_rows_needed > 158


def test_a_large_test_set_is_no_limit():
    findings = analyse(simulated(3000, 6000))
    row = windows_sheet(findings).query("metric == 'f1'").iloc[0]
    assert 0 < row.peak_gain_min < row.peak_gain < row.peak_gain_max
    assert pd.isna(row.test_rows_needed) and "rows" not in headline(findings)


def test_a_gain_that_seeds_agree_on_can_be_the_luck_of_the_rows():
    studies = [replace(simulated(25, 50, (0, 0, 0), 6, 0.1, seed), metrics=["f1"]) for seed in range(30)]
    assert sum("too early to tell" not in headline(analyse(results)) for results in studies) <= 2
    by_seeds = [analyse(replace(results, predictions={})).curves[0].effects["f1"] for results in studies]
    assert sum(effect.verdict != "none" for effect in by_seeds) >= 18


def test_changed_rows_are_counted_from_the_predictions():
    results = simulated(200, 400)
    predictions, sheet = results.predictions["test"], changed_sheet(analyse(results))
    right = np.array(
        [(predictions.trials[trial].log_odds > 0) == predictions.labels.numbers for trial in range(9)]
    ).reshape(3, 3, -1)
    net = right[:, 2].sum(axis=0) - right[:, 0].sum(axis=0)
    assert set(sheet.value) == {0.5} and set(sheet.against) == {"adversarial_rate=0"}
    assert list(sheet.text) == [f"t{row - 1}" for row in sheet.row]
    assert list(sheet.put_right - sheet.broken) == list(net[sheet.row - 1])
    assert list(net[sheet.row - 1]) == [*sorted(net[net > 0], reverse=True)[:50], *sorted(net[net < 0])[:50]]


def test_a_change_with_a_run_that_lacks_predictions_rests_on_its_seeds():
    results = simulated(200, 400)
    del results.predictions["test"].trials[2]
    findings = analyse(results)
    assert changed_sheet(findings) is None
    ours, of_seeds = (
        summary_sheet(each).query("metric == 'f1'").delta_min
        for each in (findings, analyse(replace(results, predictions={})))
    )
    assert ours.iloc[1] < of_seeds.iloc[1] and ours.iloc[2] == of_seeds.iloc[2]


def test_the_size_that_a_warning_asks_for_draws_none():
    assert "about 3,200 rows" in SetSize((152, 8), 1, "f1").warning("test")
    assert (
        SetSize((3040, 160), 1, "f1").warning("test") is None
        and SetSize((152, 8), 1, "accuracy").warning("test") is None
    )


def test_a_class_with_few_test_rows_is_named_before_training():
    table = to_table([Sample("a text", label) for label in ["big"] * 300 + ["large"] * 300 + ["small"] * 5])
    assert "Too small to judge" in (said := small_test_sets({"test": table}, "accuracy")[-1]) and "'small' (5)" in said
