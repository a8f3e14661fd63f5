import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from study.analysis.findings import analyse
from tests.analysis.studies import HUMP, METRICS, RATES, curve_of, kdao_like, noisy, results_of, runs_of

NAN = np.nan


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ([[0.5, 0.6, 0.7]], "second seed"),
        ([[0.5] * 3] * 3, "same score"),
        ([[0.5, 0.6, 0.7]] * 3, "same curve"),
        ([[NAN] * 3] * 3, "no run has"),
        ([[NAN, 0.6, 0.7], [NAN, 0.61, 0.72]], "no run at the baseline"),
        ([[0.5, NAN, NAN], [0.6, NAN, NAN]], "only the baseline"),
    ],
)
def test_what_cannot_be_judged_has_a_reason(scores, reason):
    effect = curve_of(scores, [0, 0.3, 0.6]).effects["f1"]
    assert (effect.verdict, effect.window, effect.p) == ("none", None, None)
    assert reason in effect.reason


def test_two_rates_give_a_verdict_but_no_curve():
    effect = curve_of(noisy([0.5, 0.7]), [0, 0.3]).effects["f1"]
    assert (effect.verdict, effect.fit) == ("gain", None)
    assert (effect.window.low.min, effect.window.low.best) == (0, 0.3)
    assert effect.window.peak_gain.min < 0.2 < effect.window.peak_gain.max


def test_a_rate_whose_runs_all_failed_stays_in_the_table_and_leaves_the_fit():
    curve = curve_of(noisy(HUMP) * [1, 1, 1, 1, 1, NAN])
    assert (curve.cells["f1"][-1].failed, curve.cells["f1"][-1].mean) == (5, None)
    assert (curve.effects["f1"].verdict, curve.effects["f1"].fit.grid[-1]) == ("gain", 0.6)


def test_none_says_what_could_have_been_missed():
    quiet, loud = (curve_of(noisy([0.5] * 6, noise=noise)).effects["f1"].missed for noise in (0.002, 0.05))
    assert quiet.gain < 0.02 < loud.gain
    assert (quiet.settled, loud.settled) == (True, False)
    assert loud.seeds > 5


def effect_with(runs, metric="f1"):
    return analyse(results_of(runs, metrics=[name for name in METRICS if name in runs])).curves[0].effects[metric]


def test_a_learner_that_mostly_collapses_has_no_window():
    runs = runs_of(noisy(HUMP))
    assert "collapsed" in effect_with(runs.assign(collapsed=runs["seed"] < 3)).reason


def test_a_peak_made_of_collapsed_runs_is_no_window():
    runs = runs_of(noisy([0.5, 0.5, 0.5, 0.5, 0.5, 0.9]))
    assert "best value collapsed" in effect_with(runs.assign(collapsed=runs["value"] == 0.9)).reason


def test_a_collapse_that_hides_a_gain_is_pointed_out():
    runs = runs_of(noisy(HUMP, seeds=3))
    runs.loc[2, ["f1", "collapsed"]] = [0, True]
    effect = effect_with(runs)
    assert (effect.verdict, effect.without_collapsed) == ("none", "gain")


@pytest.mark.parametrize(("skill", "verdict"), [(0, "none"), (0.2, "gain")])
def test_f1_that_rises_because_a_guesser_says_positive_more_often_is_no_window(skill, verdict):
    runs = runs_of(noisy([0.1, 0.2, 0.3, 0.4, 0.5, 0.6], offsets=0))
    false_alarms, recall, share = runs["f1"], runs["f1"] + skill, 0.3
    precision = share * recall / (share * recall + (1 - share) * false_alarms)
    accuracy = share * recall + (1 - share) * (1 - false_alarms)
    effect = effect_with(
        runs.assign(precision=precision, recall=recall, accuracy=accuracy, f1=2 / (1 / precision + 1 / recall))
    )
    assert (effect.verdict, "near chance" in (effect.reason or "")) == (verdict, not skill)


def test_neither_row_order_nor_unit_changes_a_window():
    results = results_of(runs_of(noisy(HUMP, noise=0.03)))
    shuffled = results.runs.sample(frac=1, random_state=0).assign(f1=lambda runs: 100 * runs["f1"])
    ours, theirs = (
        analyse(each).curves[0].effects["f1"] for each in (results, replace(results, runs=shuffled, full_score=100))
    )
    assert vars(theirs.window.low) == pytest.approx(vars(ours.window.low))
    assert (theirs.p, theirs.window.peak_gain.best) == pytest.approx((ours.p, 100 * ours.window.peak_gain.best))


def test_pairing_finds_a_gain_that_differences_between_seeds_would_hide():
    scores = noisy(HUMP, offsets=0) + np.linspace(-0.3, 0.3, 5)[:, None]
    assert [curve_of(scores, RATES, paired=paired).effects["f1"].verdict for paired in (True, False)] == [
        "gain",
        "none",
    ]


def test_arms_are_compared_with_the_baseline_arm_or_else_the_first():
    *rates, growth, sampling = analyse(kdao_like()).sets
    assert [len(each.curves) for each in rates] == [1, 1, 1]
    assert [curve.keys["arm"] for curve in growth.curves] == ["random", "affable", "adversarial"]
    assert [cell.delta for cell in growth.curves[2].cells["f1"]] == pytest.approx([0.06, 0.1, 0.07, 0.04], abs=0.02)
    assert [curve.cells["f1"][0].delta for curve in sampling.curves] == pytest.approx([0, -0.1], abs=0.02)
    assert sampling.curves[1].effects["f1"].fit is None


def test_samples_that_count_double_are_worth_twice_as_many_within_the_sizes_tried():
    sizes = np.array([1000, 2000, 4000, 8000])
    arms = [
        runs_of(noisy(0.9 - 12 / np.sqrt(factor * sizes), 5, 0.005, 0, factor), sizes, "train_size", arm=arm)
        for arm, factor in (("random", 1), ("better", 2))
    ]
    results = results_of(pd.concat(arms), keys=["arm"], arm="arm", baseline_arm="random")
    worths = analyse(results).curves[1].worth
    assert [worth.samples.best for worth in worths[:2]] == pytest.approx([2000, 4000], rel=0.1)
    assert all(worth.samples.min <= 2 * worth.size <= worth.samples.max for worth in worths[:2])
    assert worths[-1].samples.best == math.inf
